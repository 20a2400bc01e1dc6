"""Which seasons a server has closed, and when."""

from datetime import UTC, datetime

from bot.store.transaction import Transaction


async def current(tx: Transaction, guild: int | None) -> int:
    """Return the number of the season that is being played."""
    rows = await tx.rows("SELECT coalesce(max(season), 0) + 1 FROM seasons WHERE guild = ?", guild)
    return int(rows[0][0])


async def closed_at(tx: Transaction, guild: int, season: int) -> datetime | None:
    row = await tx.row("SELECT closed_at FROM seasons WHERE guild = ? AND season = ?", guild, season)
    return datetime.fromtimestamp(row[0], UTC) if row else None


async def close(tx: Transaction, guild: int, season: int, now: datetime) -> None:
    await tx.run("INSERT INTO seasons VALUES (?, ?, ?)", guild, season, now.timestamp())
