"""The preview's sky without its words: broadsides, courses, ships, and the squares where they can land."""

from dataclasses import dataclass

from bot.engine.compass import Square, ahead
from bot.engine.outlook import Outlook
from bot.engine.parts import GUNS
from bot.engine.position import Ship
from bot.render.pictures import action, broadsides, goal
from bot.render.pictures.chart import View, draw_grid, draw_rocks, open_sky
from bot.render.pictures.preview.forecast import Forecast
from bot.render.pictures.preview.hulls import arrowhead_size, draw_hulls
from bot.render.sprites.airship import degrees
from bot.render.sprites.icons import crash, pointer
from bot.render.sprites.markers import arrowhead, glow, landing, possible_square, sight
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.palette import CREAM, INK, RED, SMOKE, WHITE, livery, mix
from bot.render.toolkit.pen import Point, between


@dataclass(frozen=True)
class Plot:
    chart: Canvas
    view: View
    heads: dict[str, Box]  # Each ship in view has an arrowhead.
    hulls: dict[str, Box]  # Only those with room have a hull.
    avoid: list[Box]  # Labels cover these only if they must.


def paint_plot(forecast: Forecast, view: View) -> Plot:
    outlook, landed = forecast.outlook, forecast.landed
    chart = open_sky(view, outlook.before_moving, flat=True)
    if forecast.foe:
        live = {side for gun, side in GUNS.items() if outlook.guns[gun].ready}
        broadsides.Arcs(view, outlook.before_moving, landed, forecast.sheet.within).draw(chart, live)
    else:
        draw_grid(chart, view, forecast.position.board)
    goal.draw_area(chart, view, forecast.position)
    rocks = draw_rocks(chart, view, forecast.position.board)
    avoid = rocks + _draw_courses(chart, view, forecast)

    near = [*forecast.enemies, *(other for other in forecast.others if other not in forecast.enemies)]
    ships = [landed, *(ship for ship in near if view.shows(ship.at, arrowhead_size(view) / 2))]
    squares = {ship.at for ship in ships} | {course.end for course in forecast.other_courses.values()}
    moves = {spot.square for enemy in forecast.foremost for spot in forecast.spots[enemy]}
    ends = {course.end for course in outlook.landings.values()}
    core = min(14, view.cell * 0.6 + 1)
    clear = [Box.around(view.at(square), core, core) for square in squares | moves | ends]
    hulls = draw_hulls(chart, view, ships, clear + [Box.around(rock.centre, 2, 2) for rock in rocks])
    _draw_warnings(chart, view, outlook)
    _draw_sights(chart, view, forecast)
    avoid += _draw_possible_squares(chart, view, forecast, squares)
    _draw_landings(chart, view, forecast)
    heads = {ship.id: _draw_arrowhead(chart, view, ship) for ship in reversed(ships)}
    return Plot(chart, view, heads, hulls, avoid)


def _draw_courses(chart: Canvas, view: View, forecast: Forecast) -> list[Box]:
    """Draw the ship's courses and shots, and its team-mates'. Returns boxes along those that matter."""
    outlook, end = forecast.outlook, view.at(forecast.outlook.course.end)
    chart.put(glow(arrowhead_size(view) * 2), end)
    avoid = [box for plan in forecast.plans for box in _draw_plan(chart, view, plan)]
    for way in outlook.landings.values():
        chart.line(view.at(way.start), view.at(way.end), INK, 3, (1, 7))
    action.draw_trail(chart, view, outlook.course)
    avoid += action.footprint(view.at(outlook.course.start), end)
    for target in _targets(view, outlook) if forecast.foe else []:
        chart.line(end, target, RED, 4)
        avoid += action.footprint(end, target)
    return avoid


def _targets(view: View, outlook: Outlook) -> list[Point]:
    """Where each ship that the guns will fire at lands, if it holds its course."""
    targets = dict.fromkeys(gun.target for gun in outlook.guns.values() if gun.target)
    return [view.at(outlook.after_moving.ship(target).at) for target in targets]


