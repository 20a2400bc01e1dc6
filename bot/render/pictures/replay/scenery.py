"""What holds still through a round of the replay: the sky, old wakes, the title and the roster."""

import math
from collections.abc import Iterator

from PIL import Image

from bot.engine.compass import Direction
from bot.engine.ending import as_judged
from bot.engine.events import Sailed
from bot.engine.position import Position, Ship, Sky
from bot.engine.record import Record
from bot.engine.ruleset import WeatherCard
from bot.render.pictures import aftermath, goal
from bot.render.pictures.board import round_title, verdict
from bot.render.pictures.chart import View, draw_grid, draw_rocks, open_sky
from bot.render.pictures.page import FRAME
from bot.render.pictures.replay.script import Moment
from bot.render.sprites.airship import degrees
from bot.render.sprites.icons import arrow, badge, cog, emblem, spot
from bot.render.sprites.weather import TINTS, weather_sign
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.fonts import printed_name
from bot.render.toolkit.palette import BLUE, BRASS, CREAM, GOLD, INK, NIGHT, SMOKE, livery, mix
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.names import Names

# A replay is narrower than a still, since every pixel is encoded hundreds of times. Text shrinks to match.
_WIDTH, _TEXT, LETTER = 520, 22, 29
HEAD, _ROSTER_ROW = 46, 34
CHART = (_WIDTH - 2 * FRAME, 400)
_CHANGING_SKY = 40  # A battle of more rounds keeps one sky, since each change costs a whole frame.


def _sky_shown(moment: Moment, record: Record) -> Sky:
    return moment.before if len(record.rounds) <= _CHANGING_SKY else record.setup


def weather_shown(moment: Moment, record: Record) -> tuple[WeatherCard, Direction] | None:
    sky = _sky_shown(moment, record)
    return (sky.weather.active, sky.wind) if isinstance(sky, Position) else None


def bare_sky(view: View, moment: Moment, record: Record) -> Canvas:
    chart = open_sky(view, _sky_shown(moment, record), flat=True)
    draw_grid(chart, view, record.setup.board)
    goal.draw_area(chart, view, record.setup)
    draw_rocks(chart, view, record.setup.board)
    return chart


def with_wakes(chart: Canvas, view: View, moment: Moment, record: Record) -> Canvas:
    """Add the wakes of the last few rounds. The closing frame has long ones, and marks where ships fell."""
    closing = moment.phase == "end"
    past = [played for played in record.rounds if closing or played.round < moment.number]
    for played in past[-30 if closing else -3 :]:
        for event in played.events:
            if isinstance(event, Sailed) and (closing or moment.before.ship(event.ship).aloft):
                draw_wake(chart, view.at(event.start), view.at(event.end), event.ship)
    for ship in _wrecks(record) if closing else ():
        chart.put(badge(ship.id, LETTER, fallen=True), view.at(ship.at))
    return chart


def _wrecks(record: Record) -> Iterator[Ship]:
    """A ship for each fall, where it went down."""
    before = record.setup
    for played in record.rounds:
        sky = aftermath.as_fought(played.position, played.events, before)
        yield from (sky.ship(ship.id) for ship in aftermath.returned(played.position, played.events))
        before = played.position
    yield from (ship for ship in before.ships if not ship.aloft)


def draw_wake(chart: Canvas, start: Point, end: Point, ship_id: str) -> None:
    chart.line(start, end, mix(livery(ship_id).colour, INK, 0.2), 4, (1, 7))


def surround(t: Words, moment: Moment, record: Record, names: Names, side: str) -> Canvas:
    sky = moment.before
    if sky.outcome and record.rounds:
        sky = as_judged(sky, record.rounds[-1].events)
    score = HEAD + CHART[1]
    foot = score + goal.band_height(sky)
    columns = 2 if len(sky.ships) in (2, 4) else 3
    height = math.ceil(len(sky.ships) / columns) * _ROSTER_ROW + 12
    canvas = Canvas(Image.new("RGB", (_WIDTH, foot + height + 4), NIGHT), _TEXT)
    canvas.outline(canvas.bounds.grown(2 - FRAME), BRASS, 2)
    goal.draw_band(t, canvas, score, sky, side, _TEXT)
    title = verdict(t, sky, names) if sky.outcome else round_title(t, moment.number, goal.deadline(sky))
    canvas.put(cog(28), (27, HEAD / 2 + 2))
    canvas.text((48, HEAD / 2 + 2), title, 28, GOLD, face="Black", room=_WIDTH - 64)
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
        if ship.in_team:
            canvas.put(spot(26, CREAM, CREAM), (x + 12, y))
            canvas.put(emblem(ship.team, 24), (x + 12, y))
            x += 26
        canvas.put(spot(LETTER + 2, CREAM, CREAM), (x + LETTER / 2, y))
        canvas.put(badge(ship.id, LETTER, not ship.aloft), (x + LETTER / 2, y))
        x += LETTER + 5
        canvas.text(
            (x, y), printed_name(t, names, ship.id), _TEXT, CREAM if ship.aloft else SMOKE, room=end - x
        )
    return canvas
