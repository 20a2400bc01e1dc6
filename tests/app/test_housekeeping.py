"""The daily job on the data folder, who may read that folder's files, and `/airship privacy`."""

import asyncio
import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import backups
from bot.store.maintenance import migrate
from bot.store.restoring import restore
from tests.backend import skip_time
from tests.fixtures.databases.make import FOLDER
from tests.resilience.mishaps import hang, http_error, intercept, sql
from tests.world import DAY, MINUTE, text

OLD_BACKUP = FOLDER / "format-1.sqlite3"


async def test_the_backup_is_made_whatever_discord_does(world):
    async def meddle(route, send):
        assert route.path == "/users/@me/guilds"
        if troubles:
            raise troubles.pop()
        await hang(world, until=over)
        return await send()

    await world.moderator.run("battle settings", time="36 h")
    troubles, over = [http_error(503), KeyError("id")], asyncio.Event()
    intercept(world, meddle)
    for day in (2, 3, 4):
        skip_time(world, DAY)
        await world.wait(MINUTE)
        assert (world.settings.data_dir / f"airship-2026-01-0{day}.daily.sqlite3").exists()
    assert not troubles
    over.set()


async def test_a_server_that_was_left_before_the_upgrade_has_its_whole_time(world):
    await world.stop_and_start(400 * DAY, lambda database: restore(OLD_BACKUP, database))
    assert sql(world, "SELECT left_at FROM departures") == [
        (pytest.approx(world.env.now().timestamp(), abs=9),)
    ]
    await world.restart(down=200 * DAY)  # It may be the clock that has jumped, so one more day must pass.
    assert sql(world, "SELECT 1 FROM matches")
    await world.wait(DAY + 1)
    assert not sql(world, "SELECT 1 FROM matches")


def test_what_a_restore_or_an_upgrade_set_aside_goes_after_thirty_days(tmp_path):
    database, now = tmp_path / "airship.sqlite3", datetime.now(UTC)
    hosts = shutil.copy(OLD_BACKUP, tmp_path / "airship.old.sqlite3")
    shutil.copy(OLD_BACKUP, database)
    migrate(database)
    for file in (database, hosts):
        os.utime(file, (0, 0))
    restore(OLD_BACKUP, database)
    backups.delete_expired(database, now + timedelta(days=29))
    assert len(backups.copies(database)) == 3
    backups.delete_expired(database, now + timedelta(days=31))
    assert backups.copies(database) == [hosts] and not list(tmp_path.glob("*replaced*"))


async def test_a_database_copied_in_by_hand_is_made_private(world):
    def copy_in(database):
        for file in (database, database.with_name("spare.db")):
            shutil.copy(OLD_BACKUP, file).chmod(0o666)

    await world.stop_and_start(meanwhile=copy_in)
    files = [*world.settings.data_dir.glob("*.sqlite3*"), world.settings.data_dir / "spare.db"]
    assert len(files) >= 6 and {file.stat().st_mode & 0o777 for file in files} == {0o600}


async def test_anyone_can_read_what_is_stored_and_how_to_reach_the_host(world):
    reader = world.person("Reader")
    said = text(await reader.run("airship privacy"))
    assert "your Discord id" in said and "90 days" in said and "has left no contact" in said
    world.settings.contact = "https://example.org/a_b_c or first_name@example.org"
    await world.restart()
    said = text(await reader.run_in_dm("airship privacy"))
    assert said.endswith("https://example.org/a_b_c or first\\_name@example.org")
    assert not sql(world, "SELECT * FROM people")
