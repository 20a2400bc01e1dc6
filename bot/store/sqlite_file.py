"""Opens, identifies and copies a database file, apart from the bot's own connection."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import schema
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

# macOS reports a write as done while it is still in the drive's cache. Other systems ignore these.
REACH_THE_DISK = "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;"
PARTIAL = ".partial"
COMPANIONS = ("-wal", "-shm", "-journal")  # SQLite names the files that it keeps beside a database so.


class UnusableFile(StoreError):
    """The file is damaged, another program's or too new. `problem` says which, without the advice."""

    def __init__(self, problem: str, advice: str) -> None:
        super().__init__(f"{problem}: {advice}")
        self.problem = problem


def lenient_text(stored: bytes) -> str:
    """Decode text with bad bytes too. SQLite's own decoding fails the query and quotes the text."""
    return stored.decode(errors="replace")


def reader(database: Path) -> closing[sqlite3.Connection]:
    """Connect read-only: closing a writer would play the log into a file that may not be ours."""
    if not database.is_file():
        raise StoreError(f"there is no database at {database}: check AIRSHIP_DATA_DIR")
    interrupted = Path(f"{database}-journal").exists()  # Only a writer can roll that back.
    connection = sqlite3.connect(
        f"{database.absolute().as_uri()}?mode={'rw' if interrupted else 'ro'}", uri=True
    )
    connection.row_factory, connection.text_factory = sqlite3.Row, lenient_text
    return closing(connection)


@contextmanager
def writer(database: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA secure_delete = ON; {REACH_THE_DISK}")
        yield connection


def format_of(connection: sqlite3.Connection, database: Path) -> int:
    """Return the number of migrations that the file has had, 0 if it is empty. Raises UnusableFile."""
    try:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        owner = connection.execute("PRAGMA application_id").fetchone()[0]
        used = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        raise UnusableFile(
            f"{database} is damaged or is not a database", "restore a backup, or set another AIRSHIP_DATA_DIR"
        ) from None
    if owner != schema.APPLICATION_ID and (owner or version or used):
        raise UnusableFile(f"{database} belongs to another program", "set another AIRSHIP_DATA_DIR")
    if version > len(schema.MIGRATIONS):
        raise UnusableFile(
            f"{database} is from a newer release (format {version}; this one reads up to "
            f"{len(schema.MIGRATIONS)})",
            "upgrade airship-battle, or restore an older backup",
        )
    return version


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))


def is_ours(file: Path) -> bool:
    """Whether the file has the header of one of our databases."""
    return _header(file)[68:] == schema.APPLICATION_ID.to_bytes(4)


def is_backup(database: Path) -> bool:
    """Whether the file is one of our backups, by its header: a database in use keeps a write-ahead log."""
    return is_ours(database) and _header(database)[18] == 1


def _header(file: Path) -> bytes:
    # Closing a file drops this process's locks on it, so it must not be one that SQLite has open.
    with file.open("rb") as stream:
        return stream.read(72)


def make_private(database: Path) -> None:
    """Take a database and its companions away from other users, whom a copy made by hand may let in."""
    for suffix in ("", *COMPANIONS):
        file = Path(f"{database.resolve()}{suffix}")
        try:
            if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)
        except OSError as error:
            log.warning("Other users of this machine may read %s: %s", file, error)


def set_aside_stale_log(database: Path) -> None:
    """Rename the old database's log if a backup was copied in beside it. SQLite would apply it."""
    stale = Path(f"{database}-wal")
    if is_backup(database) and stale.exists():
        stale.replace(f"{stale}.replaced")
        Path(f"{database}-shm").unlink(missing_ok=True)


@contextmanager
def copying(connection: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """Give a backup under another name, to be checked. It becomes `target` if the block does not raise."""
    partial = target.with_name(f"{target.name}.{os.getpid()}{PARTIAL}")
    partial.touch(mode=0o600)
    try:
        with writer(partial) as copy:
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        yield partial
        partial.replace(target)
    finally:
        for suffix in ("", *COMPANIONS):
            Path(f"{partial}{suffix}").unlink(missing_ok=True)
