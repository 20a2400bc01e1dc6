"""A person's record: totals, latest results, and how they fare against each rival."""

from dataclasses import dataclass, field

from bot.matches.services import Services
from bot.matches.standings.points import points
from bot.store import results
from bot.store.results import Career, Entry, Rating, Rivalry

_LATEST = 5
_RIVALS = 3


@dataclass(frozen=True)
class Stats:
    career: Career
    ladder: list[Rating]  # best first
    latest: list[Entry] = field(default_factory=list)  # newest first
    rivals: list[Rivalry] = field(default_factory=list)


async def stats(services: Services, user: int, guild: int | None, asker: int | None = None) -> Stats:
    """Return a record in one server, or with None everywhere. Among its rivals, `asker` comes first."""
    async with services.db.read() as tx:
        ladder = await results.ratings(tx, guild) if guild else []
        rivals = await results.rivalries(tx, user, guild) if guild else []
        return Stats(
            await results.career(tx, user, guild),
            sorted(ladder, key=points, reverse=True),
            await results.latest(tx, user, guild, _LATEST),
            sorted(rivals, key=lambda rival: rival.user != asker)[:_RIVALS],
        )
