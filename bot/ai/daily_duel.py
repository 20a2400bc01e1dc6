"""Makes the duel of a date: a position from the middle of a battle that `hard` has played against itself."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from bot import scenarios
from bot.ai.battle import play_battle
from bot.ai.captains import CAPTAINS, Captain
from bot.ai.learned.appraisal import Appraisal, chance_of
from bot.ai.review.accuracy import accuracy
from bot.engine.choices import opening_sheet
from bot.engine.compass import distance
from bot.engine.dice import RandomDice
from bot.engine.parts import PARTS
from bot.engine.position import Position, Sky
from bot.engine.record import PlayedRound
from bot.engine.round import resolve
from bot.engine.sheet import Sheet

ROUNDS = 4
SCENARIOS = ("beacon", "classic", "reef", "skirmish")
NEAR = 12  # The ships start at most this many squares apart.
EVEN = 0.2  # The player's winning chance is within this of a half.
# `normal` must do better than only tapping Ready: by so much chance at once, and so much accuracy in all.
FIRST_ORDERS_GAIN, ALL_ORDERS_GAIN = 0.06, 20


@dataclass(frozen=True)
class DailyDuel:
    scenario: str  # The key of a shipped scenario.
    setup: Sky
    before: PlayedRound  # The duel opens in the position that this round left.
    ship: str  # The player flies this one.


def daily_duel(day: date) -> DailyDuel:
    """The same date always gives the same duel. Finding it takes a few seconds."""
    rng = random.Random(f"daily duel {day.isoformat()}")
    return next(duel for duel in _fights(rng.choice(SCENARIOS), rng) if _choices_matter(duel, rng))


def only_ready(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """The captain who takes the panel's orders as they are."""
    return opening_sheet(position, ship_id)


def trial_flight(duel: DailyDuel, captain: Captain, rng: random.Random) -> Iterator[tuple[float, float]]:
    """Fly the duel against `hard`, and give for each round the winning chance and what the orders cost."""
    position = duel.before.position
    for _ in range(ROUNDS):
        if not isinstance(position, Position) or position.outcome:
            return
        sheet, (foe,) = captain(position, duel.ship, rng), position.enemies(position.ship(duel.ship))
        yield chance_of(position, duel.ship), Appraisal(position).cost(duel.ship, sheet)
        orders = {duel.ship: sheet, foe.id: CAPTAINS["hard"](position, foe.id, rng)}
        position, _ = resolve(position, orders, RandomDice(rng))


def _fights(key: str, rng: random.Random) -> Iterator[DailyDuel]:
    """An endless run of open fights from the scenario, each ship's side of them in turn."""
    scenario = scenarios.shipped(key)
    while True:
        classes = rng.choices(sorted(scenario.classes), k=2)
        record = play_battle(["hard", "hard"], "auto", scenario.rules, rng.getrandbits(64), scenario, classes)
        middle = [before for before in record.rounds[2:-ROUNDS] if _is_open_fight(before.position)]
        duels = [
            DailyDuel(key, record.setup, before, ship.id) for before in middle for ship in record.setup.ships
        ]
        yield from rng.sample(duels, len(duels))


def _is_open_fight(position: Sky) -> bool:
    """Whether the ships are near each other, about even, and sound enough to fight on for some rounds."""
    first, second = position.ships
    return (
        isinstance(position, Position)
        and distance(first.at, second.at) <= NEAR
        and not any(ship.disabled(part) for ship in position.ships for part in PARTS)
        and abs(chance_of(position, first.id) - 0.5) <= EVEN
    )


def _choices_matter(duel: DailyDuel, rng: random.Random) -> bool:
    """Whether thought pays in a trial of the duel. The first round alone rules most duels out."""
    idle, steady = trial_flight(duel, only_ready, rng), trial_flight(duel, CAPTAINS["normal"], rng)
    _, idle_cost = first_idle = next(idle)
    if idle_cost < FIRST_ORDERS_GAIN:
        return False
    _, steady_cost = first_steady = next(steady)
    if idle_cost - steady_cost < FIRST_ORDERS_GAIN:
        return False
    return accuracy([first_steady, *steady]) - accuracy([first_idle, *idle]) >= ALL_ORDERS_GAIN
