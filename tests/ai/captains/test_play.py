"""Positions in which a sound captain's choice is plain."""

import json
import random
from pathlib import Path

import pytest

from bot.ai import CAPTAINS
from bot.ai.crew_orders import ready_guns
from bot.engine.compass import distance
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, HitRock, Shot
from bot.engine.formats import load_position
from bot.engine.outlook import look_ahead
from bot.engine.parts import GUNS
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from tests.engine.skies import CREWS, position, ship

SEEDS = range(4)
LOADED = dict.fromkeys(GUNS, 1)
thinking = pytest.mark.parametrize("level", ["normal", "hard"])
sane = pytest.mark.parametrize("level", ["easy", "normal", "hard"])


def armed(ship_id, at, heading="E", crew="balanced", **fields):
    return ship(ship_id, at, heading, crew=CREWS[crew], cards={**LOADED, "furnace": 3}, **fields)


def hulk(ship_id, at, **fields):
    """It can neither move nor shoot for some rounds."""
    return ship(ship_id, at, crew={"sails": 6}, damage={"sails": 5, **fields.pop("damage", {})}, **fields)


def sheets(level, sky):
    return [CAPTAINS[level](sky, "A", random.Random(seed)) for seed in SEEDS]


def fly(level, sky, rounds, seed=0):
    """A's captain plays on, and the others give no orders."""
    rng, log = random.Random(seed), []
    for _ in range(rounds):
        if not sky.outcome:
            sky, events = resolve(sky, {"A": CAPTAINS[level](sky, "A", rng)}, RandomDice(rng))
            log += events
    return sky, log


@sane
def test_a_cold_ship_gets_under_way_and_loads(level):
    sky = position(ship("A", (5, 14), crew=CREWS["balanced"]), ship("B", (34, 15), "W"), round=1)
    after, _ = fly(level, sky, 2)
    assert distance(after.ship("A").at, (34, 15)) < 29
    assert sum(after.ship("A").cards[gun] for gun in GUNS) >= 2


@sane
def test_keeps_off_a_wall_of_rocks(level):
    sky = position(armed("A", (10, 15)), hulk("B", (35, 15)), rocks=[(12, y) for y in range(8, 23)])
    for seed in SEEDS:
        assert not any(isinstance(event, HitRock) for event in fly(level, sky, 3, seed)[1])


@sane
def test_keeps_off_a_team_mate(level):
    mate = ship("C", (12, 15), team="x", crew={"port_fore": 6})
    sky = position(armed("A", (10, 15), team="x"), hulk("B", (35, 15)), mate)
    for seed in SEEDS:
        assert not any(isinstance(event, Collided) for event in fly(level, sky, 2, seed)[1])


@thinking
@pytest.mark.parametrize("side", ["port", "starboard"])
def test_turns_the_manned_broadside_on_the_enemy(level, side):
    sky = position(armed("A", (10, 15), crew=side), hulk("B", (18, 15)))
    for sheet in sheets(level, sky):
        assert any(gun.target == "B" for gun in look_ahead(sky, "A", sheet).guns.values())


@thinking
def test_leaves_a_broadside_that_it_cannot_answer(level):
    turret = ship("B", (20, 15), crew={"port_fore": 3, "port_aft": 3}, cards=LOADED)
    unarmed = ship("A", (19, 12), "W", crew={"helm": 3, "furnace": 3}, cards={"furnace": 3})
    sky = position(unarmed, turret)
    assert any(
        isinstance(event, Shot)
        for event in resolve(sky, {"A": Sheet(set={"furnace": 0})}, RandomDice(random.Random(0)))[1]
    )
    for seed in SEEDS:
        assert not any(isinstance(e, Shot) and e.ship == "B" for e in fly(level, sky, 1, seed)[1])


@thinking
def test_sets_sail_when_the_furnace_is_disabled(level):
    becalmed = ship(
        "A", (3, 15), crew={"sails": 2, "helm": 1, "port_aft": 2, "port_fore": 1}, damage={"furnace": 3}
    )
    for sheet in sheets(level, position(becalmed, hulk("B", (36, 15)))):
        assert sheet.set.get("sails")


@thinking
def test_puts_out_a_fire_that_would_bring_it_down(level):
    burning = armed("A", (5, 5), fire={"sails": 2}, damage={"sails": 2})
    after, _ = fly(level, position(burning, hulk("B", (38, 28)), forecast="fair"), 7)
    assert after.ship("A").aloft
    assert after.ship("A").fire["sails"] == 0


@thinking
def test_repairs_its_helm_while_there_is_time(level):
    after, _ = fly(level, position(armed("A", (5, 5), "N", damage={"helm": 3}), hulk("B", (38, 28))), 3)
    assert not after.ship("A").disabled("helm")


@thinking
def test_goes_for_the_crippled_one_of_two_enemies(level):
    crippled = hulk("C", (20, 24), damage={"bow": 5, "helm": 5, "furnace": 4})
    sky = position(armed("A", (20, 15)), ship("B", (20, 7)), crippled)
    assert {sheet.target for sheet in sheets(level, sky)} == {"C"}


