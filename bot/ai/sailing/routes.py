"""How far it is to a place when rocks must be flown round."""

from bisect import bisect_left
from functools import lru_cache

from bot.engine.compass import Square
from bot.engine.position import Board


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
