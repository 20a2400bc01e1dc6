"""What it is worth to the goal that a ship ends the round on some square, counted in a beacon's points."""

import math
from collections.abc import Callable
from functools import cache

from bot.ai.roles import Role, charges, harbour_for, role_of
from bot.ai.sailing.courses import Course, courses, holding_course, may_meet
from bot.ai.sailing.routes import Routes
from bot.engine.compass import DIRECTIONS, Direction, Square, ahead, distance, turned
from bot.engine.goals import Area
from bot.engine.gunnery import hit_chance, in_cover
from bot.engine.movement import sail_speed
from bot.engine.position import Position, Ship, rounds_left

Worth = Callable[[Ship], float]  # It takes the ship as it has landed.

PER_ROUND_AWAY = 0.7  # Each round of flight to the beacon costs this share of a point.
LEAVING = 0.3  # A heading that leads out of the beacon's area costs this share of a point.
SECOND_SHIP = 0.4  # A team scores only once, but a ship that stays near can take over.
DECIDING = 2.0  # A point that can win or save the battle counts this many times.

PER_SQUARE_TO_GO = 0.25
HURRY = 3.0  # With no round to spare, the way to the harbour counts this many times.
ARRIVING, WINNING = 1.5, 6.0
AS_EXPECTED = 2.0  # In a crowded harbour, a ship should take the square that its mates leave for it.
APPROACH = 16  # This near to the harbour, hands stand by to furl the sails.

ESCORT, PER_SQUARE_ASTRAY = 6, 0.06  # A guard stays within so many squares of its charge.
IN_THE_WAY = 0.5
AMBUSH, PER_SQUARE_LATE = 3, 0.08  # A hunter wants to be within so many squares of the runner's way.
PER_ENEMY_IN_REACH = 1.5  # It multiplies the enemy's chance to hit.
SEA_ROOM, PER_SQUARE_CORNERED = 5, 0.06  # A hunted ship keeps so many squares from the edges.


def landing_worth(position: Position, ship: Ship, foe: Ship) -> Worth:
    """What each landing wins or loses, now and soon, besides the shots of this round."""
    return _BY_ROLE.get(role_of(position, ship), _at_beacon)(position, ship, foe)


def likely_courses(position: Position) -> dict[str, Course]:
    """The course to expect of each ship: on toward its harbour, or else as it goes now.

    A runner gives way to those in earlier seats. All can work this out, so they need not talk to keep apart.
    """
    likely, taken = {}, set[Square]()
    for ship in position.aloft():
        harbour = harbour_for(position, ship)
        if harbour and role_of(position, ship) == "run":
            likely[ship.id] = _quickest(position, ship, harbour, taken)
            taken |= likely[ship.id].wake
        else:
            likely[ship.id] = holding_course(position, ship)
    return likely


def needs_sail_hands(position: Position, ship: Ship) -> bool:
    """Whether a runner or its hunter should set sails, or a runner be ready to furl them and stop."""
    role = role_of(position, ship)
    if ship.disabled("sails") or role not in ("run", "hunt"):
        return False
    runners = [ship] if role == "run" else position.enemies(ship)
    harbour = next(filter(None, (harbour_for(position, runner) for runner in runners)), None)
    if harbour is None:
        return False
    routes = Routes(position.board, harbour.corners)
    to_go = min(routes.steps(each.at) for each in (ship, *runners))
    if ship.cards["sails"]:
        return role == "run" and to_go <= APPROACH
    strength = max(position.conditions.wind_strength, position.forecast.wind_strength)
    heading = _way_on(position, routes, harbour, ship.at)
    gain = sail_speed(2, heading, position.wind, strength, ship.numbers)
    return gain > 0 and to_go > 3 * ship.numbers.top_furnace


def _quickest(position: Position, ship: Ship, harbour: Area, taken: set[Square]) -> Course:
    to_go = _squares_to_go(position, ship, harbour)

    def slowness(course: Course) -> tuple[bool, bool, bool, float, int]:
        crashes = not taken.isdisjoint(course.wake), course.sailed.halt == "rock"
        return *crashes, not harbour.holds(course.landed.at), to_go(course.landed), len(course.cards)

    return min(courses(position, ship), key=slowness)


def _at_beacon(position: Position, ship: Ship, foe: Ship) -> Worth:
    area, needed = position.goal.bound_for(ship), position.goal.points_to_win
    if area is None or needed is None:
        return lambda landed: 0.0
    routes = Routes(position.board, area.corners)
    speed = ship.numbers.top_furnace
    mate_inside = any(not routes.steps(mate.at) for mate in position.mates(ship))
    weight = SECOND_SHIP if mate_inside and routes.steps(ship.at) else 1.0
    if max(position.points(other.team) for other in position.aloft()) + 1 >= needed:
        weight *= DECIDING

    def points(landed: Ship) -> float:
        if not area.holds(landed.at):
            return -weight * PER_ROUND_AWAY * routes.steps(landed.at) / speed
        return weight * (1 - LEAVING * (not area.holds(ahead(landed.at, landed.heading, 2))))

    return points


