"""Puts a backup in the database's place, and recognises a database that has gone back in time.

A backup is known by its header, on any machine. Any other old copy is known by the ledger, a small file
beside the database: both count the bot's starts and stops, and the copy has counted fewer. A snapshot of
the whole folder takes the ledger back too, so only Discord can tell: see probes.py.
"""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bot.files import write_file
from bot.store import metadata, probes
from bot.store.errors import StoreError, sqlite_errors
from bot.store.maintenance import Health, checked_copy, claim, in_use
from bot.store.sqlite_file import UnusableFile, format_of, is_backup, reader, set_aside_stale_log, writer
from bot.store.transaction import Transaction

# Nothing on a new machine says which numbers were given out after the backup. So the counters jump to the
# seconds since this day, which no bot keeps up with, or for the outbox to the milliseconds.
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
_PER_SECOND = {"outbox": 1000}
_LEAST_JUMP = 100_000  # It allows for a wrong clock, and for two restores in quick succession.


class _Ledger(BaseModel):
    generation: int = 0
    numbers: dict[str, int] = {}  # It holds the highest number that each table has given out.


def restore(backup: Path, database: Path) -> tuple[Health, Path | None]:
    """Check a backup and make it the database. Returns its health, and where the old database is kept."""
    if not backup.is_file():
        raise StoreError(f"there is no file {backup}")
    with sqlite_errors(f"cannot restore {backup}"):
        if database.exists() and backup.samefile(database):
            raise StoreError(f"{backup} is the database itself: name a backup")
        if in_use(database):
            raise StoreError(f"a bot is running on {database.parent}: stop it, then restore")
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = claim(database)
        try:
            with checked_copy(backup, database) as health:
                return health, _set_aside(database)
        except UnusableFile as error:
            raise StoreError(f"{error.problem}, so nothing was changed") from None
        finally:
            lock.release()


def note_if_restored(database: Path) -> None:
    """Mark a database that has gone back. Call it before `migrate`, which changes the telling header."""
    with sqlite_errors(f"cannot open the database {database}"):
        if not database.exists():
            return
        set_aside_stale_log(database)
        with reader(database) as connection:
            if not format_of(connection, database):
                return
        if is_backup(database):
            with writer(database) as connection:
                connection.execute("INSERT OR REPLACE INTO facts VALUES ('restored', 'not yet handled')")


async def count_start(tx: Transaction, database: Path) -> None:
    """Mark the database as restored if the ledger is ahead of it, and then skip the numbers it may lack."""
    ledger = _read_ledger(database)
    if ledger.numbers and ledger.generation > await _generation(tx):
        await metadata.put(tx, "restored", "not yet handled")
    if await metadata.get(tx, "restored"):
        await leave_the_past(tx, ledger.numbers)
    await count_generation(tx, database)


async def leave_the_past(tx: Transaction, remembered: dict[str, int]) -> None:
    """Skip the numbers that old messages may name, and stop taking those messages for signs of a restore."""
    await _skip_numbers(tx, remembered)
    await probes.drop_all(tx)
    await metadata.remove(tx, "newest_message")


async def date_numbers(tx: Transaction, discord_id: int) -> None:
    """Note that every match and tournament from here on is younger than this id of Discord's."""
    numbers = await _numbers(tx)
    for table in ("matches", "tournaments"):
        await tx.run(
            "INSERT OR REPLACE INTO numbering VALUES (?, ?, ?)", table, numbers.get(table, 0), discord_id
        )


async def is_younger(
    tx: Transaction, table: Literal["matches", "tournaments"], number: int, discord_id: int
) -> bool:
    """Whether this number was surely given out after Discord gave out that id."""
    sql = f"SELECT 1 FROM numbering JOIN {table} ON id = ? WHERE name = ? AND last < id AND since > ?"
    return await tx.row(sql, number, table, discord_id) is not None


async def count_generation(tx: Transaction, database: Path) -> None:
    generation = max(await _generation(tx), _read_ledger(database).generation) + 1
    await metadata.put(tx, "generation", str(generation))


async def write_ledger(tx: Transaction, database: Path) -> None:
    """Copy the counts to the ledger, once they are on disk: a ledger that is ahead means a restore."""
    ledger = _Ledger(generation=await _generation(tx), numbers=await _numbers(tx))
    with suppress(OSError):  # Without the ledger, a backup is still known by its header.
        write_file(database.with_suffix(".ledger"), ledger.model_dump_json().encode())


def _read_ledger(database: Path) -> _Ledger:
    try:
        return _Ledger.model_validate_json(database.with_suffix(".ledger").read_bytes())
    except (OSError, ValidationError):
        return _Ledger()


async def _generation(tx: Transaction) -> int:
    return await metadata.number(tx, "generation") or 0


async def _numbers(tx: Transaction) -> dict[str, int]:
    return {row["name"]: row["seq"] for row in await tx.rows("SELECT * FROM sqlite_sequence")}


def number_after(known: int, by_clock: int) -> int:
    """Return where a counter goes on, given the highest number known and the one that the clock suggests."""
    # The jump varies with the clock, or one backup restored twice would go on from the same number.
    return max(known + _LEAST_JUMP + by_clock % _LEAST_JUMP, by_clock)


async def _skip_numbers(tx: Transaction, remembered: dict[str, int]) -> None:
    """Move the counter of every numbered table past all that old messages may name."""
    stored, seconds = await _numbers(tx), (datetime.now(UTC) - _EPOCH).total_seconds()
    tables = await tx.rows(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    )
    for (table,) in tables:
        known = max(stored.get(table, 0), remembered.get(table, 0))
        number = number_after(known, int(seconds * _PER_SECOND.get(table, 1)))
        await tx.run("DELETE FROM sqlite_sequence WHERE name = ?", table)
        await tx.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, number)


def _set_aside(database: Path) -> Path | None:
    """Rename the database with its log, so that it still opens. It may be damaged, so it is not read."""
    kept = database.with_name(f"{database.stem}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3")
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
    return kept if kept.exists() else None
