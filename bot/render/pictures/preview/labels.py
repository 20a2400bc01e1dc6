"""The words and signs on the preview's sky. None covers a ship, or a square that matters."""

import math
from itertools import product

from PIL.Image import Image

from bot.engine.compass import Square
from bot.engine.position import Position, Ship
from bot.render.pictures.goal import role_sign
from bot.render.pictures.instruments import ROSE, rose_of
from bot.render.pictures.page import LETTER, TEXT
from bot.render.pictures.preview.forecast import Forecast
from bot.render.pictures.preview.plot import Plot
from bot.render.sprites.airship import degrees
from bot.render.sprites.goals import AREA_NAMES, area_look
from bot.render.sprites.icons import badge, emblem, pointer
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.fonts import printed_name, shortened, width
from bot.render.toolkit.labels import place
from bot.render.toolkit.palette import CREAM, FADED, INK, livery
from bot.render.toolkit.pen import Point, bearing, between, polar
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import short_setting_name

_EMBLEM, _ROLE = 26, 34


def draw_labels(t: Words, plot: Plot, forecast: Forecast, names: Names) -> None:
    """Draw the labels, from the most needed, since the later ones get the room that is left."""
    landed, view, area = forecast.landed, plot.view, forecast.position.goal.marked
    if area and not view.shows(area.nearest(view.middle), view.cell / 2):
        _point_to(plot, forecast, area.nearest(landed.at), None)
    for ship in forecast.others if forecast.foe else []:
        if ship.id not in plot.heads:
            _point_to(plot, forecast, ship.at, ship)
    seen = [ship for ship in forecast.others if ship.id in plot.heads]
    for ship in sorted(seen, key=lambda ship: ship != forecast.foe):
        # The foe's name heads its deck, so its badge is enough here.
        _tag(plot, forecast, ship, "" if ship == forecast.foe else printed_name(t, names, ship.id))
    if len(seen) > 1 or _role(forecast, landed):
        _tag(plot, forecast, landed, "")
    _name_courses(t, plot, forecast)


def _role(forecast: Forecast, ship: Ship) -> tuple[Image, str] | None:
    return role_sign(forecast.position, ship, forecast.ship.team, _ROLE)


def _draw_role(chart: Canvas, role: tuple[Image, str], at: Point) -> None:
    chart.put(role[0], at)
    chart.marks.append(Mark("area", Box.around(at, _ROLE, _ROLE), role[1]))


def _tag(plot: Plot, forecast: Forecast, ship: Ship, name: str) -> None:
    """Draw a ship's badge, emblem and role beside it, with the name if that has room close by."""
    chart, body = plot.chart, plot.hulls.get(ship.id) or plot.heads[ship.id]
    name, role = shortened(name, TEXT, 130, "Semibold"), _role(forecast, ship)
    signs = LETTER + _EMBLEM * ship.in_team + _ROLE * bool(role)
    avoid = [box for box in plot.avoid if box.meets(body.grown(200))]
    avoid += [mark.box.grown(10) for mark in chart.marks if mark.kind == "ship" and mark.text != ship.id] * 2
    words = width(name, TEXT, "Semibold") + 8
    named = place(chart, body, (signs + words, LETTER), ship.id, avoid, 14) if name else None
    if not (box := named or place(chart, body, (signs, LETTER), ship.id, avoid)):
        return
    left, y = box.left, box.centre[1]
    if named:
        # The badge stands at the end that is nearer to the ship.
        leading = box.right < body.centre[0]
        left += words * leading
        at = (box.left + 4 + signs * (not leading), y)
        chart.text(at, name, TEXT, face="Semibold", halo=CREAM)
    letter = (left + signs - _ROLE * bool(role) - LETTER / 2, y)
    chart.line(letter, between(body.centre, letter, min(1, 12 / math.dist(body.centre, letter))), INK, 2)
    if ship.in_team:
        chart.put(emblem(ship.team, 30), (left + 15, y))
    chart.put(badge(ship.id, LETTER), letter)
    if role:
        _draw_role(chart, role, (left + signs - _ROLE / 2, y))


def _name_courses(t: Words, plot: Plot, forecast: Forecast) -> None:
    """Name the other helm settings as the menu does, each straight beyond its disc, where there is room."""
    chart, legal, hardest = plot.chart, forecast.legal_helms, max(forecast.outlook.landings)
    for helm, course in sorted(forecast.other_courses.items(), key=lambda entry: -abs(entry[0])):
        full, short = short_setting_name(t, "helm", helm), f"{abs(helm) * 45}°"
        # Only the two sharpest turns say "port" or "starboard", which is enough to tell the sides apart.
        for name in [short] if 0 < abs(helm) < hardest else [full, short] if helm else [full]:
            if box := _beyond(chart, plot.view.at(course.end), degrees(course.heading), width(name, TEXT)):
                chart.marks.append(Mark("label", box, name))
                chart.text(box.centre, name, TEXT, INK if helm in legal else FADED, align=0.5, halo=CREAM)
                break


