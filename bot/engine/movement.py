"""Turn 3: every ship moves at once."""

import math
from dataclasses import dataclass
from itertools import combinations

from bot.engine.compass import Direction, Square, ahead, points_between, turned
from bot.engine.damage import damaged, fall_if_broken
from bot.engine.events import Collided, Event, Halt, HitRock, Sailed
from bot.engine.parts import Part
from bot.engine.position import Board, Position, Ship
from bot.engine.ruleset import TOP_SPEED, ShipNumbers

# A ship is rammed in the part that faces the rammer. The key is the rammer's bearing from the bow.
FACING: dict[int, Part] = {
    -3: "port_aft",
    -2: "sails",
    -1: "port_fore",
    0: "bow",
    1: "starboard_fore",
    2: "sails",
    3: "starboard_aft",
    4: "helm",
}

# A round has this many, so that every step falls on a whole tick.
_TICKS = math.lcm(*range(1, TOP_SPEED + 1))

Crash = HitRock | Collided


@dataclass(eq=False, slots=True)
class _Flight:
    id: str
    at: Square
    heading: Direction
    speed: int
    halt: Halt | None = None


def sail_speed(sails: int, heading: Direction, wind: Direction, strength: int, numbers: ShipNumbers) -> int:
    """The speed that sails at this setting give."""
    full = numbers.full_sails(strength)[abs(points_between(heading, wind))]
    return (0, (full + 1) // 2, full)[sails]


def course(position: Position, ship: Ship) -> tuple[Direction, int]:
    """The heading and speed that the ship's cards give it."""
    heading = turned(ship.heading, ship.working("helm"))
    if ship.working("bow"):
        return heading, 0
    speed = ship.working("furnace")
    if sails := ship.working("sails"):
        speed += sail_speed(sails, heading, position.wind, position.conditions.wind_strength, ship.numbers)
    return (heading, speed) if speed else (ship.heading, 0)


def sail_alone(position: Position, ship: Ship) -> Sailed:
    """Where the ship's cards take it if no other ship is in the way."""
    heading, speed = course(position, ship)
    at, halt = ship.at, None
    for _ in range(speed):
        aim = ahead(at, heading)
        if halt := _obstacle(position.board, aim):
            break
        at = aim
    return Sailed(ship.id, ship.at, at, ship.heading, heading, speed, halt)


def move_ships(position: Position, log: list[Event]) -> Position:
    """Move every ship aloft as its cards are set, and deal the damage of any collisions."""
    ships = {ship.id: ship for ship in position.aloft()}
    flights = [_Flight(ship.id, ship.at, *course(position, ship)) for ship in ships.values()]
    crashes: list[Crash] = []
    for instant in sorted({_TICKS * k // f.speed for f in flights for k in range(1, f.speed + 1)}):
        crashes += _step(position.board, flights, instant)
    for flight in flights:
        ship = ships[flight.id]
        log.append(
            Sailed(ship.id, ship.at, flight.at, ship.heading, flight.heading, flight.speed, flight.halt)
        )
        ships[ship.id] = ship.changed(at=flight.at, heading=flight.heading)
    _take_damage(ships, crashes, log)
    return position.with_ships(ships.values())


def _obstacle(board: Board, aim: Square) -> Halt | None:
    return "rock" if aim in board.rocks else None if board.holds(aim) else "edge"


def _step(board: Board, flights: list[_Flight], instant: int) -> list[Crash]:
    # The speeds are noted first, since a ship that halts in this instant still hits at full speed.
    speeds = {flight: 0 if flight.halt else flight.speed for flight in flights}
    crashes: list[Crash] = []
    aims: dict[_Flight, Square] = {}
    for flight, speed in speeds.items():
        if speed and instant * speed % _TICKS == 0:
            aim = ahead(flight.at, flight.heading)
            flight.halt = _obstacle(board, aim)
            if flight.halt == "rock":
                crashes.append(HitRock(flight.id, aim, speed))
            elif flight.halt is None:
                aims[flight] = aim

    met: list[set[_Flight]] = []

    def collide(one: _Flight, other: _Flight, part: Part, rammed: bool) -> None:
        met.append({one, other})
        crashes.append(Collided(one.id, other.id, part, speeds[one] + speeds[other], rammed))
        one.halt, other.halt = one.halt or "ship", other.halt or "ship"

    for one, other in combinations(aims, 2):
        if _paths_meet(one.at, aims[one], other.at, aims[other]):
            collide(one, other, "bow", rammed=False)

    holders = {flight.at: flight for flight in flights}
    settled = False
    while not settled:
        settled = True
        for flight, aim in aims.items():
            holder = holders.get(aim)
            if holder and (holder.halt or holder not in aims) and {flight, holder} not in met:
                bearing = points_between(holder.heading, turned(flight.heading, 4))
                collide(flight, holder, FACING[bearing], rammed=True)
                settled = False

    for flight, aim in aims.items():
        if not flight.halt:
            flight.at = aim
    return crashes


def _paths_meet(a: Square, a_aim: Square, b: Square, b_aim: Square) -> bool:
    # Steps that swap squares or cross on diagonals share their midpoint.
    return a_aim == b_aim or (a[0] + a_aim[0], a[1] + a_aim[1]) == (b[0] + b_aim[0], b[1] + b_aim[1])


def _take_damage(ships: dict[str, Ship], crashes: list[Crash], log: list[Event]) -> None:
    falls: list[Event] = []  # Each fall names the first fatal blow, and is logged once all movement is over.
    for crash in crashes:
        log.append(crash)
        blows: list[tuple[str, Part, str | None]] = (
            [(crash.ship, "bow", None)]
            if isinstance(crash, HitRock)
            else [(crash.ship, "bow", crash.other), (crash.other, crash.part, crash.ship)]
        )
        for ship_id, part, by in blows:
            ships[ship_id] = damaged(ships[ship_id], part, crash.damage, log)
            if ships[ship_id].aloft:
                ships[ship_id] = fall_if_broken(ships[ship_id], "collision" if by else "rock", by, falls)
    log += falls
