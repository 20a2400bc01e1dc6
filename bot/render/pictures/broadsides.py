"""A ship's two broadsides on the chart, with the cover behind rocks."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from PIL import Image, ImageDraw

from bot.engine.compass import Direction, Square, ahead, distance, turned
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.parts import Side
from bot.engine.position import Board, Position, Ship
from bot.engine.ruleset import LONGEST_RANGE
from bot.render.pictures.chart import View, draw_grid
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import CREAM, INK, NIGHT, ORANGE, RED, WHITE, mix

LIVE, IDLE, COVER = (255, 214, 118), WHITE, NIGHT
DARK_RED = mix(RED, INK, 0.35)
EDGE = mix(ORANGE, INK, 0.25)
_BAND = 4  # The chance to hit is written at every fourth square.
_SHIFT = 8  # A figure may slide this many squares to find room.
_HERE = (0, 0)


@dataclass(frozen=True)
class Arcs:
    view: View
    position: Position
    ship: Ship  # The ship stands where it will fire from.
    within: int = LONGEST_RANGE  # The gun orders allow shots up to this distance.

    @cached_property
    def reach(self) -> int:
        """The farthest that a shot can hit in this weather."""
        gun_range = self.position.conditions.gun_range
        return max(squares for squares in range(gun_range + 1) if hit_chance(squares, self.position.rules))

    @cached_property
    def field(self) -> dict[Square, Side]:
        """The squares in view on which a side bears, in cover or not."""
        (x, y), board = self.ship.at, self.position.board
        columns, rows = self.view.span(0, board), self.view.span(1, board)
        return {
            (x + dx, y + dy): side
            for dx, dy, side in _wedges(self.ship.heading, self.reach)
            if x + dx in columns and y + dy in rows
        }

    def draw(self, chart: Canvas, live: set[Side]) -> None:
        """Tint both broadsides and draw the grid. Gold is where a `live` side would fire."""
        view, board, (x, y) = self.view, self.position.board, self.ship.at
        columns, rows = view.span(0, board), view.span(1, board)
        # The ship is in view, so no rock out of view can shield a square that is in it.
        rocks = [(a, b) for a, b in board.rocks if a in columns and b in rows]
        covered = {
            (x + dx if a >= x else x - dx, y + dy if b >= y else y - dy)
            for a, b in rocks
            for dx, dy in _shadow((abs(a - x), abs(b - y)), self.reach)
        }
        # The rest is dimmed, so that the broadsides stand out in greyscale too.
        pixels = bytearray((*NIGHT, 34)) * (len(columns) * len(rows))
        gold, white, dark = bytes((*LIVE, 215)), bytes((*IDLE, 130)), bytes((*COVER, 95))
        firing = set()
        for (a, b), side in self.field.items():
            colour = white
            if (a, b) in covered:
                colour = dark
            elif side in live and abs(a - x) <= self.within >= abs(b - y):
                colour = gold
                firing.add((a, b))
            start = 4 * ((b - rows.start) * len(columns) + a - columns.start)
            pixels[start : start + 4] = colour
        tint = Image.frombytes("RGBA", (len(columns), len(rows)), pixels)
        tint = tint.resize((tint.width * view.cell, tint.height * view.cell), Image.Resampling.NEAREST)
        corner = view.box((columns.start, rows.start))
        chart.image.paste(tint, (round(corner.left), round(corner.top)), tint)
        draw_grid(chart, view, board)
        _outline(chart, view, firing)

    def draw_chances(self, chart: Canvas, size: int) -> None:
        """Write the chance to hit along both beams, each figure on a square for which it is exact."""
        at, field = self.ship.at, self.field
        for side, squares in product((-2, 2), range(_BAND, self.reach + 1, _BAND)):
            x, y = ahead(at, turned(self.ship.heading, side), squares)
            text = f"{hit_chance(squares, self.position.rules):.0%}"
            taken = [mark.box for mark in chart.marks]
            shifts = sorted(range(-_SHIFT, _SHIFT + 1), key=abs)
            for square in (square for by in shifts for square in ((x + by, y), (x, y + by))):
                if square not in field or distance(at, square) != squares:
                    continue
                box = Box.around(self.view.at(square), width(text, size) + size, size)
                free = chart.bounds.holds(box) and not any(map(box.meets, taken))
                if free and not in_cover(self.position.board, at, square):
                    chart.marks.append(Mark("label", box, text))
                    chart.text(box.centre, text, size, DARK_RED, align=0.5, halo=CREAM)
                    break


@lru_cache(maxsize=32)
def _wedges(heading: Direction, reach: int) -> tuple[tuple[int, int, Side], ...]:
    """The squares on either broadside, counted from the ship."""
    squares = product(range(-reach, reach + 1), repeat=2)
    return tuple((x, y, side) for x, y in squares if (side := broadside(_HERE, heading, (x, y))))


@lru_cache(maxsize=1024)
def _shadow(rock: Square, reach: int) -> tuple[Square, ...]:
    """The squares that a rock to the south-east shields, counted from the ship. Callers mirror them."""
    board = Board(rocks=frozenset({rock}))
    columns, rows = (range(at or -reach, reach + 1) for at in rock)
    # Only a line that passes close to the rock can be blocked by it.
    near = ((x, y) for x, y in product(columns, rows) if abs(x * rock[1] - y * rock[0]) <= abs(x) + abs(y))
    return tuple(square for square in near if in_cover(board, _HERE, square))


def _outline(chart: Canvas, view: View, squares: set[Square]) -> None:
    draw, cell = ImageDraw.Draw(chart.image), view.cell
    for x, y in squares:
        left, top = view.origin[0] + x * cell - 1, view.origin[1] + y * cell - 1
        if (x - 1, y) not in squares:
            draw.rectangle((left, top, left + 2, top + cell + 2), EDGE)
        if (x + 1, y) not in squares:
            draw.rectangle((left + cell, top, left + cell + 2, top + cell + 2), EDGE)
        if (x, y - 1) not in squares:
            draw.rectangle((left, top, left + cell + 2, top + 2), EDGE)
        if (x, y + 1) not in squares:
            draw.rectangle((left, top + cell, left + cell + 2, top + cell + 2), EDGE)
