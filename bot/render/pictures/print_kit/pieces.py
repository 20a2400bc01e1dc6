"""The pieces to cut out: weather cards and tokens."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from bot.engine.layout import SHIP_IDS
from bot.engine.parts import PARTS
from bot.engine.ruleset import Conditions, Ruleset, WeatherCard
from bot.render.pictures.print_kit import symbols
from bot.render.pictures.print_kit.booklet import BOLD, GREY, HEIGHT, PALE, SQUARE, TOKEN, Booklet
from bot.render.toolkit.palette import BLUE, livery
from bot.render.toolkit.pen import Point
from bot.scenarios import Scenario
from bot.text.catalogue import Words
from bot.text.terms import capital, weather_name

_CARD = (44, 63)  # This size fits the common sleeves for small cards.
_ROW = 180
_TOP, _GAP = 4, 9
_DAMAGE_MARKERS, _FIRE_MARKERS = 12, 6  # Each ship gets this many.
_ROCKS_IN_A_REEF = 3

_Piece = Callable[[Booklet], None]  # A piece draws itself about the origin.


def print_weather_cards(t: Words, book: Booklet, ruleset: Ruleset) -> None:
    cards = [partial(_weather_card, t, card, ruleset.weather[card]) for card in ruleset.deck]
    note = t.within("kit", "Print on stiff paper, and cut from mark to mark.")
    _print_pieces(book, t.within("kit", "Weather cards"), note, [(_CARD, cards)])


def print_tokens(t: Words, book: Booklet, scenario: Scenario, mats: Sequence[str]) -> None:
    letters = SHIP_IDS[: max(scenario.ship_counts)]
    crew = max(scenario.ruleset.numbers(key).crew for key in mats)
    large: list[_Piece] = [
        *(partial(symbols.ship, ship_id=letter) for letter in letters for _ in range(2)),
        partial(symbols.arrow, length=12, colour=BLUE),
        *(partial(symbols.rock, variant=rock) for rock in range(2 * _ROCKS_IN_A_REEF * scenario.reefs)),
    ]
    small: list[_Piece] = [
        *(partial(_letter, letter) for letter in letters for _ in range(1 + scenario.goal.keeps_score)),
        *[symbols.hand] * (crew * len(letters)),
        *[symbols.setting] * (len(PARTS) * len(letters)),
        *[symbols.flame] * (_FIRE_MARKERS * len(letters)),
        *[symbols.damage] * (_DAMAGE_MARKERS * len(letters)),
    ]
    small += [symbols.damage] * (-len(small) % (_ROW // TOKEN))
    note = t.within(
        "kit",
        "Ships (board and mat), wind and rocks; then letters for the tracks, crew, settings, fire and "
        "damage.",
    )
    _print_pieces(book, t.within("kit", "Tokens"), note, [((SQUARE, SQUARE), large), ((TOKEN, TOKEN), small)])


def _print_pieces(book: Booklet, heading: str, note: str, sets: list[tuple[Point, Sequence[_Piece]]]) -> None:
    """Fill pages with grids, one for each size of piece."""
    waiting = [(size, list(pieces)) for size, pieces in sets]
    while waiting:
        with book.page(heading, note):
            top: float = _TOP
            while waiting:
                size, pieces = waiting[0]
                columns, rows = int(_ROW // size[0]), int((HEIGHT - _TOP - top) // size[1])
                if rows < 1:
                    break
                top += _grid(book, top, size, columns, pieces[: columns * rows]) + _GAP
                del pieces[: columns * rows]
                waiting = [entry for entry in waiting if entry[1]]


def _grid(book: Booklet, top: float, size: Point, columns: int, pieces: list[_Piece]) -> float:
    """Draw the pieces edge to edge, so that one cut parts two rows. Returns the height."""
    left, rows = 3 + (_ROW - columns * size[0]) / 2, math.ceil(len(pieces) / columns)
    book.cut_marks((left, top), size, columns, rows)
    for index, piece in enumerate(pieces):
        x, y = left + index % columns * size[0], top + index // columns * size[1]
        book.box((x, y), size, PALE, weight=0.1)
        with book.at((x + size[0] / 2, y + size[1] / 2)):
            piece(book)
    return rows * size[1]


def _letter(letter: str, book: Booklet) -> None:
    colour = livery(letter).colour
    book.circle((0, 0), 3.8, colour, symbols.tint(colour), 0.6)
    book.text((0, 0), letter, 13, BOLD, align=0.5)


def _weather_card(t: Words, card: WeatherCard, conditions: Conditions, book: Booklet) -> None:
    book.box((-19.5, -29), (39, 58), GREY, rounding=2.5)
    book.text((0, -23.5), capital(weather_name(t, card)), 14, BOLD, align=0.5, room=35)
    with book.at((0, -8.5)):
        symbols.weather(book, card)
    figures = (
        (t.within("kit", "Gun range"), conditions.gun_range),
        (t.within("kit", "Wind strength"), conditions.wind_strength),
    )
    for y, (label, value) in zip((7, 14), figures, strict=True):
        book.text((-16.5, y), label, 10, room=25)
        book.text((16.5, y), str(value), 15, BOLD, align=1)
    effects = [t.within("kit", "Roll the wind as it arrives.")] if conditions.shifts_wind else []
    if conditions.wet:
        effects.append(t.within("kit", "Fires do nothing."))
    for row, effect in enumerate(effects):
        book.text((-16.5, 21 + row * 4), effect, 8.5, room=34)
