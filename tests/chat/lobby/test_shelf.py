"""A server's shelf of scenarios, and its default scenario."""

from bot.matches import forgetting
from bot.matches.lobby.shelving import SHELF_HOLDS
from tests.world import controls, files, menus, text

FOG = 'name = "**Fog** @everyone"\nblurb = "Thick."\n[ruleset.weather]\nfog.copies = 6\n'


async def shelve(world, source=FOG):
    return await world.moderator.run("battle shelf", scenario_file=("mine.toml", source.encode("utf-16")))


async def offered(world, person, command, typed=""):
    choices = await person.member.autocomplete(world.channel, command, "scenario", typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def scenario_name(world, number=1):
    return (await world.match(number)).options.scenario.name.en


async def test_a_saved_scenario_is_in_every_members_menu_until_it_is_removed(world):
    a, b = world.person("Ola"), world.person("Jan")
    await a.run("airship challenge")
    page = await shelve(world)
    assert "is on the shelf" in text(page) and "@everyone" not in text(page) and "**Fog**" not in text(page)
    await world.restart()
    for command in ("airship challenge", "airship practice"):
        assert await offered(world, b, command, "fog") == {"**Fog** @everyone": "1"}

    await a.tap("lobby_scenario", value="1")
    assert "Not rated" in text(world.post_with("join")) and "6 in the deck" in text(world.post_with("join"))
    await a.tap("lobby_scenario", value="classic")
    assert "Rated for the ladder" in text(world.post_with("join"))
    await a.tap("lobby_scenario", value="1")
    card = await b.run("airship play")
    await b.tap("practice", card, value="normal.1")
    assert await scenario_name(world, 2) == "**Fog** @everyone"

    removed = await world.moderator.tap("shelf_remove", page, value="1")
    assert (await files(removed)["scenario.toml"].read()).decode() == FOG
    assert not world.post_with("lobby_scenario", value="1")
    assert "1" not in (await offered(world, b, "airship challenge")).values()
    assert "no scenario called" in text(await b.run("airship challenge", scenario="1"))
    await b.tap("join")
    await a.tap("start")
    assert (await world.sky()).ruleset.weather["fog"].copies == 6


async def test_another_server_cannot_see_pick_or_remove_it(world):
    await shelve(world)
    world.furnish()
    stranger, page = world.person("Eve"), await shelve(world, 'name = "Ours"')
    assert (await offered(world, stranger, "airship practice")).keys() & {"Ours", "**Fog** @everyone"} == {
        "Ours"
    }
    assert "no scenario called" in text(await stranger.run("airship practice", scenario="1"))
    assert "no scenario called" in text(await stranger.run_in_dm("airship practice", scenario="2"))
    assert [control.value for control in controls(page, "shelf_remove")] == ["2"]


async def test_a_file_of_the_same_name_replaces_it_and_the_shelf_has_a_limit(world):
    for number in range(SHELF_HOLDS):
        await shelve(world, f'name = "Sky {number}"')
    assert "shelf is full" in text(await shelve(world))
    assert "has replaced" in text(await shelve(world, 'name = "SKY 3"\n[board]\nreefs = 0'))
    assert "Give yours another" in text(await shelve(world, 'name = "Potyczka"'))
    assert "board: must be" in text(await shelve(world, 'name = "Sky 3"\nboard = 3'))
    await world.lobby(scenario="sky 3")
    assert not (await world.match()).options.scenario.reefs
    assert len(menus(world.post_with("join"))[-1]["options"]) == 5 + SHELF_HOLDS


async def test_the_default_scenario_is_played_unless_another_is_named(world):
    a, b = world.person("Ola"), world.person("Jan")
    assert "**Skirmish**" in text(await world.moderator.run("battle settings", scenario="Skirmish"))
    assert "no scenario called" in text(
        await world.moderator.run("battle settings", scenario="x", time="3 h")
    )
    await a.run("airship challenge", opponent=b.member)
    await a.run("airship practice")
    await b.run("airship challenge", scenario="classic")
    await b.run_in_dm("airship practice")
    assert [await scenario_name(world, n) for n in (1, 2, 3, 4)] == ["Skirmish"] * 2 + ["Classic"] * 2
    assert (await world.match()).options.round_time.days == 1


async def test_a_default_that_is_no_duel_or_has_left_the_shelf_gives_way_to_classic(world):
    a, b = world.person("Ola"), world.person("Jan")
    assert "duels stay classic" in text(await world.moderator.run("battle settings", scenario="melee"))
    await a.run("airship challenge", opponent=b.member)
    await a.run("airship challenge")
    page = await shelve(world)
    await world.moderator.run("battle settings", scenario="1")
    await world.moderator.tap("shelf_remove", page, value="1")
    await b.run("airship challenge")
    assert [await scenario_name(world, n) for n in (1, 2, 3)] == ["Classic", "Melee", "Classic"]


async def test_a_forgotten_moderators_scenario_leaves_the_shelf_and_loses_its_words_in_matches(world):
    await shelve(world)
    a = world.person("Ola")
    await a.run("airship practice", scenario="1")
    await world.moderator.confirm("airship forget")
    assert "1" not in (await offered(world, a, "airship practice")).values()
    assert (await scenario_name(world), await world.status()) == ("Custom scenario", "running")


async def test_a_scenario_that_many_matches_use_loses_its_words_in_all_of_them(world, monkeypatch):
    monkeypatch.setattr(forgetting, "_AT_ONCE", 2)
    await shelve(world)
    for name in ("Ola", "Jan", "Iza"):
        await world.person(name).run("airship practice", scenario="1")
    await world.moderator.confirm("airship forget")
    for number in (1, 2, 3):
        assert (await scenario_name(world, number), await world.status(number)) == (
            "Custom scenario",
            "running",
        )
