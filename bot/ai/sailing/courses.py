"""Where a ship can go this round, and what it may run into."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bot.engine.choices import set_if_legal
from bot.engine.compass import STEP, Square, distance
from bot.engine.crew import work
from bot.engine.damage import damaged
from bot.engine.events import Sailed
from bot.engine.movement import move_ships, sail_alone
from bot.engine.outlook import look_ahead
from bot.engine.parts import DRIVE, Part
from bot.engine.position import Board, Position, Ship
from bot.engine.sheet import EMPTY_SHEET, Sheet, job_fault

UNSTEERED_ROUNDS = 3


@dataclass(frozen=True, eq=False, slots=True)
class Course:
    """One way to set helm, furnace, sails and anchor, and where it takes a ship that meets no other."""

    cards: dict[Part, int]  # Only the cards that were turned for this course are listed.
    ship: Ship  # This is the ship before it moves.
    landed: Ship  # This is the ship after it has moved, with any damage from a rock.
    sailed: Sailed
    wake: frozenset[Square]  # The path is counted in half squares, so that crossing diagonals share a point.

    def on(self, sheet: Sheet) -> Sheet:
        return replace(sheet, set={**sheet.set, **self.cards})


def _settings(ship: Ship, sheet: Sheet, part: Part) -> Sequence[int]:
    """The card's legal settings beside the sheet's jobs. If it can be turned at all, any setting will do."""
    other = Sheet(set={part: int(not ship.cards[part])}, douse=sheet.douse, repair=sheet.repair)
    can_turn = ship.crew[part] and not job_fault(ship, other)
    return ship.numbers.settings(part) if can_turn else [ship.cards[part]]


def courses(position: Position, ship: Ship, sheet: Sheet = EMPTY_SHEET) -> Iterator[Course]:
    """Every course that can be added to the sheet, which must turn none of the driving cards."""
    worked = work(ship, sheet, [])
    for settings in product(*(_settings(ship, sheet, part) for part in DRIVE)):
        cards = {part: card for part, card in zip(DRIVE, settings, strict=True) if card != ship.cards[part]}
        rigged = worked.changed(cards={**worked.cards, **cards})
        # At anchor, it is useless to change the furnace or the sails.
        if not (rigged.working("bow") and ("furnace" in cards or "sails" in cards)):
            yield course_of(position, rigged, cards)


def course_of(position: Position, ship: Ship, cards: dict[Part, int]) -> Course:
    """The course of a ship whose cards are set. `cards` are those that were turned for it."""
    sailed = sail_alone(position, ship)
    landed = ship.changed(at=sailed.end, heading=sailed.heading)
    if sailed.halt == "rock":
        landed = damaged(landed, "bow", sailed.speed, [])
    (x, y), (dx, dy) = ship.at, STEP[sailed.heading]
    halves = range(2 * distance(ship.at, sailed.end) + 1)
    return Course(cards, ship, landed, sailed, frozenset([(2 * x + n * dx, 2 * y + n * dy) for n in halves]))


def holding_course(position: Position, ship: Ship) -> Course:
    """The ship's course if it only centres its helm."""
    return course_of(position, work(ship, set_if_legal(ship, EMPTY_SHEET, "helm", 0), []), {})


def may_meet(position: Position, ship: Ship, other: Ship) -> bool:
    """Whether the two ships are near enough to collide this round."""

    def top_speed(one: Ship) -> int:
        rigged = one.cards["sails"] or one.crew["sails"] >= one.numbers.crew_to_set_sails
        return one.numbers.top_speed(position.conditions.wind_strength if rigged else 0)

    return distance(ship.at, other.at) <= top_speed(ship) + top_speed(other)


def sail_both(position: Position, one: Course, other: Course) -> tuple[Ship, Ship]:
    """The two ships after moving at once. The engine is asked only if their paths touch."""
    if one.wake.isdisjoint(other.wake):
        return one.landed, other.landed
    first, second = move_ships(replace(position, ships=(one.ship, other.ship)), []).ships
    return first, second


def collision_risk(course: Course, possible: Sequence[Course]) -> float:
    """The share of another ship's courses that touch this one."""
    return sum(not course.wake.isdisjoint(other.wake) for other in possible) / len(possible)


def when_ships_move(position: Position, ship_id: str) -> Position:
    """The position with the weather that the ships will move in, which the turn clock may change first."""
    if position.rules.clock == "round":
        return position
    later = look_ahead(position, ship_id, EMPTY_SHEET).before_moving
    return replace(position, weather=later.weather)


def rocks_among(board: Board, squares: Iterable[Square]) -> Board:
    """The board with only those rocks that could hide one of the squares from another."""
    xs, ys = zip(*squares, strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    if len(board.rocks) < len(columns) * len(rows):
        return replace(board, rocks=frozenset((x, y) for x, y in board.rocks if x in columns and y in rows))
    return replace(board, rocks=board.rocks.intersection(product(columns, rows)))


def rock_ahead(position: Position, ship: Ship) -> int:
    """The damage from a rock that the ship cannot avoid next round, or soon after if nobody can steer it."""
    steered = ship.crew["helm"] and not ship.disabled("helm")
    for _ in range(1 if steered else UNSTEERED_ROUNDS):
        sailed = sail_alone(position, ship)
        if sailed.halt == "rock":
            if any(course.sailed.halt != "rock" for course in courses(position, ship)):
                return 0
            return min(course.sailed.speed for course in courses(position, ship))
        ship = ship.changed(at=sailed.end, heading=sailed.heading)
    return 0
