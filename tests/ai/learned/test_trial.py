import random
from collections import Counter
from dataclasses import replace

import numpy as np

from bot.ai.learned import views
from bot.ai.learned.networks import Planner
from bot.ai.learned.trial import Trial, option_of
from bot.engine.events import Shot
from bot.engine.parts import GUNS
from bot.engine.round import resolve
from bot.engine.sheet import Sheet, find_fault
from tests.engine.skies import CREWS, crowded, position, ship


class Misses:
    """Every shot misses, and the other dice are rolled."""

    def __init__(self, rng):
        self.rng = rng

    def roll(self, sides):
        return 1 if sides == 20 else self.rng.randint(1, sides)


def trial_of(sky, sheets):
    return Trial(sky, *([option_of(sky, each, sheets[each.id])] for each in sky.ships))


def any_sheet(sky, one, other, rng):
    planner = Planner(sky, one, other)
    return planner.menu.sheet(planner.draw(rng, sharpness=0))


def test_any_picks_come_to_a_legal_sheet():
    rng = random.Random(2)
    for _ in range(300):
        sky = crowded(rng, odd=True)
        one = rng.choice(sky.aloft())
        assert find_fault(sky, one.id, any_sheet(sky, one, sky.enemies(one)[0], rng)) is None


def test_a_trial_leaves_the_ships_as_a_round_of_misses_does():
    rng, shots = random.Random(3), 0
    for _ in range(300):
        sky = crowded(rng, odd=True)
        pair = (sky.aloft()[0], sky.enemies(sky.aloft()[0])[0])
        sky = replace(sky, ships=pair, initiative=(pair[0].id, pair[1].id), beacon=None)
        sky = replace(sky, rules=replace(sky.rules, clock="round"))
        sheets = {one.id: any_sheet(sky, one, other, rng) for one, other in (pair, pair[::-1])}
        trial, (after, events) = trial_of(sky, sheets), resolve(sky, sheets, Misses(rng))
        if after.outcome:
            continue
        fired = Counter(event.ship for event in events if isinstance(event, Shot))
        for (stand, sight), real in zip((*trial.ours, *trial.theirs), after.ships, strict=True):
            assert (stand.ship.at, stand.ship.heading, stand.shots) == (real.at, real.heading, fired[real.id])
            np.testing.assert_array_equal(stand.row[: views.DECK], views.deck(real, sight.flip, sky.rules))
        shots += fired.total()
    assert shots > 20


def test_the_judge_knows_who_is_winning():
    def chance(ours=None, theirs=None):
        fields = {"crew": CREWS["balanced"], "cards": dict.fromkeys((*GUNS, "furnace"), 1)}
        ships = ship("A", (5, 14), **fields, **ours or {}), ship("B", (34, 15), "W", **fields, **theirs or {})
        return trial_of(position(*ships), {"A": Sheet(), "B": Sheet()}).chances().item()

    scratched, ablaze = {"damage": {"sails": 2}}, {"damage": {"bow": 5}, "fire": {"bow": 3}}
    assert chance(ablaze) < 0.1 < chance(scratched) < chance() < chance(None, scratched)
    assert 0.35 < chance() < 0.55
    assert chance(None, ablaze) > 0.85
