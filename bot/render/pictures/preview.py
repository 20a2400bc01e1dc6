"""The private picture in the order panel. It knows only the position and the captain's own sheet."""

from dataclasses import replace
from itertools import product

from PIL.Image import Image

from bot.engine.choices import legal_settings, reach
from bot.engine.compass import Square, ahead, distance
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import GUNS
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet
from bot.engine.weather import WEATHER
from bot.render.pictures import action, alt_text
from bot.render.pictures import broadsides as arcs
from bot.render.pictures.chart import View, draw_rocks, frame, mount, open_sky, ship_lengths
from bot.render.pictures.decks import draw_deck
from bot.render.pictures.instruments import wind_rose
from bot.render.pictures.page import draw_key, page
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.sprites.icons import badge, crash, pointer
from bot.render.toolkit.cache import cached
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.fonts import width
from bot.render.toolkit.labels import place
from bot.render.toolkit.palette import CREAM, FADED, INK, RED, SMOKE, Colour, livery, mix
from bot.render.toolkit.pen import Pen, Point, bearing, between
from bot.text.catalogue import Words
from bot.text.terms import direction_name, part_name, setting_name

_SIZE = (900, 704)
_CHART = (592, 676)
_EDGE = 14
_TEXT = 24  # what 32 is to the board's 1200 px
_SMALLEST_CELL = 25  # any smaller, and the landings run together
_SHIP, _SHIP_AT_EDGE = 96, 76
_MARGIN = 64  # what a ship at the edge needs, with its arrowhead


def draw_preview(t: Words, position: Position, ship_id: str, sheet: Sheet) -> Picture:
    outlook = look_ahead(position, ship_id, sheet)
    return paint_preview(t, position, sheet, outlook).picture("preview", _alt(t, outlook))


def paint_preview(t: Words, position: Position, sheet: Sheet, outlook: Outlook) -> Canvas:
    canvas = page(_SIZE)
    mount(canvas, _paint_chart(t, position, sheet, outlook), _EDGE, _EDGE)
    left = _EDGE + _CHART[0] + 6
    draw_deck(canvas, ((left + _SIZE[0] - 8) / 2, 238), 0.7, outlook.ship, outlook.ready)
    enemy = next(iter(position.enemies(outlook.ship)), outlook.ship)
    key = [
        (_swatch(arcs.LIVE, arcs.DARK_RED, 0.11), t.within("picture", "guns ready")),
        (_swatch(arcs.IDLE), t.within("picture", "no gun ready")),
        (_swatch(arcs.LIVE, sign="%"), t.within("picture", "chance to hit")),
        (_swatch(mix(arcs.COVER, SMOKE, 0.7)), t.within("picture", "behind cover")),
        (_reach_mark(enemy.id, 34), t.within("picture", "enemy may get here")),
    ]
    for row, entry in enumerate(key):
        draw_key(canvas, [entry], left + 12, 496 + row * 43, _TEXT)
    return canvas


def _paint_chart(t: Words, position: Position, sheet: Sheet, outlook: Outlook) -> Canvas:
    ship, course, now = position.ship(outlook.ship.id), outlook.course, outlook.before_moving
    landed = replace(outlook.ship, at=course.end, heading=course.heading)
    reaches = {enemy.id: reach(position, enemy) for enemy in position.enemies(ship)}
    view = _frame(position, outlook, reaches)
    chart, broadsides = open_sky(view, now, flat=True), arcs.Arcs(view, now, landed)
    broadsides.draw(chart, {side for gun, side in GUNS.items() if outlook.guns[gun].ready})
    avoid = draw_rocks(chart, view, position.board)
    for enemy_id, squares in reaches.items():
        for square in sorted(squares):
            chart.put(_reach_mark(enemy_id, view.cell), view.at(square))
            avoid.append(view.box(square).grown(-6))

    others = [other for other in position.aloft() if other.id != ship.id]
    seen = [other for other in others if _inside(chart, view.at(other.at), _MARGIN - 1)]
    action.draw_trail(chart, view, course)
    if course.end != course.start:
        chart.put(airship(Looks(ship.id, degrees(ship.heading)), 64, 0.4), view.at(ship.at))
    avoid += _draw_aims(chart, view, outlook)
    lengths = ship_lengths(view, position.board, [*seen, landed])
    for each in [*seen, landed]:
        longest = (
            _SHIP if _inside(chart, view.at(each.at), _MARGIN * _SHIP / _SHIP_AT_EDGE) else _SHIP_AT_EDGE
        )
        for draw in (action.reserve, action.draw_berth, action.draw_ship):
            draw(chart, view, each, min(longest, lengths[each.id]))
    _draw_landings(t, chart, view, outlook, legal_settings(ship, sheet, "helm"), avoid)
    for other in others:
        if other not in seen:
            _point_to(chart, view, course.end, other)
    _draw_wind(chart, now, avoid)
    broadsides.draw_chances(chart, _TEXT, avoid)
    return chart


