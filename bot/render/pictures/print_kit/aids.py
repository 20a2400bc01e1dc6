"""Playing aids: the range ruler, the tracks, the wind rose, the broadsides and the order sheets."""

import math
from itertools import accumulate, product
from typing import get_args

from bot.engine.compass import DIRECTIONS, Direction
from bot.engine.gunnery import D20, broadside, hit_chance
from bot.engine.parts import GUNS, Side
from bot.engine.position import HouseRules
from bot.render.pictures.print_kit import symbols
from bot.render.pictures.print_kit.booklet import BOLD, GREY, HEIGHT, PALE, SQUARE, TOKEN, WIDTH, Booklet
from bot.render.toolkit.palette import BLUE, RED, Colour
from bot.render.toolkit.pen import polar
from bot.scenarios import Scenario
from bot.text.catalogue import Words
from bot.text.terms import capital, direction_name, guns_name, number_text, part_name, weather_name

_LEFT = 3
_STRIP, _STRIP_HEIGHT = 11, 20  # One strip of the ruler has this many squares, and this height.
_TRACK = 18  # A track has this many boxes in a row.
_POINTS = range(-_TRACK, 2 * _TRACK)  # The first row is below zero.
_PLATE = (90, 82)  # The wind rose and the chart of broadsides are each this size.
_ORDER_ROWS, _ORDER_ROW = 14, 6.5


def print_aids(t: Words, book: Booklet, scenario: Scenario) -> None:
    note = t.within(
        "kit",
        "Glue the strips. Measure along a row and a column: the larger number counts. Grey words mark where "
        "each weather's range ends.",
    )
    with book.page(t.within("kit", "Range ruler"), note):
        _ruler(t, book, scenario)
        y = _track(book, t.within("kit", "Initiative"), range(1, max(scenario.ship_counts) + 1), 89)
        if goal := scenario.goal.points_to_win:
            y = _track(book, t.within("kit", "Beacon points"), range(goal + 1), y)
        elif scenario.goal.keeps_score:
            y = _track(book, t.within("kit", "Points"), _POINTS, y)
        with book.at((_LEFT, y + 2)):
            book.cut_marks((0, 0), _PLATE, columns=2)
            with book.at((_PLATE[0] / 2, _PLATE[1] / 2)):
                _wind_rose(t, book)
            with book.at((_PLATE[0] * 1.5, _PLATE[1] / 2)):
                _broadsides(t, book)


def _ruler(t: Words, book: Booklet, scenario: Scenario) -> None:
    ranges = {card: scenario.ruleset.weather[card].gun_range for card in scenario.ruleset.deck}
    distances = range(max(ranges.values()) + 1)
    for strip, first in enumerate(distances[::_STRIP]):
        top, part = 4 + strip * (_STRIP_HEIGHT + 10), distances[first : first + _STRIP]
        has_tab = part[-1] < distances[-1]
        book.cut_marks((_LEFT, top), ((len(part) + has_tab) * SQUARE, _STRIP_HEIGHT))
        for index, distance in enumerate(part):
            book.box((_LEFT + index * SQUARE, top), (SQUARE, _STRIP_HEIGHT))
            x = _LEFT + (index + 0.5) * SQUARE
            book.text((x, top + 4.5), str(distance), 16, BOLD, align=0.5)
            book.text((x, top + 10), _roll_needed(t, distance, scenario.rules), 8, align=0.5, room=SQUARE - 1)
            ends = [weather_name(t, card) for card, reach in ranges.items() if reach == distance]
            for row, names in enumerate((ends[::2], ends[1::2])):
                at = (x, top + 14.5 + 3 * row)
                book.text(at, ", ".join(names), 7, colour=GREY, align=0.5, room=SQUARE - 1)
        if has_tab:
            book.box((_LEFT + _STRIP * SQUARE, top), (SQUARE, _STRIP_HEIGHT), PALE)
            middle = (_LEFT + (_STRIP + 0.5) * SQUARE, top + _STRIP_HEIGHT / 2)
            book.text(middle, t.within("kit", "glue"), 8, colour=GREY, align=0.5)


def _roll_needed(t: Words, distance: int, rules: HouseRules) -> str:
    if distance == 0:
        return t.within("kit", "your ship")
    if not hit_chance(distance, rules):
        return t.within("kit", "no hit")
    if distance >= D20:
        return f"{D20}, {t('d{sides}', sides=6)}: {distance - D20 + 1}+"
    return f"{t('d{sides}', sides=D20)}: {distance + 1}+"


