"""A snapshot of the whole data folder is put back, and only Discord's messages can show it."""

import shutil

import pytest

from bot.outbox.sent import marked
from bot.shell import erasing
from bot.store import battles
from tests.backend import as_bot, deny
from tests.chat.lobby.friends import duel, friends
from tests.resilience.mishaps import another_channel, requests_to, sql, take_snapshot, visit
from tests.world import ENDING, HOUR, MINUTE, controls, text


async def dice_seed(world, number=1):
    async with world.services.db.read() as tx:
        return (await battles.seeds(tx, number)).dice


async def test_a_finished_match_plays_no_round_on_its_published_seed_and_every_game_is_told_once(world):
    sky, (a, b) = world.channel, await world.battle()
    dock = another_channel(world, "dock")
    await world.lobby(0)
    cup = another_channel(world, "cup")
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    visit(world, sky)
    world.services.uptime.online = False  # The snapshot catches the round just before it is played.
    await world.all_ready([a, b])
    put_back, published = take_snapshot(world), await dice_seed(world)
    await world.restart()
    await b.concede()
    assert published.hex() in text(world.posts(ENDING)[0])

    world.env.inject_error("GET", "/channels/*", status=503, times=None)
    await put_back()
    await world.wait(5 * MINUTE)
    assert await world.progress() == ("running", 1)
    world.end_faults()
    await world.wait(5 * MINUTE)
    assert await dice_seed(world) != published
    assert sql(world, "SELECT * FROM later_seeds")[0][:2] == (1, 1) and await world.round() == 2

    await world.restart(HOUR)
    told = world.told("Restored", sky), world.told("Restored", dock), world.told("TournamentRestored", cup)
    assert [len(each) for each in (*told, a.told("Restored"))] == [1, 1, 1, 1]


async def test_the_dms_are_witness_for_practice_and_for_a_channel_that_hides_its_history(world):
    a, _ = await world.started()
    pupil = world.person("Pupil")
    await pupil.run("airship practice", level="easy")
    deny(world, world.channel, "read_message_history")
    for number, captain in enumerate((a, pupil), 1):
        put_back, published = take_snapshot(world), await dice_seed(world, number)
        await captain.tap("concede_now", await captain.run_in_dm("airship concede"))
        assert await world.status(number) == "finished"
        await put_back()
        assert await world.status(number) == "running" and await dice_seed(world, number) != published
        await world.wait(MINUTE)


@pytest.mark.parametrize("witness", ["channel", "DM"])
async def test_a_message_is_still_a_witness_once_it_has_been_edited(world, witness):
    a, b = await world.battle()
    put_back, seen = take_snapshot(world), await dice_seed(world)
    await world.all_ready([a, b])
    await a.tap("ready", a.dm_with("ready"))
    await b.tap("set", b.dm_with("ready"), value="helm=-1")
    await world.wait(MINUTE)
    for hidden in [world.channel] if witness == "DM" else [a.user.dm_channel, b.user.dm_channel]:
        world.env.inject_error("GET", f"/channels/{hidden.id}/messages", status=403, code=50001, times=None)
    await put_back()
    assert await dice_seed(world) != seen


async def test_a_large_bot_asks_about_a_place_only_once_it_stirs(world, monkeypatch):
    for limit in ("_SOONEST", "_LATEST"):
        monkeypatch.setattr(f"bot.store.probes.{limit}", 0)
    a, b = await world.started()
    await world.restart()
    assert not requests_to(world, world.channel, "GET")
    await world.moderator.run("battle extend")
    await world.all_ready([a, b])
    assert len(requests_to(world, world.channel, "GET")) == 1 and not world.told("Restored")

    put_back = take_snapshot(world)
    await b.concede()
    await put_back(down=0)
    assert not world.told("Restored")
    await a.run("airship orders")
    await a.ready()
    assert len(world.told("Restored")) == 1 and sql(world, "SELECT * FROM later_seeds")[0][:2] == (1, 1)


async def test_a_button_that_is_older_than_its_game_reaches_nothing(world):
    put_back = take_snapshot(world)  # It knows of no place in which to look for messages.
    a, _ = await world.started()
    old_panel = a.panel
    another_channel(world, "cup")
    await world.moderator.run("tournament new", name="Lost cup", format="knockout")
    old_sign_up = world.post_with("cup_join")

    await put_back()
    another_channel(world, "new cup")
    await world.moderator.run("tournament new", name="New cup", format="knockout")
    another_channel(world, "new")
    await world.lobby(1)
    await a.tap("join")
    await world.moderator.tap("start")
    await world.restart()
    assert controls(old_panel, "ready", match=1) and await world.status(1) == "running"
    assert "That match was lost" in text(await a.tap("ready", old_panel))
    assert "from before I was restored" in text(await a.tap("cup_join", old_sign_up))
    assert not sql(world, "SELECT * FROM contestants") and not await world.ready_ships()
    await a.ready()
    assert await world.ready_ships() == "B"


async def test_an_old_notice_that_arrives_late_is_no_sign_of_a_snapshot_but_a_strange_one_is(world):
    a, b = await world.started()
    world.env.inject_error("POST", f"/channels/{a.user.dm_channel.id}/messages", status=503, times=None)
    await b.concede()
    another_channel(world)
    await world.lobby()
    put_back = take_snapshot(world)
    await world.moderator.tap("start")
    await put_back()
    world.end_faults()
    await world.wait(5 * MINUTE)
    await world.restart()
    assert len(a.told("MatchResult")) == len(world.told("Restored")) == 1

    # A running machine that is put back does not start again, and only gets a new session.
    await as_bot(world, world.bot.get_channel(world.channel.id).send(marked("From the lost time", 10**6)))
    await as_bot(world, world.bot.get_shard(0).reconnect())
    assert len(world.told("Restored")) == 2


@pytest.mark.parametrize("forgotten", ["before it is put back", "by the host before the start"])
async def test_forgetting_someone_does_not_hide_a_snapshot(world, forgotten):
    veteran, rival = friends(world)
    for _ in range(3):  # Forgetting them queues more items than the snapshot loses.
        await rival.confirm("airship concede", await duel(world, veteran, rival))
    another_channel(world)
    _, b = await world.battle()
    folder, published = world.settings.data_dir, await dice_seed(world, 4)
    snapshot = shutil.copytree(folder, folder.with_name("snapshot"))
    await b.concede()
    if forgotten == "before it is put back":
        await veteran.confirm("airship forget")
        shutil.copy(folder / "airship.erased", snapshot)
    await world.bot.close()
    shutil.rmtree(folder)
    shutil.copytree(snapshot, folder)
    if forgotten == "by the host before the start":
        await erasing.forget(world.settings.database, veteran.id)
    await world.stop_and_start()
    assert await world.status(4) == "running" and await dice_seed(world, 4) != published
