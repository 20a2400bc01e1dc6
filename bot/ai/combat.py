"""Which enemy a ship fights, and what its guns can expect to hit."""

import random
from functools import lru_cache

from bot.ai import crew_orders
from bot.ai.roles import charges, harbour_for, quarries, role_of, squares_from
from bot.engine.choices import FIRST_WITHIN
from bot.engine.compass import distance
from bot.engine.gunnery import broadside, harm, hit_chance, in_cover
from bot.engine.parts import GUNS, Part, Side
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.ruleset import CLASSIC, ShipNumbers

D6 = range(1, 7)
FIRE_AS_DAMAGE = 2  # A fire costs about this much damage, counting the crew's time.
# A target counts as this many squares nearer for each damage in its worst part, each damage, and each point.
PER_WORST_DAMAGE, PER_DAMAGE, PER_POINT = 0.6, 0.2, 1.5
PER_SQUARE_FROM_CHARGE = 1.5


def main_foe(position: Position, ship: Ship, rng: random.Random) -> Ship:
    """The nearest enemy, or one a little further off that is nearer to falling or has more points.

    A hunter picks among its quarries, and minds which is nearest to its harbour. A guard goes by the distance
    to its charge more than by its own.
    """
    guarded = charges(position, ship) if role_of(position, ship) == "guard" else []
    # Where hits score, a lead of many points is usual, and no reason to fly past a nearer enemy.
    per_point = PER_POINT if position.goal.points_to_win else 0

    def remoteness(enemy: Ship) -> float:
        damage, harbour = enemy.damage.values(), harbour_for(position, enemy)
        return (
            distance(ship.at, enemy.at)
            + PER_WORST_DAMAGE * enemy.damage_to_fall()
            - PER_DAMAGE * sum(damage)
            - per_point * position.points(enemy.team)
            + PER_SQUARE_FROM_CHARGE * min((distance(each.at, enemy.at) for each in guarded), default=0)
            + (squares_from(enemy, harbour) if harbour else 0)
            + rng.random()
        )

    return min(quarries(position, ship) or position.enemies(ship), key=remoteness)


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


def volley(position: Position, ship: Ship, guns: list[Part], targets: list[tuple[Ship, float]]) -> float:
    """The worth of the guns' hits, if each side fires at its best target. Each comes with a hit's worth."""
    best: dict[Side | None, float] = {}
    for target, worth in targets:
        if hits := expected_hits(position, ship, guns, target):
            side = broadside(ship.at, ship.heading, target.at)
            best[side] = max(best.get(side, 0), worth * hits)
    return sum(best.values())
