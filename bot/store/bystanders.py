"""People whom a match knows though they hold no seat: its followers, and those removed from its lobby."""

from typing import Literal

from bot.store.transaction import Transaction

Role = Literal["follower", "removed"]


async def of_match(tx: Transaction, match_id: int, role: Role) -> list[int]:
    rows = await tx.rows("SELECT user FROM bystanders WHERE match = ? AND role = ?", match_id, role)
    return [row["user"] for row in rows]


async def add(tx: Transaction, match_id: int, role: Role, user: int) -> None:
    await tx.run("INSERT OR IGNORE INTO bystanders VALUES (?, ?, ?)", match_id, role, user)


async def discard(tx: Transaction, match_id: int, role: Role, user: int | None = None) -> None:
    """Remove one person from a role, or everyone."""
    await tx.run(
        "DELETE FROM bystanders WHERE match = ? AND role = ? AND user = coalesce(?, user)",
        match_id,
        role,
        user,
    )


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM bystanders WHERE user = ?", user)
