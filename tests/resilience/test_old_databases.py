"""Every release opens the databases of earlier ones, and their matches play on from the buttons already sent.

Each test finishes a scene that tests/fixtures/databases/make.py left half played.
"""

import csv

import pytest

from bot.engine.audit import first_difference
from bot.store import schema
from bot.store.maintenance import back_up, examine
from bot.store.restoring import restore
from tests.fixtures.databases.make import FOLDER
from tests.fixtures.databases.snapshot import unpack
from tests.resilience.mishaps import sql
from tests.standings.sums import MISCOUNTED
from tests.world import DAY, HOUR, MINUTE, controls, files, record_on, text


def since_format(first):
    return pytest.mark.parametrize("version", range(first, len(schema.MIGRATIONS) + 1))


@pytest.fixture
async def old(world, version):
    """The bot has been upgraded: stopped, and started again half a minute later on the same data."""
    snapshot = await unpack(world, FOLDER / f"format-{version}.zip")
    await snapshot.start()
    yield snapshot
    assert not examine(world.settings.database).problems and not sql(world, MISCOUNTED)


async def last_record(channel):
    """The record on the last post of the channel's match, checked against the rules. None until that post."""
    for message in reversed(channel.history()):
        if any(name.endswith(".json") for name in files(message)):
            record = await record_on(message)
            assert first_difference(record) is None and record.rounds[-1].position.outcome
            return record
    return None


async def finish(channel, *captains):
    """Tap Ready until the five rounds of a match are played, and return its record."""
    for captain in captains * 6:
        await captain.ready()
        if record := await last_record(channel):
            return record
    pytest.fail("the match has not ended")


async def ready_on_old_panels(old, *captains):
    """One tap each on the panels that they already had must be enough to open the next round."""
    for captain in captains:
        await old.tap_old(captain, "ready")
    assert all(captain.panel.id not in old.old_messages for captain in captains)


async def exported(world, *columns):
    """These columns of each captain's rows in the server's results."""
    [file] = files(await world.moderator.run("battle export")).values()
    found = {}
    for row in csv.DictReader((await file.read()).decode("utf-8-sig").splitlines()):
        found.setdefault(row["captain"], []).append(" ".join(row[column] for column in columns).strip())
    return found


@since_format(1)
async def test_a_finished_match_keeps_its_record_and_its_ladder_goes_on(world, old):
    a, b = old.visit("ladder")
    stats = text(await a.run("airship stats"))
    assert "ladder A · 1248" in stats and "ladder B · 875" in stats and "2–0–0" in stats
    assert "Europe/Warsaw" in text(await a.run_in_dm("airship settings"))
    record = await record_on(await a.run("airship replay"))
    assert first_difference(record) is None and record.rounds[-1].conceded == ("B",)

    await old.tap_old(a, "rematch", world.channel)
    await b.tap("accept_seat")
    for _ in range(2):
        await world.all_ready([a, b])
    await a.concede()
    results = await exported(world, "result", "points")
    assert (results["ladder A"][-1], results["ladder B"][-1]) == ("lost 1140", "won 1033")


@since_format(1)
async def test_a_lobby_fills_and_starts(world, old):
    a, b = old.visit("lobby")
    await old.tap_old(b, "join", world.channel)
    await old.tap_old(world.moderator, "start", world.channel)
    assert len((await finish(world.channel, a, b)).rounds) == 6


@since_format(1)
async def test_a_round_is_played_with_the_orders_that_were_saved(world, old):
    a, b = old.visit("running")
    await ready_on_old_panels(old, a)  # B was ready already.
    [channel] = world.channel.threads or [world.channel]
    record = await finish(channel, a, b)
    assert record.rounds[2].orders["A"].set["helm"] == -1
    results = await exported(world, "rounds", "rounds_taken_part")
    assert results["running A"] == results["running B"] == ["5 5"]


@since_format(1)
async def test_matches_that_were_paused_or_behind_with_their_posts_go_on(world, old):
    await world.wait(5 * MINUTE)
    await finish(old.channels["unsent"], *old.visit("unsent"))

    captains = old.visit("paused")
    await world.moderator.run("battle resume")
    await ready_on_old_panels(old, *captains)
    await finish(world.channel, *captains)

    captains = old.visit("held")
    await world.moderator.run("battle resume")
    await finish(world.channel, *captains)


@since_format(1)
async def test_a_practice_duel_goes_on(old):
    [a] = old.visit("practice")
    await ready_on_old_panels(old, a)
    await a.tap("concede_now", await a.run_in_dm("airship concede"))
    record = await last_record(a.user.dm_channel)
    assert [sorted(played.orders) for played in record.rounds] == [[], ["A", "B"], ["A", "B"], []]


@since_format(4)
async def test_a_melee_and_a_mission_go_on_and_the_shelf_is_kept(world, old):
    captains = old.visit("melee")
    await ready_on_old_panels(old, *captains)
    assert (await finish(world.channel, *captains)).setup.melee

    [a] = old.visit("mission")
    await ready_on_old_panels(old, a)
    await a.tap("concede_now", await a.run_in_dm("airship concede"))
    assert (await last_record(a.user.dm_channel)).setup.mission
    assert "Scenario: **Strait**" in text(await world.moderator.run("battle settings", scenario="strait"))


