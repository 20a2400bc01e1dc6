"""Each server's ratings, and the lines of its ladder: as it stands, or as a season ended.

A `season` of None is the one being played. Its size and places come from `ladder_counts`, which triggers
keep, so that no page has to count a large ladder's lines.
"""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Rating:
    user: int
    name: str
    mu: float
    sigma: float
    matches: int


@dataclass(frozen=True)
class Place:
    """One line of a ladder."""

    place: int  # Places count from 1, and equal points share one.
    user: int
    name: str
    points: int
    matches: int


_OPEN = """(
    SELECT (SELECT 1 + coalesce(sum(people), 0) FROM ladder_counts WHERE guild = ?1 AND points > own.points),
        user, name, points, matches
    FROM ratings AS own WHERE guild = ?1 AND ?2 IS NULL
)"""
_CLOSED = """(
    SELECT place, user, coalesce(name, '') AS name, points, matches
    FROM season_places LEFT JOIN members USING (user, guild) WHERE guild = ?1 AND season = ?2
)"""


def _lines(season: int | None) -> str:
    return _CLOSED if season else _OPEN


async def rating(tx: Transaction, guild: int, user: int) -> Rating | None:
    sql = "SELECT user, name, mu, sigma, matches FROM ratings WHERE guild = ? AND user = ?"
    row = await tx.row(sql, guild, user)
    return Rating(*row) if row else None


async def save_rating(tx: Transaction, guild: int, rating: Rating) -> None:
    """Store a rating. One that rests on no match leaves the ladder."""
    await tx.run("DELETE FROM ratings WHERE guild = ? AND user = ?", guild, rating.user)
    if rating.matches:
        await tx.run("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", guild, *astuple(rating))


async def size(tx: Transaction, guild: int, season: int | None) -> int:
    if season:
        rows = await tx.rows(
            "SELECT count(*) FROM season_places WHERE guild = ? AND season = ?", guild, season
        )
    else:
        rows = await tx.rows("SELECT coalesce(sum(people), 0) FROM ladder_counts WHERE guild = ?", guild)
    return int(rows[0][0])


async def places(tx: Transaction, guild: int, season: int | None, length: int, skip: int = 0) -> list[Place]:
    """Return so many lines, best first. Those with equal points are listed by name."""
    sql = f"SELECT * FROM {_lines(season)} ORDER BY points DESC, name COLLATE NOCASE, user LIMIT ?3 OFFSET ?4"
    return [Place(*row) for row in await tx.rows(sql, guild, season, length, skip)]


async def place_of(tx: Transaction, guild: int, season: int | None, user: int) -> Place | None:
    row = await tx.row(f"SELECT * FROM {_lines(season)} WHERE user = ?3", guild, season, user)
    return Place(*row) if row else None


async def lines_above(tx: Transaction, guild: int, season: int | None, line: Place) -> int:
    sql = (
        f"SELECT count(*) FROM {_lines(season)}"
        " WHERE points >= ?3 AND (points > ?3 OR (name COLLATE NOCASE, user) < (?4, ?5))"
    )
    return int((await tx.rows(sql, guild, season, line.points, line.name, line.user))[0][0])


async def keep_and_clear(tx: Transaction, guild: int, season: int) -> None:
    """Keep the ladder as this season's, and empty it."""
    await tx.run(
        "INSERT INTO season_places SELECT guild, ?2, user, rank() OVER (ORDER BY points DESC), points,"
        " matches FROM ratings WHERE guild = ?1",
        guild,
        season,
    )
    for table in ("ladder_counts", "ratings"):
        await tx.run(f"DELETE FROM {table} WHERE guild = ?", guild)


async def amend_closed(
    tx: Transaction, guild: int, season: int, changes: Mapping[int, tuple[int, int]]
) -> None:
    """Give these people new points and so many more matches in a closed season, and place everyone again.

    The places of those forgotten stay empty, so that nobody moves up by a correction that is not theirs.
    """
    whose = "FROM season_places WHERE guild = ? AND season = ?"
    numbers = [0]
    for (least,) in await tx.rows(f"SELECT place {whose} ORDER BY place", guild, season):
        numbers.append(max(least, numbers[-1] + 1))
    for user, (points, more) in changes.items():
        old = await place_of(tx, guild, season, user)
        numbers.append(numbers[-1] + 1)
        await tx.run(f"DELETE {whose} AND user = ?", guild, season, user)
        if played := (old.matches if old else 0) + more:
            values = user, points, played
            await tx.run("INSERT INTO season_places VALUES (?, ?, ?, 0, ?, ?)", guild, season, *values)
    ranks = f"SELECT DISTINCT points, place, rank() OVER (ORDER BY points DESC) {whose}"
    for points, place, rank in await tx.rows(ranks, guild, season):
        if place != numbers[rank]:
            sql = "UPDATE season_places SET place = ? WHERE guild = ? AND season = ? AND points = ?"
            await tx.run(sql, numbers[rank], guild, season, points)
