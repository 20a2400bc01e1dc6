"""The servers that have asked for a post about the daily battle, and when each gets its next."""

import sqlite3
from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.store.transaction import Transaction
from bot.text.catalogue import Language, language_of


class Booking(NamedTuple):
    guild: int
    channel: int
    language: Language  # That of the moderator who asked. A language that the server has chosen comes first.
    day: date  # The next post is for this date.
    due_at: datetime


def _booking(row: sqlite3.Row) -> Booking:
    day, due_at = date.fromordinal(row["day"]), datetime.fromtimestamp(row["due_at"], UTC)
    return Booking(row["guild"], row["channel"], language_of(row["language"]), day, due_at)


async def find(tx: Transaction, guild: int) -> Booking | None:
    row = await tx.row("SELECT * FROM daily_posts WHERE guild = ?", guild)
    return _booking(row) if row else None


async def first_outside(tx: Transaction, now: datetime, limit: datetime) -> Booking | None:
    """Return a booking that is due, or that lies beyond the limit."""
    sql = "SELECT * FROM daily_posts WHERE due_at <= ? UNION ALL SELECT * FROM daily_posts WHERE due_at > ?"
    row = await tx.row(f"{sql} LIMIT 1", now.timestamp(), limit.timestamp())
    return _booking(row) if row else None


async def next_due(tx: Transaction) -> datetime | None:
    [(due_at,)] = await tx.rows("SELECT min(due_at) FROM daily_posts")
    return datetime.fromtimestamp(due_at, UTC) if due_at else None


async def save(tx: Transaction, booking: Booking) -> None:
    guild, channel, language, day, due_at = booking
    sql = "INSERT OR REPLACE INTO daily_posts VALUES (?, ?, ?, ?, ?)"
    await tx.run(sql, guild, channel, language, day.toordinal(), due_at.timestamp())


async def remove(tx: Transaction, guild: int) -> None:
    await tx.run("DELETE FROM daily_posts WHERE guild = ?", guild)
