"""Opening, migrating, backing up and restoring the database."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store import metadata, schema
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.maintenance import back_up, examine, in_use, migrate

EXTRA = "ALTER TABLE facts ADD COLUMN novelty; UPDATE facts SET value = 'changed'"


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


def write_and_die(path, script):
    """Leaves the changes in the write-ahead log, as a crash does."""
    code = (
        "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.executescript(sys.argv[2]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", code, path, script], check=True)
    assert path.with_name(f"{path.name}-wal").stat().st_size


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "it's #1?" / "airship.sqlite3"
    path.parent.mkdir()
    migrate(path)
    run(path, "INSERT INTO facts VALUES ('commands', 'old')")
    return path


@pytest.fixture
async def db(path):
    db = Database(path)
    await db.open()
    yield db
    await db.close()


def add_migrations(monkeypatch, *scripts):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, *scripts))


def test_a_database_that_is_new_or_up_to_date_needs_no_backup(path):
    migrate(path)
    assert not list(path.parent.glob("*backup*"))
    assert examine(path).version == len(schema.MIGRATIONS)


def test_a_backup_is_taken_before_a_migration(path, monkeypatch):
    write_and_die(path, "INSERT INTO facts VALUES ('pulse', 'only in the log')")
    add_migrations(monkeypatch, EXTRA)
    migrate(path)
    [backup] = path.parent.glob("*backup*")
    assert "only in the log" in str(contents(backup)) and "novelty" not in str(contents(backup))
    assert "changed" in str(contents(path))
    assert examine(path).version == len(schema.MIGRATIONS) == examine(backup).version + 1
    if sys.platform != "win32":
        assert backup.stat().st_mode & 0o077 == path.stat().st_mode & 0o077 == 0


def test_without_a_backup_there_is_no_migration(path, monkeypatch):
    before = contents(path)
    path.with_name(f"airship.v{len(schema.MIGRATIONS)}.backup.sqlite3").mkdir()
    add_migrations(monkeypatch, EXTRA)
    with pytest.raises(StoreError, match="backup"):
        migrate(path)
    assert contents(path) == before


@pytest.mark.parametrize("failing", ["DROP TABLE people; nonsense", "INSERT INTO facts (name) VALUES ('x')"])
async def test_a_failed_migration_leaves_the_database_as_it_was(path, monkeypatch, failing):
    before = contents(path)
    add_migrations(monkeypatch, EXTRA, failing)
    with pytest.raises(StoreError, match="it is unchanged"):
        await Database(path).open()
    assert contents(path) == before
    assert not in_use(path)


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_newer_database_is_refused_untouched(path, crashed):
    (write_and_die if crashed else run)(path, "PRAGMA user_version = 99")
    before = {file: file.read_bytes() for file in path.parent.iterdir() if not file.name.endswith("-shm")}
    with pytest.raises(StoreError, match=r"newer release \(format 99"):
        await Database(path).open()
    with pytest.raises(StoreError, match="newer release"):
        examine(path)
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        ("CREATE TABLE recipes (name); PRAGMA user_version = 7", "another program"),
        ("PRAGMA user_version = 1", "another program"),
        (b"Dear diary, " * 100, "not a database: restore a backup"),
        (b"SQLite format 3\0" + bytes(range(256)) * 20, "not a database: restore a backup"),
    ],
    ids=["foreign", "foreign with a version", "foreign and empty", "text", "garbage"],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, content, problem):
    path = tmp_path / "airship.sqlite3"
    path.write_bytes(content) if isinstance(content, bytes) else run(path, content)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=problem):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_a_file_in_place_of_the_data_folder_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StoreError, match="cannot use the data folder"):
        await Database(tmp_path / "data" / "airship.sqlite3").open()


async def test_a_second_bot_in_the_same_process_is_refused_until_the_first_closes(db):
    second = Database(db.path)
    with pytest.raises(StoreError, match="another bot is already running"):
        await second.open()
    assert in_use(db.path)
    await db.close()
    await second.open()
    await second.close()


async def test_a_backup_in_the_middle_of_a_change_holds_only_what_is_committed(db, tmp_path):
    async with db.write() as tx:
        await metadata.put(tx, "commands", "committed")
    async with db.write() as tx:
        await metadata.put(tx, "commands", "half done")
        back_up(db.path, tmp_path / "copy.sqlite3")
    assert "committed" in str(contents(tmp_path / "copy.sqlite3"))
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.sqlite3"]


def test_a_backup_restored_after_a_crash_is_not_mixed_with_the_old_log(path, tmp_path):
    back_up(path, tmp_path / "copy.sqlite3")
    write_and_die(path, "UPDATE facts SET value = 'later'")
    shutil.copy(tmp_path / "copy.sqlite3", path)
    migrate(path)
    assert contents(path) == contents(tmp_path / "copy.sqlite3")


async def test_a_cancelled_change_is_undone_and_the_next_is_not_part_of_it(db):
    begun = asyncio.Event()

    async def change():
        async with db.write() as tx:
            await metadata.put(tx, "commands", "half done")
            begun.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(change())
    await begun.wait()
    task.cancel()
    async with db.write() as tx:
        await metadata.put(tx, "pulse", "now")
        assert await metadata.get(tx, "commands") == "old"


async def test_a_change_waits_for_the_disk_also_after_a_jotting(db):
    async with db.jot() as tx:
        await metadata.put(tx, "pulse", "now")
    async with db.write() as tx:
        assert (await tx.row("PRAGMA synchronous"))[0] == 2  # That is FULL.
        assert (await tx.row("PRAGMA journal_mode"))[0] == "wal"
