import json
from collections import Counter

import pytest

from bot.engine.formats import load_record
from bot.engine.position import HouseRules
from bot.shell.simulate.batch import Simulation, share
from tests.shell.command import airship, start


def results(*arguments):
    status, out, err = airship("simulate", "--json", "--jobs", 1, *arguments)
    assert (status, err) == (0, "")
    return json.loads(out)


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
        (["--games", 0], "--games"),
        (["--jobs", 0], "--jobs"),
        (["--round-limit", 4], "--round-limit"),
        (["--clock", "hour"], "--clock"),
        (["--record", "no/such/folder.json"], "cannot write"),
    ],
)
def test_a_bad_option_is_named(arguments, cause):
    status, out, err = airship("simulate", *arguments)
    assert (status, out) == (2, "")
    assert cause in " ".join(err.replace("│", " ").split())
