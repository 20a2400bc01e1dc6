"""Nothing stays of someone who is forgotten, or of a server that the bot has left, and nothing comes back."""

import asyncio
import shutil
from contextlib import closing
from datetime import timedelta
from zipfile import ZipFile

import pytest

from bot.engine.audit import first_difference
from bot.matches import erasing
from bot.matches.personal import change_settings, forget
from bot.store.maintenance import back_up, examine
from bot.store.outbox import Destination
from bot.store.sqlite_file import reader
from tests.backend import invite, set_thread, skip_time
from tests.chat.lobby.friends import challenge, duel, friends, lines, open_lobby
from tests.fixtures.databases.make import FOLDER
from tests.matches.people.traces import SCENARIO, WORD, found_in, tables, tables_holding
from tests.resilience.mishaps import another_channel, hang, intercept, sql, visit
from tests.shell.command import airship
from tests.shell.data_folder import database as database
from tests.world import DAY, MODERATING, record_on, text

# Every table is in one of these. The scene must put the person in each of the first.
OF_PEOPLE = {
    *("people", "members", "refusals", "results", "ratings", "season_places", "outbox", "posts"),
    *("matches", "captains", "entrants", "bystanders", "placements", "questions", "drafts"),
    *("battles", "rounds", "tournaments", "contestants", "daily_tries", "daily_entries", "shelf"),
    *("careers", "rivalries"),
}
OF_NOBODY = {
    *("servers", "seasons", "departures", "open_duels", "later_seeds", "reviews"),
    *("daily_duels", "daily_posts", "ladder_counts"),
    *("facts", "numbering", "erasures", "sqlite_sequence"),
}


async def shell(*arguments):
    return await asyncio.to_thread(airship, *arguments)


async def name_ship(captain, name, channel=None):
    await captain.run("airship orders", channel)
    await captain.fill_in("name", name=name)


async def leave_traces_everywhere(world):
    """Return a moderator who has done all that leaves a trace, and the others."""
    role = world.guild.create_role("Hosts", permissions=MODERATING)
    zena, (ada, bo, cy, di, ed) = world.person("Zenobia", roles=[role]), friends(world, 5)
    await zena.run("airship learn")
    await zena.run("airship practice")
    for season in (1, 2):
        thread = await duel(world, zena, ada)
        await name_ship(zena, f"Quillon {season}", thread)
        for _ in range(2):
            await world.all_ready([zena, ada])
        await ada.confirm("airship concede", thread)
        if season == 1:
            await world.moderator.confirm("battle season")

    another_channel(world, "handed over")
    await zena.run("battle new")
    for captain in (zena, bo):
        await captain.tap("join")
    await zena.tap("start")
    await name_ship(zena, "Quillon gift")
    await zena.run("airship handover", friend=cy.member)
    await cy.tap("take_ship")
    await zena.tap("follow", await zena.run("airship matches"), value="on")

    another_channel(world, "teams")
    await zena.run("battle new", scenario_file=("strait.toml", SCENARIO))
    for captain in (zena, ada, bo, cy):
        await captain.tap("join")
    await zena.tap("start")
    await world.all_ready([zena, ada, bo, cy])
    await zena.run("airship orders")
    await zena.tap("page", value="more")
    await zena.fill_in("note", note="Quillon, fire at will")
    teams = world.channel

    another_channel(world, "cup")
    await zena.run("tournament new", name="Quillon cup", format="league")
    for captain in (zena, ada, bo):
        await captain.tap("cup_join")
    await zena.tap("cup_start")

    another_channel(world, "lobbies")
    await di.tap("block_seat", await challenge(world, zena, di))
    await zena.run("airship settings", block=ed.member, quiet_hours="23-6", time_zone="UTC")
    await zena.tap("accept_seat", await challenge(world, bo, zena))  # She is added to its thread at six.
    await open_lobby(world, cy, zena)
    await zena.tap("lobby_crew", await zena.tap("lobby_open", value="crew"), page="keep")
    await bo.run("airship handover", teams, friend=ed.member)
    await ada.run("airship offer", teams, what="draw")
    await zena.run("airship daily")
    await zena.run("battle shelf", scenario_file=("strait.toml", SCENARIO))
    async with world.services.db.write() as tx:
        await world.services.probe(tx, Destination("user", zena.id), "connected")
    visit(world, teams)
    return zena, (ada, bo, cy, di, ed)


def copy_by_hand(backup, database):
    for file in database.parent.glob(f"{database.name}*"):
        file.unlink()
    shutil.copy(backup, database)


