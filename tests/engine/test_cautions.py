import random
from dataclasses import replace

import pytest

from bot.engine.cautions import Caution, cautions, fatal, unmanned
from bot.engine.dice import RandomDice
from bot.engine.outlook import look_ahead
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from tests.engine.skies import crowded_rounds, position, ship


def sky(enemy=(39, 29), at=(10, 10), others=None, **own):
    return position(ship("A", at, **own), ship("B", enemy), **(others or {}))


def warnings(sky, **sheet):
    return cautions(sky, Sheet(**sheet), look_ahead(sky, "A", Sheet(**sheet)))


STEAM = {"furnace": 3}
ROCK = {"rocks": [(12, 10)]}
GUNNER = {"enemy": (10, 15), "crew": {"starboard_aft": 1, "helm": 5}, "cards": {"starboard_aft": 1}}


def silent(reason):
    return [Caution("gun_silent", "starboard_aft", reason=reason)]


@pytest.mark.parametrize(
    ("situation", "sheet", "expected"),
    [
        (sky(cards=STEAM), {}, []),
        (sky(cards=STEAM, others=ROCK), {}, [Caution("rock", amount=3)]),
        (sky(cards=STEAM, others=ROCK), {"set": {"helm": 1}}, []),
        (sky(cards=STEAM, damage={"bow": 3}, others=ROCK), {}, [Caution("rock_fells", amount=3)]),
        (sky(cards=STEAM, enemy=(12, 10)), {}, [Caution("ship_ahead", other="B", amount=3)]),
        (
            sky(cards=STEAM, damage={"bow": 3}, enemy=(12, 10)),
            {},
            [Caution("ship_fells", other="B", amount=3)],
        ),
        (sky(cards=STEAM, at=(38, 3)), {}, [Caution("edge")]),
        (sky(cards=STEAM, at=(39, 3)), {}, [Caution("at_edge")]),
        (sky(), {"set": {"helm": 1}}, [Caution("no_turn")]),
        (sky(cards={"bow": 1}), {"set": {"helm": 1}}, []),
        (sky(crew={"helm": 1, "bow": 5}), {"moves": (("helm", "furnace"),)}, [Caution("helm_abandoned")]),
        (sky(others={"clock": "turn", "die": 1}), {}, [Caution("weather_may_turn")]),
        (sky(fire={"helm": 2}), {"douse": ("helm",)}, [Caution("douse_holds", "helm")]),
        (sky(fire={"helm": 2}), {"douse": ("helm", "helm")}, []),
        (sky(fire={"helm": 2}, others={"active": "rain"}), {"douse": ("helm",)}, []),
        (sky(fire={"helm": 2}, others={"doused_fire": "holds"}), {"douse": ("helm",)}, []),
        (sky(fire={"bow": 1}), {}, []),
        (sky(**GUNNER), {}, []),
        (sky(**GUNNER), {"within": 4}, silent("too_far")),
        (sky(**GUNNER), {"moves": (("starboard_aft", "helm"),)}, silent("no_crew")),
        (sky(**GUNNER, others={"rocks": [(10, 12)]}), {}, silent("cover")),
        (sky(**{**GUNNER, "cards": {}}), {"set": {"starboard_aft": 1}}, silent("crew_busy")),
        (sky(**{**GUNNER, "enemy": (20, 10)}), {"within": 0}, []),
        (
            sky(**{**GUNNER, "cards": {**STEAM, "starboard_aft": 1}}, damage={"bow": 3}, others=ROCK),
            {},
            [Caution("rock_fells", amount=3)],
        ),
    ],
)
def test_a_sheet_gets_these_warnings_and_no_others(situation, sheet, expected):
    assert warnings(situation, **sheet) == expected


@pytest.mark.parametrize("clock", ["round", "turn"])
@pytest.mark.parametrize(("fire", "damage"), [(3, 5), (3, 4), (3, 3), (2, 5), (1, 5)])
def test_a_fire_brings_the_ship_down_in_the_round_foretold(clock, fire, damage):
    now = sky(fire={"bow": fire}, damage={"bow": damage}, others={"clock": clock})
    [warning] = warnings(now)
    assert (warning.kind, warning.part) == ("fire_fells", "bow")
    for _ in range(warning.amount):
        assert now.ship("A").aloft
        now, _ = resolve(now, {}, RandomDice(random.Random(0)))
    assert not now.ship("A").aloft


def test_rain_puts_off_the_fall():
    [warning] = warnings(sky(fire={"bow": 3}, damage={"bow": 5}, others={"active": "rain", "die": 2}))
    assert (warning.kind, warning.amount) == ("fire_fells", 3)


def test_a_sheet_is_called_fatal_exactly_if_the_ship_falls_by_itself():
    falls = 0
    for rng, crowd, orders in crowded_rounds(500, odd=True):
        far = replace(
            crowd.enemies(crowd.ship("A"))[0], at=(-99, -99), fire=dict.fromkeys(crowd.ships[0].fire, 0)
        )
        weather = replace(crowd.weather, die=6)
        alone = replace(crowd, ships=(crowd.ship("A"), far), initiative=("A", far.id), weather=weather)
        sheet = replace(orders["A"], target=None)
        after, _ = resolve(alone, {"A": sheet}, RandomDice(rng))
        assert bool(fatal(cautions(alone, sheet, look_ahead(alone, "A", sheet)))) != after.ship("A").aloft
        falls += not after.ship("A").aloft
    assert falls > 20


def test_a_team_mate_s_plan_is_heeded_and_an_enemy_s_is_not():
    turn = {"B": Sheet(set={"helm": -1})}
    for team, expected in (("A", [Caution("ship_fells", other="B", amount=6, planned=True)]), ("B", [])):
        ships = (
            ship("A", (10, 10), cards=STEAM),
            ship("B", (10, 12), cards=STEAM, team=team),
            ship("C", (39, 29)),
        )
        now = position(*ships)
        assert warnings(now) == []
        assert cautions(now, Sheet(), look_ahead(now, "A", Sheet(), turn)) == expected


def test_a_placement_warns_of_an_empty_helm_or_furnace():
    assert unmanned({"sails": 6}) == ["helm", "furnace"]
    assert unmanned({"helm": 5, "furnace": 0, "bow": 1}) == ["furnace"]
    assert unmanned({"helm": 5, "furnace": 1}) == []


def test_each_fire_that_can_fell_the_ship_is_warned_of_even_while_it_is_doused():
    two = sky(fire={"sails": 3, "bow": 3}, damage={"sails": 4, "bow": 3})
    assert [(each.part, each.amount) for each in warnings(two)] == [("sails", 2), ("bow", 3)]
    fast = sky(crew={"sails": 2, "helm": 4}, fire={"sails": 3}, damage={"sails": 1}, others={"clock": "turn"})
    assert Caution("fire_fells", "sails", amount=3) in warnings(fast, douse=("sails",))
