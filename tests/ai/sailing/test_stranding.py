import random

import pytest

from bot.ai import CAPTAINS
from bot.ai.crew_orders import CrewPlan
from bot.ai.sailing.stranding import plan_to_move_on, stranded
from bot.engine.dice import RandomDice
from bot.engine.outlook import look_ahead
from bot.engine.round import resolve
from tests.engine.skies import CREWS, position, ship

BALANCED = CREWS["balanced"]
# Its furnace is broken, and its fires would keep the crew busy for many rounds.
WRECK = ship(
    "A",
    (10, 15),
    crew=BALANCED,
    damage={"furnace": 5, "port_aft": 1, "starboard_aft": 1},
    fire={"port_aft": 3, "starboard_aft": 3},
)


@pytest.mark.parametrize(
    ("fields", "rocks", "expected"),
    [
        ({}, [], False),
        ({"damage": {"furnace": 3}}, [], True),
        ({"cards": {"bow": 1}}, [], True),
        ({"damage": {"helm": 3}}, [], False),
        ({"damage": {"helm": 3}}, [(11, 15)], True),
    ],
)
def test_a_ship_is_stranded_if_no_course_moves_it(fields, rocks, expected):
    sky = position(ship("A", (10, 15), crew=BALANCED, **fields), rocks=rocks)
    assert stranded(sky, sky.ship("A")) is expected


def test_the_crew_keeps_to_its_work_while_another_ship_can_move():
    wanted = CrewPlan(put_out=("port_aft",))
    sky = position(WRECK, ship("B", (30, 5), crew=BALANCED))
    assert plan_to_move_on(sky, sky.ship("A"), wanted) == wanted


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_when_all_are_stranded_getting_under_way_comes_first(level):
    sky, rng = position(WRECK, ship("B", (30, 5)), forecast="fair"), random.Random(0)
    for _ in range(3):
        sky, _ = resolve(sky, {"A": CAPTAINS[level](sky, "A", rng)}, RandomDice(rng))
    assert sky.ship("A").at != (10, 15)


def test_easy_does_not_lie_still_without_a_shot():
    sky = position(ship("A", (29, 0), "N", crew=BALANCED, cards={"furnace": 1}), ship("B", (19, 0), "NW"))
    for seed in range(20):
        assert look_ahead(sky, "A", CAPTAINS["easy"](sky, "A", random.Random(seed))).course.end != (29, 0)
