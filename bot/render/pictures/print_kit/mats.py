"""A ship's mat: its eight parts as zones for crew and markers, and its class's numbers in the corners."""

from bot.engine.gunnery import harm
from bot.engine.layout import SHIP_IDS
from bot.engine.parts import GUNS, NEIGHBOURS, PARTS, Part
from bot.engine.placement import default_crew
from bot.engine.position import HouseRules
from bot.engine.ruleset import ShipNumbers
from bot.render.pictures.print_kit import symbols
from bot.render.pictures.print_kit.booklet import BLACK, BOLD, GREY, PALE, TOKEN, WIDTH, Booklet
from bot.render.sprites.deck_parts import PLACES
from bot.render.toolkit.palette import WHITE, WOOD
from bot.render.toolkit.pen import Point, curve
from bot.scenarios import Scenario, class_blurb, class_name
from bot.scenarios.scenario import ShipOpening
from bot.text.catalogue import Words
from bot.text.terms import capital, part_name, short_setting_name

_ZONE = (58, 52)
_PITCH = (64, 60)
_SLOT = TOKEN + 0.8
_LINE = 5.2


def mats_needed(scenario: Scenario) -> list[str]:
    """The class of each mat: one for each ship of a fixed class, and up to two of each for the rest."""
    ships = SHIP_IDS[: max(scenario.ship_counts)]
    fixed = [scenario.opening.ships.get(ship, ShipOpening()).ship_class for ship in ships]
    choice = [key for key in scenario.classes for _ in range(min(2, fixed.count(None)))]
    return sorted([*filter(None, fixed), *choice], key=list(scenario.classes).index)


def print_mat(t: Words, book: Booklet, scenario: Scenario, ship_class: str) -> None:
    numbers = scenario.ruleset.numbers(ship_class)
    heading = t.within("kit", "Ship mat: {name}", name=class_name(t, ship_class, scenario))
    with book.page(heading, class_blurb(t, ship_class, scenario)):
        for part in PARTS:
            for other in NEIGHBOURS[part]:
                if part < other:
                    _gangway(book, part, other)
        for part in PARTS:
            with book.at(_corner(part)):
                _zone(t, book, part, numbers)
                if scenario.goal.ships_return and (hands := default_crew(numbers)[part]):
                    note = t.within("kit", "Crew after a return: {n}", n=hands)
                    book.text((_ZONE[0] / 2, _ZONE[1] - 3.5), note, 8, colour=GREY, align=0.5)
        _limits(t, book, numbers)
        with book.at((2 * _PITCH[0] + 4, 0)):
            _jobs(t, book, numbers)
        with book.at((0, 3 * _PITCH[1] + 21)):
            _sails(t, book, numbers)
        with book.at((2 * _PITCH[0] + 4, 3 * _PITCH[1] + 21)):
            _hits(t, book, numbers, scenario.rules)


def _corner(part: Part) -> Point:
    column, row = PLACES[part]
    return (column + 1) * _PITCH[0], row * _PITCH[1] + 2


def _gangway(book: Booklet, one: Part, other: Part) -> None:
    """Join two neighbouring zones. The zones are drawn over the ends."""
    start, end = ((x + _ZONE[0] / 2, y + _ZONE[1] / 2) for x, y in map(_corner, (one, other)))
    points = [start, end]
    if start[0] != end[0] and start[1] != end[1]:
        (x1, y1), (x2, y2) = (start, end) if other in GUNS else (end, start)
        x, y = x2 + (8 if x1 > x2 else -8), y1 + (18 if y2 > y1 else -18)
        points = [(x1, y), *curve(((x1 + x) / 2, y), (x, y), (x, (y + y2) / 2)), (x, y2)]
    book.line(points, WOOD, 4)
    book.line(points, WHITE, 3)


