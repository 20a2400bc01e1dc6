"""The whole battle as an animation. It reads the set-up and the rounds, never the seed."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import groupby
from typing import Literal

from PIL import Image

from bot.engine.compass import Direction, distance, points_between
from bot.engine.ending import as_judged
from bot.engine.events import Collided, Event, Fell, HitRock, Sailed, Shot
from bot.engine.layout import SHIP_IDS
from bot.engine.position import Position, Ship, Sky
from bot.engine.record import Record
from bot.engine.ruleset import WEATHER_CARDS, WeatherCard
from bot.render.pictures import action, alt_text, goal
from bot.render.pictures.board import round_title, verdict
from bot.render.pictures.chart import View, draw_grid, draw_rocks, frame, open_sky
from bot.render.pictures.page import FRAME
from bot.render.sprites.airship import Looks, degrees, draw_airship, fainter
from bot.render.sprites.goals import AreaLook, area_look, halo
from bot.render.sprites.icons import arrow, badge, burst, cog, emblem, puff, rock, spot
from bot.render.sprites.weather import TINTS, backdrop, weather_sign
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture, within_alt_limit
from bot.render.toolkit.encoding import Frame, as_webp, gif, palette_of
from bot.render.toolkit.fonts import printed_name
from bot.render.toolkit.palette import (
    BLUE,
    BRASS,
    CREAM,
    GOLD,
    INK,
    NIGHT,
    PAPER,
    RED,
    SMOKE,
    TAN,
    livery,
    mix,
)
from bot.render.toolkit.pen import Point, between
from bot.text.catalogue import Words
from bot.text.names import Names, in_round

MAX_FRAMES = 440  # At up to 18 KB each, this keeps a file under 8 MB.
# A replay is narrower than a still, since every pixel is encoded hundreds of times. Text shrinks to match.
_WIDTH, _TEXT, _LETTER = 520, 22, 29
_HEAD, _ROSTER_ROW = 46, 34
_CHART = (_WIDTH - 2 * FRAME, 400)
_LENGTH, _LENGTH_OF_FEW = 66, 84
_CHANGING_SKY = 40  # A battle of more rounds keeps one sky, since each change costs a whole frame.
_OUTLINES = ("frigate", "cutter", "ironclad")
_OVERHANG = 26  # Smoke, signs and misses reach so many pixels beyond a ship's box.
_TURN_STEP = 15  # Ships turn in steps of this many degrees.
_MILLISECONDS = {"start": 1200, "sail": 70, "fire": 80, "fall": 90, "return": 130, "rest": 450, "end": 3000}

# A replay has hundreds of poses, each for a moment. They would push the costly art out of the shared cache.
_airship = lru_cache(maxsize=24)(draw_airship)

Phase = Literal["start", "sail", "fire", "fall", "return", "rest", "end"]


@dataclass(frozen=True)
class _Moment:
    number: int
    before: Sky
    after: Sky  # It has each fallen ship where it went down.
    events: tuple[Event, ...]
    phase: Phase
    progress: float = 1
    returned: tuple[Ship, ...] = ()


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


def replay_frames(record: Record) -> int:
    """How many frames the replay has."""
    return len(_script(record))


def draw_replay(
    t: Words,
    record: Record,
    names: Names,
    format: Literal["gif", "webp"] = "gif",
    *,
    between_frames: Callable[[], None] = lambda: None,
) -> Picture:
    """Draw the whole battle as an animation that loops. `between_frames` may pause the drawing."""
    script = _script(record)
    timing = [_MILLISECONDS[moment.phase] for moment in script]

    def frames() -> Iterator[Frame]:
        last_scene, last_stage = None, None
        for moment, canvas in zip(script, paint_replay(t, record, names), strict=True):
            scene, stage = (moment.number, moment.phase == "end"), _stage(canvas)
            changed = stage.joined(last_stage) if last_stage and scene == last_scene else canvas.bounds
            left, top, right, bottom = map(round, changed.shared(canvas.bounds))
            yield Frame(canvas.image, _MILLISECONDS[moment.phase], (left, top, right, bottom))
            last_scene, last_stage = scene, stage
            between_frames()

    data = gif(frames(), _palette(area_look(record.setup.goal)))
    alt = t.within("alt", "Animated replay of the battle, up to round {n}.", n=script[-1].number)
    if record.last_sky().outcome:
        alt += f" {verdict(t, record.last_sky(), names)}."
    if goal.deadline(record.setup):
        alt = within_alt_limit(" ".join([alt, *alt_text.goal(t, record.last_sky(), names)]))
    return Picture(data if format == "gif" else as_webp(data, timing), f"replay.{format}", alt)


def _stage(canvas: Canvas) -> Box:
    """The box round a frame's ships. Within one round, nothing changes outside it."""
    ships = [mark.box for mark in canvas.marks if mark.kind == "ship"]
    return reduce(Box.joined, ships).grown(_OVERHANG) if ships else canvas.bounds


