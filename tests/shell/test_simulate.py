import json
from collections import Counter

import pytest
from PIL import Image

from bot.engine.formats import load_record
from bot.engine.position import HouseRules
from bot.shell.simulate.batch import Simulation, share
from tests.shell.command import airship, results, start


def test_wins_follow_the_captain_from_seat_to_seat():
    found = results("--captains", "random, Normal", "--games", 10, "--seed", 4)
    assert [(c["level"], c["wins"]["count"]) for c in found["captains"]] == [("random", 0), ("normal", 10)]
    assert [(s["ship"], s["wins"]["count"]) for s in found["seats"]] == [("A", 5), ("B", 5)]
    assert found["draws"]["count"] == 0
    assert sum(found["endings"].values()) == found["games"] == 10
    assert 1 < found["rounds"]["p10"] <= found["rounds"]["median"] <= found["rounds"]["p90"] <= 30


def test_team_mates_win_together():
    found = results("--captains", "normal,easy,random,random", "--games", 4)
    assert [c["wins"]["count"] for c in found["captains"]] == [4, 4, 0, 0]
    assert [(s["team"], s["wins"]["count"]) for s in found["seats"]] == [("sun", 2)] * 2 + [("moon", 2)] * 2
    sides = [(s["team"], s["captains"], s["wins"]["count"]) for s in found["sides"]]
    assert sides == [(None, [1, 2], 4), (None, [3, 4], 0)]


@pytest.mark.parametrize(("ships", "teams"), [(2, "auto"), (5, "auto"), (4, "two"), (6, "two"), (6, "three")])
def test_every_captain_sits_once_in_every_seat_and_teams_stay_whole(ships, teams):
    simulation = Simulation(("easy",) * ships, teams, HouseRules(), 0)
    sides = simulation.sides()
    seatings = [simulation.seating(game) for game in range(ships)]
    assert len(Counter(pair for seating in seatings for pair in enumerate(seating))) == ships**2
    for seating in seatings:
        assert len({(sides[seat], sides[captain]) for seat, captain in enumerate(seating)}) == len(set(sides))


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    arguments = ["--captains", "easy,easy,normal", "--games", 7, "--seed"]
    process = start("simulate", "--json", "--jobs", 2, *arguments, 1)
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, b"")
    assert json.loads(out) == results(*arguments, 1) != {**results(*arguments, 2), "seed": 1}


def test_the_record_is_the_first_battle_under_the_house_rules_and_verifies(tmp_path):
    file = tmp_path / "battle.json"
    rules = [
        "--clock",
        "turn",
        "--damage",
        "full",
        "--doused-fire",
        "holds",
        "--long-shot",
        "--round-limit",
        9,
    ]
    found = results("--games", 1, "--record", file, *rules)
    record = load_record(file.read_text(encoding="utf-8"))
    assert record.setup.rules == HouseRules("turn", "full", "holds", True, 9) == HouseRules(**found["rules"])
    assert record.rounds[-1].round == found["rounds"]["median"]
    assert [s["ship"] for s in found["seats"] if s["wins"]["count"]] == [record.last_sky().outcome.winner]
    assert airship("verify", file)[0] == 0


def test_the_report_in_words_gives_the_same_figures():
    arguments = ["--captains", "random,random", "--games", 20, "--round-limit", 5]
    status, out, _ = airship("simulate", "--jobs", 1, *arguments)
    rows = [" ".join(line.split()) for line in out.splitlines()]
    found = results(*arguments)
    drawn = found["draws"]
    low, high = drawn["interval"]
    assert status == 0
    assert drawn["count"] > 0
    assert f"drawn {drawn['count']} {drawn['share']:.1%} {low:.1%} to {high:.1%}" in rows
    assert any(row.startswith(f"round limit: level {found['endings']['level']} ") for row in rows)


def test_a_class_goes_with_its_captain_from_seat_to_seat():
    simulation = Simulation(
        ("easy", "random"), "auto", HouseRules(round_limit=5), 0, classes=("cutter", "ironclad")
    )
    classes = [[ship.ship_class for ship in simulation.record(game).setup.ships] for game in (0, 1)]
    assert classes == [["cutter", "ironclad"], ["ironclad", "cutter"]]
    found = results("--ships", "Kuter, IRONCLAD,frigate", "--games", 3, "--round-limit", 5)
    assert [c["ship_class"] for c in found["captains"]] == ["cutter", "ironclad", "frigate"]
    assert found["captains"][0]["habits"]["speed"] > found["captains"][1]["habits"]["speed"]


