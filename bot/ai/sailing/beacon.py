"""What a landing is worth in a battle for a beacon."""

from collections.abc import Callable

from bot.ai.sailing.routes import Routes
from bot.engine.compass import ahead
from bot.engine.position import Position, Ship

PER_ROUND_AWAY = 0.7  # of a point
LEAVING = 0.3  # of a point, for a heading that leads out of the area
SECOND_SHIP = 0.4  # a team scores only once, but a ship that stays near can take over
DECIDING = 2.0  # a point that can win or save the battle, against any other


def beacon_points(position: Position, ship: Ship) -> Callable[[Ship], float]:
    """A function from the ship as it has landed to the points that this wins or loses, now and soon."""
    beacon = position.beacon
    if beacon is None:
        return lambda landed: 0.0
    routes = Routes(position.board, beacon.corners)
    speed = ship.numbers.top_furnace
    weight = SECOND_SHIP if _first_at_beacon(position, ship, routes) is not ship else 1.0
    if max(position.points(other.team) for other in position.aloft()) + 1 >= beacon.goal:
        weight *= DECIDING

    def points(landed: Ship) -> float:
        if not beacon.holds(landed.at):
            return -weight * PER_ROUND_AWAY * routes.steps(landed.at) / speed
        return weight * (1 - LEAVING * (not beacon.holds(ahead(landed.at, landed.heading, 2))))

    return points


def _first_at_beacon(position: Position, ship: Ship, routes: Routes) -> Ship:
    """The ship, unless a team-mate is in the area and it is not."""
    inside = [mate for mate in position.mates(ship) if not routes.steps(mate.at)]
    return inside[0] if inside and routes.steps(ship.at) else ship
