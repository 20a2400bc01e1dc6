"""Whether one person may ask another for something: a no holds, and so does a block."""

from datetime import timedelta
from typing import Literal

from bot.matches.work import MatchWork
from bot.model.modes import OfferKind
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import people, refusals
from bot.store.transaction import Transaction

# A challenge and a rematch both ask for a `seat`, and a hand-over for a `ship`. The rest are offers.
Topic = Literal["seat", "ship"] | OfferKind

IN_VAIN_A_DAY = 3  # Inviting someone and withdrawing could otherwise ping them without end.
_UNANSWERED = "unanswered "  # With a match's number, it is the topic of an invitation that is not accepted.
_A_NO_HOLDS = timedelta(days=1)
_ANY_ROUND = timedelta(days=90)  # A no to an offer names its round, so this need only outlast one.
_MOST_BLOCKED = 60  # So many fit in the answer of /airship settings.


async def obstacle(
    work: MatchWork, asker: int, user: int, topic: Topic, *, even_away: bool = False
) -> Refusal | None:
    """Return why someone cannot be asked this just now, if they cannot."""
    person, name = await people.load(work.tx, user), f"<@{user}>"
    to_join = topic in ("seat", "ship")
    blocked = await refusals.has_blocked(work.tx, user, asker)
    if to_join and user != asker and (blocked or not person.challenges):  # This does not give a block away.
        return Refusal(lambda t: t("{name} takes no challenges or invitations.", name=name))
    if blocked:
        return Refusal(lambda t: t("{name} takes no offers.", name=name))
    if to_join and person.is_away(work.now) and not even_away:
        return Refusal(lambda t: t("{name} is away. Ask them once they are back.", name=name))
    if topic == "seat" and await refusals.count(work.tx, user, asker, _UNANSWERED, work.now) >= IN_VAIN_A_DAY:
        return Refusal(
            lambda t: t("You have invited {name} several times in vain. Try again tomorrow.", name=name)
        )
    if not await refusals.holds(work.tx, user, asker, _stored(work, topic), work.now):
        return None
    if to_join or work.match.status == "paused":
        return Refusal(lambda t: t("{name} has said no to that, which holds for a day at least.", name=name))
    return Refusal(lambda t: t("{name} has said no to that in this round.", name=name))


async def check(work: MatchWork, asker: int, user: int, topic: Topic, *, even_away: bool = False) -> None:
    if refusal := await obstacle(work, asker, user, topic, even_away=even_away):
        raise refusal


async def note_invited(work: MatchWork, asker: int, user: int) -> None:
    """Count an invitation as made in vain, until it is accepted."""
    await refusals.add(
        work.tx, user, asker, f"{_UNANSWERED}{work.match.id}", work.now, work.now + _A_NO_HOLDS
    )


async def note_accepted(work: MatchWork, user: int) -> None:
    await refusals.remove(work.tx, user, f"{_UNANSWERED}{work.match.id}")


async def say_no(work: MatchWork, asker: int, user: int, topic: Topic, *, block: bool = False) -> None:
    """Keep the asker from asking the same again for a day, or for the round of a match that is running.

    A no to a ship holds for whichever of the two is longer.
    """
    until = work.now + _A_NO_HOLDS
    if work.match.status == "running":
        until = max(until, work.match.timing.deadline) if topic == "ship" else work.now + _ANY_ROUND
    await refusals.add(work.tx, user, asker, _stored(work, topic), work.now, until)
    if block:
        await _block(work.tx, user, asker)


async def change_blocks(services: Services, user: int, block: int | None, unblock: int | None) -> list[int]:
    """Block one person and unblock another, if any is named. Returns all who are blocked then."""
    async with services.transaction() as tx:
        if unblock:
            await refusals.unblock(tx, user, unblock)
        if block:
            await _block(tx, user, block)
        return await refusals.blocked_by(tx, user)


async def _block(tx: Transaction, user: int, other: int) -> None:
    if other == user:
        raise Refusal(lambda t: t("You cannot block yourself."))
    if len({*await refusals.blocked_by(tx, user), other}) > _MOST_BLOCKED:
        raise Refusal(
            lambda t: t(
                "You can block only so many people ({limit}). `/airship settings` unblocks one, or refuses "
                "all challenges.",
                limit=_MOST_BLOCKED,
            )
        )
    await refusals.block(tx, user, other)


def _stored(work: MatchWork, topic: Topic) -> str:
    """Name the topic so that two requests are the same thing only if their names are equal."""
    if topic in ("seat", "ship"):
        return topic
    return f"{'pause' if topic == 'wait' else topic} {work.match.id} {work.match.round}"
