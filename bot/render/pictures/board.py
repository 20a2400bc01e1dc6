"""The board that the channel sees after each round."""

from collections.abc import Sequence
from itertools import combinations

from bot.engine.compass import distance
from bot.engine.events import Collided, Event, HitRock, Sailed, Shot
from bot.engine.parts import PARTS
from bot.engine.position import Position, Ship, Sky, round_number
from bot.engine.weather import WEATHER
from bot.render.pictures import action, alt_text
from bot.render.pictures.chart import (
    View,
    draw_grid,
    draw_overview,
    draw_rocks,
    draw_rulers,
    frame,
    mount,
    open_sky,
    ship_lengths,
)
from bot.render.pictures.instruments import draw_firing_order, draw_weather, wind_rose
from bot.render.pictures.page import BAND, TEXT, WIDTH, band, draw_key, key_width, page
from bot.render.sprites.airship import Looks, airship
from bot.render.sprites.icons import badge, burst, crash, emblem, splash
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.fonts import printable, printed_name, shortened, width
from bot.render.toolkit.labels import place
from bot.render.toolkit.palette import CREAM, FADED, GOLD, INK
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import team_name

_LEFT, _TOP = 60, BAND + 48
CHART = Box(_LEFT, _TOP, _LEFT + 1118, _TOP + 826)
_FOOT = round(CHART.bottom) + 14
_PANEL = _FOOT + 58
_HEIGHT = _PANEL + 268
_TAG = 46
_MARGIN = 76


def draw_board(t: Words, sky: Sky, events: Sequence[Event], names: Names) -> Picture:
    """`sky` is the position after the round whose `events` are given."""
    canvas = paint_board(t, sky, events, names)
    title = round_title(t, _round_played(sky)) + (f". {verdict(t, sky, {})}" if sky.outcome else "")
    return canvas.picture("board", alt_text.board(t, title, sky, events))


def round_title(t: Words, number: int) -> str:
    return (
        t.within("picture", "Round {n}", n=number) if number > 0 else t.within("picture", "The battle begins")
    )


def _round_played(sky: Sky) -> int:
    """The last round leaves the position's number as it is; every other one moves it on."""
    return round_number(sky) - (not sky.outcome)


def paint_board(t: Words, sky: Sky, events: Sequence[Event], names: Names) -> Canvas:
    canvas = page((WIDTH, _HEIGHT), round_title(t, _round_played(sky)))
    view = _frame(sky, events)
    mount(canvas, paint_chart(t, sky, events, names, view), _LEFT, _TOP)
    draw_rulers(canvas, view, sky, _LEFT, _TOP, TEXT)
    _key(t, canvas, events)
    band(canvas, _FOOT, _PANEL - _FOOT)
    canvas.text(
        (WIDTH / 2, (_FOOT + _PANEL) / 2), _heading(t, sky, names).upper(), 34, GOLD, align=0.5, room=1100
    )
    if isinstance(sky, Position) and not sky.outcome:
        _instruments(t, canvas, sky)
    else:
        _roster(t, canvas, sky, names)
    _caption(canvas, 1064, t.within("picture", "Whole sky"), 220)
    draw_overview(canvas, Box(954, _PANEL + 58, 1174, _PANEL + 246), sky, view)
    return canvas


def _frame(sky: Sky, events: Sequence[Event]) -> View:
    ships = action.in_sight(sky, events) or list(sky.ships)
    squares = [ship.at for ship in ships] + [event.start for event in events if isinstance(event, Sailed)]
    touching = any(distance(one.at, other.at) == 1 for one, other in combinations(ships, 2))
    closest = 144 if touching else 84
    # The closer the view, the larger the ships, and the more margin they need.
    longest = max(
        ship_lengths(frame(sky.board, squares, CHART.size, closest, _MARGIN), sky.board, ships).values()
    )
    return frame(sky.board, squares, CHART.size, closest, max(_MARGIN, round(longest * 0.72) + 12))