def _running(position: Position, ship: Ship, foe: Ship) -> Worth:
    harbour = harbour_for(position, ship)
    assert harbour
    to_go = _squares_to_go(position, ship, harbour)
    needed = Routes(position.board, harbour.corners).steps(ship.at) / ship.numbers.top_furnace
    spare = rounds_left(position) - needed
    per_square = PER_SQUARE_TO_GO * max(1, HURRY - max(0, spare))
    others = [mate for mate in position.mates(ship) if mate.id in harbour.ships]
    likely = likely_courses(position)
    arriving = sum(harbour.holds(likely[mate.id].landed.at) for mate in others)
    prize = WINNING if arriving + 1 >= harbour.needed else ARRIVING
    expected = likely[ship.id].landed.at
    crowded = harbour.holds(expected) and any(may_meet(position, ship, mate) for mate in others)

    def progress(landed: Ship) -> float:
        as_expected = AS_EXPECTED * (crowded and landed.at == expected)
        return prize * harbour.holds(landed.at) + as_expected - per_square * to_go(landed)

    return progress


def _squares_to_go(position: Position, ship: Ship, harbour: Area) -> Worth:
    """The mean of the way that is left after this round, and after the best course of the next."""
    board, numbers = position.board, ship.numbers
    (left, top), (right, bottom) = harbour.corners
    middle = (left + right) / 2, (top + bottom) / 2
    steps = cache(Routes(board, harbour.corners).steps)

    @cache
    def after_next(at: Square, heading: Direction, sails: int) -> int:
        from_sails = sail_speed(sails, heading, position.wind, position.conditions.wind_strength, numbers)
        reached = [] if from_sails else [steps(at)]
        for speed in range(1, from_sails + numbers.top_furnace + 1):
            square = ahead(at, heading, speed)
            if not board.holds(square):
                reached.append(steps(ahead(at, heading, speed - 1)))
            if square in board.rocks or not board.holds(square):
                break
            if speed >= from_sails:
                reached.append(steps(square))
        return min(reached, default=steps(at) + numbers.top_furnace)

    def to_go(landed: Ship) -> float:
        at, helms = landed.at, [0] if landed.disabled("helm") else numbers.settings("helm")
        later = min(after_next(at, turned(landed.heading, helm), landed.working("sails")) for helm in helms)
        # Many squares are equally many steps away, and the straight way leaves most room to dodge later.
        return (steps(at) + later) / 2 + math.dist(at, middle) / 10

    return to_go


def _way_on(position: Position, routes: Routes, harbour: Area, at: Square) -> Direction:
    """The first step of the straightest of the shortest ways to the harbour."""

    def length(heading: Direction) -> tuple[float, float]:
        square = ahead(at, heading)
        steps = routes.steps(square) if position.board.holds(square) else math.inf
        return steps, math.dist(square, harbour.nearest(square))

    return min(DIRECTIONS, key=length)


def _sheltering(position: Position, ship: Ship, foe: Ship) -> Worth:
    board, enemies = position.board, position.enemies(ship)

    def exposure(at: Square, enemy: Ship) -> float:
        gap = max(1, distance(at, enemy.at) - enemy.numbers.top_furnace)
        return hit_chance(gap, position.rules) * (0.6 if in_cover(board, at, enemy.at) else 1)

    def safety(landed: Ship) -> float:
        x, y = ahead(landed.at, landed.heading, 2)
        cornered = sum(max(0, SEA_ROOM - room) for room in (x, y, board.width - 1 - x, board.height - 1 - y))
        exposed = sum(exposure(landed.at, enemy) for enemy in enemies)
        return -PER_ENEMY_IN_REACH * exposed - PER_SQUARE_CORNERED * cornered

    return safety


def _guarding(position: Position, ship: Ship, foe: Ship) -> Worth:
    likely = likely_courses(position)
    theirs = [likely[charge.id] for charge in charges(position, ship)]
    threatened = min(theirs, key=lambda course: distance(course.landed.at, foe.at)).landed
    near = _near(position, threatened.at, ESCORT, PER_SQUARE_ASTRAY)
    lanes = {
        ahead(course.landed.at, course.landed.heading, squares)
        for course in theirs
        for squares in range(course.sailed.speed + 2)
    }
    return lambda landed: near(landed) - IN_THE_WAY * (landed.at in lanes)


def _hunting(position: Position, ship: Ship, foe: Ship) -> Worth:
    """Head a runner off: the further away it is, the further along its way the two can meet."""
    harbour = harbour_for(position, foe)
    if harbour is None:
        return lambda landed: 0.0
    routes, meeting = Routes(position.board, harbour.corners), likely_courses(position)[foe.id].landed.at
    for _ in range(min(routes.steps(meeting), AMBUSH + distance(ship.at, foe.at) // 2)):
        meeting = ahead(meeting, _way_on(position, routes, harbour, meeting))
    return _near(position, meeting, AMBUSH, PER_SQUARE_LATE)


def _near(position: Position, square: Square, within: int, per_square: float) -> Worth:
    routes = Routes(position.board, (square, square))
    return lambda landed: -per_square * max(0, routes.steps(landed.at) - within)


_BY_ROLE: dict[Role, Callable[[Position, Ship, Ship], Worth]] = {
    "run": _running,
    "shelter": _sheltering,
    "hold_out": _sheltering,
    "guard": _guarding,
    "hunt": _hunting,
}
