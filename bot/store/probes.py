"""Probes: items of the outbox that send nothing, and ask Discord for the latest messages of a channel or DM.

The answer shows that captains can reach the place, and whether the database has gone back in time. Until it
comes, the place's matches, tournaments and later items wait. The courier repeats a probe like any other item.
"""

from datetime import datetime
from typing import Literal

from bot.store import metadata, outbox
from bot.store.matches import LIVE
from bot.store.outbox import Content, Destination
from bot.store.tournaments import OPEN
from bot.store.transaction import Transaction

Reason = Literal["connected", "deadline", "unavailable"]

_LATEST = 5  # So many of the newest matches are probed on connecting, even if they are over.
_SOONEST = 50  # So are this many open matches, and as many tournaments. Others wait until they stir.


class Probe(Content):
    """Its fields say what the database had heard of when it was made."""

    reason: Reason
    newest_message: int | None
    last_item: int
    queued: list[int]  # These older items may arrive there before it is answered.


async def as_of_now(tx: Transaction) -> Probe:
    """Return a probe that knows of all that has been queued and sent so far."""
    newest = await metadata.number(tx, "newest_message")
    [(last,)] = await tx.rows("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'outbox'")
    return Probe(reason="connected", newest_message=newest, last_item=last, queued=[])


async def add(tx: Transaction, probe: Probe, to: Destination, reason: Reason, now: datetime) -> None:
    """Queue a probe for a place, unless it has one."""
    there = await tx.rows(
        "SELECT id, kind FROM outbox WHERE place = ? AND address = ? AND not_before IS NOT NULL", *to
    )
    if all(row["kind"] != "Probe" for row in there):
        queued = [row["id"] for row in there if row["id"] <= probe.last_item]
        await outbox.add(tx, probe.model_copy(update={"reason": reason, "queued": queued}), to, now)


async def note_sent(tx: Transaction, message: int, *, surely_new: bool) -> None:
    """Note a message as heard of. After a restore, one that was found again is no start to count from."""
    newest = await metadata.number(tx, "newest_message") or 0
    if message > newest and (newest or surely_new):
        await metadata.put(tx, "newest_message", str(message))


async def drop_all(tx: Transaction) -> None:
    await tx.run("DELETE FROM outbox WHERE kind = 'Probe'")


async def likeliest_witnesses(tx: Transaction) -> list[Destination]:
    """Return where the bot would have written next: the channels and DMs of the games that are due first."""
    first = f"ORDER BY due_at NULLS LAST LIMIT {_SOONEST}"
    rows = await tx.rows(
        f"WITH chosen AS (SELECT * FROM matches WHERE id IN (SELECT id FROM matches WHERE {LIVE} {first})"
        f" OR id IN (SELECT id FROM matches ORDER BY id DESC LIMIT {_LATEST}))"
        f" SELECT 'channel', iif({LIVE}, channel, coalesce(home, channel)) FROM chosen"
        " UNION SELECT 'user', user FROM captains JOIN chosen ON id = match"
        f" UNION SELECT * FROM (SELECT 'channel', channel FROM tournaments WHERE {OPEN} {first})"
    )
    return [Destination(*row) for row in rows if row[1]]


async def places_in_use(tx: Transaction) -> list[Destination]:
    """Return the channel or DM of every open match and tournament."""
    rows = await tx.rows(
        f"SELECT iif(channel, 'channel', 'user'), coalesce(channel, maker) FROM matches WHERE {LIVE}"
        f" UNION SELECT 'channel', channel FROM tournaments WHERE {OPEN}"
    )
    return [Destination(*row) for row in rows if row[1]]


async def channels_in_use(tx: Transaction, guild: int) -> set[int]:
    """Return the channels of a server's open matches and tournaments."""
    rows = await tx.rows(
        f"SELECT channel, home FROM matches WHERE guild = ?1 AND {LIVE}"
        f" UNION SELECT channel, NULL FROM tournaments WHERE guild = ?1 AND {OPEN}",
        guild,
    )
    return {channel for row in rows for channel in row if channel}
