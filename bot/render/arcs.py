"""A ship's two broadsides on the chart: hit chances by distance, and cover behind rocks."""

from functools import lru_cache
from itertools import product

from PIL import Image

from bot.engine.compass import Direction, Square, ahead, distance, turned
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.parts import Side
from bot.engine.position import Board, HouseRules
from bot.render.canvas import Box, Canvas, Mark
from bot.render.chart import View
from bot.render.lettering import width
from bot.render.palette import CREAM, INK, NIGHT, ORANGE, RED, WHITE, mix

_BAND = 3  # squares between one figure and the next
LIVE, IDLE, COVER = mix(ORANGE, CREAM, 0.15), WHITE, NIGHT


def draw_arcs(
    chart: Canvas,
    view: View,
    board: Board,
    rules: HouseRules,
    at: Square,
    heading: Direction,
    reach: int,
    live: set[Side],
) -> None:
    """The stronger the tint, the better the chance. A side is `live` if it has a gun ready."""
    columns, rows = view.span(0, board), view.span(1, board)
    tint = Image.new("RGBA", (len(columns), len(rows)))
    for (x, y), side, covered in _field(board, at, heading, reach, columns, rows):
        chance = hit_chance(-(-distance(at, (x, y)) // _BAND) * _BAND, rules)
        strength = 90 if covered else round(45 + 135 * chance)
        colour = COVER if covered else LIVE if side in live else IDLE
        tint.putpixel((x - columns.start, y - rows.start), (*colour, strength))
    tint = tint.resize((tint.width * view.cell, tint.height * view.cell), Image.Resampling.NEAREST)
    corner = view.box((columns.start, rows.start))
    chart.image.paste(tint, (round(corner.left), round(corner.top)), tint)


@lru_cache(maxsize=32)
def _field(
    board: Board, at: Square, heading: Direction, reach: int, columns: range, rows: range
) -> tuple[tuple[Square, Side, bool], ...]:
    near = frozenset(rock for rock in board.rocks if rock[0] in columns and rock[1] in rows)
    seen = Board(board.width, board.height, near)
    return tuple(
        (square, side, in_cover(seen, at, square))
        for square in product(columns, rows)
        if distance(at, square) <= reach and (side := broadside(at, heading, square))
    )


def draw_chances(
    chart: Canvas,
    view: View,
    board: Board,
    rules: HouseRules,
    at: Square,
    heading: Direction,
    reach: int,
    size: int,
) -> None:
    """Each figure stands on a square for which it is exact."""
    for side, squares in product((-2, 2), range(_BAND, reach + 1, _BAND)):
        abeam = ahead(at, turned(heading, side), squares)
        text = f"{hit_chance(squares, rules):.0%}"
        for along in (0, -1, 1, -2, 2):
            for square in _at_same_distance(at, abeam, along):
                box = Box.around(view.at(square), width(text, size) + 6, size)
                if (
                    board.holds(square)
                    and chart.bounds.holds(box)
                    and broadside(at, heading, square)
                    and not in_cover(board, at, square)
                    and not any(box.meets(mark.box) for mark in chart.marks)
                ):
                    break
            else:
                continue
            chart.marks.append(Mark("label", box, text))
            chart.text(box.centre, text, size, mix(RED, INK, 0.45), align=0.5, halo=CREAM)
            break


def _at_same_distance(at: Square, square: Square, shift: int) -> list[Square]:
    x, y = square
    return [near for near in ((x + shift, y), (x, y + shift)) if distance(at, near) == distance(at, square)]
