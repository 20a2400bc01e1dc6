"""Missions from the card: alone in a DM or with friends in a thread, and their stars."""

from dataclasses import replace

from bot.engine import PARTS
from bot.matches import personal
from bot.scenarios import MISSIONS, shipped
from tests.world import actions, controls, menus, round_of, text

SIEGE = shipped("siege")


async def open_siege(captain, run):
    page = await captain.tap("missions", await run("airship play"))
    return await captain.tap("mission", page, value="siege")


async def win(world, captains):
    """Play a round in which every enemy burns down, and return the stars that this earns."""
    sky = await world.sky()
    ablaze = {
        ship.id: {
            "damage": dict.fromkeys(PARTS, ship.numbers.durability - 1),
            "fire": dict.fromkeys(PARTS, ship.numbers.max_fire),
        }
        for ship in sky.enemies(sky.ship("A"))
    }
    await world.arrange(position={"weather": replace(sky.weather, active="fair", die=6)}, **ablaze)
    await world.all_ready(captains)
    return sum(SIEGE.stars.earned(await world.sky(), "sun"))


async def stars(world, captain):
    return (await personal.settings_of(world.services, captain.id)).stars


async def test_a_mission_alone_opens_in_round_1_and_its_best_stars_are_remembered(world):
    a = world.person("Ola")
    page = await open_siege(a, a.run_in_dm)
    assert SIEGE.blurb.en in text(page) and actions(page) == ["mission", "mission_alone"]
    assert f"Mission “{SIEGE.name.en}”" in text(await a.tap("mission_alone", page))
    assert round_of(a.panel) == 1 and await world.captains() == [a.id] + [None] * (len(SIEGE.sides) - 1)
    earned = await win(world, [a])
    assert earned and await stars(world, a) == {"siege": earned}

    await world.restart()
    await a.tap_in_dm("rematch")
    await a.tap("concede_now", await a.run_in_dm("airship concede"))
    assert await world.status(2) == "finished" and await stars(world, a) == {"siege": earned}
    labels = [option["label"] for option in menus(await open_siege(a, a.run_in_dm))[0]["options"]]
    assert [label.count("★") for label in labels] == [earned * (key == "siege") for key in MISSIONS]


async def test_friends_fly_a_mission_in_a_thread_and_only_those_who_gave_orders_get_stars(world):
    a, b, c, late = (world.person(name) for name in ("Ola", "Jan", "Iza", "Tom"))
    await a.tap("mission_lobby", await open_siege(a, a.run))
    post = world.post_with("join")
    assert actions(post) == ["join", "leave", "start", "lobby_scenario", "lobby_open", "rules"]
    assert [control.value for control in controls(post, "lobby_scenario")] == list(MISSIONS)
    assert "Not rated: it is a mission" in text(post)
    assert not controls(await a.tap("lobby_open", value="more"), "lobby_page")
    assert controls(await b.tap("rules", post), "topic")
    for friend in (b, c):
        await friend.tap("join")
    assert "full" in text(await late.tap("join"))
    await a.tap("start")
    assert await world.place() == world.channel.threads[0].id and await world.round() == 1
    assert world.channel.threads[0].name == "Ola, Jan, Iza · Until Dawn (1)"

    await c.run("airship away", time="3 d")
    earned = await win(world, [a, b])
    assert earned and [await stars(world, x) for x in (a, b, c)] == [{"siege": earned}] * 2 + [{}]


async def test_a_moderators_copy_of_a_mission_earns_no_stars(world):
    [a] = await world.started(1, scenario_file=("siege.toml", SIEGE.source.encode()))
    assert await win(world, [a]) and await stars(world, a) == {}
