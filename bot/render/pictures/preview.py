"""The private picture of the sky in the order panel.

It knows only the position, the captain's own sheet and those of their team-mates.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product

from bot.engine.choices import legal_settings, reach
from bot.engine.compass import Square, ahead, distance
from bot.engine.exchange import Exchange, exchanges
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import GUNS
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet
from bot.render.pictures import action, alt_text, beacon, broadsides
from bot.render.pictures.chart import View, draw_rocks, frame, open_sky
from bot.render.pictures.instruments import ROSE, rose_of
from bot.render.pictures.page import FRAME, LETTER, TEXT, WIDTH, centred_key, page
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.sprites.icons import badge, crash, emblem, lighthouse, pointer
from bot.render.sprites.markers import glow, landing, possible_square, sight, swatch
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture, inked, place
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import CREAM, FADED, INK, NIGHT, RED, SMOKE, VIOLET, livery, mix
from bot.render.toolkit.pen import Point, bearing, between, polar
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import setting_name

_HEIGHT, _KEY_ROW = 464, 48
_CLOSEST = 48
# Squares shrink to this many pixels to bring the nearest enemy into view, or to bring in anything else.
_CELL_FOR_NEAREST, _CELL_FOR_MORE = 14, 22
_MARGIN = 34


def draw_preview(
    t: Words,
    position: Position,
    ship_id: str,
    sheet: Sheet,
    mates: Mapping[str, Sheet] | None = None,
    names: Names | None = None,
    *,
    fight: bool = True,
) -> Picture:
    """Draw where a sheet takes the ship, what its guns cover, and where the enemy can get to.

    `mates` are sheets by ship id. Those of team-mates show as planned courses; any others are ignored.
    """
    outlook = look_ahead(position, ship_id, sheet, mates)
    plans = plans_of(position, outlook, mates or {})
    canvas = paint_preview(t, position, sheet, outlook, plans)
    return canvas.picture("preview", alt_text.preview(t, outlook, plans))


def plans_of(position: Position, outlook: Outlook, sheets: Mapping[str, Sheet]) -> list[Outlook]:
    """Return an outlook for each team-mate whose sheet this outlook took into account."""
    return [look_ahead(position, mate, sheets[mate]) for mate in sorted(outlook.planned)]


def paint_preview(
    t: Words, position: Position, sheet: Sheet, outlook: Outlook, plans: Sequence[Outlook] = ()
) -> Canvas:
    canvas = page((WIDTH, _HEIGHT))
    top = beacon.SCORE_ROW + 2 if position.beacon else FRAME
    foot = _HEIGHT - _KEY_ROW
    beacon.draw_score(t, canvas, 2, position)
    chart = _paint_chart(t, position, sheet, outlook, plans, (WIDTH - 2 * FRAME, foot - top))
    canvas.inlay(chart, FRAME, top)
    canvas.fill(Box(FRAME, foot, WIDTH - FRAME, foot + 2), NIGHT)
    ship = outlook.ship
    nearest = min(position.enemies(ship), key=lambda enemy: distance(ship.at, enemy.at), default=ship)
    colour = livery(nearest.id).colour
    if sheet.within and any(gun.ready for gun in outlook.guns.values()):
        guns = (swatch(26, broadsides.LIVE, broadsides.EDGE), t.within("key", "your fire"))
    else:
        guns = (swatch(26, broadsides.IDLE, FADED), t.within("key", "no shot"))
    key = [
        guns,
        (possible_square(26, colour), t.within("key", "enemy’s moves")),
        (possible_square(28, colour, threat=True), t.within("key", "can hit you")),
    ]
    centred_key(canvas, key, foot + 22)
    return canvas


def _paint_chart(
    t: Words,
    position: Position,
    sheet: Sheet,
    outlook: Outlook,
    plans: Sequence[Outlook],
    size: tuple[int, int],
) -> Canvas:
    ship, course, now = position.ship(outlook.ship.id), outlook.course, outlook.before_moving
    landed = replace(outlook.ship, at=course.end, heading=course.heading)
    foreseen = exchanges(position, ship.id, sheet)
    view = _frame(position, outlook, plans, foreseen, size)
    chart = open_sky(view, now, flat=True)
    live = {side for gun, side in GUNS.items() if outlook.guns[gun].ready}
    broadsides.Arcs(view, now, landed, sheet.within).draw(chart, live)
    beacon.draw_area(chart, view, position)
    avoid = draw_rocks(chart, view, position.board)

    # Ships are small here and carry their letters beside them, so that they hide few squares.
    others = [other for other in position.aloft() if other.id != ship.id]
    seen = [other for other in others if _inside(chart, view.at(other.at), _MARGIN - 2)]
    gaps = [math.dist(one.at, other.at) for one, other in combinations([*seen, landed], 2)]
    length = max(48, min(88, int(view.cell * min([2.8, *gaps])) // 8 * 8))
    chart.put(glow(length + 20), view.at(course.end))
    for plan in plans:
        avoid += _draw_plan(chart, view, plan, length)
    for way in outlook.landings.values():
        chart.line(view.at(way.start), view.at(way.end), INK, 3, (1, 7))
    action.draw_trail(chart, view, course)
    avoid += _draw_aims(chart, view, outlook)
    hulls = {each.id: _draw_ship(chart, view, each, length) for each in [*seen, landed]}
    for exchange in foreseen:
        avoid += _draw_possible_squares(chart, view, exchange, list(hulls.values()))
    _draw_sights(chart, view, outlook, plans)
    legal = legal_settings(ship, sheet, "helm")
    _draw_landings(chart, view, outlook, legal)
    _draw_collisions(chart, view, outlook)

    for other in seen:
        _draw_letter(chart, other, hulls[other.id], avoid)
    _name_courses(t, chart, view, outlook, legal)
    if len(seen) > 1:
        _draw_letter(chart, landed, hulls[ship.id], avoid)
    for other in others:
        if other not in seen:
            _point_to(chart, view, course.end, other.at, other)
    if position.beacon and not any(mark.text == "beacon" for mark in chart.marks):
        _point_to(chart, view, course.end, position.beacon.nearest(course.end), None)
    _draw_wind(chart, now, avoid)
    return chart


def _inside(chart: Canvas, point: Point, margin: float) -> bool:
    return chart.bounds.holds(Box.around(point, 2 * margin, 2 * margin))


def _frame(
    position: Position,
    outlook: Outlook,
    plans: Sequence[Outlook],
    foreseen: Sequence[Exchange],
    size: tuple[int, int],
) -> View:
    """Frame all that the ship can reach, so that the view holds still between taps, and what else fits."""
    ship = position.ship(outlook.ship.id)
    squares = [ship.at, *reach(position, ship), *(each.end for each in outlook.landings.values())]
    # A spare square all round leaves room for the names of the helm settings.
    squares = [(x + by, y + by) for x, y in squares for by in (-1, 1)]
    view = frame(position.board, squares, size, _CLOSEST, 70)

    def widen(more: list[Square], least: int) -> bool:
        nonlocal view
        wider = frame(position.board, squares + more, size, _CLOSEST, _MARGIN + 8)
        if wider.cell >= least:
            view = wider
            squares.extend(more)
        return wider.cell >= least

    moves = {exchange.enemy: [spot.square for spot in exchange.spots] for exchange in foreseen}
    for number, enemy in enumerate(sorted(position.enemies(ship), key=lambda e: distance(ship.at, e.at))):
        least = _CELL_FOR_MORE if number else _CELL_FOR_NEAREST
        if widen([enemy.at], min(least, view.cell)):
            widen(moves[enemy.id], min(least, view.cell))
    for mate in position.mates(ship):
        planned = [plan.course.end for plan in plans if plan.ship.id == mate.id]
        widen([mate.at, *planned], min(_CELL_FOR_MORE, view.cell))
    widen(beacon.corners(position), min(_CELL_FOR_MORE, view.cell))
    return view


def _draw_ship(chart: Canvas, view: View, ship: Ship, length: int) -> Box:
    sprite = airship(replace(Looks.of(ship), furnace=0), length, letter=0)
    chart.put(sprite, view.at(ship.at))
    box = Box.around(view.at(ship.at), length, length)
    drawn = inked(sprite, view.at(ship.at))
    box = Box(*map(max, box[:2], drawn[:2]), *map(min, box[2:], drawn[2:]))
    chart.marks.append(Mark("ship", box, ship.id))
    return box


def _draw_letter(chart: Canvas, ship: Ship, hull: Box, avoid: list[Box]) -> None:
    """Draw the ship's badge beside it, with its team's emblem."""
    teamed = ship.team != ship.id
    nearby = [box for box in avoid if box.meets(hull.grown(140))]
    rivals = [mark.box.grown(8) for mark in chart.marks if mark.kind == "ship" and mark.text != ship.id]
    if box := place(chart, hull.grown(-3), (LETTER + 26 * teamed, LETTER), ship.id, nearby + rivals):
        chart.line(box.centre, between(hull.centre, box.centre, 0.2), INK, 2)
        if teamed:
            chart.put(emblem(ship.team, 30), (box.left + 15, box.centre[1]))
        chart.put(badge(ship.id, LETTER), (box.right - LETTER / 2, box.centre[1]))


def _draw_possible_squares(chart: Canvas, view: View, exchange: Exchange, hulls: list[Box]) -> list[Box]:
    """Mark the squares that an enemy can reach. Marks on a ship are small, so that the ship still shows."""
    boxes = []
    for each in exchange.spots:
        if chart.bounds.holds(box := view.box(each.square)):
            threat = bool(each.their_guns)
            on_ship = any(hull.meets(Box.around(box.centre, 0, 0)) for hull in hulls)
            size = min(28, view.cell + 2) * (3 if on_ship else 5) // 5
            chart.put(possible_square(size, livery(exchange.enemy).colour, threat), box.centre)
            chart.marks.append(Mark("area", box, f"{'threat' if threat else 'move'} {each.square}"))
            boxes.append(box.grown(-3))
    return boxes


def _targets(view: View, outlook: Outlook) -> list[Point]:
    """Where each ship that the guns will fire at lands, if it holds its course."""
    targets = dict.fromkeys(gun.target for gun in outlook.guns.values() if gun.target)
    return [view.at(outlook.after_moving.ship(target).at) for target in targets]


def _draw_aims(chart: Canvas, view: View, outlook: Outlook) -> list[Box]:
    """Draw a line to each target, and return the boxes that labels should avoid."""
    avoid, start = [], view.at(outlook.course.end)
    for end in _targets(view, outlook):
        chart.line(start, end, RED, 4)
        avoid += action.footprint(start, end)
    return avoid


def _draw_plan(chart: Canvas, view: View, plan: Outlook, length: int) -> list[Box]:
    """Draw a team-mate's course, a faint ship at its end, and dashes from there to its targets."""
    course, colour = plan.course, livery(plan.ship.id).colour
    start, end = view.at(course.start), view.at(course.end)
    if not (_inside(chart, start, -_MARGIN) or _inside(chart, end, 0)):
        return []
    avoid = [*action.footprint(start, end), Box.around(end, length * 0.7, length * 0.7)]
    chart.line(start, end, CREAM, 10)
    chart.line(start, end, colour, 5)
    for target in _targets(view, plan):
        chart.line(end, target, mix(colour, INK, 0.25), 4, (9, 10))
        avoid += action.footprint(end, target)
    if start != end:
        looks = replace(Looks.of(plan.ship), heading=degrees(course.heading), furnace=0)
        chart.put(airship(looks, length, 0.6, 0), end)
    chart.marks.append(Mark("area", Box.around(end, 2, 2), f"plan {plan.ship.id} {course.end}"))
    return avoid


