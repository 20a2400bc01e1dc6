"""What a captain is told of the last round."""

from itertools import pairwise

import pytest

from bot.engine.events import Repaired, Shot
from bot.text.catalogue import words
from bot.text.situation import last_round_brief, last_round_text
from bot.text.terms import part_name
from tests.text.battles import random_battle

EN = words("en")


@pytest.mark.parametrize("number", range(4))
def test_the_last_round_names_each_part_that_was_hit_and_sums_the_damage(number):
    for before, played in pairwise(random_battle(number).rounds):
        for ship in played.position.aloft():
            events = played.events
            hits = [e.hit for e in events if isinstance(e, Shot) and e.target == ship.id and e.hit]
            told = last_round_text(EN, events, ship.id, str)
            assert all(part_name(EN, hit.part) in told for hit in hits)
            if not any(isinstance(e, Repaired) and e.ship == ship.id for e in events):
                taken = sum(ship.damage.values()) - sum(before.position.ship(ship.id).damage.values())
                expected = f"You took {taken} damage." if taken else "No damage."
                assert last_round_brief(EN, events, ship.id).startswith(expected)
