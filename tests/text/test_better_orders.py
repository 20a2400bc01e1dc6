"""The sentences that tell better orders from those played."""

from dataclasses import replace

import pytest

from bot.engine.parts import per_part
from bot.engine.position import Ship
from bot.engine.sheet import Sheet
from bot.text.better_orders import better_order_lines
from bot.text.catalogue import words

SHIP = Ship(id="A", at=(0, 0), heading="E", crew=per_part(), cards=per_part({"port_aft": 1}))
AFT, FORE = ("helm", "port_aft"), ("bow", "sails")


@pytest.mark.parametrize(
    ("played", "better", "told"),
    [
        ({"set": {"helm": 1}}, {}, "Steer **ahead** instead of 45° starboard."),
        ({}, {"set": {"furnace": 2}}, "Set the furnace to **2**, not 0."),
        ({}, {"set": {"sails": 2}}, "Have the sails **full**, not furled."),
        ({"set": {"bow": 1}}, {}, "Fly with the anchor raised."),
        ({}, {"set": {"starboard_fore": 1, "starboard_aft": 1}}, "Load the starboard guns."),
        ({"set": {"port_fore": 1}}, {}, "Leave the port fore gun empty."),
        ({"set": {"port_aft": 0}}, {}, "Leave the port aft gun loaded."),
        ({}, {"within": 0}, "Hold fire."),
        ({}, {"within": 6}, "Fire within 6 squares."),
        ({"douse": ("sails",)}, {"douse": ("sails",) * 2}, "Fight the fire at the sails with 4 hands."),
        ({"douse": ("sails",)}, {}, "Let the fire at the sails burn for now."),
        ({}, {"repair": ("helm",)}, "Repair 1 damage at the helm."),
        ({"repair": ("helm",)}, {}, "Leave the repairs at the helm for later."),
        ({"moves": (AFT,)}, {"moves": (AFT, AFT)}, "Send 2 hands from the helm to the port aft gun."),
        ({"moves": (AFT, FORE)}, {"moves": (AFT,)}, "Send nobody from the bow to the sails."),
        ({"moves": (AFT, FORE)}, {}, "Keep all hands where they are."),
    ],
)
def test_each_difference_is_one_sentence_and_the_rest_is_left_out(played, better, told):
    sheets = replace(Sheet(), **played), replace(Sheet(), **better)
    assert better_order_lines(words("en"), SHIP, *sheets) == [told]
