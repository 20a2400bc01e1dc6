"""Makes the duel of a date: a position from the middle of a battle that the AI has played against itself."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice

from bot import scenarios
from bot.ai.battle import play_battle
from bot.ai.captains import CAPTAINS
from bot.ai.learned.appraisal import Appraisal, chance_of
from bot.engine.choices import opening_sheet
from bot.engine.compass import distance
from bot.engine.parts import PARTS
from bot.engine.position import Position, Sky
from bot.engine.record import PlayedRound
from bot.model.modes import DAILY_ROUNDS

SCENARIOS = ("beacon", "classic", "reef", "skirmish")
NEAR = 12  # The ships start at most this many squares apart.
EVEN = 0.2  # The player's winning chance is within this of a half.
CANDIDATES = 20  # The duel is the best of so many.


@dataclass(frozen=True)
class DailyDuel:
    scenario: str  # The key of a shipped scenario.
    setup: Sky
    before: PlayedRound  # The duel opens in the position that this round left.
    ship: str  # The player flies this one.


def daily_duel(day: date) -> DailyDuel:
    """The same date always gives the same duel. Finding it takes a second or two."""
    rng = random.Random(f"daily duel {day.isoformat()}")
    fights = islice(_fights(rng.choice(SCENARIOS), rng), CANDIDATES)
    return max(fights, key=lambda duel: _worth_of_thought(duel, rng))


def _fights(key: str, rng: random.Random) -> Iterator[DailyDuel]:
    """An endless run of open fights from the scenario, each ship's side of them in turn."""
    scenario = scenarios.shipped(key)
    while True:
        classes = rng.choices(sorted(scenario.classes), k=2)
        record = play_battle(["normal"] * 2, "auto", scenario.rules, rng.getrandbits(64), scenario, classes)
        middle = [before for before in record.rounds[2:-DAILY_ROUNDS] if _is_open_fight(before.position)]
        duels = [
            DailyDuel(key, record.setup, before, ship.id) for before in middle for ship in record.setup.ships
        ]
        yield from rng.sample(duels, len(duels))


def _is_open_fight(position: Sky) -> bool:
    """Whether the ships are near each other, about even, and some rounds away from the end."""
    (first, second), beacon = position.ships, position.beacon
    return (
        isinstance(position, Position)
        and distance(first.at, second.at) <= NEAR
        and not any(ship.disabled(part) for ship in position.ships for part in PARTS)
        and not (beacon and max(beacon.points.values(), default=0) + DAILY_ROUNDS > beacon.goal)
        and abs(chance_of(position, first.id) - 0.5) <= EVEN
    )


def _worth_of_thought(duel: DailyDuel, rng: random.Random) -> float:
    """How much more winning chance `normal`'s first orders keep than those that the panel opens with."""
    position = duel.before.position
    assert isinstance(position, Position)
    sheets = [CAPTAINS["normal"](position, duel.ship, rng), opening_sheet(position, duel.ship)]
    steady, idle = Appraisal(position).worths(duel.ship, sheets)
    return steady - idle
