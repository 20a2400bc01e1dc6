"""The commands that read a record, on those of a melee and a mission."""

import json
from dataclasses import replace

import pytest

from bot.ai import play_battle
from bot.engine import Sheet, dump_position, dump_record
from bot.scenarios import parse_scenario
from tests.scenarios.files import ESCORT, MELEE
from tests.shell.command import airship


def idle(position, ship_id, rng):
    return Sheet(within=0)


def saved(folder, record):
    (folder / "record.json").write_text(dump_record(record))
    return folder / "record.json"


def test_verify_gives_a_melees_winner_and_score_and_no_result_for_one_that_was_cancelled(tmp_path):
    record = play_battle(["easy"] * 3, scenario=parse_scenario(MELEE))
    sky = record.last_sky()
    status, out, _ = airship("verify", saved(tmp_path, record))
    _, ending, goal, result, points, *_ = out.splitlines()
    assert (status, ending) == (0, f"The battle ended in round 5 with a win for {sky.outcome.winner}.")
    assert goal.startswith("Goal: ") and result.startswith(f"Result: {sky.outcome.winner} wins")
    assert points.startswith(f"Points: {sky.outcome.winner} ")
    assert all(f"{ship} {sky.points(ship)}" in points for ship in "ABC")
    status, out, _ = airship(
        "verify", saved(tmp_path, replace(record, rounds=record.rounds[:3], cancelled=True))
    )
    assert (status, "cancelled in round 3" in out, "Result" in out) == (0, True, False)


def test_verify_says_how_a_mission_was_lost_with_every_ship_aloft(tmp_path):
    record = play_battle([idle] * 4, scenario=parse_scenario(ESCORT))
    status, out, _ = airship("verify", saved(tmp_path, record))
    _, ending, goal, result, *_ = out.splitlines()
    assert (status, ending) == (0, "The battle ended in round 6 with a win for moon.")
    assert "harbour" in goal and result == "Result: Team Sun runs out of time, and D wins."
    assert "Points" not in out


@pytest.mark.parametrize(
    ("text", "ships", "key"), [(MELEE, 3, "melee"), (ESCORT, 4, "mission")], ids=["melee", "mission"]
)
def test_a_record_with_a_goal_is_reviewed_and_its_positions_go_to_the_referee(tmp_path, text, ships, key):
    record = play_battle(["easy"] * ships, scenario=parse_scenario(text))
    status, out, _ = airship("review", saved(tmp_path, record), "--json")
    assert status == 0 and len(json.loads(out)["captains"]) == ships
    request = {"position": dump_position(record.rounds[0].position), "orders": {"A": "normal"}}
    (tmp_path / "request.json").write_text(json.dumps(request))
    status, out, _ = airship("referee", tmp_path / "request.json", "--seed", 1)
    assert status == 0 and key in json.loads(out)["position"]