def _inside(chart: Canvas, point: Point, margin: float) -> bool:
    return chart.bounds.holds(Box.around(point, 2 * margin, 2 * margin))


def _frame(position: Position, outlook: Outlook, reaches: dict[str, frozenset[Square]]) -> View:
    """The ship's whole reach, so that the view holds still between taps, and the enemies that fit."""
    ship = position.ship(outlook.ship.id)
    squares = [ship.at, *reach(position, ship), *(landing.end for landing in outlook.landings.values())]
    view = frame(position.board, squares, _CHART, closest=40, margin=90)
    for enemy in sorted(position.enemies(ship), key=lambda enemy: distance(ship.at, enemy.at)):
        for more in ([enemy.at], [enemy.at, *reaches[enemy.id]]):
            wider = frame(position.board, squares + more, _CHART, closest=60, margin=_MARGIN)
            if wider.cell >= _SMALLEST_CELL:
                view, squares = wider, squares + more
    return view


def _draw_aims(chart: Canvas, view: View, outlook: Outlook) -> list[Box]:
    """To where each target will be if it holds its course. Returns what labels should avoid."""
    avoid = []
    for target in dict.fromkeys(gun.target for gun in outlook.guns.values() if gun.target):
        start, end = view.at(outlook.course.end), view.at(outlook.after_moving.ship(target).at)
        chart.line(start, end, RED, 4)
        chart.put(_sight(48), end)
        avoid += action.footprint(start, end)
    return avoid


def _draw_landings(
    t: Words, chart: Canvas, view: View, outlook: Outlook, legal: list[int], avoid: list[Box]
) -> None:
    """A disc on each other landing, named like its button, and a warning on each collision."""
    course, size = outlook.course, max(27, min(36, view.cell))
    discs = {}
    for helm, landing in outlook.landings.items():
        if landing.end not in (course.end, course.start):
            end = view.at(landing.end)
            chart.line(view.at(landing.start), end, INK if helm in legal else FADED, 3, (3, 8))
            avoid += action.footprint(view.at(landing.start), end)
            chart.put(_landing(size, degrees(landing.heading), CREAM if helm in legal else SMOKE), end)
            discs[helm] = Box.around(end, size, size)
            chart.marks.append(Mark("sign", discs[helm], "landing"))
        if landing.halt == "rock":
            rock = view.at(ahead(landing.end, landing.heading))
            chart.put(crash(52 if landing == course else 36), rock)
            chart.marks.append(Mark("sign", Box.around(rock, 36, 36), "rock"))
    for hit in outlook.collisions:
        other = outlook.after_moving.ship(hit.other if hit.ship == course.ship else hit.ship)
        chart.put(crash(52), between(view.at(course.end), view.at(other.at), 0.5))
    for helm, disc in discs.items():
        name = setting_name(t, "helm", helm)
        rivals = [other.grown(10) for other in discs.values() if other != disc]
        if box := place(chart, disc, (width(name, _TEXT), _TEXT), name, avoid + rivals * 3, farthest=0):
            chart.text(box.centre, name, _TEXT, INK if helm in legal else FADED, align=0.5, halo=CREAM)


