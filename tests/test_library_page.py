"""The programs on docs/library.md and docs/simulate.md run, and use offered names only."""

import re
import runpy
from pathlib import Path

import pytest
from PIL import Image

from bot import ai, engine, render
from tests.shell.command import results

DOCS = Path(__file__).parent.parent / "docs"
PROGRAM, BY_ROUND, TIMID = (
    program
    for page in ("library.md", "simulate.md")
    for program in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)
)


def test_the_program_plays_a_battle_and_draws_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("program.py").write_text(PROGRAM, "utf-8")
    melee = runpy.run_path("program.py")["melee"]

    record = engine.load_record(Path("battle.json").read_text("utf-8"))
    assert engine.first_difference(record) is None
    winner = record.last_sky().outcome.winner
    assert capsys.readouterr().out.splitlines() == [
        f"Winner: {winner or 'nobody'}, in round {record.rounds[-1].round}",
        f"Points in the melee: {melee.last_sky().melee.points.get('A', 0)}",
    ]
    with Image.open("replay.gif") as replay, Image.open(next(tmp_path.glob("board.*"))) as board:
        assert replay.n_frames > len(record.rounds)
        assert board.width >= 260


def test_the_rounds_played_one_at_a_time_make_a_true_record(tmp_path):
    (tmp_path / "program.py").write_text(BY_ROUND, "utf-8")
    record = runpy.run_path(str(tmp_path / "program.py"))["record"]
    assert record.last_sky().outcome and engine.first_difference(record) is None


def test_the_captain_for_the_command_line_holds_its_fire(tmp_path):
    (tmp_path / "timid.py").write_text(TIMID, "utf-8")
    captains = f"{tmp_path / 'timid.py'}:hold_fire,easy"
    found = results("--captains", captains, "--scenario", "skirmish", "--games", 1)
    assert found["captains"][0]["habits"]["shot_distance"] <= 10


@pytest.mark.parametrize("package", [ai, engine, render])
def test_the_program_uses_only_offered_names(package):
    used = set(re.findall(rf"\b{package.__name__.removeprefix('bot.')}\.(\w+)", PROGRAM + BY_ROUND + TIMID))
    assert used
    assert used <= set(package.__all__) <= set(dir(package))
