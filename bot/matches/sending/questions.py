"""Notices when an invitation or an offer can no longer be answered, whichever use case ended it."""

from contextlib import suppress
from datetime import datetime

from bot.matches.play import attendance
from bot.matches.services import Services
from bot.model.match import Match
from bot.store import matches, outbox, questions
from bot.store.errors import CorruptMatch
from bot.store.outbox import Destination, Letter
from bot.store.posts import Post
from bot.store.questions import Question
from bot.store.transaction import Transaction


def open_topics(match: Match) -> set[str]:
    """Name all that can be answered in a match just now."""
    if match.status == "lobby":
        return {f"seat {seat.user}" for seat in match.seats if seat.invited}
    if not match.under_way:
        return set()
    topics = {f"offer {match.offer.number}"} if match.offer else set()
    topics |= {f"ship {seat.invitation}" for seat in match.humans_aloft() if seat.invitation}
    if match.status == "running":
        topics |= {f"away {seat.ship}" for seat in attendance.away_by_choice(match)}
    return topics


async def note_asked(tx: Transaction, letter: Letter, post: Post, now: datetime) -> None:
    """Remember where a letter arrived, if it asks something."""
    if topic := _topic_of(letter):
        await questions.add(tx, letter.match, Question(topic, post.channel, post.message), letter.reader)
        with suppress(CorruptMatch):
            if match := await matches.load(tx, letter.match):
                await close_answered(tx, match, now)  # which it may have been while on its way


async def close_answered(tx: Transaction, match: Match, now: datetime) -> None:
    """Have the buttons taken off the messages that can no longer be answered."""
    if match.channel and await _answered(tx, match):
        await outbox.add(tx, "answered", match.id, match.round, Destination("channel", match.channel), now)


async def answered(services: Services, match_id: int) -> list[Question]:
    async with services.db.read() as tx:
        with suppress(CorruptMatch):
            if match := await matches.load(tx, match_id):
                return await _answered(tx, match)
    return []


async def note_closed(services: Services, match_id: int, question: Question) -> None:
    async with services.db.write() as tx:
        await questions.remove(tx, match_id, question)


async def _answered(tx: Transaction, match: Match) -> list[Question]:
    still_open = open_topics(match)
    return [asked for asked in await questions.of_match(tx, match.id) if asked.topic not in still_open]


def _topic_of(letter: Letter) -> str | None:
    if (notice := letter.notice) is None:
        return None
    match notice.what:
        case "invited":
            return f"seat {letter.reader}"
        case "offered" | "offer_agreed":
            return f"offer {notice.number}"
        case "ship_offered" | "ship_for_you":
            return f"ship {notice.number}"
        case "going_away":
            return f"away {notice.ship}"
        case _:
            return None
