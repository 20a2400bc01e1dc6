"""Makes the duel of a date: a position from the middle of a battle that `hard` has played against itself."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from bot import scenarios
from bot.ai.battle import play_battle
from bot.ai.captains import CAPTAINS, Captain
from bot.ai.review.accuracy import accuracy
from bot.engine.choices import opening_sheet
from bot.engine.compass import distance
from bot.engine.dice import RandomDice
from bot.engine.position import Position, Sky
from bot.engine.record import PlayedRound
from bot.engine.round import resolve
from bot.engine.sheet import Sheet

ROUNDS = 4
SCENARIOS = ("beacon", "classic", "reef", "skirmish")
NEAR = 12  # The ships start at most this many squares apart.
EVEN = 0.18  # The player's winning chance is within this of a half.
# `normal` must do better than only tapping Ready: by so much chance at once, and so much accuracy in all.
FIRST_ORDERS_GAIN, ALL_ORDERS_GAIN = 0.07, 25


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
    # NumPy takes much memory, so it is imported only once it is needed.
    from bot.ai.learned.appraisal import Appraisal, first_ships_chances

    position = duel.before.position
    for _ in range(ROUNDS):
        if not isinstance(position, Position) or position.outcome:
            return
        orders = {
            ship.id: (captain if ship.id == duel.ship else CAPTAINS["hard"])(position, ship.id, rng)
            for ship in position.ships
        }
        (chance,) = first_ships_chances([position])
        own = chance if position.ships[0].id == duel.ship else 1 - chance
        yield own, Appraisal(position).cost(duel.ship, orders[duel.ship])
        position, _ = resolve(position, orders, RandomDice(rng))


def _fights(key: str, rng: random.Random) -> Iterator[DailyDuel]:
    """An endless run of positions in which two ships are near each other, and both can steer."""
    scenario = scenarios.shipped(key)
    while True:
        classes = rng.choices(sorted(scenario.classes), k=2)
        record = play_battle(["hard", "hard"], "auto", scenario.rules, rng.getrandbits(64), scenario, classes)
        middle = record.rounds[2:-ROUNDS]
        for before in rng.sample(middle, len(middle)):
            ships = before.position.ships
            sound = not any(ship.disabled("helm") or ship.disabled("furnace") for ship in ships)
            if sound and distance(*(ship.at for ship in ships)) <= NEAR:
                yield DailyDuel(key, record.setup, before, rng.choice(ships).id)


def _choices_matter(duel: DailyDuel, rng: random.Random) -> bool:
    """Whether the fight is even, lasts, and rewards thought. Most fail in the first round of the trial."""
    idle, steady = trial_flight(duel, only_ready, rng), trial_flight(duel, CAPTAINS["normal"], rng)
    chance, idle_cost = first_idle = next(idle)
    if abs(chance - 0.5) > EVEN or idle_cost < FIRST_ORDERS_GAIN:
        return False
    _, steady_cost = first_steady = next(steady)
    if idle_cost - steady_cost < FIRST_ORDERS_GAIN:
        return False
    idle_rounds, steady_rounds = [first_idle, *idle], [first_steady, *steady]
    return len(steady_rounds) == ROUNDS and accuracy(steady_rounds) - accuracy(idle_rounds) >= ALL_ORDERS_GAIN
