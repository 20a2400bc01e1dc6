from dataclasses import replace
from typing import get_args

import pytest

from bot.engine.sheet import Fault, Sheet, find_fault
from bot.text.catalogue import words
from bot.text.illegal_orders import fault_line
from tests.text.battles import position, ship

SKY = position(
    ship("A", (5, 5), "E", damage={"furnace": 3}),
    ship("B", (8, 12), "W"),
    replace(ship("C", (1, 1), "W"), aloft=False),
)
CASES = [
    ("Z", Sheet(), "no such ship"),
    ("C", Sheet(), "fallen ship"),
    ("A", Sheet(set={"helm": 3}), "helm card has settings from -2 to 2, not 3"),
    ("A", Sheet(douse=("bow",)), "fire markers at the bow: 1 to douse, but 0"),
    ("A", Sheet(repair=("bow",)), "damage markers at the bow: 1 to repair, but 0"),
    ("A", Sheet(set={"furnace": 1}), "until its damage is below 3"),
    ("A", Sheet(set={"sails": 1}), "at the sails: 2 needed, but 0"),
    ("A", Sheet(moves=(("helm", "furnace"),) * 3), "At most 2 crew may move in a round, not 3"),
    ("A", Sheet(moves=(("helm", "bow"),)), "furnace and starboard aft gun), not to the bow"),
    ("A", Sheet(moves=(("helm", "furnace"),) * 2), "at the helm: 2 to move, but 1"),
    ("A", Sheet(within=26), "0 to 25 squares, not 26"),
    ("A", Sheet(target="Z"), "not a ship in this battle"),
    ("A", Sheet(target="A"), "own ship"),
]


@pytest.mark.parametrize(("ship_id", "sheet", "says"), CASES)
def test_a_fault_is_one_plain_sentence_with_its_numbers(ship_id, sheet, says):
    english, polish = (fault_line(words(x), find_fault(SKY, ship_id, sheet)) for x in ("en", "pl"))
    assert says in english
    assert polish != english
    assert [c for c in polish if c.isdigit()] == [c for c in english if c.isdigit()]
    for line in (english, polish):
        assert line.index(".") == len(line) - 1
        assert not set(line) & set("*_`\n")


def test_every_rule_is_among_the_cases():
    rules = {find_fault(SKY, ship_id, sheet).rule for ship_id, sheet, _ in CASES}
    assert rules == set(get_args(Fault.__annotations__["rule"]))
