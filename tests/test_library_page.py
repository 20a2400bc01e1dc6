"""The program on docs/library.md runs, and uses offered names only."""

import re
import runpy
from pathlib import Path

import pytest
from PIL import Image

from bot import ai, engine, render

PAGE = Path(__file__).parent.parent / "docs" / "library.md"
[PROGRAM] = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)


def test_the_program_plays_a_battle_and_draws_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("program.py").write_text(PROGRAM, "utf-8")
    runpy.run_path("program.py")

    record = engine.load_record(Path("battle.json").read_text("utf-8"))
    assert engine.first_difference(record) is None
    winner = record.last_sky().outcome.winner
    assert capsys.readouterr().out == f"Winner: {winner or 'nobody'}, in round {record.rounds[-1].round}\n"
    with Image.open("replay.gif") as replay, Image.open(next(tmp_path.glob("board.*"))) as board:
        assert replay.n_frames > len(record.rounds)
        assert board.width >= 260


@pytest.mark.parametrize("package", [ai, engine, render])
def test_the_program_uses_only_offered_names(package):
    used = set(re.findall(rf"\b{package.__name__.removeprefix('bot.')}\.(\w+)", PROGRAM))
    assert used
    assert used <= set(package.__all__) <= set(dir(package))
