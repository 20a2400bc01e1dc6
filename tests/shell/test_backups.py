"""`backup` and `restore`, and the backups that the bot makes by itself."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.runtime.daily_backup import back_up_daily
from bot.settings import Settings
from bot.store.maintenance import claim, examine, migrate
from tests.fixtures.databases.make import FOLDER
from tests.shell.command import airship
from tests.shell.data_folder import database as database
from tests.world import DAY

OLD_BACKUP = FOLDER / "format-1.sqlite3"
NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def played(database):
    shutil.copy(OLD_BACKUP, database)
    migrate(database)
    return database


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def overwritten(data, start, filler=b"\0"):
    return data[:start] + filler * 8192 + data[start + 8192 :]


@pytest.mark.parametrize("filler", [b"\0", b"x"])
def test_backup_fails_wherever_eight_kilobytes_are_overwritten(played, tmp_path, filler):
    run(played, "VACUUM")
    whole = played.read_bytes()
    for start in range(0, len(whole) - 8192, 11_000):
        played.write_bytes(overwritten(whole, start, filler))
        status, out, err = airship("backup", "copy")
        assert (status, out, "damaged" in err) == (1, "", True), (start, err)
        assert not list(tmp_path.glob("copy*"))


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        ("UPDATE rounds SET played = substr(played, 9) WHERE match = 1", "match 1: its round 0"),
        ("UPDATE matches SET state = '{}' WHERE id = 2", "match 2: its state"),
    ],
)
def test_one_unreadable_match_is_reported_and_the_rest_is_still_saved(played, harm, named):
    run(played, harm)
    status, _, err = airship("backup", "copy")
    assert (status, named in err) == (1, True)
    status, out, _ = airship("restore", "copy")
    assert (status, named in out) == (0, True)


def test_restore_keeps_the_database_that_it_replaces_even_a_damaged_one(database):
    database.write_bytes(b"rubbish" * 1000)
    status, out, _ = airship("restore", OLD_BACKUP)
    [kept] = database.parent.glob("*replaced*")
    assert (status, "Running matches: 1" in out, kept.name in out) == (0, True, True)
    assert (kept.read_bytes(), examine(database).problems) == (b"rubbish" * 1000, [])
    assert database.stat().st_mode & 0o077 == 0


def test_restore_makes_the_data_folder_of_a_new_machine(database):
    database.parent.rmdir()
    assert airship("restore", OLD_BACKUP)[0] == 0
    assert examine(database).running == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: None, "there is no file"),
        (lambda file: file.mkdir(), "there is no file"),
        (lambda file: file.touch(), "the file is empty"),
        (lambda file: file.write_bytes(gzip.compress(OLD_BACKUP.read_bytes())), "is not a database"),
        (lambda file: file.write_bytes(OLD_BACKUP.read_bytes()[:50_000]), "damaged"),
        (lambda file: file.write_bytes(overwritten(OLD_BACKUP.read_bytes(), 20_000)), "damaged"),
        (lambda file: run(file, "CREATE TABLE recipes (name)"), "another program"),
        (lambda file: run(shutil.copy(OLD_BACKUP, file), "PRAGMA user_version = 99"), "newer release"),
        (lambda file: file.symlink_to("data/airship.sqlite3"), "the database itself"),
    ],
)
def test_restore_refuses_a_bad_file_and_changes_nothing(played, tmp_path, make, cause):
    make(tmp_path / "given")
    before = played.read_bytes()
    status, _, err = airship("restore", "given")
    assert (status, cause in err, err.count("\n")) == (1, True, 1), err
    assert played.read_bytes() == before
    assert not [*played.parent.glob("*replaced*"), *played.parent.glob("*partial*")]


def test_restore_refuses_while_a_bot_runs(played):
    lock = claim(played)
    status, _, err = airship("restore", OLD_BACKUP)
    lock.release()
    assert (status, "stop it, then restore" in err) == (1, True)


def daily(database):
    return sorted(file.name[8:18] for file in database.parent.glob("*.daily.sqlite3"))


async def test_the_bot_keeps_seven_daily_backups(world):
    await world.wait(9 * DAY + 1)
    assert daily(world.settings.database) == [f"2026-01-{day:02}" for day in range(4, 11)]


async def test_old_backups_go_only_for_a_new_one_and_the_hosts_own_stay(played, caplog):
    async def on_day(day, keep=2):
        return await back_up_daily(
            Settings(data_dir=played.parent, backups=keep), lambda: NOON + timedelta(day)
        )

    assert (await on_day(0, keep=0), daily(played)) == (None, [])
    await on_day(365)  # The clock was wrong that day.
    own = played.parent / "airship-2020-01-01.sqlite3"
    own.touch()
    await on_day(0)
    assert await on_day(1) == datetime(2026, 3, 3, tzinfo=UTC)
    assert (daily(played), own.exists()) == (["2026-03-01", "2026-03-02"], True)

    played.write_bytes(overwritten(played.read_bytes(), 20_000))
    assert await on_day(30) == NOON + timedelta(30, hours=1)
    assert (daily(played), "backup failed" in caplog.text) == (["2026-03-01", "2026-03-02"], True)
