"""Closed seasons, each with the ladder as it ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Place:
    """One line of a ladder."""

    place: int  # Places count from 1, and equal points share one.
    user: int
    name: str
    points: int
    matches: int


async def current(tx: Transaction, guild: int | None) -> int:
    """Return the number of the season that is being played."""
    rows = await tx.rows("SELECT coalesce(max(season), 0) + 1 FROM seasons WHERE guild = ?", guild)
    return int(rows[0][0])


async def closed_at(tx: Transaction, guild: int, season: int) -> datetime | None:
    row = await tx.row("SELECT closed_at FROM seasons WHERE guild = ? AND season = ?", guild, season)
    return datetime.fromtimestamp(row[0], UTC) if row else None


async def close(tx: Transaction, guild: int, season: int, ladder: Iterable[Place], now: datetime) -> None:
    await tx.run("INSERT INTO seasons VALUES (?, ?, ?)", guild, season, now.timestamp())
    await save_places(tx, guild, season, ladder)


async def save_places(tx: Transaction, guild: int, season: int, ladder: Iterable[Place]) -> None:
    await tx.run("DELETE FROM season_places WHERE guild = ? AND season = ?", guild, season)
    for line in ladder:
        values = line.user, line.place, line.points, line.matches
        await tx.run("INSERT INTO season_places VALUES (?, ?, ?, ?, ?, ?)", guild, season, *values)


async def places(tx: Transaction, guild: int, season: int) -> list[Place]:
    rows = await tx.rows(
        "SELECT place, user, coalesce(name, ''), points, matches FROM season_places"
        " LEFT JOIN members USING (user, guild) WHERE guild = ? AND season = ?"
        " ORDER BY place, name COLLATE NOCASE",
        guild,
        season,
    )
    return [Place(*row) for row in rows]
