"""`airship simulate --captains FILE.py:FUNCTION`."""

import json
from pathlib import Path, PureWindowsPath

import pytest

from bot.engine.formats import load_record
from bot.shell.simulate.own_captain import OwnCaptain
from bot.shell.simulate.seats import read_captains
from tests.shell.command import airship, results, start

SHORT = ["--games", 2, "--round-limit", 5]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(body, file="mine.py"):
    Path(file).write_text(f"from bot.engine import Sheet\n\ndef fly(position, ship_id, rng):\n    {body}\n")


def test_it_plays_as_the_level_that_it_copies_in_any_number_of_processes(tmp_path):
    # The file has this package's name, imports a neighbour, and prints.
    folder = tmp_path / "my captains"
    folder.mkdir()
    (folder / "my_levels.py").write_text("from bot.ai import CAPTAINS\nplain = CAPTAINS['easy']")
    (folder / "bot.py").write_text(
        "from my_levels import plain\ndef fly(*given):\n    print('thinking')\n    return plain(*given)"
    )
    name = f"{folder / 'bot.py'}:fly"
    process = start("simulate", "--json", "--jobs", 2, *SHORT, "--captains", f"{name},random")
    out, err = process.communicate(timeout=120)
    assert (process.returncode, set(err.split())) == (0, {b"thinking"})
    expected = results(*SHORT, "--captains", "easy,random")
    expected["captains"][0]["level"] = name
    assert json.loads(out) == expected


def test_what_it_does_to_the_ships_it_is_shown_does_not_change_the_battle():
    write("position.ship(ship_id).cards['furnace'] = 3; return Sheet(within=7)")
    results(*SHORT, "--captains", "mine.py:fly easy", "--record", "battle.json")
    record = load_record(Path("battle.json").read_text())
    assert {played.orders["A"].within for played in record.rounds[1:]} == {7}
    assert record.last_sky().ship("A").at == record.setup.ship("A").at
    assert airship("verify", "battle.json")[0] == 0


@pytest.mark.parametrize("gap", [",", ", ", " "])
def test_a_windows_path_keeps_its_drive_spaces_and_capitals(gap):
    name = r"C:\Users\Anna Nowak\easy ones\Mine.PY:fly_2"
    first, own, last = read_captains(gap.join(["Hard", name, "easy"]))
    assert (first, own, last) == ("hard", OwnCaptain(name), "easy")
    assert PureWindowsPath(own.file).parts == ("C:\\", "Users", "Anna Nowak", "easy ones", "Mine.PY")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "there is no file mine.py"),
        ("from math import sin\nfly = 1\ndef sail(): ...", "mine.py has no function fly; it has sail"),
        (
            "\nimport nowhere",
            "cannot import mine.py at line 2: ModuleNotFoundError: No module named 'nowhere'",
        ),
        ("def fly(:", "cannot import mine.py: SyntaxError: invalid syntax (mine.py, line 1)"),
        ("raise SystemExit", "cannot import mine.py at line 1: SystemExit"),
    ],
)
def test_a_captain_that_cannot_be_loaded_is_refused_before_any_battle(text, cause):
    if text:
        Path("mine.py").write_text(text)
    assert airship("simulate", "--captains", "easy,mine.py:fly") == (2, "", f"airship: {cause}\n")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "failed at line 4: ZeroDivisionError: division by zero"),
        ("raise SystemExit(3)", "failed at line 4: SystemExit: 3"),
        ("pass", "must return a bot.engine.Sheet, not None"),
        ("return {'within': 7}", "must return a bot.engine.Sheet, not {'within': 7}"),
        ("return Sheet(set={'rudder': 1})", "gave a wrong sheet: set: Input should be 'bow'"),
        (
            "return Sheet(within=1.5)",
            "gave a wrong sheet: within: Input should be a valid integer (found 1.5)",
        ),
        ("return Sheet(target=position.ships[0])", "gave a wrong sheet: target: Input should be"),
        ("return Sheet(set={'furnace': 9})", "gave an illegal sheet: ship B, orders, set, furnace: "),
    ],
)
def test_a_captain_that_fails_is_named_with_the_battle_the_round_and_the_cause(body, cause):
    write(body)
    status, out, err = airship("simulate", "--jobs", 1, "--captains", "easy,mine.py:fly")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"airship: battle 1, round 1: mine.py:fly {cause}")


def test_neither_a_scenario_nor_the_referee_can_name_one():
    Path("mine.py").write_text("open('loaded', 'w').close()")
    Path("a.toml").write_text('name = "A"\nsides = { sun = ["A"], moon = ["B"] }\nai.B = "mine.py:fly"')
    status, _, err = airship("simulate", "--scenario", "a.toml")
    assert status == 2 and 'must be one of "easy", "normal", "hard"' in err
    results("--games", 1, "--round-limit", 5, "--captains", "random,random", "--record", "battle.json")
    position = json.loads(Path("battle.json").read_text())["rounds"][0]["position"]
    Path("request.json").write_text(json.dumps({"position": position, "orders": {"A": "mine.py:fly"}}))
    status, out, _ = airship("referee", "request.json")
    assert status == 1 and "must be a sheet or an AI level" in out
    assert not Path("loaded").exists()
