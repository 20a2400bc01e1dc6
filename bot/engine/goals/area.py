"""A marked part of the board."""

from dataclasses import dataclass

from bot.engine.compass import Square
from bot.engine.shapes import WholeSquare


@dataclass(frozen=True, kw_only=True)
class Area:
    """A rectangle, given by two opposite corners in any order. It is no obstacle, and may hold rocks."""

    area: tuple[WholeSquare, WholeSquare]

    @property
    def corners(self) -> tuple[Square, Square]:
        """The north-west and south-east squares."""
        (x1, y1), (x2, y2) = self.area
        return (min(x1, x2), min(y1, y2)), (max(x1, x2), max(y1, y2))

    def holds(self, square: Square) -> bool:
        (left, top), (right, bottom) = self.corners
        return left <= square[0] <= right and top <= square[1] <= bottom

    def nearest(self, square: Square) -> Square:
        """The square of the area that is nearest to this one."""
        (left, top), (right, bottom) = self.corners
        return min(max(square[0], left), right), min(max(square[1], top), bottom)