def _script(record: Record) -> list[_Moment]:
    """List the moments that get a frame. A longer battle gets fewer for each round."""
    skies = [record.setup, *(played.position for played in record.rounds)]
    rounds = [
        _Moment(
            played.round,
            before,
            action.as_fought(played.position, played.events, before),
            played.events,
            "rest",
            returned=tuple(action.returned(played.position, played.events)),
        )
        for before, played in zip(skies, record.rounds, strict=False)
        if played.round
    ]
    last = rounds[-1].number if rounds else 0
    for steps in (10, 8, 6, 4, 3, 2, 1):
        moments = [moment for whole in rounds for moment in _moments(whole, steps)]
        if len(moments) <= MAX_FRAMES - 2:
            break
    end = _Moment(last, skies[-1], skies[-1], (), "end")
    return [_Moment(0, rounds[0].before, rounds[0].before, (), "start"), *moments, end] if rounds else [end]


def _moments(whole: _Moment, steps: int) -> Iterator[_Moment]:
    kinds = {type(event) for event in whole.events}
    phases: list[tuple[Phase, int]] = [
        ("sail", steps),
        ("fire", steps // 2 * (Shot in kinds)),
        ("rest", bool(kinds & {Shot, HitRock, Collided})),
        ("fall", steps * (Fell in kinds)),
        ("return", steps // 2 * bool(whole.returned)),
    ]
    for phase, count in phases:
        for step in range(count):
            yield replace(whole, phase=phase, progress=(step + 1) / count)


def paint_replay(t: Words, record: Record, names: Names) -> Iterator[Canvas]:
    """Every frame of the replay, one at a time."""
    script = _script(record)
    squares = {ship.at for moment in script for ship in (*moment.after.ships, *moment.returned)}
    squares.update(goal.corners(record.setup))
    length = _LENGTH if len(record.setup.ships) > 3 else _LENGTH_OF_FEW
    view = frame(record.setup.board, squares, _CHART, closest=32, margin=round(length * 0.68))
    lengths = {ship.id: length for ship in record.setup.ships}
    last = view.with_room_for(script[0].before.aloft(), lengths)
    side = goal.peoples_side(record.setup, names)
    # The bare sky changes only with the weather, and the scenery with the round.
    for _, spell in groupby(script, key=lambda moment: _weather(moment, record)):
        bare = None
        for _, moments in groupby(spell, key=lambda moment: (moment.number, moment.phase == "end")):
            first, *rest = moments
            bare = bare or _bare_sky(view, first, record)
            scenery = _surround(t, first, record, in_round(names, first.number), side)
            scenery.inlay(_with_wakes(bare.copy(), view, first, record), FRAME, _HEAD)
            landed = view.with_room_for([first.after.ship(ship.id) for ship in first.before.aloft()], lengths)
            whole = [first, *rest]
            yield from _round(scenery, last, landed, [m for m in whole if m.phase != "return"], length, side)
            last = landed
            if first.returned:
                last = view.with_room_for([*first.after.aloft(), *first.returned], lengths)
                for moment in (moment for moment in whole if moment.phase == "return"):
                    yield _return(scenery.copy(), _on_page(landed, last, moment.progress), moment, length)


def _round(
    scenery: Canvas, start: View, end: View, moments: list[_Moment], length: int, side: str
) -> Iterator[Canvas]:
    """The frames of one round. What holds still through a phase is worked out once."""
    flights, landed, sky = _flights(moments[0]), _on_page(end, end, 1), moments[0].before
    roles = {ship.id: role for ship in sky.ships if (role := goal.role_sign(sky, ship, side, _LETTER))}
    for sailing, phase in groupby(moments, key=lambda moment: moment.phase == "sail"):
        if not sailing:
            _draw_wakes(scenery, landed, flights, 1)
        for moment in phase:
            canvas = scenery.copy()
            view = _on_page(start, end, moment.progress) if sailing else landed
            if sailing:
                _draw_wakes(canvas, view, flights, moment.progress)
            _act(canvas, view, moment, flights, length, roles)
            yield canvas


def _return(canvas: Canvas, view: View, moment: _Moment, length: int) -> Canvas:
    """A frame in which the fallen ships come back, each growing out of a sunburst."""
    for ship in moment.returned:
        canvas.put(halo(round(length * (0.7 + 0.6 * moment.progress))), view.of(ship.id, ship.at))
    for ship in sorted((*moment.after.aloft(), *moment.returned), key=lambda ship: ship.at[::-1]):
        depth = (1 - moment.progress) * (ship in moment.returned)
        canvas.put(
            _far_below(_airship(Looks.of(ship), length, _LETTER), depth), at := view.of(ship.id, ship.at)
        )
        canvas.marks.append(Mark("ship", Box.around(at, length, length), ship.id))
    return canvas


def _flights(moment: _Moment) -> list[_Flight]:
    courses = {event.ship: event for event in moment.events if isinstance(event, Sailed)}
    flights = []
    for before in moment.before.aloft():
        after = moment.after.ship(before.id)
        under_way = Looks.of(replace(before, cards=after.cards, heading=after.heading))
        flights.append(_Flight(under_way, Looks.of(after), after.at, courses.get(before.id)))
    return flights


def _on_page(start: View, end: View, progress: float) -> View:
    """The view in the whole frame's pixels. Ships ease in and out of the shifts that keep them apart."""
    shifts = {
        ship: between(start.shifts.get(ship, (0, 0)), end.shifts.get(ship, (0, 0)), progress)
        for ship in {*start.shifts, *end.shifts}
    }
    return View(end.size, end.cell, (end.origin[0] + FRAME, end.origin[1] + _HEAD), shifts)


def _sky_shown(moment: _Moment, record: Record) -> Sky:
    return moment.before if len(record.rounds) <= _CHANGING_SKY else record.setup


def _weather(moment: _Moment, record: Record) -> tuple[WeatherCard, Direction] | None:
    sky = _sky_shown(moment, record)
    return (sky.weather.active, sky.wind) if isinstance(sky, Position) else None


def _bare_sky(view: View, moment: _Moment, record: Record) -> Canvas:
    chart = open_sky(view, _sky_shown(moment, record), flat=True)
    draw_grid(chart, view, record.setup.board)
    goal.draw_area(chart, view, record.setup)
    draw_rocks(chart, view, record.setup.board)
    return chart


def _with_wakes(chart: Canvas, view: View, moment: _Moment, record: Record) -> Canvas:
    """Add the wakes of the last few rounds. The closing frame has long ones, and marks where ships fell."""
    closing = moment.phase == "end"
    past = [played for played in record.rounds if closing or played.round < moment.number]
    for played in past[-30 if closing else -3 :]:
        for event in played.events:
            if isinstance(event, Sailed) and (closing or moment.before.ship(event.ship).aloft):
                _wake(chart, view.at(event.start), view.at(event.end), event.ship)
    for ship in _wrecks(record) if closing else ():
        chart.put(badge(ship.id, _LETTER, fallen=True), view.at(ship.at))
    return chart


def _wrecks(record: Record) -> Iterator[Ship]:
    """A ship for each fall, where it went down."""
    before = record.setup
    for played in record.rounds:
        sky = action.as_fought(played.position, played.events, before)
        yield from (sky.ship(ship.id) for ship in action.returned(played.position, played.events))
        before = played.position
    yield from (ship for ship in before.ships if not ship.aloft)


def _draw_wakes(canvas: Canvas, view: View, flights: list[_Flight], progress: float) -> None:
    for flight in flights:
        if course := flight.course:
            _wake(canvas, view.at(course.start), view.at(flight.at(progress)), course.ship)


def _wake(chart: Canvas, start: Point, end: Point, ship_id: str) -> None:
    chart.line(start, end, mix(livery(ship_id).colour, INK, 0.2), 4, (1, 7))


def _surround(t: Words, moment: _Moment, record: Record, names: Names, side: str) -> Canvas:
    sky = moment.before
    if sky.outcome and record.rounds:
        sky = as_judged(sky, record.rounds[-1].events)
    score = _HEAD + _CHART[1]
    foot = score + goal.band_height(sky)
    columns = 2 if len(sky.ships) in (2, 4) else 3
    height = math.ceil(len(sky.ships) / columns) * _ROSTER_ROW + 12
    canvas = Canvas(Image.new("RGB", (_WIDTH, foot + height + 4), NIGHT), _TEXT)
    canvas.outline(canvas.bounds.grown(2 - FRAME), BRASS, 2)
    goal.draw_band(t, canvas, score, sky, side, _TEXT)
    title = verdict(t, sky, names) if sky.outcome else round_title(t, moment.number, goal.deadline(sky))
    canvas.put(cog(28), (27, _HEAD / 2 + 2))
    canvas.text((48, _HEAD / 2 + 2), title, 28, GOLD, face="Black", room=_WIDTH - 64)
    if isinstance(sky, Position) and not sky.outcome:
        canvas.plate(Box.around((_WIDTH - 82, 26), 54, 34), TINTS[sky.weather.active], GOLD, 6, 2)
        canvas.put(weather_sign(sky.weather.active, 30), (_WIDTH - 82, 26))
        canvas.put(spot(36, CREAM, GOLD), (_WIDTH - 31, 26))
        canvas.put(
            arrow(34, degrees(sky.wind), BLUE if sky.conditions.wind_strength else SMOKE), (_WIDTH - 31, 26)
        )
    across = (_WIDTH - 20) // columns
    for seat, ship in enumerate(sky.ships):
        x, y = 12 + seat % columns * across, foot + 5 + (seat // columns + 0.5) * _ROSTER_ROW
        end = x + across - 3
        if ship.team != ship.id:
            canvas.put(spot(26, CREAM, CREAM), (x + 12, y))
            canvas.put(emblem(ship.team, 24), (x + 12, y))
            x += 26
        canvas.put(spot(_LETTER + 2, CREAM, CREAM), (x + _LETTER / 2, y))
        canvas.put(badge(ship.id, _LETTER, not ship.aloft), (x + _LETTER / 2, y))
        x += _LETTER + 5
        canvas.text(
            (x, y), printed_name(t, names, ship.id), _TEXT, CREAM if ship.aloft else SMOKE, room=end - x
        )
    return canvas


def _act(
    canvas: Canvas,
    view: View,
    moment: _Moment,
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
        sprite = _far_below(_airship(looks, length, 0 if sink > 0.3 else _LETTER), sink, opacity)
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
                (x, y - length * 0.3), goal.signed(-cost), 32, RED, align=0.5, face="Black", halo=CREAM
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


def _pose(flight: _Flight, moment: _Moment) -> tuple[Looks, Point, float]:
    if moment.phase == "fall" and flight.after.wrecked:
        return flight.after, flight.end, round(1 - moment.progress**2 * 0.8, 1)
    if moment.phase in ("fall", "rest"):
        return flight.after, flight.end, 1
    if moment.phase != "sail" or not (course := flight.course):
        return flight.under_way, flight.end, 1
    turn = 45 * points_between(course.old_heading, course.heading) * min(1, moment.progress * 2)
    heading = (degrees(course.old_heading) + round(turn / _TURN_STEP) * _TURN_STEP) % 360
    return replace(flight.under_way, heading=heading), flight.at(moment.progress), 1


@lru_cache(maxsize=2)
def _palette(area: AreaLook) -> Image.Image:
    """Make the palette that replays share, from a sample of everything that can appear in one."""
    sheet = Canvas(Image.new("RGB", (800, 100 * len(WEATHER_CARDS) + 100), NIGHT))
    for row, card in enumerate(WEATHER_CARDS):
        top = row * 100
        sheet.image.paste(
            backdrop(card, _CHART, flat=True).resize((800, 100), Image.Resampling.NEAREST), (0, top)
        )
        sheet.fill(Box(0, top + 70, 80, top + 100), area.glow, 0.5)
        for step in range(4):
            sheet.fill(Box(step * 20, top, step * 20 + 20, top + 100), NIGHT, 0.08 * (step + 1))
        for column, ship_id in enumerate(SHIP_IDS):
            looks = Looks(ship_id, 90, 2, 3, flames=1, wrecked=row == 0, outline=_OUTLINES[row % 3])
            sheet.put(_airship(looks, _LENGTH, _LETTER), (140 + column * 100, top + 50))
        sheet.put(weather_sign(card, 38), (740, top + 50))
    signs = (
        rock(40, 0),
        burst(50),
        arrow(56, 0, BLUE),
        area.sign(60),
        spot(40, area.colour),
        cog(38),
        spot(60, mix(PAPER, TAN, 0.6), TAN),
    )
    for column, sign in enumerate(signs):
        sheet.put(sign, (50 + column * 100, sheet.bounds.bottom - 50))
    return palette_of(sheet.image)
