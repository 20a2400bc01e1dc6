"""What the bot remembers about itself."""

from typing import Literal

from bot.store.transaction import Transaction

Fact = Literal["pulse", "commands"]


async def get(tx: Transaction, name: Fact) -> str | None:
    row = await tx.row("SELECT value FROM facts WHERE name = ?", name)
    return str(row["value"]) if row else None


async def put(tx: Transaction, name: Fact, value: str) -> None:
    await tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
