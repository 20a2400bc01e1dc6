"""What a ship's guns can expect to hit."""

from bot.ai.crew import crew_orders
from bot.engine.choices import FIRST_WITHIN
from bot.engine.compass import distance
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.parts import GUNS, Part
from bot.engine.position import Position, Ship


def usual_guns(ship: Ship) -> list[Part]:
    """The guns that can fire this round if the crew load, and stay where they are."""
    return crew_orders.ready_guns(ship, crew_orders.jobs(ship, crew_orders.Bill()))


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
