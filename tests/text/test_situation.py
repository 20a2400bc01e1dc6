"""What a captain is told of the last round."""

import pytest

from bot.engine.events import Shot
from bot.engine.parts import GUNS, PARTS
from bot.text.catalogue import words
from bot.text.crew_work import loading_text
from bot.text.situation import last_round_text
from bot.text.terms import part_name, your_parts
from tests.text.battles import random_battle

EN = words("en")


@pytest.mark.parametrize("number", range(4))
def test_the_last_round_names_each_part_that_was_hit_and_no_other(number):
    for played in random_battle(number).rounds:
        for ship in played.position.aloft():
            events = [e for e in played.events if isinstance(e, Shot) and e.target == ship.id]
            told = last_round_text(EN, events, ship.id, str)
            hit = {e.hit.part for e in events if e.hit}
            assert {part for part in PARTS if part_name(EN, part) in told} == hit


def test_in_polish_the_first_part_decides_the_pronoun():
    assert your_parts(words("pl"), ["helm", "starboard_fore", "helm"]) == "twój ster i prawe działo dziobowe"
    assert your_parts(words("pl"), ["sails", "bow"]) == "twoje żagle i dziób"


def test_all_of_ones_own_guns_are_named_as_a_person_would():
    assert loading_text(EN, GUNS) == "Your guns are being loaded."
