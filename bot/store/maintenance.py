"""Work on the database file as a whole: migrations, backups, checks, and the lock of the running bot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from filelock import FileLock, Timeout

from bot.model.match import Status, UnreadableMatch
from bot.store import schema
from bot.store.errors import StoreError, sqlite_errors
from bot.store.matches import LIVE, match_from
from bot.store.migrations import format_3
from bot.store.sqlite_file import (
    UnusableFile,
    copying,
    format_of,
    is_damage,
    make_private,
    reader,
    set_aside_stale_log,
    writer,
)
from bot.store.sqlite_file import lenient_text as lenient_text

_LOCK_WAIT = 0.25  # In seconds. `in_use` in another process holds the lock for a moment.


@dataclass(frozen=True)
class Health:
    version: int
    running: int
    problems: list[str]
    usable: bool = True  # Any problems are with single matches, and not with the file.


def claim(database: Path) -> FileLock:
    """Take the lock that one bot holds on its data. The system frees it if the process dies."""
    lock = FileLock(database.with_suffix(".lock"), timeout=_LOCK_WAIT, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(
            f"another bot is already running on {database.parent}: stop it, or set another AIRSHIP_DATA_DIR"
        ) from None
    return lock


def in_use(database: Path) -> bool:
    if not database.with_suffix(".lock").exists():
        return False
    try:
        claim(database).release()
    except StoreError:
        return True
    return False


def migrate(database: Path) -> None:
    """Create the database or bring it up to date: after a backup, and all the way or not at all."""
    with sqlite_errors(f"cannot open the database {database}"):
        if not database.exists():
            database.touch(mode=0o600)  # It holds live seeds and secret orders.
        set_aside_stale_log(database)
        with reader(database) as connection:
            version = format_of(connection, database)
            make_private(database)
            if 0 < version < len(schema.MIGRATIONS):
                before = database.with_name(f"{database.stem}.v{version}.backup{database.suffix}")
                with copying(connection, before):
                    # The copy is not checked, since it is the way back to this very file, whatever its state.
                    pass
        with writer(database) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            _upgrade(connection, database, version)


def upgrade_copy(copy: Path) -> None:
    """Bring a copy of the database to this release's format. A backup stays recognisable as one."""
    with sqlite_errors(f"cannot open {copy}"), writer(copy) as connection:
        _upgrade(connection, copy, format_of(connection, copy))


def _upgrade(connection: sqlite3.Connection, database: Path, version: int) -> None:
    if scripts := schema.MIGRATIONS[version:]:
        format_3.register(connection)
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {';'.join(scripts)};"
                f"PRAGMA application_id = {schema.APPLICATION_ID};"
                f"PRAGMA user_version = {len(schema.MIGRATIONS)}; COMMIT;"
            )
        except sqlite3.Error as error:
            raise StoreError(f"cannot bring {database} up to date, so it is unchanged: {error}") from None


def is_current(database: Path) -> bool:
    with sqlite_errors(f"cannot read the database {database}"), reader(database) as connection:
        return format_of(connection, database) == len(schema.MIGRATIONS)


def back_up(database: Path, target: Path) -> Health:
    """Make a checked copy in one file, also while a bot is writing. A damaged database leaves no file."""
    if target.exists():
        raise StoreError(f"{target} already exists: choose another name")
    with sqlite_errors(f"cannot back up to {target}"), checked_copy(database, target) as health:
        return health


@contextmanager
def checked_copy(source: Path, target: Path) -> Iterator[Health]:
    """Copy and check a database. The copy becomes `target` when the block ends. Raises UnusableFile."""
    with reader(source) as connection:
        format_of(connection, source)
        with copying(connection, target) as copy:
            health = examine(copy)
            if not health.usable:
                raise UnusableFile(
                    f"{source} is damaged ({health.problems[0]})",
                    "no backup was made; stop the bot, and restore an earlier one",
                )
            yield health


def examine(database: Path) -> Health:
    """Check the file's structure, and that what it holds of each match can be read."""
    with sqlite_errors(f"cannot read the database {database}"), reader(database) as connection:
        version = format_of(connection, database)
        if damage := (_damage(connection) if version else "the file is empty"):
            return Health(version, 0, [damage], usable=False)
        running = connection.execute("SELECT count(*) FROM matches WHERE status = 'running'").fetchone()[0]
        return Health(version, running, list(dict.fromkeys(map(str, _unreadable(connection, version)))))


def is_usable(database: Path) -> bool:
    try:
        return examine(database).usable
    except UnusableFile:
        return False


def _damage(connection: sqlite3.Connection) -> str | None:
    try:
        verdict: str = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _unreadable(connection: sqlite3.Connection, version: int) -> Iterator[UnreadableMatch]:
    """Find spoilt documents. SQLite keeps no checksums, so its own check passes bytes overwritten in one."""
    current = version == len(schema.MIGRATIONS)  # An older format lacks columns that a match is read from.
    for row in connection.execute(f"SELECT * FROM matches WHERE {LIVE}") if current else ():
        if match_from(row).unreadable:
            yield UnreadableMatch(row["id"], "state")
    for match_id, what in connection.execute(
        "SELECT id, 'state' FROM matches WHERE NOT json_valid(state)"
        " UNION SELECT match, 'set-up' FROM battles WHERE NOT json_valid(setup)"
        " UNION SELECT match, 'drafts' FROM drafts WHERE NOT json_valid(draft)"
        " UNION SELECT match, 'round ' || round FROM rounds WHERE NOT json_valid(played)"
    ):
        yield UnreadableMatch(match_id, what)


@dataclass(frozen=True)
class Census:
    matches: dict[str, int]  # It counts the matches of each status.
    unsent: int
    oldest_unsent: datetime | None
    held: int  # These items wait for a paused match to be resumed, and are not counted as unsent.


def take_census(database: Path) -> Census:
    """Count what a database holds, from outside the bot and without changing it."""
    with sqlite_errors(f"cannot read the database {database}"), reader(database) as connection:
        if not format_of(connection, database):
            raise StoreError(f"the database {database} is empty")
        counts = dict(connection.execute("SELECT status, count(*) FROM matches GROUP BY status").fetchall())
        # The bound leaves out a spoilt value, which is no date.
        unsent, oldest, held = connection.execute(
            "SELECT count(not_before),"
            " min(CASE WHEN not_before IS NOT NULL AND written_at BETWEEN 0 AND 1e11 THEN written_at END),"
            " count(*) - count(not_before) FROM outbox"
            " WHERE place != 'member' AND kind NOT IN ('Probe', 'RenameThread')"  # These send nothing.
        ).fetchone()
    return Census(
        {status: counts.get(status, 0) for status in get_args(Status)},
        unsent,
        None if oldest is None else datetime.fromtimestamp(oldest, UTC),
        held,
    )
