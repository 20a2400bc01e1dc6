"""Melees and missions in scenario files: what is read, refused, told and advised."""

import random
import re
from pathlib import Path

import pytest

from bot.engine.formats import check_sky
from bot.engine.goals import Harbour, Melee, Mission
from bot.engine.layout import STARTS, team_ids
from bot.scenarios import BadScenario, Scenario, differences, lay_out, parse_scenario
from bot.scenarios.advice import advice
from bot.scenarios.stars import Stars
from bot.text.catalogue import words
from bot.text.goals import goal_summary
from tests.scenarios.files import ESCORT, MELEE

EN, PL = words("en"), words("pl")
STOUT = ESCORT + '[ruleset.classes.barge]\ndurability = 9\n[opening.B]\nclass = "barge"\n'


def with_rocks(text, *squares):
    width = int(re.search(r"width = (\d+)", text)[1])
    rows = ["".join(".#"[(x, y) in squares] for x in range(width)) for y in range(12)]
    return text.replace("reefs = 0", f"rocks = {rows}")


def test_a_missions_file_gives_its_values_in_any_letter_case_and_is_stored_whole():
    scenario = parse_scenario(ESCORT)
    harbour = Harbour(area=((10, 4), (13, 8)), ships=("B",), needed=1)
    assert scenario.goal == Mission(team="sun", protect=("B",), harbour=harbour)
    assert (scenario.sides, scenario.open_ships) == (("sun", "sun", "sun", "moon"), ("A", "C"))
    assert (scenario.ai, scenario.stars) == ({"B": "normal", "D": "easy"}, Stars(no_losses=True, by_round=5))
    for text in (ESCORT.lower().replace("convoy", "Convoy"), ESCORT.upper().replace("CONVOY", "Convoy")):
        assert parse_scenario(text) == scenario
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario


def test_a_melees_berths_are_its_own_or_the_starts_for_most_ships():
    berths = ((1, 1, "SE"), (10, 1, "SW"), (10, 10, "NW"), (1, 10, "NE"))
    assert parse_scenario(MELEE).goal == Melee(berths=berths, fall_costs=4)
    plain = parse_scenario('name = "A"\n[melee]')
    assert (plain.berths, plain.goal.fall_costs) == (STARTS[6], 5)


def test_fixed_sides_take_the_starts_in_order_with_loaded_guns_unless_a_ship_says_otherwise():
    scenario = parse_scenario(ESCORT + "[opening.C]\ncards = { port_aft = 0 }")
    sky = lay_out(scenario, scenario.sides, None, None, random.Random(1))
    assert [(ship.at, ship.heading) for ship in sky.ships] == list(scenario.starts[4])
    assert [sum(ship.cards.values()) for ship in sky.ships] == [4, 4, 3, 4]
    with pytest.raises(ValueError, match="fixes the sides"):
        lay_out(scenario, team_ids(4, "two"), None, None, random.Random(1))


