"""From a scenario to a sky, and to round 1."""

from collections import Counter
from random import Random

import pytest

from bot.engine import layout
from bot.engine.audit import first_difference
from bot.engine.dice import RandomDice, commitment
from bot.engine.events import WeatherDieRolled, WeatherDrawn, WindRolled
from bot.engine.formats import dump_position, dump_record, dump_sky, load_position, load_record
from bot.engine.position import HouseRules
from bot.engine.record import Record, play_round
from bot.matches.lobby.options import with_scenario
from bot.model.match import Options
from bot.scenarios import SHIPPED, begin, differences, lay_out, parse_scenario, shipped
from bot.text.catalogue import words

LESSON = """
name = "Fire!"
board = { width = 12, height = 12, reefs = 0 }
starts.3 = [[1, 1, "E"], [9, 1, "S"], [5, 9, "N"]]
[opening]
wind = "NE"
weather = "fog"
lasts = 6
[opening.B]
class = "cutter"
fire = { sails = 2 }
damage = { helm = 1 }
cards = { furnace = 2 }
[opening.A]
class = "frigate"
crew = { sails = 6 }
"""


def recorded(sky):
    seed = bytes(32)
    rounds = (play_round(sky, seed),)
    record = Record(seed=seed.hex(), commitment=commitment(seed), setup=sky, rounds=rounds, cancelled=True)
    return load_record(dump_record(record))


@pytest.mark.parametrize(("ships", "teams"), [(2, "auto"), (4, "auto"), (5, "auto"), (6, "three")])
def test_classic_with_frigates_is_the_classic_position(ships, teams):
    rules = HouseRules(long_shot=True)
    sky = lay_out(shipped("classic"), layout.team_ids(ships, teams), ["frigate"] * ships, rules, Random(3))
    assert dump_sky(sky) == dump_sky(layout.lay_out(ships, teams, rules, Random(3)))
    assert recorded(sky).version == 1


@pytest.mark.parametrize("key", SHIPPED)
def test_every_shipped_start_gives_a_record_that_verifies(key):
    scenario = shipped(key)
    for ships in scenario.ship_counts:
        for classes in (None, (["cutter", "ironclad", None] * 2)[:ships]):
            sky = lay_out(scenario, layout.team_ids(ships, "auto"), classes, None, Random(ships))
            assert first_difference(recorded(sky)) is None
            assert (sky.beacon, sky.rules) == (scenario.beacon, scenario.rules)
            assert sky.board.rocks >= scenario.board.rocks


def test_a_sky_carries_only_the_classes_in_use():
    sky = lay_out(shipped(), "AB", ["cutter", "frigate"], None, Random(1))
    assert [ship.ship_class for ship in sky.ships] == ["cutter", None]
    assert dict(sky.ruleset.classes) == {"cutter": shipped().ruleset.classes["cutter"]}


def test_a_scenario_may_change_the_frigate_alone():
    scenario = parse_scenario('name = "A"\nruleset.classes.frigate.crew = 9')
    sky = lay_out(scenario, "AB", None, None, Random(1))
    assert [sum(ship.crew.values()) for ship in sky.ships] == [9, 9]


@pytest.mark.parametrize("seed", range(5))
def test_an_opening_fixes_ships_wind_and_weather(seed):
    scenario = parse_scenario(LESSON)
    sky = lay_out(scenario, "ABC", ["ironclad"] * 3, None, Random(seed))
    position, events = begin(scenario, sky, {}, RandomDice(Random(seed)))
    a, b, c = position.ships
    assert [(ship.at, ship.ship_class) for ship in (a, b, c)] == [
        ((1, 1), None),
        ((9, 1), "cutter"),
        ((5, 9), "ironclad"),
    ]
    assert (a.crew["sails"], b.fire["sails"], b.damage["helm"], b.cards["furnace"]) == (6, 2, 1, 2)
    weather = position.weather
    assert (position.wind, weather.active, weather.die) == ("NE", "fog", 6)
    assert Counter([weather.active, weather.next, *weather.deck]) == Counter(position.ruleset.deck)
    assert not any(isinstance(event, WindRolled | WeatherDrawn | WeatherDieRolled) for event in events)
    assert load_position(dump_position(position)) == position


def test_rocks_by_lot_never_bury_the_beacon():
    scenario = parse_scenario(
        'name = "A"\nboard = { width = 14, height = 8, reefs = 40 }\n'
        'starts.2 = [[0, 3, "E"], [13, 4, "W"]]\nbeacon = { area = [[6, 3], [6, 3]], goal = 3 }'
    )
    boards = [lay_out(scenario, "AB", None, None, Random(seed)).board for seed in range(5)]
    assert all(board.rocks and (6, 3) not in board.rocks for board in boards)


def test_seats_that_the_scenario_cannot_take_are_refused():
    with pytest.raises(ValueError, match="no starts for 2 ships"):
        lay_out(parse_scenario(LESSON), "AB", None, None, Random(1))
    with pytest.raises(ValueError, match="no class 'raft'"):
        lay_out(shipped(), "AB", ["raft", None], None, Random(1))


def test_chosen_house_rules_overlay_the_scenarios():
    scenario = parse_scenario('name = "A"\nrules = { round_limit = 12, damage = "full" }')
    assert with_scenario(Options(rules=HouseRules(round_limit=9)), scenario).rules == HouseRules(
        round_limit=9, damage="full"
    )


def test_an_empty_opening_changes_nothing_and_any_other_is_told_to_fix_the_starts():
    empty, lit = (parse_scenario(f'name = "X"\n[opening.A]\n{line}') for line in ("", "cards.furnace = 1"))
    assert empty.has_standard_starts and differences(words("en"), empty) == []
    assert "Ships take the starts in order, not by lot." in differences(words("en"), lit)
