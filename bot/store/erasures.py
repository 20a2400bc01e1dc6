"""Remembers who has been forgotten and which servers have been deleted, so that no copy brings them back.

Each has a fingerprint, and a count of how often it was erased. The counts stand in the database, and in a
file beside it that a restore leaves alone. A copy with a lower count than the file is from before an
erasure. One with the same count holds only what the person has done since coming back, and that is kept.
"""

import logging
import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bot.files import write_file
from bot.store import ids
from bot.store.errors import StoreError, sqlite_errors
from bot.store.ids import Kind, fingerprint
from bot.store.sqlite_file import format_of, reader
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

_COUNTS = TypeAdapter(dict[str, int])
_TO_OVERWRITE = "SELECT 1 FROM erasures WHERE NOT overwritten"


@dataclass(frozen=True)
class Missed:
    """The erasures that one file has not had, and which of their people and servers it holds."""

    counts: dict[str, int]
    people: list[int]
    servers: list[int]
    to_overwrite: bool  # It has had an erasure, but has not been written anew since.


async def add(tx: Transaction, kind: Kind, number: int) -> int:
    """Count an erasure, in the transaction that makes it. Returns the count."""
    key = fingerprint(kind, number)
    await tx.run(
        "INSERT INTO erasures VALUES (?, 1, 0)"
        " ON CONFLICT (fingerprint) DO UPDATE SET times = times + 1, overwritten = 0",
        key,
    )
    return int((await tx.rows("SELECT times FROM erasures WHERE fingerprint = ?", key))[0][0])


async def mark_done(tx: Transaction, missed: Missed) -> None:
    for key, times in missed.counts.items():
        await tx.run("INSERT OR REPLACE INTO erasures VALUES (?, ?, 0)", key, times)


async def overwrite(tx: Transaction) -> None:
    """Write the file anew if anything has been erased since that was last done. It needs no transaction.

    SQLite blanks a deleted row, but not the copies of it that were left behind when its page was split.
    """
    if await tx.row(_TO_OVERWRITE):
        await tx.run("VACUUM")
        await tx.run("UPDATE erasures SET overwritten = 1")


def remember(database: Path) -> Counter[str]:
    """Bring the file up to date from the database, if that can be read, and return every known count."""
    file, noted, stored = _file(database), Counter[str](), Counter[str]()
    with suppress(OSError, ValidationError):
        noted.update(_COUNTS.validate_json(file.read_bytes()))
    with suppress(StoreError, sqlite3.Error), reader(database) as connection:
        stored = _counts(connection)
    if stored - noted:
        try:
            file.touch(mode=0o600)
            write_file(file, _COUNTS.dump_json(noted | stored))
        except OSError as error:
            log.warning("Cannot write %s, which keeps a restore from undoing an erasure: %s", file, error)
    return noted | stored


def missed_by(file: Path, known: Counter[str]) -> Missed:
    """Compare a database or a copy, of any format, with the known counts. Raises UnusableFile."""
    with sqlite_errors(f"cannot read {file}"), reader(file) as connection:
        if not format_of(connection, file):
            return Missed({}, [], [], False)
        had = _counts(connection)
        behind = known - had
        people, servers = (ids.people_in(connection), ids.servers_in(connection)) if behind else ((), ())
        return Missed(
            {key: known[key] for key in behind},
            [user for user in people if fingerprint("person", user) in behind],
            [guild for guild in servers if fingerprint("server", guild) in behind],
            bool(had and connection.execute(_TO_OVERWRITE).fetchone()),
        )


def any_since(database: Path, copy: Path) -> bool:
    """Whether there has been an erasure since a copy was last written."""
    return copy.stat().st_mtime <= _file(database).stat().st_mtime


def _file(database: Path) -> Path:
    return database.with_suffix(".erased")


def _counts(connection: sqlite3.Connection) -> Counter[str]:
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'erasures'").fetchone():
        return Counter()  # The table came with format 4.
    return Counter(dict(connection.execute("SELECT fingerprint, times FROM erasures").fetchall()))