SIDES = 'sun = ["A", "B", "C"]\nmoon = ["D"]'
AREA = "[[10, 4], [13, 8]]"
WALL = [(9, y) for y in range(12)]
REFUSED = [
    (ESCORT + "[melee]", "mission: a scenario has at most one goal, and this one already has [melee]"),
    (ESCORT.replace(f"[sides]\n{SIDES}", ""), "mission: this needs [sides]"),
    (MELEE + '[ai]\nA = "easy"', "ai: this needs [sides]"),
    (ESCORT.replace('["D"]', '["C", "D"]'), "sides.moon: ship C is named twice"),
    (ESCORT.replace(SIDES, 'sun = ["A", "B", "C", "D"]'), "sides: a battle needs at least two sides"),
    (ESCORT.replace('["D"]', '["E"]'), "sides: ship D is on no side"),
    (ESCORT.replace('["D"]', "[]"), "sides.moon: has too few entries: 0 instead of 1"),
    (ESCORT.replace('["D"]', '["G"]'), 'sides.moon, entry 1: must be one of "A", "B"'),
    (ESCORT.replace('["D"]', '"D"'), 'sides.moon: must be a list in [brackets], not "D"'),
    (ESCORT.replace("moon =", "red ="), 'sides.red: must be one of "sun", "moon", "star"'),
    (ESCORT.replace('D = "easy"', 'E = "easy"'), "sides: ship E is on no side"),
    (ESCORT.replace('"easy"', '"random"'), 'ai.d: must be one of "easy", "normal", "hard", not "random"'),
    (ESCORT.replace("[ai]", '[ai]\nA = "easy"\nC = "easy"'), "ai: leave at least one ship for a person"),
    (ESCORT.replace("4 = [", "3 = ["), "starts.3: [sides] has 4 ships, so give starts for that number only"),
    (ESCORT.replace(', "C"]', ']\nstar = ["C"]'), "sides: a mission has exactly two sides"),
    (ESCORT.replace('team = "sun"', 'team = "star"'), 'mission.team: must be one of "sun", "moon", not'),
    (ESCORT.replace('team = "sun"', ""), "mission.team: this key is missing"),
    (ESCORT.replace('protect = ["B"]', 'protect = ["D"]'), "protect: ship D is not on the side that has"),
    (ESCORT.replace('protect = ["B"]', 'protect = ["B", "b"]'), "protect: ship B is named twice"),
    (ESCORT.replace('protect = ["B"]', 'holds_out = "yes"'), "holds_out: must be true or false"),
    (ESCORT.replace('protect = ["B"]', f"area = {AREA}"), "area: this key belongs under [mission.harbour]"),
    (ESCORT.replace("harbour", "harbor"), "mission.harbor: unknown key; did you mean harbour?"),
    (ESCORT.replace('ships = ["B"]', 'ships = ["D"]'), "harbour.ships: ship D is not on the side that has"),
    (ESCORT.replace('ships = ["B"]', "ships = []"), "harbour.ships: has too few entries"),
    (ESCORT.replace(AREA, f"{AREA}, needed = 2"), "harbour.needed: must be at most 1, not 2"),
    (ESCORT.replace(AREA, f"{AREA}, needed = 0"), "harbour.needed: must be at least 1, not 0"),
    (ESCORT.replace("[13, 8]", "[20, 8]"), "mission.harbour.area, entry 2: [20, 8] is off the board"),
    (ESCORT.replace("[13, 8]", "[10, 4]"), "more open squares than the enemy has ships, and one for each"),
    (with_rocks(ESCORT.replace("[13, 8]", "[10, 5]"), (10, 5)), "must arrive: at least 2, not 1"),
    (ESCORT.replace(f'["B"], area = {AREA}', '["A", "B", "C"], area = [[9, 4], [9, 5]]'), "least 3, not 2"),
    (with_rocks(ESCORT.replace("[18, 1,", "[8, 1,"), *WALL), "harbour.area: rocks leave no way into this"),
    (MELEE + "[stars]\nno_losses = true", "stars: only a [mission] gives stars"),
    (ESCORT + "downed = 1", "stars: name at most 2 feats"),
    (ESCORT.replace("by_round = 5", "downed = 2"), "stars.downed: must be at most 1, not 2"),
    (ESCORT.replace("by_round = 5", "by_round = 0"), "stars.by_round: must be at least 1, not 0"),
    (ESCORT.replace("no_losses", "no_loses"), "stars.no_loses: unknown key; did you mean no_losses?"),
    (ESCORT.replace("loaded = true", "loaded = 1"), "opening.loaded: must be true or false"),
    (MELEE.replace("fall_costs = 4", "fall_costs = 21"), "melee.fall_costs: must be at most 20, not 21"),
    (MELEE.replace("fall_costs = 4", "fall_costs = -1"), "melee.fall_costs: must be at least 0, not -1"),
    (MELEE.replace('[1, 1, "SE"], [10, 1, "SW"], ', ""), "berths: needs a berth for each ship: at least 3"),
    (MELEE.replace('[1, 1, "SE"], ', '[1, 1, "SE"], ' * 10), "berths: has too many entries: the limit is 12"),
    (MELEE.replace("[10, 1,", "[12, 1,"), "melee.berths, entry 2: [12, 1] is off the board"),
    (MELEE.replace("[10, 1,", "[1, 1,"), "melee.berths, entry 2: two ships would start on [1, 1]"),
    (with_rocks(MELEE, (1, 1)), "melee.berths, entry 1: a ship would start on the rock at [1, 1]"),
    (with_rocks(MELEE, *WALL), "melee.berths, entry 2: rocks leave no way to the berth at [10, 1]"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause[:40] for _, cause in REFUSED])
def test_a_mistake_gets_its_place_and_cause_in_either_language(text, cause):
    with pytest.raises(BadScenario) as caught:
        parse_scenario(text)
    assert cause in caught.value.explain(EN)
    assert caught.value.explain(EN).split(": ", 1)[-1] not in caught.value.explain(PL)