@pytest.mark.parametrize("version", [1])
async def test_matches_under_way_in_format_1_count_for_the_ladder(world, old):
    """That format counted rounds by the seat, with crew placement as one, and rated a match at its end."""
    # Each captain has the rounds, the rounds taken part in and the points that the release of format 2 gave.
    scenes = {
        "late": {"A": "3 3 927", "B": "3 2 1138"},  # B had missed a round.
        "placing": {"B": "1 1 927", "A": "1 1 1138"},  # Only A had placed the crew.
        "forced": {"A": "2 2 927", "B": "2 2 1138"},  # A moderator had closed crew placement.
        "newcomer": {"A": "3 3 927", "C": "1 1 1138"},  # C had taken B's ship and played a round.
        "just seated": {"A": "2 2 927", "C": "1 1 1138"},  # C had taken B's ship and played none.
        "fallen": {"A": "3 3 1062", "B": "3 3 1130"},  # C had conceded.
        "taken over": {"A": "2 2"},  # The AI had taken B's ship.
        "with ai": {"A": "2 2"},
        "fourth": {"A": "2 2 1219", "B": "2 2 997"},  # These two had finished three matches before.
    }
    for scene, flying in scenes.items():
        old.visit(scene)
        captains = [old.people[f"{scene} {letter}"] for letter in flying]
        await world.all_ready(captains + captains[:1] * (scene == "placing"))
        await captains[0].concede()
    results = await exported(world, "rounds", "rounds_taken_part", "points")
    assert {scene: {x: results[f"{scene} {x}"][-1] for x in scenes[scene]} for scene in scenes} == scenes


@since_format(2)
async def test_a_challenge_is_accepted(world, old):
    a, b = old.visit("challenge")
    await old.tap_old(b, "accept_seat", world.channel)
    await world.all_ready([a, b])
    await b.concede()
    record = await last_record(world.channel.threads[0])
    assert record.setup.board.rocks


@since_format(2)
async def test_an_open_offer_is_agreed(world, old):
    _, b = old.visit("running")
    await old.tap_old(b, "agree")
    assert (await last_record(world.channel.threads[0])).rounds[-1].agreed_draw


@since_format(2)
async def test_an_offered_ship_is_taken(world, old):
    _, b, c = old.visit("handover")
    await old.tap_old(c, "take_ship")
    await old.tap_old(b, "ready")
    await finish(world.channel, c, b)
    results = await exported(world, "rounds", "rounds_taken_part")
    assert [results[f"handover {letter}"] for letter in "ABC"] == [["5 0"], ["5 5"], ["5 5"]]


@since_format(2)
async def test_a_captain_stays_away_until_the_day_that_they_named(world, slow_pulse, old):
    a, b = old.visit("away")
    await ready_on_old_panels(old, b)  # The AI flies for A.
    await old.tap_old(b, "wait")
    await world.wait(3 * DAY - HOUR)
    assert not a.panels(round=2)
    await world.wait(HOUR)
    assert a.panels(round=2)
    await finish(world.channel, a, b)


@since_format(2)
async def test_a_match_keeps_a_scenario_that_was_typed_with_capitals_and_curly_quotes(world, old):
    captains = old.visit("strait")
    await ready_on_old_panels(old, *captains)
    setup = (await finish(world.channel, *captains)).setup
    assert (setup.board.width, len(setup.board.rocks), setup.beacon.goal) == (14, 4, 8)

    await captains[0].tap("rematch")
    assert "Strait" in text(world.post_with("accept_seat"))
    await captains[1].tap("accept_seat")
    await captains[0].concede()
    again = (await last_record((world.channel.threads or [world.channel])[0])).setup
    assert (again.board, again.beacon, again.rules) == (setup.board, setup.beacon, setup.rules)


@since_format(2)
async def test_a_lesson_is_passed_and_a_failed_one_is_tried_again(old):
    a, b = old.visit("lesson")
    panel = await old.tap_old(a, "set", value="furnace=3")
    assert controls(await a.tap("ready", panel), "learn", value=2)
    assert controls(await old.tap_old(b, "learn"), "ready", round=1)


@since_format(2)
async def test_a_tournament_finds_its_champion(world, old):
    a, b, c, d = old.visit("tournament")
    await ready_on_old_panels(old, a, b, c, d)
    for captain in (a, b, d):
        await captain.tap("concede_now", await captain.run_in_dm("airship concede"))
    records = [await last_record(thread) for thread in world.channel.threads]
    assert len(records) == 3 and all(record.setup.beacon for record in records)
    assert "champion is **tournament C**" in text(await old.tap_old(a, "cup_standings", world.channel))


@since_format(2)
async def test_a_server_keeps_its_settings(world, old):
    old.visit("settings")
    assert "1 day 12 hours" in text(await world.moderator.run("battle settings"))


@since_format(1)
async def test_a_backup_is_restored_a_month_later_and_its_match_finished(world, version, tmp_path):
    old = await unpack(world, FOLDER / f"format-{version}.zip")
    back_up(world.settings.database, tmp_path / "backup")
    restore(tmp_path / "backup", world.settings.database)
    await old.start(down=30 * DAY)
    a, b = old.visit("running")
    assert a.told("Restored")
    [channel] = world.channel.threads or [world.channel]
    await a.ready()
    assert (await finish(channel, a, b)).rounds[2].orders["A"].set["helm"] == -1
