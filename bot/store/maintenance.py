"""Work on the database file as a whole: migrations, backups, checks, and the lock of the running bot."""

import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store import schema
from bot.store.errors import CorruptMatch, StoreError, sqlite_errors
from bot.store.matches import LIVE, match_from


@dataclass(frozen=True)
class Health:
    version: int
    running: int
    problems: list[str]


def claim(database: Path) -> FileLock:
    """The lock that one bot holds on its data. The system frees it if the process dies."""
    lock = FileLock(database.with_suffix(".lock"), timeout=0, thread_local=False)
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


def lenient_text(stored: bytes) -> str:
    """SQLite's own decoding fails a whole query on one bad byte, and quotes the text, orders and all."""
    return stored.decode(errors="replace")


def migrate(database: Path) -> None:
    """Create the database or bring it up to date: after a backup, and all the way or not at all."""
    with sqlite_errors(f"cannot open the database {database}"):
        if not database.exists():
            database.touch(mode=0o600)  # it holds live seeds and secret orders
        _set_aside_stale_log(database)
        with closing(_connect(database)) as connection:
            version = _version(connection, database)
            if 0 < version < len(schema.MIGRATIONS):
                _copy(connection, database.with_name(f"{database.stem}.v{version}.backup{database.suffix}"))
        with closing(sqlite3.connect(database, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            if scripts := schema.MIGRATIONS[version:]:
                try:
                    connection.executescript(
                        f"BEGIN IMMEDIATE; {';'.join(scripts)};"
                        f"PRAGMA application_id = {schema.APPLICATION_ID};"
                        f"PRAGMA user_version = {len(schema.MIGRATIONS)}; COMMIT;"
                    )
                except sqlite3.Error as error:
                    raise StoreError(
                        f"cannot bring {database} up to date, so it is unchanged: {error}"
                    ) from None


def back_up(database: Path, target: Path) -> None:
    """A consistent copy in one file, also while a bot is writing."""
    if target.exists():
        raise StoreError(f"{target} already exists: choose another name")
    with sqlite_errors(f"cannot back up to {target}"), closing(_connect(database)) as connection:
        _copy(connection, target)


def examine(database: Path) -> Health:
    with sqlite_errors(f"cannot read the database {database}"), closing(_connect(database)) as connection:
        version = _version(connection, database)
        problems = [row[0] for row in connection.execute("PRAGMA integrity_check") if row[0] != "ok"]
        if problems or version < len(schema.MIGRATIONS):
            return Health(version, 0, problems)
        running = 0
        for row in connection.execute(f"SELECT * FROM matches WHERE {LIVE}"):
            running += row["status"] == "running"
            try:
                match_from(row)
            except CorruptMatch as error:
                problems.append(str(error))
        return Health(version, running, problems)


def _connect(database: Path) -> sqlite3.Connection:
    """Read-only: closing any other connection would write the log into a file that may not be ours."""
    if not database.is_file():
        raise StoreError(f"there is no database at {database}: check AIRSHIP_DATA_DIR")
    interrupted = Path(f"{database}-journal").exists()  # only a writer can roll that back
    connection = sqlite3.connect(
        f"{database.absolute().as_uri()}?mode={'rw' if interrupted else 'ro'}", uri=True
    )
    connection.row_factory, connection.text_factory = sqlite3.Row, lenient_text
    return connection


def _version(connection: sqlite3.Connection, database: Path) -> int:
    try:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        owner = connection.execute("PRAGMA application_id").fetchone()[0]
        used = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        raise StoreError(
            f"{database} is damaged or is not a database: restore a backup, or set another AIRSHIP_DATA_DIR"
        ) from None
    if owner != schema.APPLICATION_ID and (owner or version or used):
        raise StoreError(f"{database} belongs to another program: set another AIRSHIP_DATA_DIR")
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"{database} is from a newer release (format {version}; this one reads up to "
            f"{len(schema.MIGRATIONS)}): upgrade airship-battle, or restore an older backup"
        )
    return version


def _set_aside_stale_log(database: Path) -> None:
    """A backup restored after a crash lies beside the old database's log, which SQLite would play into it."""
    log = Path(f"{database}-wal")
    with database.open("rb") as file:
        header = file.read(72)
    # The header's fields for "keeps no log", which only a backup says, and for the owner.
    restored = header[18:19] == b"\x01" and header[68:] == schema.APPLICATION_ID.to_bytes(4)
    if restored and log.exists():
        log.replace(f"{log}.replaced")
        Path(f"{database}-shm").unlink(missing_ok=True)


def _copy(connection: sqlite3.Connection, target: Path) -> None:
    # Under another name until it is whole, so that a cut-off copy never passes for a backup.
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