def test_a_hunts_stars_count_the_enemies_of_the_side_that_people_fly():
    hunt = ESCORT.replace('D = "easy"', 'A = "easy"\nC = "easy"').replace("by_round = 5", "downed = 3")
    assert parse_scenario(hunt).stars.downed == 3


@pytest.mark.parametrize("text", [STOUT, MELEE], ids=["mission", "melee"])
def test_a_file_with_any_slip_is_refused_or_gives_a_sky_that_the_engine_takes(text):
    rng, read = random.Random(1), 0
    pieces = list(re.finditer(r'"\w+"|\d+|true', text))
    for _ in range(150):
        slip, other = rng.sample(pieces, 2)
        try:
            scenario = parse_scenario(text[: slip.start()] + other[0] + text[slip.end() :])
        except BadScenario:
            continue
        read += 1
        check_sky(lay_out(scenario, scenario.sides or "ABC", None, None, rng))
        assert len([*differences(EN, scenario), *advice(EN, scenario)]) > 3
    assert read > 20


def test_a_mission_is_told_by_its_task_sides_and_stars_and_not_ship_by_ship():
    text = STOUT + "cards.furnace = 1\n[opening.A]\nclass = 'frigate'\n[opening.D]\nfire.helm = 1"
    scenario = parse_scenario(text)
    assert differences(EN, scenario) == [
        goal_summary(EN, scenario.goal, 6),
        "Team Sun: A, B (Barge, normal AI) and C.",
        "Team Moon: D (easy AI).",
        "Stars: win the mission; lose no ship; win by round 5.",
        "The board is 20 by 12 squares.",
        "There are no rocks.",
        "Ships start on other squares.",
        "A new class, Barge: durability 9.",
        "Guns start loaded.",
        "Under way at the start: B.",
        "Damaged or burning at the start: D.",
        "House rules: at most 6 rounds.",
    ]
    assert "Drużyna Księżyca: D (SI: poziom łatwy)." in differences(PL, scenario)
    assert not set(differences(PL, scenario)) & set(differences(EN, scenario))


def test_ships_that_all_start_under_way_are_not_listed():
    moving = "".join(f"[opening.{ship}]\ncards.sails = 2\n" for ship in "ABC")
    assert differences(EN, parse_scenario(MELEE + moving))[-2] == "All ships start under way."


NO_WIND = "[ruleset.weather]\ngale.copies = 0\nstorm.copies = 0\n"
ADVISED = [
    (STOUT, None),
    (ESCORT, "at speed 6 can bring down the protected ship B with no dice, and D can reach speed 7."),
    (STOUT + "damage.helm = 2", "One ram at speed 7"),
    (STOUT + "damage.furnace = 2", None),  # No ram strikes the furnace.
    (STOUT + "damage.helm = 2\n" + NO_WIND, None),
    (STOUT.replace("durability = 9", "durability = 8"), None),
    # A person who flies the raider may choose the cutter.
    (STOUT.replace("durability = 9", "durability = 8").replace('D = "easy"', ""), "D can reach speed 8"),
    (STOUT.replace(AREA, "[[0, 5], [2, 7]]"), "start in the harbour"),
    (
        STOUT.replace("= 9", "= 9\ntop_furnace = 1\nsails = " + str([[0] * 5] * 3)),
        "too far to reach by round 6",
    ),
    (STOUT.replace("by_round = 5", "by_round = 6"), "Every win earns the star"),
    (MELEE, "With fall_costs at 4, crashing on purpose is a cheap repair"),
    (MELEE.replace("fall_costs = 4", ""), None),
]


@pytest.mark.parametrize(("text", "tip"), ADVISED, ids=range(len(ADVISED)))
def test_advice_is_given_where_it_applies_and_nowhere_else(text, tip):
    english, polish = (list(advice(t, parse_scenario(text))) for t in (EN, PL))
    assert [tip in line for line in english] == ([True] if tip else [])
    assert len(polish) == len(english) and not set(polish) & set(english)


def test_the_manuals_examples_are_whole_files_that_need_no_advice():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")
    strait, escort = map(parse_scenario, re.findall(r"```toml\n(.*?)```", page, re.S))
    assert strait.beacon and escort.mission.protect == escort.mission.harbour.ships == ("C",)
    assert (escort.open_ships, list(advice(EN, escort))) == (("A", "B"), [])
