"""The whole battle as an animation. It reads the set-up and the rounds, never the seed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PIL import Image

from bot.engine.compass import distance, points_between
from bot.engine.events import Collided, Event, Fell, HitRock, Sailed, Shot
from bot.engine.layout import SHIP_IDS
from bot.engine.position import WEATHER_CARDS, Position, Ship, Sky
from bot.engine.record import Record
from bot.engine.weather import WEATHER
from bot.render.pictures import action
from bot.render.pictures.board import round_title, verdict
from bot.render.pictures.chart import View, draw_grid, draw_rocks, frame, mount, open_sky
from bot.render.pictures.instruments import wind_rose
from bot.render.pictures.page import band
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.sprites.icons import badge, burst, cog, emblem, puff, rock, spot
from bot.render.sprites.weather import backdrop, weather_sign
from bot.render.toolkit import gif
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.fonts import printed_name, shortened
from bot.render.toolkit.palette import CREAM, GOLD, INK, NIGHT, PAPER, SMOKE, TAN, livery, mix
from bot.render.toolkit.pen import Point, between
from bot.text.catalogue import Words
from bot.text.names import Names

MAX_FRAMES = 440  # at up to 18 KB each, this keeps a file under 8 MB
_WIDTH, _HEAD, _ROSTER_ROW = 800, 60, 40
_CHART = (784, 588)
_LENGTH = 64
_CHANGING_SKY = 40  # rounds; a longer battle keeps one sky, since each change costs a whole frame
_TURN_STEP = 15  # degrees
_MILLISECONDS = {"start": 1200, "sail": 70, "fire": 80, "fall": 90, "rest": 450, "end": 3000}

Phase = Literal["start", "sail", "fire", "fall", "rest", "end"]


@dataclass(frozen=True)
class _Moment:
    number: int
    before: Sky
    after: Sky
    events: tuple[Event, ...]
    phase: Phase
    progress: float = 1


def replay_frames(record: Record) -> int:
    return len(_script(record))


def draw_replay(t: Words, record: Record, names: Names, format: Literal["gif", "webp"] = "gif") -> Picture:
    script = _script(record)
    timing = [_MILLISECONDS[moment.phase] for moment in script]
    frames = (canvas.image for canvas in paint_replay(t, record, names))
    data = gif.gif(zip(frames, timing, strict=True), _palette())
    alt = t.within("alt", "Animated replay of the battle, up to round {n}.", n=script[-1].number)
    if record.last_sky().outcome:
        alt += f" {verdict(t, record.last_sky(), {})}."
    return Picture(data if format == "gif" else gif.as_webp(data, timing), f"replay.{format}", alt)


def _script(record: Record) -> list[_Moment]:
    """A longer battle gets fewer frames for each round."""
    skies = [record.setup, *(played.position for played in record.rounds)]
    rounds = [
        _Moment(played.round, before, played.position, played.events, "rest")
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
    ]
    for phase, count in phases:
        for step in range(count):
            yield replace(whole, phase=phase, progress=(step + 1) / count)


def paint_replay(t: Words, record: Record, names: Names) -> Iterator[Canvas]:
    script = _script(record)
    squares = {ship.at for moment in script for ship in moment.after.ships}
    view = frame(record.setup.board, squares, _CHART, closest=40, margin=44)
    scenery: Canvas | None = None
    scene = None
    for moment in script:
        # The scenery changes only with the round.
        if scenery is None or scene != (moment.number, moment.phase == "end"):
            scene = (moment.number, moment.phase == "end")
            scenery = _surround(t, moment, names)
            sky = _sky(view, moment, record)
        canvas, chart = Canvas(scenery.image.copy()), Canvas(sky.image.copy())
        canvas.marks += scenery.marks
        _act(chart, view, moment)
        mount(canvas, chart, 8, _HEAD + 3)
        yield canvas


def _sky(view: View, moment: _Moment, record: Record) -> Canvas:
    """With the wakes of the last few rounds; the closing frame has long ones, and marks where ships fell."""
    chart = open_sky(view, moment.before if len(record.rounds) <= _CHANGING_SKY else record.setup, flat=True)
    draw_grid(chart, view, record.setup.board)
    draw_rocks(chart, view, record.setup.board)
    closing = moment.phase == "end"
    past = [played for played in record.rounds if closing or played.round < moment.number]
    for played in past[-30 if closing else -3 :]:
        for event in played.events:
            if isinstance(event, Sailed) and (closing or moment.before.ship(event.ship).aloft):
                _wake(chart, view.at(event.start), view.at(event.end), event.ship)
    for ship in moment.before.ships:
        if closing and not ship.aloft:
            chart.put(badge(ship.id, 34, fallen=True), view.at(ship.at))
    return chart


def _wake(chart: Canvas, start: Point, end: Point, ship_id: str) -> None:
    chart.line(start, end, mix(livery(ship_id).colour, INK, 0.2), 5, (1, 8))


def _surround(t: Words, moment: _Moment, names: Names) -> Canvas:
    sky = moment.before
    foot = _HEAD + _CHART[1] + 6
    rows = math.ceil(len(sky.ships) / 3)
    canvas = Canvas(Image.new("RGB", (_WIDTH, foot + rows * _ROSTER_ROW + 20), NIGHT))
    band(canvas, 0, _HEAD)
    band(canvas, foot, rows * _ROSTER_ROW + 20)
    title = verdict(t, sky, names) if sky.outcome else round_title(t, moment.number)
    canvas.put(cog(38), (46, _HEAD / 2))
    canvas.text((74, _HEAD / 2), title.upper(), 32, GOLD, face="Black", room=560)
    if isinstance(sky, Position):
        canvas.plate(Box.around((686, _HEAD / 2), 64, 44), CREAM, GOLD, 6, 2)
        canvas.put(weather_sign(sky.weather.active, 38), (686, _HEAD / 2))
        canvas.put(wind_rose(sky.wind, WEATHER[sky.weather.active].wind_strength, 46), (746, _HEAD / 2))
    for seat, ship in enumerate(sky.ships):
        x, y = 48 + seat % 3 * 250, foot + 10 + (seat // 3 + 0.5) * _ROSTER_ROW
        canvas.put(spot(39, CREAM, CREAM), (x, y))
        canvas.put(badge(ship.id, 34, not ship.aloft), (x, y))
        name = shortened(printed_name(t, names, ship.id), 24, 160)
        end = canvas.text((x + 26, y), name, 24, CREAM if ship.aloft else SMOKE)
        if ship.team != ship.id:
            canvas.put(emblem(ship.team, 28), (end + 20, y))
    return canvas


def _act(chart: Canvas, view: View, moment: _Moment) -> None:
    courses = {event.ship: event for event in moment.events if isinstance(event, Sailed)}
    length = _LENGTH if len(moment.after.ships) > 3 else _LENGTH + 20  # few ships leave room, and bytes
    tracers = action.tracers(
        view, moment.after, moment.events, {ship.id: length for ship in moment.after.ships}
    )
    sprites = []
    for ship in moment.before.aloft():
        course = courses.get(ship.id)
        looks, at, opacity = _pose(ship, moment.after.ship(ship.id), course, moment)
        if course:
            _wake(chart, view.at(course.start), view.at(at), ship.id)
        x, y = view.at(at)
        sink = moment.progress if moment.phase == "fall" and looks.wrecked else 0
        sprites.append((y + sink * 40, x, ship.id, airship(looks, length - 8 * round(sink * 4), opacity)))
    if moment.phase == "rest":
        for tracer in tracers:
            action.draw_tracer(chart, tracer, 0.6)
    for y, x, ship_id, sprite in sorted(sprites, key=lambda entry: entry[:2]):
        chart.put(sprite, (x, y))
        chart.marks.append(Mark("ship", Box.around((x, y), length, length), ship_id))
    for tracer in tracers:
        if moment.phase == "fire":
            ball = between(tracer.start, tracer.end, moment.progress)
            chart.line(between(tracer.start, ball, 0.6), ball, CREAM, 3)
            chart.put(puff(16 + round(moment.progress * 12)), tracer.start)
            chart.put(spot(10, INK), ball)
        elif moment.phase == "rest":
            action.draw_impact(chart, tracer)
    if moment.phase in ("fire", "rest"):
        action.draw_crashes(chart, view, moment.after, moment.events, 36)


def _pose(before: Ship, after: Ship, course: Sailed | None, moment: _Moment) -> tuple[Looks, Point, float]:
    if moment.phase == "fall":
        return Looks.of(after), after.at, 1 if after.aloft else round(1 - moment.progress**2 * 0.8, 1)
    if moment.phase == "rest":
        return Looks.of(after), after.at, 1
    looks = Looks.of(replace(before, cards=after.cards, heading=after.heading))
    if moment.phase != "sail" or course is None:
        return looks, after.at, 1
    turn = 45 * points_between(course.old_heading, course.heading) * min(1, moment.progress * 2)
    heading = (degrees(course.old_heading) + round(turn / _TURN_STEP) * _TURN_STEP) % 360
    # A ship that is halted flies at its full speed until then.
    share = min(1, moment.progress * course.speed / (distance(course.start, course.end) or 1))
    return replace(looks, heading=heading), between(course.start, course.end, share), 1


@lru_cache(maxsize=1)
def _palette() -> Image.Image:
    """One palette for every replay, from a sheet of all that can appear in one."""
    sheet = Canvas(Image.new("RGB", (_WIDTH, 100 * len(WEATHER_CARDS) + 100), NIGHT))
    for row, card in enumerate(WEATHER_CARDS):
        top = row * 100
        sheet.image.paste(backdrop(card, _CHART, flat=True).crop((0, 200, _CHART[0], 300)), (0, top))
        for step in range(4):
            sheet.fill(Box(step * 20, top, step * 20 + 20, top + 100), NIGHT, 0.08 * (step + 1))
        for column, ship_id in enumerate(SHIP_IDS):
            looks = Looks(ship_id, 90, 2, 3, flames=1, wrecked=row == 0)
            sheet.put(airship(looks, _LENGTH), (140 + column * 100, top + 50))
        sheet.put(weather_sign(card, 38), (740, top + 50))
    signs = (rock(40, 0), burst(50), wind_rose("N", 1, 56), cog(38), spot(60, mix(PAPER, TAN, 0.6), TAN))
    for column, sign in enumerate(signs):
        sheet.put(sign, (50 + column * 100, sheet.bounds.bottom - 50))
    return gif.palette_of(sheet.image)
