"""Who has said no to whom, and until when that holds. A block is a no to everything, and has no end."""

from datetime import datetime

from bot.store.transaction import Transaction

_EVERYTHING = ""


async def add(tx: Transaction, user: int, asker: int, topic: str, now: datetime, until: datetime) -> None:
    """Store a person's no, and drop all that have run out."""
    await tx.run("DELETE FROM refusals WHERE until <= ?", now.timestamp())
    await tx.run("INSERT OR REPLACE INTO refusals VALUES (?, ?, ?, ?)", user, asker, topic, until.timestamp())


async def holds(tx: Transaction, user: int, asker: int, topic: str, now: datetime) -> bool:
    sql = "SELECT 1 FROM refusals WHERE user = ? AND asker = ? AND topic = ? AND until > ?"
    return await tx.row(sql, user, asker, topic, now.timestamp()) is not None


async def block(tx: Transaction, user: int, asker: int) -> None:
    await tx.run("INSERT OR IGNORE INTO refusals VALUES (?, ?, ?, NULL)", user, asker, _EVERYTHING)


async def unblock(tx: Transaction, user: int, asker: int) -> None:
    """Take back a block, and any no that still holds."""
    await tx.run("DELETE FROM refusals WHERE user = ? AND asker = ?", user, asker)


async def blocked_by(tx: Transaction, user: int) -> list[int]:
    rows = await tx.rows("SELECT asker FROM refusals WHERE user = ? AND until IS NULL ORDER BY asker", user)
    return [row["asker"] for row in rows]
