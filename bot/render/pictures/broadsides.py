"""A ship's two broadsides on the chart: hit chances by distance, and cover behind rocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from PIL import Image

from bot.engine.compass import Square, ahead, distance, turned
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.parts import Side
from bot.engine.position import Position, Ship
from bot.engine.weather import WEATHER
from bot.render.pictures.chart import View, draw_grid
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import CREAM, FADED, INK, NIGHT, RED, WHITE, mix

LIVE, IDLE, COVER = (255, 208, 112), WHITE, NIGHT
_BAND = 3  # squares between one figure and the next
_SHIFT = 8  # how far a figure may slide to find room
DARK_RED = mix(RED, INK, 0.35)


@dataclass(frozen=True)
class Arcs:
    view: View
    position: Position
    ship: Ship  # where it fires from

    @cached_property
    def reach(self) -> int:
        """The farthest that a shot can hit."""
        gun_range = WEATHER[self.position.weather.active].gun_range
        return max(squares for squares in range(gun_range + 1) if hit_chance(squares, self.position.rules))

    @cached_property
    def field(self) -> dict[Square, Side]:
        """The squares in view on which a side bears, in cover or not."""
        at, heading, reach, board = self.ship.at, self.ship.heading, self.reach, self.position.board
        return {
            square: side
            for square in product(self.view.span(0, board), self.view.span(1, board))
            if distance(at, square) <= reach and (side := broadside(at, heading, square))
        }

    def draw(self, chart: Canvas, live: set[Side]) -> None:
        """With the grid. The stronger the tint, the better the chance; a `live` side has a gun ready."""
        view, board, at, field = self.view, self.position.board, self.ship.at, self.field
        columns, rows = view.span(0, board), view.span(1, board)
        # The ship is in view, so no rock out of view can shield a square that is in it.
        near = replace(board, rocks=frozenset((x, y) for x, y in board.rocks if x in columns and y in rows))
        bands = (-(-squares // _BAND) * _BAND for squares in range(self.reach + 1))
        strengths = [round(110 + 115 * hit_chance(band, self.position.rules)) for band in bands]
        # The rest is dimmed, so that the broadsides stand out in greyscale too.
        pixels = bytearray((*NIGHT, 30)) * (len(columns) * len(rows))
        for (x, y), side in field.items():
            colour = (*(LIVE if side in live else IDLE), strengths[distance(at, (x, y))])
            start = 4 * ((y - rows.start) * len(columns) + x - columns.start)
            pixels[start : start + 4] = (*COVER, 115) if in_cover(near, at, (x, y)) else colour
        tint = Image.frombytes("RGBA", (len(columns), len(rows)), pixels)
        tint = tint.resize((tint.width * view.cell, tint.height * view.cell), Image.Resampling.NEAREST)
        corner = view.box((columns.start, rows.start))
        chart.image.paste(tint, (round(corner.left), round(corner.top)), tint)
        draw_grid(chart, view, board)
        for ((x, y), side), (dx, dy) in product(field.items(), ((0, -1), (1, 0), (0, 1), (-1, 0))):
            if (x + dx, y + dy) not in field:
                thickness = 4 if side in live else 2
                size = (thickness, view.cell + thickness) if dx else (view.cell + thickness, thickness)
                chart.fill(
                    Box.around(view.at((x + dx / 2, y + dy / 2)), *size), DARK_RED if side in live else FADED
                )

    def draw_chances(self, chart: Canvas, size: int, avoid: Sequence[Box] = ()) -> None:
        """Each figure stands on a square for which it is exact."""
        at, field = self.ship.at, self.field
        for side, squares in product((-2, 2), range(_BAND, self.reach + 1, _BAND)):
            x, y = ahead(at, turned(self.ship.heading, side), squares)
            text = f"{hit_chance(squares, self.position.rules):.0%}"
            taken = [*avoid, *(mark.box for mark in chart.marks)]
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