async def test_no_table_and_no_file_keeps_a_forgotten_person_even_after_a_restore(
    world, database, tmp_path, no_lots
):
    zena, (ada, bo, cy, di, _) = await leave_traces_everywhere(world)
    folder, traces = database.parent, (zena.id, zena.user.dm_channel.id, "Zenobia", WORD)
    assert tables(database).keys() == OF_PEOPLE | OF_NOBODY
    assert tables_holding(database, traces) == OF_PEOPLE
    assert {"member", "user"} <= {row[0] for row in sql(world, "SELECT place FROM outbox")}
    copies = [folder / "airship-2025-12-31.daily.sqlite3", folder / "my own.bak"]
    for copy in (*copies, tmp_path / "elsewhere"):
        back_up(database, copy)

    await zena.confirm("airship forget")

    assert not found_in(folder, traces)
    assert all(found_in(folder, [ada.id]) >= {f"{copy.name}: table ratings"} for copy in copies)
    assert all(not examine(copy).problems for copy in copies)
    threads = [thread for channel in world.guild.channels.values() for thread in channel.threads]
    assert [thread.name for thread in threads if not thread.name.startswith("Match ")] == ["Ada vs Bo (7)"]

    # The match with her scenario goes on without its words, and its record is still true.
    for captain in (ada, bo, cy):
        await captain.run("airship orders")
        await captain.ready()
    assert await world.progress(6) == ("running", 2)
    await world.moderator.confirm("battle cancel")
    record = await record_on(world.post)
    assert first_difference(record) is None and WORD not in f"{record} {text(world.post)}".lower()

    await world.bot.close()
    status, out, _ = await shell("restore", tmp_path / "elsewhere")
    assert (status, "erased again: 1" in out, found_in(folder, traces)) == (0, True, set())
    await world.stop_and_start(meanwhile=lambda file: copy_by_hand(tmp_path / "elsewhere", file))
    assert await world.progress(6) == ("running", 1) and not found_in(folder, traces)

    assert "takes no challenges" in text(await zena.run("airship challenge", opponent=di.member))
    assert "Blocked" not in text(await di.run("airship settings"))
    await di.run("airship settings", unblock=zena.member)
    assert await challenge(world, zena, di)


async def test_a_forgotten_winner_is_shown_as_a_former_captain(world):
    a, b = friends(world)
    thread = await duel(world, a, b)
    for _ in range(2):
        await world.all_ready([a, b])
    await b.confirm("airship concede", thread)
    set_thread(world, thread, archived=True)

    await a.confirm("airship forget")

    assert thread.name == "Match 1" and (await world.bot.fetch_channel(thread.id)).archived
    assert lines(world)[0].endswith("Former captain vs Bo · Round 2 · 🏆 won by Former captain")
    for command in ("board", "replay", "stats", "ladder", "matches"):
        said = text(await b.run(f"airship {command}", thread))
        assert "Ada" not in said and "AI" not in said
    await b.tap_in_dm("rematch")
    assert await world.captains(2) == [b.id]


async def test_a_thread_that_was_being_made_loses_the_name_too(world):
    async def meddle(route, send):
        if route.path.endswith("/threads"):
            await hang(world, until=made)
        return await send()

    made, (a, b) = asyncio.Event(), friends(world)
    intercept(world, meddle)
    await duel(world, a, b)
    await a.confirm("airship forget")
    made.set()
    await world.wait(5)
    assert [thread.name for thread in world.channel.threads] == ["Match 1"]


async def test_the_host_forgets_someone_beside_a_running_bot_and_what_they_do_later_is_kept(
    world, database, tmp_path
):
    a, b = await world.battle(["Zenobia", "Bo"])
    await b.ready()
    assert (await shell("forget", a.id))[:2] == (0, f"Forgot {a.id}.\n")
    assert not found_in(database.parent, (a.id, "Zenobia"))
    assert "holds nothing" in (await shell("forget", a.id))[1]
    await b.run("airship settings", reminders=False)  # The bot's own tick does not run in the simulator.
    assert world.told("CaptainForgotten")

    await a.run("airship settings", time_zone="Asia/Tokyo")
    back_up(database, tmp_path / "later")
    await world.stop_and_start(meanwhile=lambda file: copy_by_hand(tmp_path / "later", file))
    assert "Tokyo" in text(await a.run("airship settings"))


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_backup_of_an_earlier_release_brings_nobody_back(database, tmp_path, format):
    with ZipFile(FOLDER / f"format-{format}.zip") as archive:
        old = archive.extract(database.name, tmp_path)
    shutil.copy(old, database)
    with reader(database) as connection:
        [(maker,)] = connection.execute("SELECT maker FROM matches WHERE id = 1")
        [(captain,)] = connection.execute("SELECT user FROM ratings WHERE name = 'ladder A'")
    traces = maker, captain, "ladder A", *(['"Strait"', "“Strait”", '"Cup"'] if format > 1 else [])
    assert all(found_in(database.parent, [trace]) for trace in traces)

    assert [airship("forget", user)[0] for user in (maker, captain)] == [0, 0]
    assert not found_in(database.parent, traces)
    assert "erased again: 2" in airship("restore", old)[1]
    assert not found_in(database.parent, traces)
    assert found_in(database.parent, ["ladder B"]) and not examine(database).problems


