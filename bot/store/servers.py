"""A server's own settings, and deleting all of its data once the bot has left it."""

import logging
from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from pydantic import ValidationError

from bot.model import Stored
from bot.model.match import Options
from bot.store import ids
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=90)  # A server's data is kept so long after the bot has left it.
# The clock must have shown for this long that the time is nearly up, so that a brief jump deletes nothing.
_STEADY = timedelta(days=1)


class Server(Stored):
    members_start: bool = True  # Members may start matches.
    members_channel: int | None = None  # If it is set, they may do so only in this channel.
    language: Language | None = None
    scenario: str = "classic"  # The key of its default scenario, which may since have left the shelf.
    options: Options = Options()  # A new match starts from these.


async def load(tx: Transaction, guild: int) -> Server:
    """Return a server's settings, or the usual ones if it has none that can be read."""
    row = await tx.row("SELECT server FROM servers WHERE guild = ?", guild)
    try:
        return Server.model_validate_json(row["server"]) if row else Server()
    except ValidationError:
        log.warning("A server's settings cannot be read, so the usual ones apply")
        return Server()


async def save(tx: Transaction, guild: int, server: Server) -> None:
    document = server.model_dump_json(exclude_defaults=True)
    await tx.run("INSERT OR REPLACE INTO servers VALUES (?, ?)", guild, document)


async def any_departed(tx: Transaction) -> bool:
    return await tx.row("SELECT 1 FROM departures") is not None


async def note_departures(tx: Transaction, left: Collection[int], now: datetime) -> dict[int, datetime]:
    """Note which servers the bot is no longer in, and return when each may be deleted. Call it daily."""
    for guild in left:
        await tx.run("INSERT OR IGNORE INTO departures VALUES (?, ?, NULL)", guild, now.timestamp())
    for (guild,) in await tx.rows("SELECT guild FROM departures"):
        if guild not in left:
            await tx.run("DELETE FROM departures WHERE guild = ?", guild)
    await tx.run(
        "UPDATE departures SET nearly_due_at = iif(left_at + ?2 <= ?1, coalesce(nearly_due_at, ?1), NULL)",
        now.timestamp(),
        (KEPT_FOR - 2 * _STEADY).total_seconds(),
    )
    due = await tx.rows(
        "SELECT guild, max(left_at + ?, coalesce(nearly_due_at, 0) + ?) FROM departures",
        KEPT_FOR.total_seconds(),
        _STEADY.total_seconds(),
    )
    return {guild: datetime.fromtimestamp(moment, UTC) for guild, moment in due}


async def erase(tx: Transaction, guild: int) -> None:
    """Delete a server's rows, with those of its matches and tournaments."""
    await tx.run(
        "DELETE FROM outbox WHERE address = ?1 OR CASE WHEN json_valid(content) THEN"
        " json_extract(content, '$.guild') = ?1"
        " OR json_extract(content, '$.tournament') IN (SELECT id FROM tournaments WHERE guild = ?1) END",
        guild,
    )
    for column, whose in (
        ("match", "SELECT id FROM matches WHERE guild = ?"),
        ("tournament", "SELECT id FROM tournaments WHERE guild = ?"),
        ("guild", "?"),
    ):
        for table in await ids.tables_with(tx, column):
            await tx.run(f"DELETE FROM {table} WHERE {column} IN ({whose})", guild)
