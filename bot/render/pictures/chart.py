"""The chart: which squares are in view, and the sky, grid and rocks that show them."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from PIL import ImageDraw

from bot.engine.compass import Square
from bot.engine.position import Board, Position, Ship, Sky
from bot.engine.ruleset import WeatherCard
from bot.render.pictures.page import TEXT
from bot.render.pictures.spread import spread
from bot.render.sprites.airship import degrees
from bot.render.sprites.goals import area_look
from bot.render.sprites.icons import rock, spot
from bot.render.sprites.weather import TINTS, backdrop, draw_gusts
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.palette import CREAM, FADED, INK, NIGHT, PAPER, RED, TAN, livery, mix
from bot.render.toolkit.pen import Point

_MAJOR = 5  # Every fifth line is heavier, for counting.
_ROCK_VARIANTS = 4
_SHIP_LENGTHS = (132, 116, 100, 88)


@dataclass(frozen=True)
class View:
    size: tuple[int, int]
    cell: int
    origin: tuple[int, int]  # The board's north-west corner lies at this pixel.
    # Ships in a crowd are drawn this many pixels off their squares.
    shifts: Mapping[str, Point] = field(default_factory=dict, hash=False)

    def at(self, square: Point) -> Point:
        return self.origin[0] + (square[0] + 0.5) * self.cell, self.origin[1] + (square[1] + 0.5) * self.cell

    def of(self, ship_id: str, square: Point) -> Point:
        """Where a ship on this square is drawn: on it, unless a crowd has pushed it aside."""
        (x, y), (right, down) = self.at(square), self.shifts.get(ship_id, (0, 0))
        return x + right, y + down

    def with_room_for(self, ships: Sequence[Ship], lengths: Mapping[str, int]) -> "View":
        """The same view, with these ships moved apart where they would overlap."""
        squares = {ship.id: self.at(ship.at) for ship in ships}
        return replace(self, shifts=spread(squares, lengths, Box(0, 0, *self.size)))

    def box(self, square: Square) -> Box:
        return Box.around(self.at(square), self.cell, self.cell)

    @property
    def middle(self) -> Square:
        """The square in the middle of the view."""
        x, y = ((self.size[axis] // 2 - self.origin[axis]) // self.cell for axis in (0, 1))
        return x, y

    def shows(self, square: Square, margin: float) -> bool:
        """Whether the square's centre is in view, and at least `margin` pixels from the edge."""
        (x, y), (across, down) = self.at(square), self.size
        return margin <= x <= across - margin and margin <= y <= down - margin

    def span(self, axis: int, board: Board) -> range:
        """The board's columns (axis 0) or rows that show, whole or in part."""
        end = math.ceil((self.size[axis] - self.origin[axis]) / self.cell)
        return range(max(0, -self.origin[axis] // self.cell), min((board.width, board.height)[axis], end))


def frame(
    board: Board, squares: Collection[Square], size: tuple[int, int], closest: int, margin: int
) -> View:
    """The closest view that keeps the squares' centres `margin` pixels from its edge."""
    low, high = ([pick(axis) for axis in zip(*squares, strict=True)] for pick in (min, max))
    cell = int(min(closest, *((size[a] - 2 * margin) / max(1, high[a] - low[a]) for a in (0, 1))))
    # With few sizes, cached sprites are used more often.
    cell = max(1, cell - cell % 4 if cell > 28 else cell)
    origin = []
    for axis, side in enumerate((board.width, board.height)):
        start = size[axis] / 2 - (low[axis] + high[axis] + 1) / 2 * cell
        spare = size[axis] - side * cell
        # Show board rather than the void beyond it, as far as the margin allows.
        start = spare / 2 if spare > 0 else min(0, max(spare, start))
        start = max(start, margin - (low[axis] + 0.5) * cell)
        origin.append(round(min(start, size[axis] - margin - (high[axis] + 0.5) * cell)))
    return View(size, cell, (origin[0], origin[1]))


def ship_lengths(view: View, board: Board, ships: Sequence[Ship]) -> dict[str, int]:
    """How long to draw each ship: larger than its square, but smaller in a crowd or beside a rock."""
    lengths = {}
    for ship in ships:
        gaps = [math.dist(ship.at, other.at) * 0.92 for other in ships if other is not ship]
        gaps += [math.dist(ship.at, square) * 1.6 for square in board.rocks]
        room = min([max(3.9 * view.cell, 100 if len(ships) <= 3 else 0), *(gap * view.cell for gap in gaps)])
        lengths[ship.id] = next((length for length in _SHIP_LENGTHS if length <= room), _SHIP_LENGTHS[-1])
    return lengths


def weather_of(sky: Sky) -> WeatherCard:
    return sky.weather.active if isinstance(sky, Position) else "fair"


def open_sky(view: View, sky: Sky, flat: bool = False) -> Canvas:
    """A canvas of the view's size, with the weather on it and nothing else."""
    canvas = Canvas(backdrop(weather_of(sky), view.size, flat), TEXT)
    if isinstance(sky, Position) and sky.weather.active == "gale":
        draw_gusts(canvas, degrees(sky.wind))
    return canvas


def draw_grid(canvas: Canvas, view: View, board: Board) -> None:
    """Draw the squares, and hatching beyond the board's edge."""
    (x, y), (width, height), cell = view.origin, view.size, view.cell
    edge = Box(x, y, x + board.width * cell, y + board.height * cell)
    for axis in (0, 1):
        for line in view.span(axis, board):
            major = line % _MAJOR == 0
            if cell >= (3 if major else 10):
                start = view.origin[axis] + line * cell - 1
                thickness = 2 if major or cell > 40 else 1
                end = start + thickness
                box = Box(0, start, width, end) if axis else Box(start, 0, end, height)
                canvas.fill(box, NIGHT, 0.26 if major else 0.16)
    for void in (
        Box(0, 0, width, edge.top),
        Box(0, edge.bottom, width, height),
        Box(0, 0, edge.left, height),
        Box(edge.right, 0, width, height),
    ):
        if min(void.size) > 0:
            strip = canvas.image.crop(void)
            strip.paste(mix(PAPER, TAN, 0.6), (0, 0, *strip.size))
            draw = ImageDraw.Draw(strip)
            for start in range(-round(void.left + void.top) % 16, sum(strip.size), 16):
                draw.line((start, 0, start - strip.height, strip.height), mix(TAN, FADED, 0.25), 2)
            canvas.image.paste(strip, (round(void.left), round(void.top)))
    canvas.outline(edge.grown(2), INK, 3)


def draw_rocks(canvas: Canvas, view: View, board: Board) -> list[Box]:
    """Draw the rocks in view, and return their squares."""
    columns, rows = view.span(0, board), view.span(1, board)
    seen = sorted((y, x) for x, y in board.rocks if x in columns and y in rows)
    for y, x in seen:
        canvas.put(rock(max(5, view.cell), (x * 3 + y * 5) % _ROCK_VARIANTS), view.at((x, y)))
    return [view.box((x, y)) for y, x in seen]


def draw_overview(canvas: Canvas, room: Box, sky: Sky, view: View) -> None:
    """Draw the whole board in miniature, with a frame round the part in view."""
    board = sky.board
    scale = min(room.size[0] / board.width, room.size[1] / board.height)
    box = Box.around(room.centre, board.width * scale, board.height * scale)

    def squares(left: float, top: float, right: float, bottom: float) -> Box:
        return Box(
            box.left + left * scale, box.top + top * scale, box.left + right * scale, box.top + bottom * scale
        )

    columns, rows = view.span(0, board), view.span(1, board)
    seen = squares(columns.start, rows.start, columns.stop, rows.stop)
    canvas.fill(box, TAN)
    canvas.fill(seen, mix(TINTS[weather_of(sky)], CREAM, 0.4))
    if marked := sky.goal.marked:
        one, other = (squares(x, y, x + 1, y + 1) for x, y in marked.area)
        canvas.fill(one.joined(other), area_look(sky.goal).colour, 0.45)
    for x, y in board.rocks:
        canvas.fill(squares(x, y, x + 1, y + 1), FADED)
    canvas.outline(box.grown(2), INK, 2)
    canvas.outline(seen, RED, 2)
    for ship in sky.aloft():
        x, y = ship.at
        canvas.put(spot(15, livery(ship.id).colour), squares(x, y, x + 1, y + 1).centre)
