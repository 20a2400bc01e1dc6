import hmac
import re
from collections import Counter
from pathlib import Path

import pytest

from bot.engine.dice import ScriptedDice, SeededDice, WrongDice, commitment

SEED = bytes(range(32))
DOCS = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")


def test_the_documented_test_vector():
    assert SEED.hex() in DOCS
    assert commitment(SEED) in DOCS
    rows = re.findall(r"^\| `1:\d` \| `\w+` \| \d+ \| d(\d+) \| (\d+) \|$", DOCS, re.MULTILINE)
    dice = SeededDice(SEED, 1)
    assert len(rows) == 4
    assert [dice.roll(int(sides)) for sides, _ in rows] == [int(result) for _, result in rows]


def test_the_documented_code_rolls_the_same():
    scope = {}
    exec(re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1], scope)
    sides = [20, 8, 6, 12, 11] * 20
    dice = SeededDice(SEED, 7)
    assert list(scope["rolls"](SEED.hex(), 7, sides)) == [dice.roll(n) for n in sides]


def test_a_value_that_would_favour_low_faces_is_skipped():
    sides = 2**31 + 1  # With so many sides, about half of all values are rejected.
    values = [int.from_bytes(hmac.digest(SEED, f"1:{n}".encode(), "sha256")[:4]) for n in range(40)]
    fair = [value + 1 for value in values if value < sides]
    dice = SeededDice(SEED, 1)
    assert 10 < len(fair) < 30
    assert [dice.roll(sides) for _ in fair] == fair


def test_another_seed_or_round_gives_other_rolls():
    def rolls(seed, number):
        dice = SeededDice(seed, number)
        return [dice.roll(20) for _ in range(10)]

    assert rolls(SEED, 1) == rolls(SEED, 1)
    assert rolls(SEED, 2) != rolls(SEED, 1) != rolls(SEED[::-1], 1)


@pytest.mark.parametrize("sides", [6, 8, 20])
def test_every_face_comes_about_equally_often(sides):
    dice = SeededDice(SEED, sides)
    faces = Counter(dice.roll(sides) for _ in range(500 * sides))
    assert sorted(faces) == list(range(1, sides + 1))
    assert all(420 < count < 580 for count in faces.values())


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ([], "roll 2, a d20, is missing"),
        ([(6, 1)], "must be a d20, not a d6"),
        ([(20, 21)], "cannot show 21"),
    ],
)
def test_listed_dice_must_be_the_ones_that_are_rolled(second, message):
    dice = ScriptedDice([(6, 4), *second])
    assert dice.roll(6) == 4
    with pytest.raises(WrongDice, match=message):
        dice.roll(20)
