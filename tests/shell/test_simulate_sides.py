"""`airship simulate` with uneven sides, with those that a scenario fixes, and in a melee."""

from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from bot.engine.events import Ending, Fell
from bot.engine.formats import load_record
from bot.engine.position import HouseRules
from bot.scenarios import MISSIONS, SHIPPED, parse_scenario, shipped
from bot.shell.simulate import report, seats
from bot.shell.simulate.batch import Simulation
from tests.scenarios.files import ESCORT, MELEE
from tests.shell.command import airship, results


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("escort.toml").write_text(ESCORT)
    Path("melee.toml").write_text(MELEE)


def rows(*arguments):
    status, out, _ = airship("simulate", "--jobs", 1, *arguments)
    assert status == 0
    return [" ".join(line.split()) for line in out.splitlines()]


def test_two_play_against_three_and_are_reported_by_side():
    arguments = ["--teams", "2V3", "--captains", "easy,easy,random,random,random", "--round-limit", 8]
    found = results(*arguments, "--games", 2)
    sides = [(s["team"], s["captains"], s["wins"]["count"]) for s in found["sides"]]
    wins = [seat["wins"]["count"] for seat in found["seats"]]
    assert sides == [("sun", [1, 2], wins[0]), ("moon", [3, 4, 5], wins[2])]
    assert [captain["wins"]["count"] for captain in found["captains"]] == wins
    assert wins[0] + wins[2] + found["draws"]["count"] == 2
    assert any(row.startswith(f"sun (AB): easy {wins[0]} ") for row in rows(*arguments, "--games", 2))


def test_captains_keep_their_seats_on_unequal_or_fixed_sides():
    fixed = parse_scenario('name = "A"\nsides = { sun = ["A", "C"], moon = ["B", "D"] }')
    for teams, scenario in (("1v3", shipped()), ("auto", fixed)):
        simulation = Simulation(("easy",) * 4, teams, HouseRules(), 0, scenario)
        assert [simulation.seating(game) for game in range(4)] == [[0, 1, 2, 3]] * 4
    assert Simulation(("easy",) * 4, "2v2", HouseRules(), 0).seating(1) == [2, 3, 0, 1]


@pytest.mark.parametrize(
    ("captains", "levels"),
    [
        ("random", ["random", "normal", "random", "easy"]),
        ("easy,random", ["easy", "normal", "random", "easy"]),
        ("easy,random,easy,random", ["easy", "random", "easy", "random"]),
    ],
)
def test_captains_take_a_missions_open_seats_or_all_of_its_ships(captains, levels):
    found = results("--scenario", "escort.toml", "--games", 1, "--captains", captains)
    assert [(c["ship"], c["level"]) for c in found["captains"]] == list(zip("ABCD", levels, strict=True))
    assert [(s["team"], s["captains"]) for s in found["sides"]] == [("sun", [1, 2, 3]), ("moon", [4])]


def test_classes_go_to_the_open_seats():
    found = results(
        "--scenario", "escort.toml", "--games", 1, "--captains", "easy", "--ships", "cutter,ironclad"
    )
    assert [c["ship_class"] for c in found["captains"]] == ["cutter", None, "ironclad", None]


@pytest.mark.parametrize("key", SHIPPED + MISSIONS)
def test_without_captains_a_shipped_scenario_gets_a_number_of_ships_that_it_can_take(key):
    scenario = shipped(key)
    captains = seats.captains_of(scenario, None, "auto", seats.usual_count(scenario, [], "auto", 0))
    assert captains == tuple(scenario.ai.get(ship, "normal") for ship in "ABCDEF"[: scenario.ship_counts[0]])


def test_without_captains_two_scenarios_get_the_same_number_of_ships():
    found = results("--scenario", "skirmish", "--against", "melee.toml", "--games", 1, "--round-limit", 5)
    assert len(found["captains"]) == len(found["against"]["captains"]) == 3


def test_a_missions_ending_and_stars_are_those_of_its_record():
    # The charge starts in a harbour that it cannot leave in one round.
    Path("home.toml").write_text(ESCORT.replace("[[10, 4], [13, 8]]", "[[0, 0], [9, 11]]"))
    arguments = ["--scenario", "home.toml", "--games", 2, "--captains", "easy"]
    found = results(*arguments)
    assert (found["endings"], found["sides"][0]["points"]) == ({"harbour": 2}, None)
    stars = [(star["feat"], star["earned"]["count"]) for star in found["stars"]]
    assert stars == [("Win the mission", 2), ("Lose no ship", 2), ("Win by round 5", 2)]
    printed = rows(*arguments)
    assert all(any(row.startswith(start) for row in printed) for start in ("the harbour 2", "Lose no ship 2"))


def test_every_ending_that_ai_captains_can_come_to_has_words():
    assert set(get_args(Ending)) - report._ENDINGS.keys() == {"last_aloft", "none_aloft", "agreed"}


def test_a_melees_points_and_falls_are_those_of_its_record_and_nobody_waits():
    arguments = [
        "--scenario",
        "melee.toml",
        "--games",
        1,
        "--captains",
        "easy,easy,easy",
        "--round-limit",
        12,
    ]
    found = results(*arguments, "--record", "melee.json")
    record = load_record(Path("melee.json").read_text())
    falls = Counter(event.ship for number, event in record.events() if isinstance(event, Fell))
    assert any(isinstance(event, Fell) and number < 12 for number, event in record.events())
    scores = [(record.last_sky().points(ship), falls[ship]) for ship in "ABC"]
    assert [(side["points"], side["falls"]) for side in found["sides"]] == scores
    assert found["figures"]["first_fallen_waits"] == 0
    assert "1. easy {} {}".format(*scores[0]) in rows(*arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--captains easy,easy,easy", "for each open seat (A, C), or for all 4 ships (got 3)"),
        ("--teams two", "escort.toml fixes its own sides"),
        ("--teams 2v3", "escort.toml fixes its own sides"),
        ("--ships cutter", "each of the 2 captains (got 1)"),
    ],
)
def test_an_option_that_does_not_fit_a_mission_is_refused(arguments, cause):
    status, out, err = airship("simulate", "--scenario", "escort.toml", *arguments.split())
    assert (status, out) == (2, "")
    assert cause in " ".join(err.replace("│", " ").split())