def _zone(t: Words, book: Booklet, part: Part, numbers: ShipNumbers) -> None:
    width = _ZONE[0]
    book.box((0, 0), _ZONE, BLACK, WHITE, 0.5, 3)
    book.shape([(5.5, 1.5), (9.5, 5.5), (5.5, 9.5), (1.5, 5.5)])
    book.text((5.5, 5.5), str(PARTS.index(part) + 1), 11, BOLD, align=0.5)
    book.text((11, 5.5), capital(part_name(t, part)), 12, BOLD, room=width - 13)
    settings = numbers.settings(part)
    pitch = (width - 3) / len(settings)
    for index, setting in enumerate(settings):
        x = 1.5 + (index + 0.5) * pitch
        book.box((x - _SLOT / 2, 11), (_SLOT, _SLOT), GREY, weight=0.2 if setting else 0.5, rounding=1)
        if part == "helm":
            with book.at((x, 11 + _SLOT / 2), 45 * setting):
                symbols.arrow(book, 7, GREY)
        else:
            book.text((x, 11 + _SLOT / 2), str(setting), 13, BOLD, colour=GREY, align=0.5)
        name = short_setting_name(t, part, setting)
        if part == "helm" and setting:
            name = f"{45 * abs(setting)}°"
        if name != str(setting):
            book.text((x, 24.2), name, 8, align=0.5, room=pitch)
    book.line([(3, 27), (width - 3, 27)], PALE, dash=0.8)


def _list(book: Booklet, title: str, rows: list[tuple[str, object]]) -> None:
    room = _ZONE[0] - 4
    book.text((0, 5), title, 10, BOLD, room=room)
    for index, (label, value) in enumerate(rows, 1):
        y = 5.5 + index * _LINE
        book.line([(0, y - _LINE / 2), (room, y - _LINE / 2)], PALE, 0.15)
        book.text((0, y), label, 9, room=room - 5)
        book.text((room, y), str(value), 10, BOLD, align=1)


def _limits(t: Words, book: Booklet, numbers: ShipNumbers) -> None:
    rows: list[tuple[str, object]] = [
        (t.within("kit", "Crew"), numbers.crew),
        (t.within("kit", "Crew moves a round"), numbers.crew_moves),
        (t.within("kit", "Damage that disables a part"), numbers.disabled_at),
        (t.within("kit", "Damage that fells the ship"), numbers.durability),
        (t.within("kit", "Most fire markers in a part"), numbers.max_fire),
    ]
    _list(book, t.within("kit", "This ship"), rows)


def _jobs(t: Words, book: Booklet, numbers: ShipNumbers) -> None:
    rows: list[tuple[str, object]] = [
        (t.within("kit", "Helm, furnace or anchor"), numbers.crew_to_turn("helm")),
        (t.within("kit", "Load a gun"), numbers.crew_to_turn("port_fore")),
        (t.within("kit", "Set the sails"), numbers.crew_to_set_sails),
        (t.within("kit", "Douse one fire marker"), numbers.crew_to_douse),
        (t.within("kit", "Repair one damage"), numbers.crew_to_repair),
    ]
    _list(book, t.within("kit", "Crew for a job"), rows)


def _table(book: Booklet, title: str, rows: list[list[str]]) -> None:
    """Draw a table whose first row and first column are headings."""
    room, first = _ZONE[0] - 4, 18
    pitch = (room - first) / (len(rows[0]) - 1)
    book.text((0, 5), title, 10, BOLD, room=room)
    for index, (label, *cells) in enumerate(rows, 1):
        y = 5.5 + index * _LINE
        book.line([(0, y - _LINE / 2), (room, y - _LINE / 2)], PALE, 0.15)
        book.text((0, y), label, 9, room=first)
        for column, cell in enumerate(cells):
            x = first + (column + 0.5) * pitch
            if index == 1:
                book.text((x, y), cell, 8.5, align=0.5)
            else:
                book.text((x, y), cell, 10, BOLD, align=0.5)


def _sails(t: Words, book: Booklet, numbers: ShipNumbers) -> None:
    rows = [[t.within("kit", "Off the wind"), *(f"{45 * step}°" for step in range(5))]]
    for strength, speeds in enumerate(numbers.sails, 1):
        rows.append([t.within("kit", "Wind {strength}", strength=strength), *map(str, speeds)])
    _table(book, t.within("kit", "Speed from full sails"), rows)
    book.text((0, 5.5 + 5 * _LINE), t.within("kit", "Half sails: half, rounded up."), 8.5, room=WIDTH / 3 - 6)


def _hits(t: Words, book: Booklet, numbers: ShipNumbers, rules: HouseRules) -> None:
    harms = [harm(d6, rules, numbers) for d6 in range(1, 7)]
    rows = [
        [t("d{sides}", sides=6), *"123456"],
        [t.within("kit", "Damage"), *(str(damage) for damage, _ in harms)],
        [t.within("kit", "Fire"), *("+1" if fire else "–" for _, fire in harms)],
    ]
    _table(book, t.within("kit", "When this ship hits"), rows)