def _draw_sights(chart: Canvas, view: View, outlook: Outlook, plans: Sequence[Outlook]) -> None:
    size = min(56, view.cell + 26)
    for each in (*plans, outlook):
        colour = RED if each is outlook else mix(livery(each.ship.id).colour, INK, 0.25)
        for target in _targets(view, each):
            if _inside(chart, target, 1):
                chart.put(sight(size if each is outlook else size + 8, colour), target)
                chart.marks.append(Mark("area", Box.around(target, 2, 2), f"aim {each.ship.id}"))


def _draw_landings(chart: Canvas, view: View, outlook: Outlook, legal: list[int]) -> None:
    """Draw a disc where each other helm setting ends, and a warning on each rock that a course runs into."""
    course, size = outlook.course, max(20, min(32, view.cell + 2))
    for helm, other in outlook.landings.items():
        if other.end not in (course.end, course.start):
            fill = CREAM if helm in legal else SMOKE
            chart.put(landing(size, degrees(other.heading), fill), view.at(other.end))
            chart.marks.append(Mark("sign", Box.around(view.at(other.end), size, size), "landing"))
    for other in outlook.landings.values():
        if other.halt == "rock":
            at, large = view.at(ahead(other.end, other.heading)), 44 if other == course else 30
            chart.put(crash(large), at)
            chart.marks.append(Mark("sign", Box.around(at, large - 6, large - 6), "rock"))


