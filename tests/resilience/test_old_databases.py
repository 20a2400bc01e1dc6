"""Every release opens the databases of earlier ones, and finishes their matches. So does a restored host."""

import shutil
from datetime import timedelta

import pytest

from bot.engine.audit import first_difference
from bot.engine.formats import load_record
from bot.store import schema
from bot.store.maintenance import examine
from tests.backend import skip_time
from tests.fixtures.databases.make import FOLDER, furnish, newcomers
from tests.resilience.mishaps import sql, visit
from tests.world import DAY, files, text


async def restore(world, backup):
    await world.bot.close()
    shutil.copy(backup, world.settings.database)
    skip_time(world, 30 * DAY)
    await world.env.restart_bot(world.new_bot())


async def play_to_the_end(world, number, captains):
    while (match := await world.match(number)).under_way:
        waited_for = [c for c in captains if not match.seat_of(c.id).ready]
        await waited_for[0].tap("ready", await waited_for[0].run("airship orders"))
    assert match.status == "finished"


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
async def test_a_database_of_this_format_is_opened_and_its_matches_finished(world, version):
    channels, captains = furnish(world)
    newcomers(world)
    await restore(world, FOLDER / f"format-{version}.sqlite3")
    assert not examine(world.settings.database).problems
    assert sql(world, "SELECT matches FROM ratings") == [(1,), (1,)]
    visit(world, channels["finished"])
    stats = text(await captains[0].run("airship stats"))
    assert "**1.** Captain A · 1138 · 1 match" in stats and "Captain B · **1–0–0**" in stats
    assert "Europe/Warsaw" in text(await captains[0].run_in_dm("airship settings"))

    visit(world, channels["running"])
    assert len(world.posts("extends the deadline")) == len(world.posts("give that time back")) == 1
    match, draft = await world.match(2), await world.draft("A", 2)
    assert match.deadline - world.env.now() == timedelta(hours=26)
    assert [seat.ready for seat in match.seats] == [False, True]
    assert "helm" in draft.sheet.set
    await play_to_the_end(world, 2, captains)
    [ending] = world.posts("The battle is over")
    record = load_record((await files(ending)["airship-battle-2.json"].read()).decode())
    assert first_difference(record) is None
    assert sql(world, "SELECT rounds, rounds_taken_part FROM results WHERE match = 2") == [(5, 5), (5, 5)]
    assert record.rounds[2].orders["A"] == draft.sheet

    visit(world, channels["paused"])
    await world.moderator.run("battle resume")
    await play_to_the_end(world, 3, captains)
    assert sql(world, "SELECT matches FROM ratings") == [(3,), (3,)]

    visit(world, channels["lobby"])
    await world.moderator.run("battle new")  # which sends the lobby's post again
    await world.moderator.tap("start")
    assert (await world.match(4)).status == "running"


async def test_a_scenario_a_tournament_and_a_lesson_of_format_2_go_on(world):
    channels, _ = furnish(world)
    c, d, e = newcomers(world)
    await restore(world, FOLDER / "format-2.sqlite3")

    visit(world, channels["scenario"])
    await c.tap("concede_now", await c.run("airship concede"))
    [ending] = world.posts("The battle is over")
    record = load_record((await files(ending)["airship-battle-5.json"].read()).decode())
    assert record.version == 2 and record.setup.beacon and first_difference(record) is None

    await e.run("airship learn")
    assert [panel for panel in e.dms if "Lesson 1:" in text(panel) and "Round 2 of" in text(panel)]

    visit(world, channels["tournament"])
    for captain in (c, d):
        await captain.tap("cup_withdraw", await captain.run("tournament withdraw"))
    assert world.posts("Captain E is the champion!")