def test_a_scenario_is_played_and_its_record_verifies(tmp_path):
    file = tmp_path / "battle.json"
    found = results("--scenario", "Beacon", "--captains", "normal,random", "--games", 4, "--record", file)
    assert (found["scenario"], found["captains"][0]["wins"]["count"]) == ("Beacon", 4)
    assert "beacon" in found["endings"]
    assert airship("verify", file)[0] == 0


def test_a_file_keeps_its_house_rules_unless_a_flag_gives_another(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('name = "Mine"\n[rules]\nround_limit = 5\ndamage = "full"', encoding="utf-16")
    rules = results("--scenario", file, "--games", 1, "--damage", "half")["rules"]
    assert (rules["round_limit"], rules["damage"]) == (5, "half")


def test_two_scenarios_stand_side_by_side_in_json_words_and_chart(tmp_path):
    file, chart = tmp_path / "mine.toml", tmp_path / "chart.PNG"
    file.write_text('name = "[bold]Mine :x:"\n[rules]\nround_limit = 5')
    both = ["--games", 3, "--scenario", "skirmish", "--against", file]
    found = results(*both)
    assert found.pop("against") == results("--games", 3, "--scenario", file)
    assert found == results(*both[:4])
    status, out, _ = airship("simulate", "--jobs", 1, *both, "--chart", chart)
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert "Skirmish [bold]Mine :x:" in rows
    assert f"median {found['rounds']['median']} 5" in rows
    assert Image.open(chart).format == "PNG"


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        ("[rules]\nround_limt = 9", [], "rules.round_limt"),
        (
            '[starts]\n3 = [[1, 1, "E"], [9, 9, "E"], [20, 20, "E"]]',
            ["--captains", "easy,easy"],
            "no starts for 2 ships, only for 3",
        ),
        ('[opening]\nwind = "E"', ["--record", "unused.json"], "could not be verified"),
        ('[opening.A]\nclass = "cutter"', ["--ships", "cutter,cutter"], "sets a ship's class"),
    ],
)
def test_a_file_that_cannot_be_played_as_asked_is_refused(tmp_path, text, arguments, cause):
    file = tmp_path / "mine.toml"
    file.write_text(f'name = "Mine"\n{text}')
    status, out, err = airship("simulate", "--scenario", file, *arguments)
    assert (status, out) == (2, "")
    assert cause in " ".join(err.replace("│", " ").split())


@pytest.mark.parametrize(
    ("count", "games", "interval"), [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1))]
)
def test_intervals_are_wilsons(count, games, interval):
    assert share(count, games).interval == interval


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--captains", "hard,nromal"], "no captain 'nromal'"),
        (["--captains", "hard"], "2 to 6 captains"),
        (["--captains", ",".join(["easy"] * 7)], "got 7"),
        (["--captains", "easy,easy,easy", "--teams", "two"], "3 ships cannot be split into two"),
        (["--teams", "four"], "--teams"),
        (["--teams", "2v0"], "the sizes of two or three sides, such as 2v3"),
        (["--teams", "3v4"], "need 7 captains, not 6"),
        (["--teams", "2v3", "--captains", "easy,easy"], "need 5 captains, not 2"),
        (["--captains", "mine.py,easy"], "no captain 'mine.py'; choose from random, easy, normal, hard, or"),
        (["--games", 0], "--games"),
        (["--jobs", 0], "--jobs"),
        (["--round-limit", 4], "--round-limit"),
        (["--clock", "hour"], "--clock"),
        (["--scenario", "reeef"], "classic, skirmish, reef, beacon"),
        (["--against", "missing.toml"], "no such file"),
        (["--ships", "cutter,sloop"], "no class 'sloop'"),
        (["--ships", "cutter"], "each of the 2 captains (got 1)"),
        (["--chart", "chart.pdf"], "must end in .png or .webp"),
        (["--chart", "no/such/folder.png"], "there is no folder"),
        (["--record", "no/such/folder.json"], "cannot write"),
    ],
)
def test_a_bad_option_is_named(arguments, cause):
    status, out, err = airship("simulate", *arguments)
    assert (status, out) == (2, "")
    assert cause in " ".join(err.replace("│", " ").split())
