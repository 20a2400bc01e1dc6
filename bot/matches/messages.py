"""The kinds of item that a match queues for sending, and the questions that its notices can ask.

Each notice is defined beside the use case that gives it, and worded in chat/notices.
"""

from datetime import datetime
from typing import Literal, NamedTuple

from bot.matches import attendance
from bot.model.match import Match
from bot.runtime.services import Services
from bot.store import matches, outbox, people, posts
from bot.store.outbox import Content, Destination, OutboxItem
from bot.store.posts import Asked, SentMessage
from bot.store.transaction import Transaction

LOBBY = -1  # This stands for the round of a lobby's post, which later is the match's line.


class _RoundPost(Content):
    round: int

    async def arrived(self, tx: Transaction, item: OutboxItem, sent: SentMessage) -> None:
        assert item.match
        await posts.save(tx, item.match, self.round, sent)


class Post(_RoundPost):
    """The post that opens a round, or a lobby."""


class Refresh(_RoundPost):
    """An edit that brings such a post up to date."""

    replaces_earlier = True


class LastPost(Content):
    """The post that tells how the match ended."""


class Panel(Content):
    """A captain's order panel. It links to its round's post."""

    follows_channel = True
    round: int

    async def arrived(self, tx: Transaction, item: OutboxItem, sent: SentMessage) -> None:
        assert item.match
        await people.set_panel(tx, item.to.address, item.match, (self.round, sent.message))


class Redraw(Content):
    """An edit that brings the panel in a captain's DM up to date."""

    round: int
    even_in_use: bool = False  # Otherwise a panel that has been tapped in this round is left alone.


class Reminder(Content):
    round: int


class Followed(Content):
    """Tells a follower that this round has opened, or that the match has ended in it."""

    round: int


class MakeThread(Content):
    """Makes the match's thread on its line."""

    slow = True  # Discord may put a new thread off for minutes.


class AddToThread(Content):
    """Puts the match's thread in a captain's list of channels."""

    follows_channel = True  # An archived thread takes no member until a message has reopened it.


class RollCall(Content):
    """Asks Discord whether a silent captain is still on the server."""


class RemoveButtons(Content):
    """Takes the buttons off the messages whose questions are closed."""

    replaces_earlier = True


class Question(NamedTuple):
    """What a notice asks: for orders, to take a seat or a ship, to start, to agree, or to wait."""

    about: Literal["orders", "seat", "start", "ship", "offer", "away"]
    which: int | str = ""

    def __str__(self) -> str:
        return f"{self.about} {self.which}"


ORDERS = Question("orders")


class Notice(Content):
    """A short piece of news about a match, for its channel or for one person."""

    @property
    def asks(self) -> Question | None:
        """The question that its buttons answer, for as long as that is open."""
        return None

    async def arrived(self, tx: Transaction, item: OutboxItem, sent: SentMessage) -> None:
        # Give orders opens the current panel however old it is, so it is never taken off.
        if self.asks not in (None, ORDERS) and (match := await matches.find(tx, item.match or 0)):
            await posts.add_question(
                tx, match.id, Asked(str(self.asks), sent.channel, sent.message), item.person
            )
            # It may have been answered during delivery.
            await close_questions(tx, match, item.written_at)


class DeadlineNotice(Notice):
    """A notice that ends by saying when orders are due, if a deadline runs."""

    deadline: datetime | None = None


def open_questions(match: Match) -> set[Question]:
    """Return all that can be answered in a match just now."""
    if match.over:
        return set()
    if not match.under_way:
        return {Question("seat", seat.user or 0) for seat in match.seats if seat.invited} or {
            Question("start")
        }
    found = {ORDERS, *(Question("ship", seat.handover) for seat in match.humans_aloft() if seat.handover)}
    if match.offer:
        found.add(Question("offer", match.offer.number))
    if match.status == "running":
        found |= {Question("away", seat.ship) for seat in attendance.away_by_choice(match)}
    return found


async def _outdated_questions(tx: Transaction, match: Match) -> list[Asked]:
    """Return the messages whose buttons can no longer be answered."""
    still_open = set(map(str, open_questions(match)))
    return [asked for asked in await posts.questions(tx, match.id) if asked.topic not in still_open]


async def close_questions(tx: Transaction, match: Match, now: datetime) -> None:
    if match.venue.channel and await _outdated_questions(tx, match):
        await outbox.add(
            tx, RemoveButtons(), Destination("channel", match.venue.channel), now, match=match.id
        )


async def questions_to_close(services: Services, match: Match) -> list[Asked]:
    async with services.db.read() as tx:
        return await _outdated_questions(tx, match)


async def question_closed(services: Services, match_id: int, asked: Asked) -> None:
    async with services.db.write() as tx:
        await posts.remove_question(tx, match_id, asked)
