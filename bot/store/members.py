"""The latest known name of each person who has taken a seat in a server."""

from bot.model.match import Match
from bot.store.transaction import Transaction


async def add_captains(tx: Transaction, match: Match) -> None:
    """Note the names of a match's captains. A name that is known changes only through `rename`."""
    for seat in match.captains():
        if match.guild and seat.user:
            await add(tx, match.guild, seat.user, seat.captain)


async def add(tx: Transaction, guild: int, user: int, name: str) -> None:
    await tx.run("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", user, guild, name)


async def name(tx: Transaction, guild: int, user: int) -> str | None:
    row = await tx.row("SELECT name FROM members WHERE user = ? AND guild = ?", user, guild)
    return row["name"] if row else None


async def rename(tx: Transaction, guild: int, user: int, name: str) -> None:
    await tx.run("UPDATE members SET name = ? WHERE user = ? AND guild = ?", name, user, guild)


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM members WHERE user = ?", user)
