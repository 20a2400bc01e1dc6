"""Counts what a database holds, from outside the bot and without changing it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from bot.model.match import Status
from bot.store.errors import StoreError, sqlite_errors
from bot.store.sqlite_file import format_of, reader


@dataclass(frozen=True)
class Census:
    matches: dict[str, int]  # by status
    unsent: int
    oldest_unsent: datetime | None
    held: int  # letters that wait for a paused match to be resumed, and are not counted as unsent


def take(database: Path) -> Census:
    with sqlite_errors(f"cannot read the database {database}"), reader(database) as connection:
        if not format_of(connection, database):
            raise StoreError(f"the database {database} is empty")
        counts = dict(connection.execute("SELECT status, count(*) FROM matches GROUP BY status").fetchall())
        # The bound leaves out a spoilt value, which is no date.
        unsent, oldest, held = connection.execute(
            "SELECT count(not_before),"
            " min(CASE WHEN not_before IS NOT NULL AND written_at BETWEEN 0 AND 1e11 THEN written_at END),"
            " count(*) - count(not_before) FROM outbox"
        ).fetchone()
    return Census(
        {status: counts.get(status, 0) for status in get_args(Status)},
        unsent,
        None if oldest is None else datetime.fromtimestamp(oldest, UTC),
        held,
    )
