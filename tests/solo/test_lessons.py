"""The two lessons that dice decide, over many seeds."""

import random
from collections import Counter

import pytest

from bot import scenarios
from bot.ai import CAPTAINS, advise
from bot.engine.choices import opening_sheet
from bot.engine.dice import SeededDice
from bot.engine.record import play_round
from bot.matches.history import Scene
from bot.solo.lessons import LEARNER, LESSONS, OTHER


def only_ready(position, _):
    return opening_sheet(position, LEARNER)


def turn_once_loaded(position, rng):
    sheet = only_ready(position, rng)
    helm = rng.choice([-2, 2]) if position.round == 2 else 0
    return sheet.with_setting(position.ship(LEARNER), "helm", helm)


def first_mate(position, rng):
    return advise(position, LEARNER, rng).sheet


def attempt(lesson, learner, seed):
    """Return the verdict, and the round in which it came."""
    rng = random.Random(seed)
    dice = rng.randbytes(32)
    sky = scenarios.lay_out(lesson.scenario, [LEARNER, OTHER], None, None, rng)
    position, _ = scenarios.begin(
        lesson.scenario, sky, {s.id: s.crew for s in sky.ships}, SeededDice(dice, 0)
    )
    while True:
        orders = {LEARNER: learner(position, rng)}
        if lesson.fights_back:
            orders[OTHER] = CAPTAINS["easy"](position, OTHER, rng)
        played = play_round(position, dice, orders=orders)
        position = played.position
        if verdict := lesson.verdict(Scene(played.round + 1, position, played.events)):
            return verdict, played.round


@pytest.mark.parametrize(("number", "hinted"), [(3, turn_once_loaded), (5, first_mate)])
def test_the_hint_passes_nearly_always_and_ready_alone_never(number, hinted):
    lesson, seeds = LESSONS[number], range(1000, 1040)
    following = [attempt(lesson, hinted, seed) for seed in seeds]
    assert Counter(verdict for verdict, _ in following)["passed"] >= 38
    assert all(2 <= rounds <= 5 for _, rounds in following)
    assert {attempt(lesson, only_ready, seed)[0] for seed in seeds} == {"failed"}