def paint_chart(t: Words, sky: Sky, events: Sequence[Event], names: Names, view: View) -> Canvas:
    chart = open_sky(view, sky)
    draw_grid(chart, view, sky.board)
    ships = action.in_sight(sky, events)
    lengths = ship_lengths(view, sky.board, ships)
    avoid = draw_rocks(chart, view, sky.board)
    for ship in ships:
        action.draw_berth(chart, view, ship, lengths[ship.id])
    for event in events:
        if isinstance(event, Sailed):
            action.draw_trail(chart, view, event)
            avoid += action.footprint(view.at(event.start), view.at(event.end))
    tracers = action.tracers(view, sky, events, lengths)
    for tracer in tracers:
        action.draw_tracer(chart, tracer)
        avoid += action.footprint(tracer.start, tracer.end)
        chart.marks.append(Mark("sign", Box.around(tracer.end, 30, 30), "shot"))
    # Tags are drawn before the ships, so that their leaders pass beneath.
    hulls = [action.reserve(chart, view, ship, lengths[ship.id]) for ship in ships]
    taken = action.damage_taken(events)
    for ship, hull in zip(ships, hulls, strict=True):
        damage = sum(taken[ship.id, part] for part in PARTS)
        _tag(chart, view, ship, hull, printed_name(t, names, ship.id), damage, avoid)
    for ship in ships:
        action.draw_ship(chart, view, ship, lengths[ship.id])
    for tracer in tracers:
        action.draw_impact(chart, tracer)
    action.draw_crashes(chart, view, sky, events, max(36, min(68, view.cell * 5 // 8)))
    return chart


def _tag(chart: Canvas, view: View, ship: Ship, hull: Box, name: str, damage: int, avoid: list[Box]) -> None:
    """Badge, name, team and fresh damage. The name is left out where it would push the tag far away."""
    extras = [emblem(ship.team, 32)] * (ship.team != ship.id) + [burst(48, damage)] * bool(damage)
    nearby = [box for box in avoid if box.meets(hull.grown(320))]
    for text, farthest in ((shortened(name, TEXT, 220, "Semibold"), 76), ("", 900)):
        length = _TAG + (width(text, TEXT, "Semibold") + 14 if text else 0) + sum(e.width for e in extras) + 4
        if box := place(chart, hull, (length, _TAG), ship.id, nearby, farthest):
            break
    else:
        return
    _leader(chart, box, view.at(ship.at), ship.id)
    left, y = box.left + _TAG, box.centre[1]
    if text or extras:
        chart.plate(Box(box.left + _TAG / 2, y - 20, box.right, y + 20), CREAM, FADED, 8, 2)
    chart.put(badge(ship.id, _TAG + 4, not ship.aloft), (box.left + _TAG / 2, y))
    if text:
        left = chart.text((left + 6, y), text, TEXT, INK if ship.aloft else FADED, face="Semibold") + 7
    for extra in extras:
        chart.put(extra, (left + extra.width / 2 + 1, y))
        left += extra.width


def _leader(chart: Canvas, tag: Box, goal: Point, ship_id: str) -> None:
    """A line to the ship, if it is not plain which one is meant, and if the line crosses no other tag."""
    near = [mark.text for mark in chart.marks if mark.kind == "ship" and mark.box.meets(tag.grown(30))]
    hook = min(max(goal[0], tag.left + 20), tag.right - 20), min(max(goal[1], tag.top + 6), tag.bottom - 6)
    others = [mark.box for mark in chart.marks if mark.kind == "label" and mark.box != tag]
    if near != [ship_id] and not any(
        box.meets(spot) for spot in action.footprint(hook, goal) for box in others
    ):
        chart.line(hook, goal, INK, 2)


def _key(t: Words, canvas: Canvas, events: Sequence[Event]) -> None:
    shots = [event for event in events if isinstance(event, Shot)]
    key = []
    if any(shot.hit for shot in shots):
        key.append((burst(44), t.within("picture", "hit")))
    if not all(shot.hit for shot in shots):
        key.append((splash(30), t.within("picture", "miss")))
    if any(isinstance(event, HitRock | Collided) for event in events):
        key.append((crash(44), t.within("picture", "collision")))
    draw_key(canvas, key, WIDTH - 36 - key_width(key, TEXT), BAND / 2, colour=CREAM)


def _heading(t: Words, sky: Sky, names: Names) -> str:
    if sky.outcome:
        return verdict(t, sky, names)
    if isinstance(sky, Position):
        return t.within("picture", "Coming up: round {n}", n=sky.round)
    return t.within("picture", "Captains are placing their crews")


def verdict(t: Words, sky: Sky, names: Names) -> str:
    winner = sky.outcome.winner if sky.outcome else None
    if winner is None:
        return t.within("picture", "A draw")
    alone = any(ship.id == winner for ship in sky.ships)
    name = printed_name(t, names, winner) if alone else printable(team_name(t, winner))
    return t.within("picture", "Victory: {team}", team=shortened(name, TEXT, 280))


def _caption(canvas: Canvas, x: float, text: str, room: int) -> None:
    canvas.text((x, _PANEL + 26), text, TEXT, FADED, align=0.5, room=room)


def _instruments(t: Words, canvas: Canvas, position: Position) -> None:
    top, bottom = _PANEL + 52, _PANEL + 250
    _caption(canvas, 126, t.within("picture", "Wind"), 200)
    strength = WEATHER[position.weather.active].wind_strength
    canvas.put(wind_rose(position.wind, strength, 198), (126, (top + bottom) / 2))
    active, forecast = Box(248, top, 458, bottom), Box(484, top, 694, bottom)
    _caption(canvas, active.centre[0], t.within("picture", "Weather"), 210)
    _caption(canvas, forecast.centre[0], t.within("picture", "Forecast"), 210)
    draw_weather(t, canvas, position, active, forecast)
    _caption(canvas, 822, t.within("picture", "Initiative"), 220)
    draw_firing_order(canvas, position, (822, (top + bottom) / 2))


def _roster(t: Words, canvas: Canvas, sky: Sky, names: Names) -> None:
    """The whole fleet, when there is no coming round to show."""
    rows = 1 if len(sky.ships) <= 3 else 2
    columns, length = -(-len(sky.ships) // rows), 168 if rows == 1 else 80
    for seat, ship in enumerate(sky.ships):
        x = 20 + 920 * (seat % columns + 0.5) / columns
        y = _PANEL + (226 if rows == 1 else 108 + seat // columns * 124)
        looks = Looks(ship.id, 90, sails=2 if rows == 1 else 1) if ship.aloft else Looks.wreck(ship.id, 90)
        canvas.put(airship(looks, length), (x, y - 18 - length * 0.46))
        teamed = ship.team != ship.id
        name = shortened(printed_name(t, names, ship.id), TEXT, 920 // columns - 64)
        end = canvas.text((x - 20 * teamed, y), name, TEXT, INK if ship.aloft else FADED, align=0.5)
        if teamed:
            canvas.put(emblem(ship.team, 32), (end + 22, y))
