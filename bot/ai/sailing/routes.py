"""How far it is to a place when rocks must be flown round, and what nearing the beacon is worth."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from bot.engine.compass import Square, ahead
from bot.engine.position import Board, Position, Ship


class Routes:
    """The number of steps from every square to a rectangle, given by its north-west and south-east squares.

    A set of squares is held as the bits of one number, so that a step from all of them is a few shifts.
    """

    def __init__(self, board: Board, corners: tuple[Square, Square]) -> None:
        self._row = row = board.width + 1  # The spare column keeps a shift from wrapping round.
        (left, top), (right, bottom) = corners
        open_sky = _open_sky(board)
        reached = open_sky & sum(((2 << right) - (1 << left)) << y * row for y in range(top, bottom + 1))
        self._within: list[int] = []
        while len(self._within) < 2 * (board.width + board.height) and self._within[-1:] != [reached]:
            self._within.append(reached)
            reached |= reached << 1 | reached >> 1
            reached = (reached | reached << row | reached >> row) & open_sky

    def steps(self, square: Square) -> int:
        """Count the steps from the square. All squares with no way, or a very long one, are equally far."""
        bit = 1 << square[1] * self._row + square[0]
        return bisect_left(self._within, True, key=lambda reached: bool(reached & bit))


@lru_cache(maxsize=8)
def _open_sky(board: Board) -> int:
    row = board.width + 1
    rows = [(1 << board.width) - 1] * board.height
    for x, y in board.rocks:
        rows[y] &= ~(1 << x)
    return sum(squares << y * row for y, squares in enumerate(rows))


PER_ROUND_AWAY = 0.7  # Each round of flight to the area costs this share of a point.
LEAVING = 0.3  # A heading that leads out of the area costs this share of a point.
SECOND_SHIP = 0.4  # A team scores only once, but a ship that stays near can take over.
DECIDING = 2.0  # A point that can win or save the battle counts this many times.


def beacon_points(position: Position, ship: Ship) -> Callable[[Ship], float]:
    """A function from the ship as it has landed to the points that this wins or loses, now and soon."""
    beacon = position.beacon
    if beacon is None:
        return lambda landed: 0.0
    routes = Routes(position.board, beacon.corners)
    speed = ship.numbers.top_furnace
    mate_inside = any(not routes.steps(mate.at) for mate in position.mates(ship))
    weight = SECOND_SHIP if mate_inside and routes.steps(ship.at) else 1.0
    if max(position.points(other.team) for other in position.aloft()) + 1 >= beacon.goal:
        weight *= DECIDING

    def points(landed: Ship) -> float:
        if not beacon.holds(landed.at):
            return -weight * PER_ROUND_AWAY * routes.steps(landed.at) / speed
        return weight * (1 - LEAVING * (not beacon.holds(ahead(landed.at, landed.heading, 2))))

    return points
