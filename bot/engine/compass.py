"""Directions, squares and distance."""

from typing import Literal, get_args

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Square = tuple[int, int]

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)  # They are in the order of the d8's faces.
STEP: dict[Direction, Square] = dict(
    zip(DIRECTIONS, [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], strict=True)
)
_INDEX = {direction: index for index, direction in enumerate(DIRECTIONS)}


def turned(heading: Direction, points: int) -> Direction:
    """The heading after `points` turns of 45°, positive to starboard."""
    return DIRECTIONS[(_INDEX[heading] + points) % 8]


def points_between(heading: Direction, other: Direction) -> int:
    """How many turns of 45° lead from `heading` to `other`: -3 (port) to 4 (astern)."""
    return (_INDEX[other] - _INDEX[heading] + 3) % 8 - 3


def ahead(square: Square, heading: Direction, squares: int = 1) -> Square:
    dx, dy = STEP[heading]
    return square[0] + dx * squares, square[1] + dy * squares


def distance(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
