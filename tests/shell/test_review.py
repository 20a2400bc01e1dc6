import json

import pytest
from PIL import Image

from tests.shell.command import RECORDS, airship

DUEL = RECORDS / "duel.json"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


def test_the_json_has_each_rounds_chances_and_each_captains_accuracy_and_luck(tmp_path):
    status, out, err = airship("review", DUEL, "--json", "--chart", tmp_path / "chart.WEBP")
    found = json.loads(out)
    assert (status, err, [each["round"] for each in found["rounds"]]) == (0, "", [1, 2, 3, 4, 5])
    assert all(0 < each["chance"][ship] < 1 for each in found["rounds"] for ship in "AB")
    winner, loser = found["captains"]["A"], found["captains"]["B"]
    assert 0 < loser["accuracy"] < winner["accuracy"] < 100 and winner["luck"] == -loser["luck"] > 0.3
    with Image.open(tmp_path / "chart.WEBP") as picture:
        assert picture.format == "WEBP"


def test_the_words_tell_the_costly_round_in_the_locales_language(monkeypatch):
    status, out, _ = airship("review", DUEL)
    assert status == 0 and "*" not in out
    assert "A Żuraw: accuracy" in out and "Round 5 cost" in out and "Set the furnace to 3, not 0." in out
    monkeypatch.setenv("LC_ALL", "pl_PL.UTF-8")
    assert "Runda 5 kosztowała" in airship("review", DUEL)[1]


def test_a_larger_battle_gets_its_turning_points_and_no_accuracy(tmp_path):
    status, out, _ = airship("review", RECORDS / "teams.json", "--chart", tmp_path / "chart.png")
    assert status == 0 and "rounds: 2, 5." in out and "accuracy" not in out
    with Image.open(tmp_path / "chart.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize("name", ["beacon", "board-once", "conceded", "restored-draw"])
def test_records_of_every_release_are_reviewed(name):
    status, out, _ = airship("review", RECORDS / f"{name}.json", "--json")
    assert status == 0 and json.loads(out)["captains"].keys() >= {"A", "B"}


def test_a_changed_record_or_a_bad_target_is_refused(tmp_path):
    (tmp_path / "record").write_text(DUEL.read_text("utf-8").replace('"end": [', '"end": [9', 1), "utf-8")
    status, out, err = airship("review", tmp_path / "record")
    assert (status, out, "does not verify" in err) == (1, "", True)
    status, out, err = airship("review", DUEL, "--chart", tmp_path / "chart.gif")
    assert (status, out, ".png or .webp" in err) == (2, "", True)
    status, out, err = airship("review", RECORDS / "teams.json", "--chart", tmp_path / "no" / "chart.png")
    assert (status, out, "no folder" in err) == (2, "", True)
