"""What the bot remembers about itself."""

from datetime import datetime
from typing import Literal

from bot.store.transaction import Transaction

# `restored` stands from when a restore is recognised until its matches have been taken up.
# `newest_message` is Discord's id of the last message that was recorded as sent.
# `clock_error` is how many seconds this machine's clock is taken to be ahead of Discord's.
# `daily_secret` gives the seeds of every daily battle, and is never shown.
Key = Literal[
    "pulse",
    "commands",
    "generation",
    "restored",
    "restored_at",
    "newest_message",
    "clock_error",
    "daily_secret",
]

_ROOM = 256 * 1024  # No one change needs as many bytes as this.


async def get(tx: Transaction, name: Key) -> str | None:
    row = await tx.row("SELECT value FROM facts WHERE name = ?", name)
    return str(row["value"]) if row else None


async def moment(tx: Transaction, name: Key) -> datetime | None:
    """Return a stored time, or None if there is none or it cannot be read."""
    try:
        return datetime.fromisoformat(await get(tx, name) or "")
    except ValueError:
        return None


async def number(tx: Transaction, name: Key) -> int | None:
    """Return a stored whole number, or None if there is none or it cannot be read."""
    try:
        return int(await get(tx, name) or "")
    except ValueError:
        return None


async def remove(tx: Transaction, name: Key) -> None:
    await tx.run("DELETE FROM facts WHERE name = ?", name)


async def put(tx: Transaction, name: Key, value: str) -> None:
    await tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


async def check_room(tx: Transaction) -> None:
    """Fail the transaction if the disk is full. A change that needs no new page might pass even then."""
    await tx.run("INSERT INTO facts VALUES ('room', zeroblob(?))", _ROOM)
    await tx.run("DELETE FROM facts WHERE name = 'room'")
