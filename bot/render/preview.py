"""The private picture in the order panel. It knows only the position and the captain's own sheet."""

from dataclasses import replace

from PIL.Image import Image

from bot.engine.choices import legal_settings, reach
from bot.engine.compass import Square, ahead, distance
from bot.engine.events import Sailed
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import GUNS
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet
from bot.engine.weather import WEATHER
from bot.render import action, alt, arcs
from bot.render.airship import Looks, airship, degrees
from bot.render.cache import cached
from bot.render.canvas import Box, Canvas, Mark, Picture
from bot.render.chart import View, draw_rocks, frame, mount, open_sky
from bot.render.decks import draw_deck
from bot.render.icons import badge, crash, pointer
from bot.render.instruments import wind_rose
from bot.render.labels import place
from bot.render.lettering import width
from bot.render.page import draw_key, page
from bot.render.palette import CREAM, FADED, INK, PAPER, RED, SMOKE, Colour, livery, mix
from bot.render.pen import Pen, Point, bearing, between
from bot.text.catalogue import Words
from bot.text.terms import direction_name, part_name, setting_name

_SIZE = (1000, 780)
_CHART = (660, 752)
_EDGE = 14
_TEXT = 27  # what 32 is to the board's 1200 px
_FARTHEST_CELL = 28  # any smaller, and the landings run together
_LENGTH = 80


def draw_preview(t: Words, position: Position, ship_id: str, sheet: Sheet) -> Picture:
    outlook = look_ahead(position, ship_id, sheet)
    return paint_preview(t, position, sheet, outlook).picture("preview", _alt(t, outlook), effort=1)


def paint_preview(t: Words, position: Position, sheet: Sheet, outlook: Outlook) -> Canvas:
    canvas = page(_SIZE)
    mount(canvas, paint_courses(position, sheet, outlook, _CHART), _EDGE, _EDGE)
    left = _EDGE + _CHART[0] + 6
    draw_deck(canvas, ((left + _SIZE[0] - 8) / 2, 264), 0.78, outlook.ship, outlook.ready)
    enemy = next(iter(position.enemies(outlook.ship)), outlook.ship)
    key = [
        (_landing(36, 45, CREAM), t.within("picture", "other helm settings")),
        (_swatch(arcs.LIVE), t.within("picture", "guns ready")),
        (_swatch(arcs.IDLE), t.within("picture", "no gun ready")),
        (_swatch(mix(arcs.COVER, PAPER, 0.55)), t.within("picture", "behind cover")),
        (_reach_mark(enemy.id, 36), t.within("picture", "enemy may get here")),
    ]
    for row, entry in enumerate(key):
        draw_key(canvas, [entry], left + 12, 552 + row * 47, _TEXT)
    return canvas


