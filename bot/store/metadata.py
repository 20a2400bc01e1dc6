"""What the bot remembers about itself."""

from typing import Literal

from bot.store.transaction import Transaction

Key = Literal["pulse", "commands"]

_ROOM = 256 * 1024  # bytes: more than any one change needs


async def get(tx: Transaction, name: Key) -> str | None:
    row = await tx.row("SELECT value FROM facts WHERE name = ?", name)
    return str(row["value"]) if row else None


async def put(tx: Transaction, name: Key, value: str) -> None:
    await tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


async def check_room(tx: Transaction) -> None:
    """Fails the transaction on a full disk, where a change that needs no new page may still pass."""
    await tx.run("INSERT INTO facts VALUES ('room', zeroblob(?))", _ROOM)
    await tx.run("DELETE FROM facts WHERE name = 'room'")
