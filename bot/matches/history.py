"""What has been played, which anyone may see."""

from dataclasses import dataclass, field, replace

from bot.engine.events import Event
from bot.engine.position import Sky
from bot.engine.record import Record
from bot.model.match import Match
from bot.model.request import Refusal
from bot.store import battles
from bot.store.battles import Absences, StoredRecord
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Scene:
    """A match's sky between two rounds, with the round that led to it."""

    opens: int
    sky: Sky
    events: tuple[Event, ...] = ()
    absences: Absences = field(default_factory=Absences)

    @property
    def told(self) -> int | None:
        """The round that led here; None before set-up."""
        return self.opens - 1 if self.opens else None


async def scene_before(tx: Transaction, match_id: int, round: int) -> Scene:
    if round == 0:
        return Scene(0, await battles.setup(tx, match_id))
    played, absences = await battles.played_round(tx, match_id, round - 1)
    return Scene(round, played.position, played.events, absences)


async def scene_after(tx: Transaction, match: Match, round: int | None) -> Scene:
    """Load the scene after a past round, or with None as it stands now."""
    last = match.round if match.status == "finished" else match.round - 1
    if round is None:
        return replace(await scene_before(tx, match.id, last + 1), sky=match.sky)
    if not await battles.first_round(tx, match.id) <= round <= last:
        raise Refusal(lambda t: t("Round {round} has not been played.", round=round))
    return await scene_before(tx, match.id, round + 1)


async def public_record(match: Match, stored: StoredRecord) -> Record:
    """Parse a match's record, without its seeds until the match is over. Call it outside the lock."""
    record = await stored.parse()
    # A self-paced battle that stops with both ships aloft has run its course, and was not called off.
    called_off = match.status == "cancelled" and not match.mode.self_paced
    return replace(record, cancelled=called_off) if match.over else record.without_seeds()
