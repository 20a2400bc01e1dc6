"""The wind rose, the weather cards and the firing order."""

from PIL.Image import Image

from bot.engine.compass import Direction
from bot.engine.position import Position, WeatherCard
from bot.engine.weather import WEATHER
from bot.render.pictures.page import TEXT
from bot.render.sprites.airship import degrees
from bot.render.sprites.dice import die
from bot.render.sprites.icons import badge
from bot.render.sprites.weather import TINTS, weather_sign
from bot.render.toolkit.cache import cached
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.palette import BLUE, BRASS, CREAM, DARK_WOOD, FADED, GOLD, INK, SMOKE, TAN, WHITE, mix
from bot.render.toolkit.pen import Pen, Point, mirrored, polar
from bot.text.catalogue import Words
from bot.text.terms import capital, weather_name


@cached
def wind_rose(wind: Direction, strength: int, size: int) -> Image:
    """The arrow flies with the wind, and its hub gives the strength."""
    pen = Pen(size, line=max(0.012, 1.5 / size))
    pen.disc((0, 0), 0.49, BRASS)
    pen.disc((0, 0), 0.465, None, GOLD, 0.012)
    pen.disc((0, 0), 0.43, CREAM)
    for tick in range(0, 360, 15):
        pen.line([polar(0.39, tick), polar(0.42, tick)], FADED, 0.008)
    for point in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = polar(0.3 if point % 90 else 0.4, point)
        pen.shape([(0, 0), tip, polar(0.1, point + 45)], mix(TAN, DARK_WOOD, 0.3), None)
        pen.shape([(0, 0), tip, polar(0.1, point - 45)], TAN, None)
    arrow = mirrored([(0, 0.47), (0.21, 0.16), (0.07, 0.19), (0.035, -0.39)])
    turn = degrees(wind)
    pen.shape([polar(x, turn + 90, polar(y, turn)) for x, y in arrow], BLUE if strength else SMOKE)
    pen.disc((0, 0), 0.15, WHITE)
    pen.text((0, 0), str(strength), 0.25)
    return pen.finish()


def draw_weather_card(t: Words, canvas: Canvas, box: Box, card: WeatherCard, active: bool = True) -> None:
    x = box.centre[0]
    canvas.plate(box, CREAM, INK if active else FADED, 14, 4 if active else 2)
    window = Box(box.left + 10, box.top + 10, box.right - 10, box.bottom - 84)
    canvas.plate(window, TINTS[card], BRASS, 8, 2)
    canvas.put(weather_sign(card, window.size[1] - 10), window.centre)
    room = box.size[0] - 16
    canvas.text((x, box.bottom - 62), capital(weather_name(t, card)), TEXT, align=0.5, room=room)
    reach = t.within("picture", "range {squares}", squares=WEATHER[card].gun_range)
    canvas.text((x, box.bottom - 27), reach, TEXT, FADED, align=0.5, room=room, face="Semibold")


def draw_weather(t: Words, canvas: Canvas, position: Position, active: Box, forecast: Box) -> None:
    draw_weather_card(t, canvas, active, position.weather.active)
    draw_weather_card(t, canvas, forecast, position.weather.next, active=False)
    canvas.put(die(6, position.weather.die, 68), (active.right - 22, active.top + 34))


def draw_firing_order(canvas: Canvas, position: Position, centre: Point) -> None:
    """In columns of three, read downward."""
    order = [ship_id for ship_id in position.initiative if position.ship(ship_id).aloft]
    columns, rows = (len(order) + 2) // 3, min(3, len(order))
    for place, ship_id in enumerate(order):
        x = centre[0] + (place // 3 - (columns - 1) / 2) * 108
        y = centre[1] + (place % 3 - (rows - 1) / 2) * 64
        canvas.text((x - 18, y), f"{place + 1}.", TEXT, FADED, align=1)
        canvas.put(badge(ship_id, 60), (x + 17, y))
