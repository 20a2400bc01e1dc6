"""Lobbies for a melee, and for a scenario that fixes the sides."""

import pytest

from bot.engine import Weather
from tests.world import actions, controls, round_of, text

CONVOY = b"""
name = "Convoy"
[sides]
sun = ["A", "B", "C"]
moon = ["D", "E"]
[ai]
A = "easy"
[mission]
team = "sun"
protect = ["B"]
holds_out = true
"""
DOOMED = {"damage": {"helm": 5}, "fire": {"helm": 3}}
DRY = {"active": "fair", "next": "fair", "die": 6, "deck": ()}


async def crews(world, number=1):
    return {seat.ship: seat.user or seat.ai for seat in (await world.match(number)).seats}


async def test_three_or_more_who_fight_alone_are_offered_the_melee(world):
    await world.lobby(2)
    assert "melee" not in text(world.post_with("join"))
    for suggested in (True, False, True):  # Four ships play as two teams.
        await world.moderator.tap("add_ai")
        assert ("In a melee" in text(world.post_with("join"))) == suggested
    await world.moderator.member.click(world.post_with("join"), label="Play a melee")
    assert (await world.match()).options.scenario.melee
    assert "In a melee" not in text(world.post_with("join"))


async def test_a_captain_who_falls_in_a_melee_has_orders_to_give_next_round_and_it_is_rated(world):
    a, b, c = captains = await world.battle(3, scenario="melee", round_limit=5)
    await world.arrange(A=DOOMED, position={"weather": Weather(**DRY)})
    await world.all_ready(captains)
    assert round_of(a.panel) == 2 and not a.told("YouFell")
    assert (await world.draft("A")).sheet.set["furnace"]
    await b.concede()
    for _ in range(4):
        await world.all_ready([a, c])
    scoring = (await world.match()).scoring
    assert scoring.places["B"] == 2 and all(entrant.change is not None for entrant in scoring.entrants)


async def test_the_melee_is_no_duel_but_can_be_practised(world):
    a, b = world.person("Ola"), world.person("Jan")
    assert "not a duel" in text(await a.run("airship challenge", opponent=b.member, scenario="melee"))
    await a.run("airship challenge", opponent=b.member)
    more = await a.tap("lobby_open", value="more")
    assert controls(more, "lobby_scenario", value="reef") and not controls(more, value="melee")
    assert "Practice battle" in text(await a.run("airship practice", level="easy", scenario="melee"))
    assert await crews(world, 2) == {"A": a.id, "B": "easy", "C": "easy"}


async def test_people_are_seated_on_the_fixed_sides_and_the_ai_takes_the_rest(world):
    a, b, c = await world.lobby(3, scenario_file=("convoy.toml", CONVOY))
    assert await crews(world) == {"B": a.id, "D": b.id, "C": c.id}
    assert "add_ai" not in actions(world.post_with("join"))
    await a.tap("lobby_team", value="moon")
    await c.tap("lobby_team", value="moon")
    assert await crews(world) == {"D": a.id, "B": b.id, "E": c.id}
    assert "side is full" in text(await b.tap("lobby_team", value="moon"))
    await world.moderator.tap("start")
    expected = {"A": "easy", "B": b.id, "C": "normal", "D": a.id, "E": c.id}
    assert (await crews(world), await world.round()) == (expected, 1)

    question = await b.run("airship concede")
    assert "whole team then loses" in text(question)
    await b.tap("concede_now", question)
    assert "it is a mission" in text(world.ending())
    for captain in (a, b, c):
        await captain.tap("rematch", world.ending())
    assert await crews(world, 2) == expected


@pytest.mark.parametrize(("captains", "told"), [(4, "Scenario: **Convoy**"), (5, "Too many have joined")])
async def test_a_lobby_changes_to_fixed_sides_only_if_all_have_room(world, captains, told):
    await world.moderator.run("battle shelf", scenario_file=("convoy.toml", CONVOY))
    await world.lobby(captains)
    await world.moderator.tap("add_ai")
    assert told in text(await world.moderator.tap("lobby_scenario", value="1"))
    assert len((await world.match()).seats) == {4: 4, 5: 6}[captains]


async def test_practice_in_fixed_sides_gives_the_chosen_level_to_the_other_side_only(world):
    await world.moderator.run("battle shelf", scenario_file=("convoy.toml", CONVOY))
    a = world.person("Ola")
    await a.run("airship practice", level="hard", scenario="convoy")
    expected = {"A": "easy", "B": a.id, "C": "normal", "D": "hard", "E": "hard"}
    assert await crews(world) == expected
    await a.concede()
    await a.tap_in_dm("rematch")
    assert await crews(world, 2) == expected