def test_hard_rams_when_that_alone_wins():
    rammer = ship("A", (10, 15), crew={"helm": 3, "furnace": 3}, damage=dict.fromkeys(GUNS, 4))
    sitting = ship("B", (12, 15), crew={"bow": 6}, cards={"bow": 1}, damage={"bow": 2, "helm": 4})
    sky = position(rammer, sitting, round=30)
    for seed in SEEDS:
        assert fly("hard", sky, 1, seed)[0].outcome.winner == "A"


def test_hard_leaves_to_the_rain_a_fire_that_it_would_fight_in_the_dry():
    # No other hand is near, so the two at the burning gun can douse or fire, but not both.
    crew, cards = {"port_aft": 2, "starboard_fore": 3, "bow": 1}, {**LOADED, "furnace": 3}
    burning = ship("A", (15, 15), crew=crew, cards=cards, fire={"port_aft": 3}, damage={"port_aft": 2})
    foe = armed("B", (15, 5), "W", crew="port")
    assert all(sheet.douse for sheet in sheets("hard", position(burning, foe, forecast="fair")))
    assert not any(
        sheet.douse for sheet in sheets("hard", position(burning, foe, active="rain", forecast="rain"))
    )


def test_hard_douses_and_fires_both_guns_where_hands_can_be_shifted_to_do_so():
    burning = armed("A", (15, 15), crew="port", fire={"port_aft": 3}, damage={"port_aft": 2})
    sky = position(burning, armed("B", (15, 5), "W", crew="port"), forecast="fair")
    for sheet in sheets("hard", sky):
        assert sheet.douse
        assert ready_guns(sky.ship("A"), sheet) == ["port_fore", "port_aft"]


def test_hard_cannot_be_read_at_close_quarters():
    sky = position(armed("A", (15, 15), crew="port"), armed("B", (20, 15), "W", crew="port"))
    played = [CAPTAINS["hard"](sky, "A", random.Random(seed)) for seed in range(20)]
    assert len({look_ahead(sky, "A", sheet).course.end for sheet in played}) > 1


@sane
def test_two_ships_at_anchor_get_under_way_again(level):
    stall = json.loads((Path(__file__).parents[2] / "fixtures" / "anchor-stall.json").read_text())
    sky, rng = load_position(stall["position"]), random.Random(0)
    behind, apart = sky.ship("D"), distance(sky.ship("A").at, sky.ship("D").at)
    log = []
    while not sky.outcome:
        orders = {each.id: CAPTAINS[level](sky, each.id, rng) for each in sky.aloft()}
        sky, events = resolve(sky, orders, RandomDice(rng))
        log += events
    assert sky.ship("D").at != behind.at or any(isinstance(event, Shot) for event in log)
    if level == "normal":
        assert distance(sky.ship("A").at, sky.ship("D").at) < apart


def test_normal_braves_a_broadside_only_when_it_is_behind_near_the_end():
    turret = ship("B", (20, 15), crew={"port_fore": 3, "port_aft": 3}, cards=LOADED)

    def trades_shots(damage):
        lone = ship(
            "A", (19, 12), "W", crew={"helm": 2, "furnace": 3, "port_aft": 1}, cards={**LOADED, "furnace": 3}
        )
        ships = {**lone, "damage": damage["A"]}, {**turret, "damage": damage["B"]}
        _, log = fly("normal", position(*ships, round=29), 1)
        return {event.ship for event in log if isinstance(event, Shot)}

    assert "A" in trades_shots({"A": {"sails": 1}, "B": {}})
    assert "B" not in trades_shots({"A": {}, "B": {"sails": 1}})


@thinking
def test_flies_round_a_wall_to_the_beacon_and_holds_it(level):
    beacon = {"area": [[16, 4], [21, 9]], "goal": 3}
    wall = [(12, y) for y in range(12)]
    sky = position(armed("A", (6, 5)), hulk("B", (39, 29)), rocks=wall, beacon=beacon, forecast="fair")
    after, _ = fly(level, sky, 11)
    assert (after.outcome.winner, after.points("A")) == ("A", 3)


@thinking
def test_uses_the_furnace_that_its_class_has(level):
    for top in (1, 4):
        sky = position(ship("A", (2, 15), crew=CREWS["port"]), ruleset={"ship": {"top_furnace": top}})
        assert CAPTAINS[level](sky, "A", random.Random(0)).set["furnace"] == top


@thinking
def test_a_fire_is_as_urgent_as_the_hull_is_frail(level):
    sky = position(
        armed("A", (5, 5), fire={"sails": 1}),
        hulk("B", (38, 28), damage={"sails": 3}),
        forecast="fair",
        ruleset={"ship": {"durability": 4, "max_fire": 1}},
    )
    after, _ = fly(level, sky, 5)
    assert (after.ship("A").aloft, after.ship("A").fire["sails"]) == (True, 0)