def _draw_collisions(chart: Canvas, view: View, outlook: Outlook) -> None:
    course = outlook.course
    for hit in outlook.collisions:
        other = outlook.after_moving.ship(hit.other if hit.ship == course.ship else hit.ship)
        chart.put(crash(44), between(view.at(course.end), view.at(other.at), 0.5))


def _name_courses(t: Words, chart: Canvas, view: View, outlook: Outlook, legal: list[int]) -> None:
    """Name the other helm settings like their buttons, each straight beyond its disc, where there is room."""
    course, hardest = outlook.course, max(outlook.landings)
    for helm, other in sorted(outlook.landings.items(), key=lambda entry: -abs(entry[0])):
        if other.end in (course.end, course.start):
            continue
        full, short = setting_name(t, "helm", helm), f"{abs(helm) * 45}°"
        # Only the two sharpest turns say "port" or "starboard", which is enough to tell the sides apart.
        for name in [short] if 0 < abs(helm) < hardest else [full, short]:
            if box := _beyond(chart, view.at(other.end), degrees(other.heading), width(name, TEXT)):
                chart.marks.append(Mark("label", box, name))
                chart.text(box.centre, name, TEXT, INK if helm in legal else FADED, align=0.5, halo=CREAM)
                break


def _beyond(chart: Canvas, disc: Point, turn: int, length: int) -> Box | None:
    """A free place for a word by a disc, which covers no enemy's square."""
    taken = [mark.box for mark in chart.marks if mark.text != "beacon"]
    # Two names close together in a line would read as one.
    words = [mark.box for mark in chart.marks if mark.kind == "text"]
    taken += [box._replace(left=box.left - TEXT, right=box.right + TEXT) for box in words]
    for swerve, gap in product((0, -45, 45, -90, 90), (18, 30)):
        x, y = (round(step) for step in polar(1, turn + swerve))
        out = gap * (0.7 if x and y else 1)
        box = Box.around((disc[0] + x * (out + length / 2), disc[1] + y * (out + 13)), length + 4, 28)
        if chart.bounds.holds(box) and not any(map(box.meets, taken)):
            return box
    return None


