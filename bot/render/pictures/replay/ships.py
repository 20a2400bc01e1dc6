"""What moves in a round of the replay: ships that sail, fire, fall and return."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from PIL import Image

from bot.engine.compass import distance, points_between
from bot.engine.events import Sailed
from bot.render.pictures import action, goal
from bot.render.pictures.chart import View
from bot.render.pictures.page import FRAME
from bot.render.pictures.replay.scenery import HEAD, LETTER, draw_wake
from bot.render.pictures.replay.script import Moment
from bot.render.sprites.airship import Looks, degrees, draw_airship, fainter
from bot.render.sprites.goals import halo
from bot.render.sprites.icons import puff, spot
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.palette import CREAM, INK, RED
from bot.render.toolkit.pen import Point, between
from bot.text.terms import number_text

_TURN_STEP = 15  # Ships turn in steps of this many degrees.
# A replay has hundreds of poses, each for a moment. They would push the costly art out of the shared cache.
_airship = lru_cache(maxsize=24)(draw_airship)


@dataclass(frozen=True)
class _Flight:
    """One ship's round: how it looks before and after the shots land, and where it goes."""

    under_way: Looks
    after: Looks
    end: Point
    course: Sailed | None

    def at(self, progress: float) -> Point:
        """Where the ship is at this share of the round. A halted one flies at full speed until it stops."""
        if not (course := self.course) or progress == 1:
            return self.end
        share = min(1, progress * course.speed / (distance(course.start, course.end) or 1))
        return between(course.start, course.end, share)


def paint_round(
    scenery: Canvas, start: View, end: View, moments: list[Moment], length: int, side: str
) -> Iterator[Canvas]:
    """The frames of one round. What holds still through a phase is worked out once."""
    flights, landed, sky = _flights(moments[0]), on_page(end, end, 1), moments[0].before
    roles = {ship.id: role for ship in sky.ships if (role := goal.role_sign(sky, ship, side, LETTER))}
    for sailing, phase in groupby(moments, key=lambda moment: moment.phase == "sail"):
        if not sailing:
            _draw_wakes(scenery, landed, flights, 1)
        for moment in phase:
            canvas = scenery.copy()
            view = on_page(start, end, moment.progress) if sailing else landed
            if sailing:
                _draw_wakes(canvas, view, flights, moment.progress)
            _act(canvas, view, moment, flights, length, roles)
            yield canvas


def paint_return(canvas: Canvas, view: View, moment: Moment, length: int) -> Canvas:
    """A frame in which the fallen ships come back, each growing out of a sunburst."""
    for ship in moment.returned:
        canvas.put(halo(round(length * (0.7 + 0.6 * moment.progress))), view.of(ship.id, ship.at))
    for ship in sorted((*moment.after.aloft(), *moment.returned), key=lambda ship: ship.at[::-1]):
        depth = (1 - moment.progress) * (ship in moment.returned)
        canvas.put(
            _far_below(_airship(Looks.of(ship), length, LETTER), depth), at := view.of(ship.id, ship.at)
        )
        canvas.marks.append(Mark("ship", Box.around(at, length, length), ship.id))
    return canvas


def _flights(moment: Moment) -> list[_Flight]:
    courses = {event.ship: event for event in moment.events if isinstance(event, Sailed)}
    flights = []
    for before in moment.before.aloft():
        after = moment.after.ship(before.id)
        under_way = Looks.of(replace(before, cards=after.cards, heading=after.heading))
        flights.append(_Flight(under_way, Looks.of(after), after.at, courses.get(before.id)))
    return flights


def on_page(start: View, end: View, progress: float) -> View:
    """The view in the whole frame's pixels. Ships ease in and out of the shifts that keep them apart."""
    shifts = {
        ship: between(start.shifts.get(ship, (0, 0)), end.shifts.get(ship, (0, 0)), progress)
        for ship in {*start.shifts, *end.shifts}
    }
    return View(end.size, end.cell, (end.origin[0] + FRAME, end.origin[1] + HEAD), shifts)


def _draw_wakes(canvas: Canvas, view: View, flights: list[_Flight], progress: float) -> None:
    for flight in flights:
        if course := flight.course:
            draw_wake(canvas, view.at(course.start), view.at(flight.at(progress)), course.ship)


def _act(
    canvas: Canvas,
    view: View,
    moment: Moment,
    flights: list[_Flight],
    length: int,
    roles: Mapping[str, tuple[Image.Image, str]],
) -> None:
    lengths = {ship.id: length for ship in moment.after.ships}
    shooting = moment.phase in ("fire", "rest")
    tracers = action.tracers(view, moment.after, moment.events, lengths) if shooting else []
    sprites = []
    for flight in flights:
        looks, at, opacity = _pose(flight, moment)
        x, y = view.of(looks.ship_id, at)
        sink = moment.progress if moment.phase == "fall" and looks.wrecked else 0
        sprite = _far_below(_airship(looks, length, 0 if sink > 0.3 else LETTER), sink, opacity)
        sprites.append((y + sink * 20, x, looks.ship_id, sprite))
    if moment.phase == "rest":
        for tracer in tracers:
            action.draw_tracer(canvas, tracer, 0.7)
    for y, x, ship_id, sprite in sorted(sprites, key=lambda entry: entry[:2]):
        canvas.put(sprite, (x, y))
        canvas.marks.append(Mark("ship", Box.around((x, y), length, length), ship_id))
    for y, x, ship_id, _ in sprites:
        if ship_id in roles:
            (sign, meaning), at = roles[ship_id], (x + length * 0.32, y - length * 0.38)
            canvas.put(sign, at)
            canvas.marks.append(Mark("sign", Box.around(at, *sign.size), meaning))
    if moment.phase == "fall" and (cost := moment.after.goal.fall_costs):
        for flight in (flight for flight in flights if flight.after.wrecked):
            x, y = view.of(flight.after.ship_id, flight.end)
            canvas.text(
                (x, y - length * 0.3), number_text(-cost), 32, RED, align=0.5, face="Black", halo=CREAM
            )
    for tracer in tracers:
        if moment.phase == "fire":
            ball = between(tracer.start, tracer.end, moment.progress)
            canvas.line(between(tracer.start, ball, 0.6), ball, CREAM, 3)
            canvas.put(puff(14 + round(moment.progress * 10)), tracer.start)
            canvas.put(spot(10, INK), ball)
        else:
            action.draw_impact(canvas, tracer)
    if shooting:
        action.draw_crashes(canvas, view, moment.after, moment.events, 30)


def _far_below(sprite: Image.Image, depth: float, opacity: float = 1) -> Image.Image:
    """A ship that has sunk this share of the way out of sight."""
    if not depth:
        return sprite
    side = round(sprite.width * (1 - depth / 3))
    smaller = sprite.resize((side, side), Image.Resampling.BICUBIC)
    smaller.putalpha(fainter(smaller.getchannel("A"), opacity))
    return smaller


def _pose(flight: _Flight, moment: Moment) -> tuple[Looks, Point, float]:
    if moment.phase == "fall" and flight.after.wrecked:
        return flight.after, flight.end, round(1 - moment.progress**2 * 0.8, 1)
    if moment.phase in ("fall", "rest"):
        return flight.after, flight.end, 1
    if moment.phase != "sail" or not (course := flight.course):
        return flight.under_way, flight.end, 1
    turn = 45 * points_between(course.old_heading, course.heading) * min(1, moment.progress * 2)
    heading = (degrees(course.old_heading) + round(turn / _TURN_STEP) * _TURN_STEP) % 360
    return replace(flight.under_way, heading=heading), flight.at(moment.progress), 1
