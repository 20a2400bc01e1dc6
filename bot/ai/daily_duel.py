"""Makes the duel of a date: a position from the middle of a battle that the AI has played against itself."""

import random
from dataclasses import dataclass
from datetime import date
from itertools import count

from bot import scenarios
from bot.ai.battle import play_battle
from bot.engine.compass import distance
from bot.engine.position import Position, Sky
from bot.engine.record import PlayedRound

ROUNDS = 4


@dataclass(frozen=True)
class DailyDuel:
    scenario: str  # The key of a shipped scenario.
    setup: Sky
    before: PlayedRound  # The duel opens in the position that this round left.
    ship: str  # The player flies this one.


def daily_duel(day: date) -> DailyDuel:
    """The same date always gives the same duel. It takes up to a few seconds."""
    rng = random.Random(f"daily duel {day.isoformat()}")
    key = rng.choice(sorted(scenarios.SHIPPED))
    scenario = scenarios.shipped(key)
    for _ in count():
        classes = rng.choices(sorted(scenario.classes), k=2)
        record = play_battle(["hard", "hard"], "auto", scenario.rules, rng.getrandbits(64), scenario, classes)
        for before in record.rounds[3:-ROUNDS]:
            assert isinstance(before.position, Position)
            if distance(*(ship.at for ship in before.position.ships)) <= 10:
                return DailyDuel(key, record.setup, before, rng.choice(record.setup.ships).id)
    raise AssertionError
