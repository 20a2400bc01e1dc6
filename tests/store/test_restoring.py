"""Whichever way a database goes back, that is noticed, and no number is given out twice."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import matches, metadata, schema
from bot.store.database import Database
from bot.store.maintenance import back_up, migrate
from bot.store.restoring import restore
from tests.fixtures.databases.make import FOLDER


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A database whose newest format has one more numbered table, which older backups lack."""
    later_table = ";CREATE TABLE cups (id INTEGER PRIMARY KEY AUTOINCREMENT);"
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS[:-1], schema.MIGRATIONS[-1] + later_table))
    return tmp_path / "data" / "airship.sqlite3"


async def run_bot(path):
    """Start, take a number of each kind, and stop. Returns whether a restore was seen, and the numbers."""
    db = Database(path)
    await db.open()
    async with db.write() as tx:
        restored = await metadata.get(tx, "restored") is not None
        await metadata.remove(tx, "restored")
        match = await matches.new_id(tx)
        item = await tx.insert(
            "INSERT INTO outbox (kind, content, place, address, written_at) VALUES ('', '', '', 0, 0)"
        )
        cup = await tx.insert("INSERT INTO cups DEFAULT VALUES")
        await tx.run("UPDATE matches SET state = '{}' WHERE id = ?", match)
    await db.close()
    return restored, (match, item, cup)


def on_a_new_machine(backup, path):
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    shutil.copy(backup, path)


def all_higher(new, old):
    return all(after > before for after, before in zip(new, old, strict=True))


async def test_ordinary_starts_count_on_from_one(path):
    assert [await run_bot(path) for _ in range(3)] == [(False, (n, n, n)) for n in (1, 2, 3)]


async def test_a_data_folder_that_is_moved_or_loses_its_ledger_is_no_restore(path, tmp_path):
    await run_bot(path)
    moved = shutil.copytree(path.parent, tmp_path / "moved") / path.name
    assert await run_bot(moved) == (False, (2, 2, 2))
    moved.with_suffix(".ledger").write_bytes(b"\xff")
    assert await run_bot(moved) == (False, (3, 3, 3))


@pytest.mark.parametrize(
    ("save", "put_back"),
    [(back_up, restore), (back_up, shutil.copy), (shutil.copy, restore), (shutil.copy, shutil.copy)],
    ids=["by command", "by hand", "a plain copy by command", "a plain copy by hand"],
)
async def test_the_same_backup_can_be_restored_again_and_again(path, tmp_path, save, put_back):
    await run_bot(path)
    save(path, tmp_path / "backup")
    _, used = await run_bot(path)
    for _ in range(2):
        put_back(tmp_path / "backup", path)
        restored, numbers = await run_bot(path)
        assert restored and all_higher(numbers, used)
        restored, used = await run_bot(path)
        assert (restored, used) == (False, tuple(number + 1 for number in numbers))


async def test_a_backup_of_the_first_release_is_recognised_on_a_new_machine(path):
    path.parent.mkdir()
    on_a_new_machine(FOLDER / "format-1.sqlite3", path)
    restored, numbers = await run_bot(path)
    assert restored and all_higher(numbers, (100_000,) * 3)


async def test_an_upgrade_from_the_first_release_is_no_restore(path):
    path.parent.mkdir()
    shutil.copy(FOLDER / "format-1.sqlite3", path)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")  # That release left its file in this mode.
    restored, (match, *_) = await run_bot(path)
    assert (restored, match) == (False, 5)


async def test_a_restore_is_remembered_through_a_start_that_gets_no_further(path, tmp_path):
    await run_bot(path)
    back_up(path, tmp_path / "backup")
    on_a_new_machine(tmp_path / "backup", path)
    db = Database(path)
    await db.open()
    await db.close()
    assert (await run_bot(path))[0]


def test_every_table_that_numbers_its_rows_keeps_a_counter(tmp_path):
    migrate(tmp_path / "new")
    with closing(sqlite3.connect(tmp_path / "new")) as connection:
        numbered = connection.execute(
            "SELECT t.name, t.sql FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.name = 'id' AND c.pk"
        ).fetchall()
    assert len(numbered) >= 2
    assert [name for name, sql in numbered if "AUTOINCREMENT" not in sql.upper()] == []