def _wind_rose(t: Words, book: Booklet) -> None:
    book.text((0, -36), t.within("kit", "The wind blows toward"), 11, BOLD, align=0.5)
    with book.at((0, 4)):
        book.circle((0, 0), 10, GREY)
        book.text((0, 0), t("d{sides}", sides=8), 12, colour=GREY, align=0.5)
        for roll, direction in enumerate(DIRECTIONS, 1):
            degrees = (roll - 1) * 45
            tip = 22 if roll % 2 else 18
            book.shape([polar(10, degrees - 18), polar(tip, degrees), polar(10, degrees + 18)], GREY)
            x, y = polar(29 if roll % 2 else 31, degrees)
            book.text((x, y - 2), str(roll), 15, BOLD, align=0.5)
            book.text((x, y + 2.8), direction_name(t, direction), 8, align=0.5, room=28)


def _broadsides(t: Words, book: Booklet) -> None:
    """The squares at which each side's guns can fire, on a straight heading and on a diagonal one."""
    book.text((0, -36), t.within("kit", "Where the guns bear"), 11, BOLD, align=0.5)
    cell, reach = 5.4, range(-3, 4)
    inks: dict[Side | None, Colour] = {"port": symbols.tint(RED), "starboard": symbols.tint(BLUE, 0.4)}
    headings: tuple[Direction, ...] = ("N", "NE")
    for x, heading in zip((-21, 21), headings, strict=True):
        with book.at((x, -4)):
            for square in product(reach, reach):
                side = broadside((0, 0), heading, square) if any(square) else None
                book.box(
                    ((square[0] - 0.5) * cell, (square[1] - 0.5) * cell), (cell, cell), PALE, inks.get(side)
                )
            with book.at((0, 0), DIRECTIONS.index(heading) * 45):
                symbols.arrow(book, cell)
    for y, side in zip((22, 29), get_args(Side), strict=True):
        book.box((-21, y - cell / 2), (cell, cell), PALE, inks[side])
        book.text((-13, y), guns_name(t, [gun for gun in GUNS if GUNS[gun] == side]), 10)


def _track(book: Booklet, title: str, numbers: range, top: float) -> float:
    """Draw a row of numbered boxes, and return where the next one can start."""
    book.text((_LEFT, top + 2), title, 11, BOLD)
    for index, number in enumerate(numbers):
        x, y = _LEFT + index % _TRACK * TOKEN, top + 6 + index // _TRACK * TOKEN
        book.box((x, y), (TOKEN, TOKEN), GREY)
        book.text(
            (x + TOKEN / 2, y + TOKEN / 2),
            number_text(number),
            11,
            colour=RED if number < 0 else GREY,
            align=0.5,
        )
    return top + 10 + math.ceil(len(numbers) / _TRACK) * TOKEN


def print_order_sheets(t: Words, book: Booklet, ships: int) -> None:
    """Print an order sheet for each ship, two to a page."""
    height = (HEIGHT - 8) / 2
    note = t.within("kit", "Write a row in secret each round. Name parts by their numbers on the mat.")
    for _ in range(math.ceil(ships / 2)):
        with book.page(t.within("kit", "Order sheets"), note):
            book.cut_marks((0, 4), (WIDTH, height), rows=2)
            for sheet in range(2):
                with book.at((0, 4 + sheet * height)):
                    _order_sheet(t, book)


def _order_sheet(t: Words, book: Booklet) -> None:
    columns = [
        (t.within("kit", "Round"), 12),
        *((capital(part_name(t, part)), 13) for part in ("helm", "furnace", "sails")),
        (t.within("kit", "Anchor"), 14),
        (t.within("kit", "Load"), 21),
        (t.within("kit", "Douse"), 15),
        (t.within("kit", "Repair"), 15),
        (t.within("kit", "Move crew"), 32),
        (t.within("kit", "Fire within"), 20),
        (t.within("kit", "Target"), 12),
    ]
    edges = list(accumulate((width for _, width in columns), initial=_LEFT))
    top = 20
    bottom = top + _ORDER_ROWS * _ORDER_ROW
    for x, label in ((_LEFT, t.within("kit", "Ship")), (WIDTH / 2, t.within("kit", "Captain"))):
        book.text((x, 7), label, 11, BOLD)
        book.line([(x + 18, 9), (x + 80, 9)], GREY)
    for (label, width), left in zip(columns, edges, strict=False):
        book.text((left + width / 2, top - 3), label, 8.5, BOLD, align=0.5, room=width - 1)
    for x in edges:
        book.line([(x, top - 6), (x, bottom)], GREY)
    for y in (top + row * _ORDER_ROW for row in range(_ORDER_ROWS + 1)):
        book.line([(edges[0], y), (edges[-1], y)], GREY if y in (top, bottom) else PALE)
