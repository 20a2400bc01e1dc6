"""Mends the stored times that a system clock, set back, has left in the future."""

from datetime import datetime

from bot.store.transaction import Transaction


async def went_back(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Record in each match that the clock went back, and end the waits for retries and closed DMs.

    A paused match needs no charge: it keeps the time that was left, not a moment.
    """
    await tx.run(
        "UPDATE matches SET owed = owed - (max(?1, saved_at) - ?2), due_at = ?2"
        " WHERE status IN ('lobby', 'running')",
        last_seen.timestamp(),
        now.timestamp(),
    )
    await tx.run("UPDATE matches SET saved_at = ?1 WHERE saved_at > ?1", now.timestamp())
    await tx.run("UPDATE outbox SET not_before = 0 WHERE not_before > ?", now.timestamp())
    await tx.run(
        "UPDATE people SET person = json_set(person, '$.dms_closed_at', NULL)"
        " WHERE CASE WHEN json_valid(person)"
        " THEN julianday(json_extract(person, '$.dms_closed_at')) > julianday(?) END",
        now.isoformat(),
    )
