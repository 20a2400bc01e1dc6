"""The kit's line drawings. Each is drawn about the origin, in millimetres."""

import math

from bot.engine.ruleset import WeatherCard
from bot.render.pictures.print_kit.booklet import BLACK, BOLD, GREY, SQUARE, Booklet
from bot.render.toolkit.palette import BLUE, BRASS, GREEN, ORANGE, RED, STONE, WHITE, Colour, livery, mix
from bot.render.toolkit.pen import Point, curve, mirrored, polar, ring


def tint(colour: Colour, strength: float = 0.2) -> Colour:
    return mix(WHITE, colour, strength)


def ship(book: Booklet, ship_id: str) -> None:
    """Draw a ship that fits a square of the board on any heading."""
    colour = livery(ship_id).colour
    book.shape(mirrored([(0, 3), (3.6, 5.8), (0, 5.2)]), BLACK, colour)
    book.shape(mirrored(curve((0, -7), (4.8, -2.5), (4.2, 3), (0, 5.8))), BLACK, tint(colour, 0.35))
    book.shape([(0, -7), (1.9, -4.6), (-1.9, -4.6)], BLACK, colour)
    book.text((0, 0), ship_id, 14, BOLD, align=0.5)


def rock(book: Booklet, variant: int = 0) -> None:
    corners = ring((6.8, 5.9, 6.6, 5.6, 6.9, 6.2, 5.7), 7, variant * 47)
    book.shape(corners, BLACK, tint(STONE, 0.35), 0.4)
    peak = polar(1.5, variant * 110)
    for corner in corners[:5:2]:
        book.line([peak, corner], GREY)


def arrow(book: Booklet, length: float, colour: Colour = BLACK) -> None:
    half = [(0, -0.5), (0.3, -0.05), (0.1, -0.05), (0.1, 0.5)]
    book.shape([(x * length, y * length) for x, y in mirrored(half)], colour, tint(colour))


def star(book: Booklet) -> None:
    """Mark a square of the beacon's area."""
    _frame(book, BRASS)
    book.shape([polar(2.6 if step % 2 else 0.8, 45 * step + 45) for step in range(8)], BRASS)


def anchor(book: Booklet) -> None:
    """Mark a square of the harbour."""
    _frame(book, GREEN)
    book.circle((0, -2.6), 0.7, GREEN, weight=0.4)
    for stroke in (
        [(0, -1.9), (0, 3)],
        [(-1.4, -1), (1.4, -1)],
        curve((-2.7, 0.8), (-2, 3.8), (2, 3.8), (2.7, 0.8)),
    ):
        book.line(stroke, GREEN, 0.4)


def _frame(book: Booklet, colour: Colour) -> None:
    half = SQUARE / 2
    book.box((-half + 0.7, -half + 0.7), (SQUARE - 1.4, SQUARE - 1.4), colour, weight=0.6, rounding=1)


def berth(book: Booklet, number: int, degrees: int) -> None:
    """Mark a berth with its heading. Its number stands in a corner, since a start may share the square."""
    book.shape(ring((7, 5.8), 32), ORANGE, tint(BRASS))
    book.shape([polar(7.3, degrees), polar(4, degrees + 40), polar(4, degrees - 40)], ORANGE, ORANGE)
    corner = polar(7, 225 if degrees == 135 else 135)
    book.circle(corner, 2.3, ORANGE, WHITE)
    book.text(corner, str(number), 8, BOLD, align=0.5)


def hand(book: Booklet) -> None:
    book.shape(curve((-3, 3.4), (-3, -1.2), (3, -1.2), (3, 3.4)), BLUE, tint(BLUE))
    book.circle((0, -1.8), 1.7, BLUE, tint(BLUE))


def damage(book: Booklet) -> None:
    book.shape(ring((3.9, 1.9), 14), RED, tint(RED))


def flame(book: Booklet) -> None:
    outline = [
        *curve((0.3, -3.9), (0.8, -1.5), (5.2, 3), (0, 3.6)),
        *curve((0, 3.6), (-3.6, 3.3), (-2.8, 0), (-2, -1.4)),
        *curve((-1.2, 0), (-1.3, -1.5), (-0.8, -3), (0.3, -3.9)),
    ]
    book.shape(outline, ORANGE, tint(ORANGE, 0.3))


def setting(book: Booklet) -> None:
    book.shape(ring((3.6, 3.6, 2.7, 2.7), 32), GREY)
    book.circle((0, 0), 1.1, GREY)


def weather(book: Booklet, card: WeatherCard) -> None:
    """Draw a weather card's sign, about 22 mm across."""
    if card == "fair":
        book.circle((0, 0), 5, BRASS, tint(BRASS), 0.6)
        for degrees in range(0, 360, 30):
            book.line([polar(7, degrees), polar(9.5, degrees)], BRASS, 0.6)
    elif card == "calm":
        book.shape([polar(7, degrees, (0, 2)) for degrees in range(-90, 91, 10)], BRASS, tint(BRASS), 0.6)
        for row, reach in enumerate((11, 7, 3)):
            book.line([(-reach, 2 + 2.6 * row), (reach, 2 + 2.6 * row)], BLUE, 0.6)
    elif card == "fog":
        for y in (-6, -2, 2, 6):
            book.line([(x / 2, y + math.sin(x / 3)) for x in range(-21, 22)], GREY, 0.6)
    elif card == "gale":
        for y, end in ((-4, 2), (1, 8), (7, 4)):
            curl = [polar(2.2, 180 - degrees, (end, y - 2.2)) for degrees in range(0, 271, 15)]
            book.line([(-11, y), *curl], BLUE, 0.6)
    else:
        _cloud(book, (0, 1 if card == "clouds" else -2))
        for x in {"rain": (-5, -1, 3, 7), "storm": (-5, 7)}.get(card, ()):
            book.line([(x, 4), (x - 1.8, 8.5)], BLUE, 0.6)
        if card == "storm":
            bolt = [(1, 0), (-2, 5.5), (0.2, 5.5), (-1, 10), (3.4, 3.8), (1.2, 3.8), (3, 0)]
            book.shape(bolt, ORANGE, tint(BRASS, 0.4), 0.4)


def _cloud(book: Booklet, centre: Point) -> None:
    with book.at(centre):
        outline = [
            *curve((-7, 4), (-12, 4), (-12, -3), (-6, -2.5)),
            *curve((-6, -2.5), (-5, -9), (4, -9), (4.5, -3)),
            *curve((4.5, -3), (12, -5), (13, 4), (7, 4)),
        ]
        book.shape(outline, GREY, tint(GREY, 0.08), 0.6)