def paint_courses(position: Position, sheet: Sheet, outlook: Outlook, size: tuple[int, int]) -> Canvas:
    """The chart alone."""
    ship, course, now = position.ship(outlook.ship.id), outlook.course, outlook.before_moving
    board, weather = position.board, WEATHER[now.weather.active]
    reaches = {enemy.id: reach(position, enemy) for enemy in position.enemies(ship)}
    view = _frame(position, outlook, reaches, size)
    landed = replace(outlook.ship, at=course.end, heading=course.heading)
    broadsides = arcs.Arcs(view, now, landed)
    chart = open_sky(view, now, flat=True)
    live = {side for gun, side in GUNS.items() if outlook.guns[gun].ready}
    broadsides.draw(chart, live)
    draw_rocks(chart, view, board)
    for enemy_id, squares in reaches.items():
        for square in sorted(squares):
            chart.put(_reach_mark(enemy_id, view.cell), view.at(square))

    others = [other for other in position.aloft() if other.id != ship.id]
    seen = [other for other in others if chart.bounds.grown(-24).holds(view.box(other.at))]
    length = _LENGTH + 16 * (view.cell >= 44)
    action.reserve(chart, view, [landed, *seen], length)
    action.draw_trail(chart, view, course)
    for target in dict.fromkeys(gun.target for gun in outlook.guns.values() if gun.target):
        end = view.at(outlook.after_moving.ship(target).at)
        chart.line(view.at(course.end), end, RED, 4)
        chart.put(_sight(40), end)
    if course.end != course.start:
        ghost = Looks(ship.id, degrees(ship.heading))
        chart.put(airship(ghost, length * 3 // 4, 0.4), view.at(ship.at))
    for other in [*seen, landed]:
        action.draw_berth(chart, view, other, length)
        action.draw_ship(chart, view, other, length)
    _draw_landings(chart, view, outlook, legal_settings(ship, sheet, "helm"))
    for hit in outlook.collisions:
        other_id = hit.other if hit.ship == ship.id else hit.ship
        chart.put(
            crash(44), between(view.at(course.end), view.at(outlook.after_moving.ship(other_id).at), 0.5)
        )

    for other in others:
        if other not in seen:
            _point_to(chart, view, course.end, other)
    if box := place(chart, Box(0, 0, 0, 0), (104, 104), "wind", farthest=0) or _corner(chart):
        chart.put(wind_rose(now.wind, weather.wind_strength, 104), box.centre)
    broadsides.draw_chances(chart, _TEXT)
    return chart


def _frame(
    position: Position, outlook: Outlook, reaches: dict[str, frozenset[Square]], size: tuple[int, int]
) -> View:
    """The ship's own landings, and as many of the nearest enemies as leave those readable."""
    start = outlook.course.start
    squares = [start, *(landing.end for landing in outlook.landings.values())]
    view = frame(position.board, squares, size, closest=44, margin=120)
    for enemy in sorted(position.enemies(outlook.ship), key=lambda enemy: distance(start, enemy.at)):
        for more in ([enemy.at], list(reaches[enemy.id])):
            wider = frame(position.board, squares + more, size, closest=52, margin=64)
            if wider.cell >= _FARTHEST_CELL:
                view, squares = wider, squares + more
    return view


def _draw_landings(chart: Canvas, view: View, outlook: Outlook, legal: list[int]) -> None:
    """A disc on each landing, with the arrow that the helm's card would show."""
    course = outlook.course
    size = max(30, min(40, view.cell))
    for helm, landing in outlook.landings.items():
        end = view.at(landing.end)
        if landing.end not in (course.end, course.start):
            chart.line(view.at(landing.start), end, INK if helm in legal else FADED, 3, (3, 8))
            chart.put(_landing(size, degrees(landing.heading), CREAM if helm in legal else SMOKE), end)
            chart.marks.append(Mark("landing", Box.around(end, size, size), str(helm)))
        if landing.halt == "rock":
            chart.put(crash(44 if landing == course else 32), _rock_ahead(view, landing))


def _rock_ahead(view: View, landing: Sailed) -> Point:
    return view.at(ahead(landing.end, landing.heading))


def _point_to(chart: Canvas, view: View, own: Square, other: Ship) -> None:
    """For a ship out of view: its badge at the edge, with its distance from the landing."""
    start, goal = view.at(own), view.at(other.at)
    inside = chart.bounds.grown(-30)
    edge = next(
        (
            at
            for step in range(50, 0, -1)
            if inside.holds(Box.around(at := between(start, goal, step / 50), 0, 0))
        ),
        start,
    )
    text = str(distance(own, other.at))
    if box := place(chart, Box.around(edge, -120, -44), (width(text, _TEXT) + 88, 44), other.id):
        y = box.centre[1]
        chart.plate(box, CREAM, INK, 21, 2)
        chart.put(badge(other.id, 46), (box.left + 22, y))
        chart.text((box.left + 50, y), text, _TEXT)
        turn = round(bearing(start, goal) / 15) * 15
        chart.put(pointer(28, turn, livery(other.id).colour), (box.right - 20, y))


def _corner(chart: Canvas) -> Box | None:
    inside = chart.bounds.grown(-58)
    for centre in ((inside.right, inside.top), (inside.left, inside.bottom), (inside.right, inside.bottom)):
        box = Box.around(centre, 104, 104)
        if not any(box.meets(mark.box) for mark in chart.marks):
            chart.marks.append(Mark("label", box, "wind"))
            return box
    return None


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
def _swatch(colour: Colour) -> Image:
    pen = Pen(36)
    pen.box((-0.42, -0.42), (0.42, 0.42), 0, colour, FADED)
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
            aim = f"{part_name(t, part)} → {alt.letter(gun.target)}"
            sentences.append(
                t.within("alt", "Chance to hit, {aim}: {chance}.", aim=aim, chance=f"{gun.chance:.0%}")
            )
    others = (ship for ship in outlook.before_moving.aloft() if ship.id != outlook.ship.id)
    return " ".join([*sentences, *(alt.whereabouts(t, ship) for ship in others)])
