"""Finished matches as they count for a person, and each server's ratings."""

from dataclasses import astuple, dataclass
from typing import Literal

from bot.store.transaction import Transaction

Result = Literal["won", "lost", "drawn"]


@dataclass(frozen=True)
class Tally:
    shots: int
    hits: int
    expected_hits: float
    rounds: int
    rounds_taken_part: int


@dataclass(frozen=True)
class Career:
    won: int
    lost: int
    drawn: int
    tally: Tally


@dataclass(frozen=True)
class Rating:
    user: int
    name: str
    mu: float
    sigma: float
    matches: int


_RATINGS = "SELECT user, name, mu, sigma, matches FROM ratings WHERE guild = ?"


async def add(
    tx: Transaction, match_id: int, user: int, guild: int | None, result: Result, tally: Tally
) -> None:
    """The key on (user, match) lets a match count only once."""
    await tx.run(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        match_id,
        user,
        guild,
        result,
        *astuple(tally),
    )


async def career(tx: Transaction, user: int, guild: int | None) -> Career:
    """In one server, or with None everywhere, practice included."""
    sums = ("result = 'won'", "result = 'lost'", "result = 'drawn'", *Tally.__dataclass_fields__)
    rows = await tx.rows(
        f"SELECT {', '.join(f'coalesce(sum({what}), 0)' for what in sums)} FROM results"
        " WHERE user = ?1 AND (?2 IS NULL OR guild = ?2)",
        user,
        guild,
    )
    won, lost, drawn, *tally = rows[0]
    return Career(won, lost, drawn, Tally(*tally))


async def rating(tx: Transaction, guild: int, user: int) -> Rating | None:
    row = await tx.row(f"{_RATINGS} AND user = ?", guild, user)
    return Rating(*row) if row else None


async def ratings(tx: Transaction, guild: int) -> list[Rating]:
    return [Rating(*row) for row in await tx.rows(_RATINGS, guild)]


async def save_rating(tx: Transaction, guild: int, rating: Rating) -> None:
    await tx.run("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", guild, *astuple(rating))


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM results WHERE user = ?", user)
    await tx.run("DELETE FROM ratings WHERE user = ?", user)