def _draw_plan(chart: Canvas, view: View, plan: Outlook) -> list[Box]:
    """Draw a team-mate's course, a pale arrowhead at its end, and dashes from there to its targets."""
    course, colour, size = plan.course, livery(plan.ship.id).colour, arrowhead_size(view)
    start, end = view.at(course.start), view.at(course.end)
    if not (view.shows(course.start, -size) or view.shows(course.end, 0)):
        return []
    avoid = [*action.footprint(start, end), Box.around(end, size, size)]
    chart.line(start, end, CREAM, 10)
    chart.line(start, end, colour, 5)
    for target in _targets(view, plan):
        chart.line(end, target, mix(colour, INK, 0.25), 4, (9, 10))
        avoid += action.footprint(end, target)
    if view.shows(course.end, 1):
        chart.put(pointer(size, degrees(course.heading), mix(colour, WHITE, 0.6)), end)
        chart.marks.append(Mark("area", Box.around(end, 2, 2), f"plan {plan.ship.id} {course.end}"))
    return avoid


def _draw_warnings(chart: Canvas, view: View, outlook: Outlook) -> None:
    """Draw a star on each rock that a course runs into, and where the chosen course meets another ship."""
    course, large = outlook.course, max(32, min(44, view.cell * 2))
    for other in outlook.landings.values():
        if other.halt == "rock":
            at, size = view.at(ahead(other.end, other.heading)), large if other == course else 30
            chart.put(crash(size), at)
            chart.marks.append(Mark("sign", chart.bounds.shared(Box.around(at, size - 6, size - 6)), "rock"))
    for hit in outlook.collisions:
        met = outlook.after_moving.ship(hit.other if hit.ship == course.ship else hit.ship)
        chart.put(crash(large + 16), between(view.at(course.end), view.at(met.at), 0.5))


def _draw_possible_squares(chart: Canvas, view: View, forecast: Forecast, shared: set[Square]) -> list[Box]:
    """Mark the squares that enemies can reach. On a `shared` one the mark is wide, and shows as a rim."""
    marks = [
        (enemy in forecast.foremost, spot.square not in shared, enemy, spot.square, bool(spot.their_guns))
        for enemy, spots in forecast.spots.items()
        for spot in spots
        if view.shows(spot.square, min(14, view.cell / 2))
    ]
    boxes = []
    for foremost, alone, enemy, square, threat in sorted(marks):
        size = min(28, view.cell + 2) if foremost else min(20, view.cell)
        if foremost and not alone:
            size = arrowhead_size(view) + (12 if threat else 10)
        chart.put(possible_square(size, livery(enemy).colour, threat), view.at(square))
        box = Box.around(view.at(square), min(28, view.cell), min(28, view.cell))
        chart.marks.append(
            Mark("sign" if foremost else "area", box, f"{'threat' if threat else 'move'} {square}")
        )
        boxes += [] if foremost else [box]
    return boxes


def _draw_sights(chart: Canvas, view: View, forecast: Forecast) -> None:
    size = min(56, view.cell * 2 + 4)
    for each in (*forecast.plans, forecast.outlook) if forecast.foe else ():
        own = each is forecast.outlook
        colour = RED if own else mix(livery(each.ship.id).colour, INK, 0.25)
        for target in _targets(view, each):
            if chart.bounds.holds(box := Box.around(target, 2, 2)):
                chart.put(sight(size if own else size + 4, colour), target)
                chart.marks.append(Mark("area", box, f"aim {each.ship.id}"))


def _draw_landings(chart: Canvas, view: View, forecast: Forecast) -> None:
    """Draw a disc where each other helm setting ends."""
    size, legal = arrowhead_size(view) - 4, forecast.legal_helms
    for helm, course in forecast.other_courses.items():
        at = view.at(course.end)
        chart.put(landing(size, degrees(course.heading), CREAM if helm in legal else SMOKE), at)
        chart.marks.append(Mark("sign", Box.around(at, size, size), "landing"))
    chart.marks.append(Mark("sign", Box.around(view.at(forecast.ship.at), 14, 14), "start"))


def _draw_arrowhead(chart: Canvas, view: View, ship: Ship) -> Box:
    size, at = arrowhead_size(view), view.at(ship.at)
    chart.put(arrowhead(size, degrees(ship.heading), livery(ship.id).colour), at)
    box = Box.around(at, size, size)
    chart.marks.append(Mark("ship", box, ship.id))
    return box
