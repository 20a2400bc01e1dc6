"""Who has said no to whom, and until when that holds. A block is a no to everything, and has no end.

An asker who has been forgotten stands here under an alias, so that the no still holds if they come back.
"""

from datetime import datetime

from bot.store.ids import alias
from bot.store.transaction import Transaction

_EVERYTHING = ""


async def add(tx: Transaction, user: int, asker: int, topic: str, now: datetime, until: datetime) -> None:
    """Store a person's no, and drop all that have run out."""
    await tx.run("DELETE FROM refusals WHERE until <= ?", now.timestamp())
    await tx.run("INSERT OR REPLACE INTO refusals VALUES (?, ?, ?, ?)", user, asker, topic, until.timestamp())


async def holds(tx: Transaction, user: int, asker: int, topic: str, now: datetime) -> bool:
    sql = "SELECT 1 FROM refusals WHERE user = ? AND asker IN (?, ?) AND topic = ? AND until > ?"
    return await tx.row(sql, user, asker, alias(asker), topic, now.timestamp()) is not None


async def count(tx: Transaction, user: int, asker: int, prefix: str, now: datetime) -> int:
    """Return how many topics that start like this still hold."""
    sql = "SELECT 1 FROM refusals WHERE user = ? AND asker IN (?, ?) AND instr(topic, ?) = 1 AND until > ?"
    return len(await tx.rows(sql, user, asker, alias(asker), prefix, now.timestamp()))


async def remove(tx: Transaction, user: int, topic: str) -> None:
    await tx.run("DELETE FROM refusals WHERE user = ? AND topic = ?", user, topic)


async def has_blocked(tx: Transaction, user: int, asker: int) -> bool:
    sql = "SELECT 1 FROM refusals WHERE user = ? AND asker IN (?, ?) AND until IS NULL"
    return await tx.row(sql, user, asker, alias(asker)) is not None


async def block(tx: Transaction, user: int, asker: int) -> None:
    await tx.run("INSERT OR IGNORE INTO refusals VALUES (?, ?, ?, NULL)", user, asker, _EVERYTHING)


async def unblock(tx: Transaction, user: int, asker: int) -> None:
    """Take back a block, and any no that still holds."""
    await tx.run("DELETE FROM refusals WHERE user = ? AND asker IN (?, ?)", user, asker, alias(asker))


async def blocked_by(tx: Transaction, user: int) -> list[int]:
    """Return whom a person has blocked, but for those who have been forgotten."""
    sql = "SELECT asker FROM refusals WHERE user = ? AND until IS NULL AND asker > 0 ORDER BY asker"
    return [row["asker"] for row in await tx.rows(sql, user)]