def test_a_copy_that_cannot_be_cleaned_is_deleted_unless_it_is_the_hosts(database, caplog):
    whole = (FOLDER / "format-1.sqlite3").read_bytes()
    database.write_bytes(whole)
    own, hosts = (database.with_name(name) for name in ("airship-2020-01-01.daily.sqlite3", "mine.sqlite3"))
    for copy in (own, hosts):
        copy.write_bytes(whole[:50_000])
    status, _, err = airship("forget", 1)
    assert (status, own.exists(), hosts.exists()) == (1, False, True)
    assert "mine.sqlite3 may still hold" in caplog.text and "not clean yet" in err


async def test_a_reader_that_keeps_the_log_from_being_emptied_only_puts_that_off(world, database, caplog):
    [a] = friends(world, 1)
    await a.run("airship settings", time_zone="Asia/Tokyo")
    async with world.services.db.read() as tx:
        await tx.run("PRAGMA busy_timeout = 0")
    with reader(database) as connection, closing(connection.execute("SELECT * FROM sqlite_master")):
        assert "I have forgotten you" in text(await a.confirm("airship forget"))
    assert "may still hold" in caplog.text and found_in(database.parent, ["Tokyo"])
    await world.wait(DAY)
    assert not found_in(database.parent, ["Tokyo"])


async def test_a_server_is_deleted_from_every_table_ninety_days_after_the_bot_left(
    world, database, tmp_path, no_lots
):
    world.settings.backups = 0
    left, (a, b, c) = world.guild, friends(world, 3)
    await world.moderator.run("battle settings", time="36 h", daily_post="on")
    await world.moderator.run("tournament new", name="Cup", format="league")
    for captain in (a, b, c):
        await captain.tap("cup_join")
    await world.moderator.tap("cup_start")
    for _ in range(2):
        await world.all_ready([a, b])
    await world.moderator.confirm("tournament cancel")
    world.furnish()
    await world.moderator.run("battle settings", time="12 h")
    for copy in (database.with_name("mine.sqlite3"), tmp_path / "elsewhere"):
        back_up(database, copy)

    async def leave():
        world.env.backend.emit("GUILD_DELETE", {"id": str(left.id)})
        await world.env.settle()

    await leave()
    skip_time(world, 60 * DAY)
    await invite(world, left)  # The count starts anew.
    await leave()
    skip_time(world, 87 * DAY)
    await world.wait(3 * DAY - 1)
    assert "matches" in tables_holding(database, [left.id])
    await world.wait(2)

    def check_gone():
        assert not found_in(database.parent, (left.id, "Ada", '"Cup"'))
        kept = {name for name, rows in tables(database).items() if rows}
        assert kept == {"servers", "people", "facts", "numbering", "erasures", "sqlite_sequence"}

    check_gone()
    await world.bot.close()
    assert (await shell("restore", tmp_path / "elsewhere"))[0] == 0
    check_gone()


async def test_a_strength_stays_only_while_a_correction_may_need_it(cup):
    await cup.start("league", 3)
    await cup.play(1, 2)
    await cup.beat(1, 2)
    number = (await cup.duel(1, 2)).id
    await forget(cup.services, 1)
    await cup.beat(2, 3)
    assert (await cup.state()).status == "finished"
    cup.now += timedelta(days=8)
    await forget(cup.services, 2)
    entrants = (await cup.match(number)).scoring.entrants
    assert {(x.user, bool(x.strength)) for x in entrants} == {(None, False), (None, True)}


async def test_asking_over_and_over_leaves_the_costly_part_to_the_daily_job(cup):
    database, copy = cup.services.db.path, cup.services.db.path.with_name("copy")
    pending = []
    for _ in range(6):
        await change_settings(cup.services, 1, {"time_zone": "Asia/Tokyo"})
        await forget(cup.services, 1)
        pending += await cup.sql("SELECT NOT overwritten FROM erasures")
    assert pending == [(0,)] * 5 + [(1,)] and not found_in(database.parent, ["Tokyo"])
    back_up(database, copy)
    assert await erasing.tidy(cup.services)
    assert all(tables(file)["erasures"][0].endswith(", 6, 1)") for file in (database, copy))
