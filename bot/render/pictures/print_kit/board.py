"""The board, in tiles of a page each."""

import math
from collections import defaultdict
from itertools import pairwise, product

from bot.engine.compass import DIRECTIONS, Direction, Square
from bot.engine.goals import Beacon, Mission
from bot.engine.layout import SHIP_IDS
from bot.render.pictures.print_kit import symbols
from bot.render.pictures.print_kit.booklet import BLACK, BOLD, GREY, HEIGHT, PALE, SQUARE, WIDTH, Booklet
from bot.render.toolkit.palette import BLUE, WHITE
from bot.render.toolkit.pen import Point, polar
from bot.scenarios import Scenario
from bot.text.catalogue import Words

_TOP = 4
_AREA_MARKS = {Beacon.key: symbols.star, Mission.key: symbols.anchor}
_LOCATOR = 13  # This is the longer side of the small map that shows where a tile goes.


def print_board(t: Words, book: Booklet, scenario: Scenario) -> None:
    columns = _spans(scenario.board.width, WIDTH // SQUARE)
    rows = _spans(scenario.board.height, (HEIGHT - 2 * _TOP) // SQUARE)
    starts = _starts(scenario)
    for (row, ys), (column, xs) in product(enumerate(rows), enumerate(columns)):
        heading = t.within("kit", "Board: row {row}, column {column}", row=row + 1, column=column + 1)
        with book.page(heading, t.within("kit", "Cut at the marks, and tape the tiles together.")):
            _locator(book, (len(columns), len(rows)), (column, row))
            left = (WIDTH - len(xs) * SQUARE) / 2
            book.cut_marks((left, _TOP), (len(xs) * SQUARE, len(ys) * SQUARE))
            with book.at((left - xs.start * SQUARE, _TOP - ys.start * SQUARE)):
                _grid(book, scenario, xs, ys)
                for square in product(xs, ys):
                    with book.at(((square[0] + 0.5) * SQUARE, (square[1] + 0.5) * SQUARE)):
                        _square(book, scenario, square, starts.get(square, {}))


def _spans(squares: int, most: int) -> list[range]:
    """Split a side into as few tiles as fit, of nearly one size."""
    tiles = math.ceil(squares / most)
    return [range(a, b) for a, b in pairwise(squares * tile // tiles for tile in range(tiles + 1))]


def _starts(scenario: Scenario) -> dict[Square, dict[Direction, list[str]]]:
    """The labels of the starts on each square: the number of ships, the letter of a fixed seat, or both."""
    starts: dict[Square, dict[Direction, list[str]]] = defaultdict(lambda: defaultdict(list))
    for ships, spots in scenario.starts.items():
        for letter, (square, heading) in zip(SHIP_IDS, spots, strict=False):
            label = f"{ships}{letter if scenario.opening.ships else ''}"
            starts[square][heading].append(letter if scenario.sides else label)
    return starts


def _locator(book: Booklet, tiles: Square, this: Square) -> None:
    side = min(4, _LOCATOR / max(tiles))
    for x, y in product(range(tiles[0]), range(tiles[1])):
        book.box((100 + x * side, -14 + y * side), (side, side), GREY, GREY if (x, y) == this else None)


def _grid(book: Booklet, scenario: Scenario, xs: range, ys: range) -> None:
    """Draw the grid. Every fifth line is darker, to count by, and the board's edge is black."""

    def rule(start: Point, end: Point, index: int, last: int) -> None:
        colour, weight = (BLACK, 0.6) if index in (0, last) else (PALE, 0.15) if index % 5 else (GREY, 0.25)
        book.line([(x * SQUARE, y * SQUARE) for x, y in (start, end)], colour, weight)

    for x in range(xs.start, xs.stop + 1):
        rule((x, ys.start), (x, ys.stop), x, scenario.board.width)
    for y in range(ys.start, ys.stop + 1):
        rule((xs.start, y), (xs.stop, y), y, scenario.board.height)


def _square(book: Booklet, scenario: Scenario, square: Square, starts: dict[Direction, list[str]]) -> None:
    (x, y), half = square, SQUARE / 2
    if (area := scenario.goal.marked) and area.holds(square):
        _AREA_MARKS[scenario.goal.key](book)
    for number, (at, heading) in enumerate(scenario.berths, 1):
        if at == square:
            symbols.berth(book, number, DIRECTIONS.index(heading) * 45)
    if square in scenario.board.rocks:
        symbols.rock(book, x * 3 + y)
        return
    if 0 in square or not (x % 5 or y % 5):
        book.text((-half + 1.2, -half + 2.3), f"{x}, {y}", 6, colour=GREY)
    for heading, labels in starts.items():
        degrees = DIRECTIONS.index(heading) * 45
        # Starts that share a square but not a heading each move toward their own edge.
        with book.at(polar(3.6, degrees), scale=0.5) if len(starts) > 1 else book.at((0, 0)):
            book.shape([polar(7, degrees), polar(4, degrees + 45), polar(4, degrees - 45)], BLUE, BLUE)
            book.circle((0, 0), 4, BLUE, WHITE)
            book.text((0, 0), "/".join(labels), 11, BOLD, colour=BLUE, align=0.5, room=7.4)