def _point_to(chart: Canvas, view: View, own: Square, other: Ship) -> None:
    """For a ship out of view: its badge at the edge, with its distance from the landing."""
    start, goal = view.at(own), view.at(other.at)
    way = (between(start, goal, step / 50) for step in range(50, 0, -1))
    edge = next((point for point in way if _inside(chart, point, 30)), start)
    text = str(distance(own, other.at))
    size = (width(text, _TEXT) + 88, 44)
    # Beside a box of the opposite size is on the point itself.
    if box := place(chart, Box.around(edge, -size[0], -size[1]), size, other.id):
        y = box.centre[1]
        chart.plate(box, CREAM, INK, 21, 2)
        chart.put(badge(other.id, 46), (box.left + 22, y))
        chart.text((box.left + 50, y), text, _TEXT)
        turn = round(bearing(start, goal) / 15) * 15
        chart.put(pointer(28, turn, livery(other.id).colour), (box.right - 20, y))


def _draw_wind(chart: Canvas, position: Position, avoid: list[Box]) -> None:
    """In the emptiest corner."""
    left, top, right, bottom = chart.bounds.grown(-54)
    corners = [Box.around(centre, 96, 96) for centre in product((right, left), (top, bottom))]
    if free := [box for box in corners if not any(box.meets(mark.box) for mark in chart.marks)]:
        box = min(free, key=lambda box: sum(map(box.meets, avoid)))
        chart.marks.append(Mark("label", box, "wind"))
        chart.put(wind_rose(position.wind, WEATHER[position.weather.active].wind_strength, 96), box.centre)


@cached
def _landing(size: int, turn: int, fill: Colour) -> Image:
    pen = Pen(size)
    pen.disc((0, 0), 0.48, fill, INK, 0.07)
    pen.stamp(pointer(64, turn, INK), (0, 0), 0.66)
    return pen.finish()


@cached
def _reach_mark(ship_id: str, cell: int) -> Image:
    pen = Pen(cell)
    colour = livery(ship_id).colour
    pen.box((-0.4, -0.4), (0.4, 0.4), 0.12, mix(colour, CREAM, 0.6), colour, 0.08)
    pen.text((0, 0), livery(ship_id).letter, 0.5, mix(colour, INK, 0.5))
    return pen.finish(0.9)


@cached
def _sight(size: int) -> Image:
    pen = Pen(size, line=0.09)
    pen.disc((0, 0), 0.38, None, RED)
    pen.line([(-0.45, 0), (0.45, 0)], RED, 0.07)
    pen.line([(0, -0.45), (0, 0.45)], RED, 0.07)
    return pen.finish()


@cached
def _swatch(colour: Colour, edge: Colour = FADED, line: float = 0.04, sign: str = "") -> Image:
    pen = Pen(34)
    pen.box((-0.42, -0.42), (0.42, 0.42), 0, colour, edge, line)
    if sign:
        pen.text((0, 0), sign, 0.7, arcs.DARK_RED)
    return pen.finish()


def _alt(t: Words, outlook: Outlook) -> str:
    course = outlook.course
    sentences = [
        t.within(
            "alt",
            "Preview of your orders: you land at {x}, {y}, heading {heading}.",
            x=course.end[0],
            y=course.end[1],
            heading=direction_name(t, course.heading),
        )
    ]
    rock = t.within("picture", "collision")
    landings = (
        f"{setting_name(t, 'helm', helm)}: {landing.end[0]}, {landing.end[1]}"
        + (f" ({rock})" if landing.halt == "rock" else "")
        for helm, landing in outlook.landings.items()
    )
    sentences.append(t.within("alt", "Landings by helm: {landings}.", landings="; ".join(landings)))
    for part, gun in outlook.guns.items():
        if gun.target:
            aim, chance = f"{part_name(t, part)} → {alt_text.letter(gun.target)}", f"{gun.chance:.0%}"
            sentences.append(t.within("alt", "Chance to hit, {aim}: {chance}.", aim=aim, chance=chance))
    others = (ship for ship in outlook.before_moving.aloft() if ship.id != outlook.ship.id)
    return " ".join([*sentences, *(alt_text.whereabouts(t, ship) for ship in others)])
