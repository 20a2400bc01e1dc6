"""The captains pursue a melee, and a mission from either side."""

from dataclasses import replace

import pytest

from bot.ai.captains.first_mate import explain
from bot.ai.roles import role_of
from bot.engine.compass import distance
from bot.engine.events import Shot
from bot.engine.goals import Harbour, Melee, Mission
from bot.engine.position import HouseRules
from bot.engine.sheet import Sheet
from tests.ai.captains.test_play import armed, fly, hulk, sane, sheets, thinking
from tests.engine.skies import position

EAST = ((30, 12), (34, 17))


def with_task(*ships, limit=12, rocks=(), **task):
    sky = position(*ships, rocks=rocks)
    return replace(sky, rules=HouseRules(round_limit=limit), mission=Mission(team="sun", **task))


def harbour(*ships, **more):
    return Harbour(area=EAST, ships=ships, **more)


@pytest.mark.parametrize(
    ("task", "roles"),
    [
        ({"protect": ("B",), "harbour": harbour("B")}, ["guard", "run", "hunt"]),
        ({"harbour": harbour("A", "B", needed=1)}, ["run", "run", "hunt"]),
        ({"harbour": harbour("B"), "limit": 1}, ["press", "press", "hold_out"]),
        ({"holds_out": True}, ["hold_out", "hold_out", "press"]),
        ({"protect": ("A",), "holds_out": True}, ["shelter", "guard", "hunt"]),
    ],
)
def test_each_ship_gets_its_part_in_the_task(task, roles):
    ships = [armed("A", (5, 5), team="sun"), armed("B", (5, 9), team="sun"), armed("C", (30, 5), team="moon")]
    sky = with_task(*ships, **task)
    assert [role_of(sky, ship) for ship in sky.ships] == roles


@sane
def test_runs_round_a_wall_for_the_harbour(level):
    runner, far = armed("A", (14, 15), team="sun"), hulk("B", (0, 0), team="moon")
    sky = with_task(runner, far, rocks=[(22, y) for y in range(12, 19)], harbour=harbour("A"))
    end, _ = fly(level, sky, 12)
    assert end.outcome.winner == "sun" and sky.goal.harbour.holds(end.ship("A").at)


@thinking
def test_hunts_the_quarry_and_not_its_nearer_guard(level):
    ships = armed("A", (5, 15), team="moon"), hulk("B", (9, 10), team="sun"), hulk("C", (16, 22), team="sun")
    assert {sheet.target for sheet in sheets(level, with_task(*ships, protect=("C",), holds_out=True))} == {
        "C"
    }


@thinking
def test_a_guard_turns_on_the_enemy_that_is_near_its_charge(level):
    own = armed("A", (18, 15), team="sun"), hulk("B", (10, 15), team="sun")
    enemies = hulk("C", (24, 13), team="moon"), hulk("D", (8, 18), team="moon")
    sky = with_task(*own, *enemies, protect=("B",), holds_out=True)
    assert {sheet.target for sheet in sheets(level, sky)} == {"D"}


@thinking
def test_a_ship_that_must_not_fall_keeps_away(level):
    own = armed("A", (18, 15), "N", team="sun"), hulk("B", (1, 1), team="sun")
    sky = with_task(*own, armed("C", (25, 15), "E", team="moon"), protect=("A",), holds_out=True)
    end, _ = fly(level, sky, 3)
    assert distance(end.ship("A").at, end.ship("C").at) > 15


@thinking
def test_in_a_melee_even_a_battered_leader_closes_in_to_score(level):
    sky = position(armed("A", (5, 15), damage={"bow": 2}), hulk("B", (24, 12)), hulk("C", (26, 20)))
    berths = ((1, 1, "E"), (1, 3, "E"), (1, 5, "E"))
    _, log = fly(level, replace(sky, melee=Melee(berths=berths, points={"A": 9})), 7)
    assert min(event.distance for event in log if isinstance(event, Shot) and event.ship == "A") <= 7


@pytest.mark.parametrize(("x", "aim"), [(20, "to_harbour"), (28, "in_harbour")])
def test_the_first_mate_tells_of_the_harbour(x, aim):
    sky = with_task(armed("A", (x, 15), team="sun"), hulk("B", (0, 0), team="moon"), harbour=harbour("A"))
    assert explain(sky, "A", Sheet()).aim == aim