def _taken(chart: Canvas) -> list[Box]:
    return [mark.box for mark in chart.marks if mark.text not in AREA_NAMES]


def _beyond(chart: Canvas, disc: Point, turn: int, length: int) -> Box | None:
    """A free place for a word by a disc, which covers no enemy's square."""
    # Two names close together in a line would read as one.
    words = [mark.box for mark in chart.marks if mark.kind == "text"]
    taken = _taken(chart) + [box._replace(left=box.left - TEXT, right=box.right + TEXT) for box in words]
    for swerve, gap in product((0, -45, 45, -90, 90), (18, 30)):
        x, y = (round(step) for step in polar(1, turn + swerve))
        out = gap * (0.7 if x and y else 1)
        box = Box.around((disc[0] + x * (out + length / 2), disc[1] + y * (out + 16)), length + 4, 33)
        if chart.bounds.holds(box.grown(3)) and not any(map(box.meets, taken)):
            return box
    return None


def _point_to(plot: Plot, forecast: Forecast, square: Square, ship: Ship | None) -> None:
    """Draw a sign at the edge for a ship out of view, or else for the goal's area, with its distance."""
    chart, start, goal = plot.chart, plot.view.at(forecast.landed.at), plot.view.at(square)
    text, teamed = str(forecast.distance_to(square)), ship is not None and ship.in_team
    look, role = area_look(forecast.position.goal), _role(forecast, ship) if ship else None
    box = _at_the_edge(chart, start, goal, (width(text, TEXT) + 74 + 28 * teamed + _ROLE * bool(role), 42))
    chart.marks.append(Mark("label", box, ship.id if ship else f"to the {look.name}"))
    left, y = box.left + 28 * teamed, box.centre[1]
    chart.plate(box, CREAM, INK if ship else look.colour, 20, 2 if ship else 4)
    if ship and teamed:
        chart.put(emblem(ship.team, 30), (box.left + 20, y))
    chart.put(badge(ship.id, LETTER) if ship else look.sign(LETTER), (left + 22, y))
    if role:
        left += _ROLE
        _draw_role(chart, role, (left + 23, y))
    chart.text((left + 43, y), text, TEXT)
    turn = round(bearing(start, goal) / 15) * 15
    chart.put(pointer(24, turn, livery(ship.id).colour if ship else look.colour), (box.right - 17, y))


def _at_the_edge(chart: Canvas, start: Point, goal: Point, size: tuple[int, int]) -> Box:
    """The place at the edge that is nearest to the way to `goal`, of those that cover the least."""
    inside = chart.bounds.grown(-3)
    way = (between(start, goal, step / 50) for step in range(50, 0, -1))
    crossing = next((point for point in way if inside.nearest(point) == point), start)
    left, top, right, bottom = Box.around(inside.centre, inside.size[0] - size[0], inside.size[1] - size[1])
    columns, rows = range(int(left), int(right), 16), range(int(top), int(bottom), 16)
    centres: list[Point] = [*product(columns, (top, bottom)), *product((left, right), rows)]
    boxes = [Box.around(at, *size) for at in sorted(centres, key=lambda at: math.dist(at, crossing))]
    taken = [mark.box for mark in chart.marks if mark.kind != "area" or mark.text in AREA_NAMES]
    free = next((box for box in boxes if not any(map(box.meets, taken))), None)
    return free or min(boxes, key=lambda box: sum(map(box.overlap, taken)))


def draw_wind(plot: Plot, position: Position) -> None:
    """Draw the wind rose in the emptiest corner, or else halfway along an edge."""
    chart, taken = plot.chart, _taken(plot.chart)
    left, top, right, bottom = inside = chart.bounds.grown(-ROSE / 2 - 4)
    x, y = inside.centre
    for centres in (product((right, left), (top, bottom)), [(right, y), (left, y), (x, top), (x, bottom)]):
        boxes = (Box.around(centre, ROSE, ROSE) for centre in centres)
        if free := [box for box in boxes if not any(map(box.meets, taken))]:
            box = min(free, key=lambda box: sum(map(box.meets, plot.avoid)))
            chart.marks.append(Mark("label", box, "wind"))
            chart.put(rose_of(position), box.centre)
            return
