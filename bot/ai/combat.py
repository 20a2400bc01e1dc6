"""Which enemy a ship fights, and what its guns can expect to hit."""

import random
from functools import lru_cache

from bot.ai import crew_orders
from bot.engine.choices import FIRST_WITHIN
from bot.engine.compass import distance
from bot.engine.gunnery import broadside, harm, hit_chance, in_cover
from bot.engine.parts import GUNS, Part
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.ruleset import CLASSIC, ShipNumbers

D6 = range(1, 7)
FIRE_AS_DAMAGE = 2  # A fire costs about this much damage, counting the crew's time.
# A target counts as this many squares nearer for each damage in its worst part, each damage, and each point.
PER_WORST_DAMAGE, PER_DAMAGE, PER_POINT = 0.6, 0.2, 1.5


def main_foe(position: Position, ship: Ship, rng: random.Random) -> Ship:
    """The nearest enemy, or one a little further off that is nearer to falling or has more points."""

    def remoteness(enemy: Ship) -> float:
        damage = enemy.damage.values()
        return (
            distance(ship.at, enemy.at)
            + PER_WORST_DAMAGE * (enemy.numbers.durability - max(damage))
            - PER_DAMAGE * sum(damage)
            - PER_POINT * position.points(enemy.team)
            + rng.random()
        )

    return min(position.enemies(ship), key=remoteness)


@lru_cache(maxsize=64)
def mean_hit(numbers: ShipNumbers, rules: HouseRules) -> tuple[float, float]:
    """The mean damage of a hit by such a ship, and its chance to start a fire."""
    damage, fires = zip(*(harm(d6, rules, numbers) for d6 in D6), strict=True)
    return sum(damage) / len(D6), sum(fires) / len(D6)


def hit_weight(ship: Ship, target: Ship, rules: HouseRules) -> float:
    """How much a hit by the ship hurts the target, where 1 is a hit between two classic ships."""

    def share(dealer: ShipNumbers, taker: ShipNumbers) -> float:
        damage, fire = mean_hit(dealer, rules)
        return (damage + FIRE_AS_DAMAGE * fire) / taker.durability

    return share(ship.numbers, target.numbers) / share(CLASSIC.ship, CLASSIC.ship)


def usual_guns(ship: Ship) -> list[Part]:
    """The guns that can fire this round if the crew load, and stay where they are."""
    return crew_orders.ready_guns(ship, crew_orders.jobs(ship, crew_orders.CrewPlan()))


def expected_hits(position: Position, ship: Ship, guns: list[Part], target: Ship) -> float:
    """The hits of those guns that bear on the target, if it is near enough to be worth a shot."""
    apart = distance(ship.at, target.at)
    if not guns or apart > min(FIRST_WITHIN, position.conditions.gun_range):
        return 0.0
    side = broadside(ship.at, ship.heading, target.at)
    bearing = sum(GUNS[gun] == side for gun in guns)
    if not bearing or in_cover(position.board, ship.at, target.at):
        return 0.0
    return bearing * hit_chance(apart, position.rules)
