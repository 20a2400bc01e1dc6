"""Who has ever held a ship in which match: an index to the matches' own lists of entrants."""

from collections.abc import Collection
from datetime import datetime

from bot.store.transaction import Transaction


async def add(tx: Transaction, match_id: int, user: int) -> None:
    await tx.run("INSERT OR IGNORE INTO entrants VALUES (?, ?)", user, match_id)


async def recent_matches(
    tx: Transaction, guild: int | None, users: Collection[int], since: datetime
) -> list[int]:
    """Return a server's matches with any of these entrants: those under way, or finished since then."""
    rows = await tx.rows(
        "SELECT DISTINCT id FROM entrants JOIN matches ON id = match LEFT JOIN results USING (user, match)"
        f" WHERE user IN ({', '.join('?' * len(users))}) AND +matches.guild = ?"
        " AND (status IN ('running', 'paused') OR finished_at > ?)",
        *users,
        guild,
        since.timestamp(),
    )
    return [row["id"] for row in rows]


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM entrants WHERE user = ?", user)