def _point_to(chart: Canvas, view: View, own: Square, square: Square, ship: Ship | None) -> None:
    """Draw a sign at the edge for a ship out of view, or the beacon if `ship` is None, with its distance."""
    start, goal = view.at(own), view.at(square)
    way = (between(start, goal, step / 50) for step in range(50, 0, -1))
    edge = next((point for point in way if _inside(chart, point, 26)), start)
    text, teamed = str(distance(own, square)), ship is not None and ship.team != ship.id
    size = (width(text, TEXT) + 74 + 28 * teamed, 42)
    # `place` puts a label beside a box. Giving that box a negative size centres the label on the point.
    if box := place(chart, Box.around(edge, -size[0], -size[1]), size, ship.id if ship else "to the beacon"):
        left, y = box.left + 28 * teamed, box.centre[1]
        chart.plate(box, CREAM, INK, 20, 2)
        if ship and teamed:
            chart.put(emblem(ship.team, 30), (box.left + 20, y))
        chart.put(badge(ship.id, LETTER) if ship else lighthouse(LETTER), (left + 22, y))
        chart.text((left + 43, y), text, TEXT)
        turn = round(bearing(start, goal) / 15) * 15
        chart.put(pointer(24, turn, livery(ship.id).colour if ship else VIOLET), (box.right - 17, y))


def _draw_wind(chart: Canvas, position: Position, avoid: list[Box]) -> None:
    """Draw the wind rose in the emptiest corner."""
    left, top, right, bottom = chart.bounds.grown(-ROSE / 2 - 4)
    corners = [Box.around(centre, ROSE, ROSE) for centre in product((right, left), (top, bottom))]
    taken = [mark.box for mark in chart.marks if mark.text != "beacon"]
    if free := [box for box in corners if not any(map(box.meets, taken))]:
        box = min(free, key=lambda box: sum(map(box.meets, avoid)))
        chart.marks.append(Mark("label", box, "wind"))
        chart.put(rose_of(position), box.centre)
