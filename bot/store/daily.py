"""The daily battle: each date's duel, each person's counted try, and the servers in which a try is shown."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from bot.model.match import Venue
from bot.store.ids import alias
from bot.store.transaction import Transaction

_DATES_AT_ONCE = 3  # The time zones have up to so many dates at one moment.


@dataclass(frozen=True)
class Try:
    """A person's first try at a date's duel, which is the one that counts."""

    user: int
    day: date
    match: int
    score: int | None  # It is None until the try is finished.
    rounds: list[int]  # The accuracy of each round.
    streak: int  # How many days in a row they had finished, up to this one.


class Line(NamedTuple):
    """What a person scored in some days."""

    place: int
    user: int
    name: str
    score: int
    days: int


async def duel(tx: Transaction, day: date) -> str | None:
    row = await tx.row("SELECT duel FROM daily_duels WHERE day = ?", day.toordinal())
    return str(row["duel"]) if row else None


async def save_duel(tx: Transaction, day: date, document: str) -> None:
    await tx.run("INSERT OR REPLACE INTO daily_duels VALUES (?, ?)", day.toordinal(), document)


def _try(row: sqlite3.Row) -> Try:
    day, rounds = date.fromordinal(row["day"]), json.loads(row["rounds"])
    return Try(row["user"], day, row["counted_match"], row["score"], rounds, row["streak"])


async def try_of(tx: Transaction, user: int, day: date) -> Try | None:
    row = await tx.row("SELECT * FROM daily_tries WHERE user = ? AND day = ?", user, day.toordinal())
    return _try(row) if row else None


async def begin_try(tx: Transaction, user: int, day: date, match_id: int) -> None:
    """Note the match as the one that counts, unless the person has had one for that date."""
    sql = "INSERT OR IGNORE INTO daily_tries (user, day, counted_match) VALUES (?, ?, ?)"
    await tx.run(sql, user, day.toordinal(), match_id)


async def keep_as_tried(tx: Transaction, user: int) -> None:
    """Note a person's latest dates under their alias, so that being forgotten gives no second first try."""
    await tx.run(
        "INSERT OR IGNORE INTO daily_tries (user, day, counted_match)"
        " SELECT ?, day, 0 FROM daily_tries WHERE user = ? ORDER BY day DESC LIMIT ?",
        alias(user),
        user,
        _DATES_AT_ONCE,
    )


async def tried_before_forgotten(tx: Transaction, user: int, day: date) -> bool:
    return await try_of(tx, alias(user), day) is not None


async def unscored(tx: Transaction) -> list[Try]:
    """Return the tries that have no score though their match is over."""
    rows = await tx.rows(
        "SELECT daily_tries.* FROM daily_tries CROSS JOIN matches ON id = counted_match"
        " WHERE score IS NULL AND status IN ('finished', 'cancelled')"
    )
    return [_try(row) for row in rows]


async def save_score(tx: Transaction, user: int, day: date, score: int, rounds: list[int]) -> None:
    """Score a try, unless it has a score. Later streaks grow too, since it may have closed a gap."""
    sql = "UPDATE daily_tries SET score = ?, rounds = ? WHERE user = ? AND day = ? AND score IS NULL"
    await tx.run(sql, score, json.dumps(rounds), user, day.toordinal())
    sql = "SELECT day FROM daily_tries WHERE user = ? AND day >= ? AND score IS NOT NULL ORDER BY day"
    for (each,) in await tx.rows(sql, user, day.toordinal()):
        await tx.run(
            "UPDATE daily_tries SET streak = 1 + coalesce("
            "(SELECT streak FROM daily_tries WHERE user = ?1 AND day = ?2 - 1), 0)"
            " WHERE user = ?1 AND day = ?2",
            user,
            each,
        )


async def enter(tx: Transaction, user: int, day: date, venue: Venue, now: datetime) -> None:
    """Show a person's try in a server's tables, and note the channel from which they came."""
    await tx.run(
        "INSERT INTO daily_entries VALUES (?1, ?2, ?3, ?4, ?5, 0) ON CONFLICT (guild, day, user)"
        " DO UPDATE SET channel = ?4, entered_at = ?5 WHERE NOT shared",
        venue.guild,
        day.toordinal(),
        user,
        venue.channel,
        now.timestamp(),
    )


async def last_venue(tx: Transaction, user: int, day: date = date.max) -> Venue | None:
    """Return the channel from which a person last played or shared, up to this date."""
    row = await tx.row(
        "SELECT guild, channel FROM daily_entries WHERE user = ? AND day <= ?"
        " ORDER BY day DESC, entered_at DESC LIMIT 1",
        user,
        day.toordinal(),
    )
    return Venue(guild=row["guild"], channel=row["channel"]) if row else None


async def shared_in(tx: Transaction, guild: int, user: int, day: date) -> int | None:
    """Return the channel of this server in which a try was shared, if it was."""
    sql = "SELECT channel FROM daily_entries WHERE guild = ? AND day = ? AND user = ? AND shared"
    row = await tx.row(sql, guild, day.toordinal(), user)
    return int(row["channel"]) if row else None


async def mark_shared(tx: Transaction, guild: int, user: int, day: date, *, shared: bool) -> None:
    sql = "UPDATE daily_entries SET shared = ? WHERE guild = ? AND day = ? AND user = ?"
    await tx.run(sql, shared, guild, day.toordinal(), user)


async def lines(tx: Transaction, guild: int, first: date, last: date) -> list[Line]:
    """Return a server's scores in these days, added up and best first. Equal scores share a place."""
    rows = await tx.rows(
        "SELECT rank() OVER (ORDER BY sum(score) DESC) AS place, user, name, sum(score), count(*)"
        " FROM daily_entries CROSS JOIN daily_tries USING (user, day) CROSS JOIN members USING (user, guild)"
        " WHERE guild = ? AND day BETWEEN ? AND ? AND score IS NOT NULL"
        " GROUP BY +user ORDER BY place, name COLLATE NOCASE, user",
        guild,
        first.toordinal(),
        last.toordinal(),
    )
    return [Line(*row) for row in rows]


async def delete_before(tx: Transaction, day: date) -> None:
    for table in ("daily_duels", "daily_tries", "daily_entries"):
        await tx.run(f"DELETE FROM {table} WHERE day < ?", day.toordinal())


async def in_use(tx: Transaction) -> bool:
    """Whether anything is kept of any date."""
    return await tx.row("SELECT 1 FROM daily_duels") is not None
