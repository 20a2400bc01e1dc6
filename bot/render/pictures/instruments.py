"""The wind rose, the weather cards and the firing order."""

from PIL.Image import Image

from bot.engine.compass import Direction
from bot.engine.position import Position
from bot.render.pictures.page import LETTER, TEXT
from bot.render.sprites.airship import degrees
from bot.render.sprites.deck_parts import fitting
from bot.render.sprites.dice import die
from bot.render.sprites.icons import badge, pointer
from bot.render.sprites.weather import TINTS, weather_sign
from bot.render.toolkit.cache import cached
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.palette import BLUE, BRASS, CREAM, DARK_WOOD, FADED, GOLD, INK, SMOKE, TAN, WHITE, mix
from bot.render.toolkit.pen import Pen, Point, mirrored, polar
from bot.text.catalogue import Words
from bot.text.terms import capital, weather_name

ROSE = 76  # On a smaller wind rose, the number would be smaller than TEXT.


@cached
def wind_rose(wind: Direction, strength: int, size: int) -> Image:
    """An arrow that flies with the wind, and gives its strength on the hub."""
    pen = Pen(size, line=max(0.012, 1.5 / size))
    pen.disc((0, 0), 0.47, BRASS)
    pen.disc((0, 0), 0.42, CREAM)
    for point in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = polar(0.32 if point % 90 else 0.4, point)
        pen.shape([(0, 0), tip, polar(0.12, point + 45)], mix(TAN, DARK_WOOD, 0.3), None)
        pen.shape([(0, 0), tip, polar(0.12, point - 45)], TAN, None)
    arrow = mirrored([(0, 0.49), (0.28, 0.14), (0.1, 0.17), (0.07, -0.4)])
    turn = degrees(wind)
    pen.shape([polar(x, turn + 90, polar(y, turn)) for x, y in arrow], BLUE if strength else SMOKE)
    hub = polar(-0.04, turn)
    pen.disc(hub, 0.19, WHITE)
    pen.text(hub, str(strength), 0.37)
    return pen.finish()


def rose_of(position: Position, size: int = ROSE) -> Image:
    """The wind rose for a position's wind and weather."""
    return wind_rose(position.wind, position.conditions.wind_strength, size)


def draw_conditions(t: Words, canvas: Canvas, position: Position, box: Box) -> None:
    """Draw the wind, the weather with its gun range, and the die that counts down to the forecast."""
    weather, y = position.weather, box.centre[1]
    canvas.put(rose_of(position, 86), (box.left + 43, y))
    window = Box.around((box.left + 136, y), 88, 76)
    canvas.plate(window, TINTS[weather.active], INK, 10, 2)
    canvas.put(weather_sign(weather.active, 62), window.centre)
    left = window.right + 10
    reach = t.within("picture", "range {squares}", squares=position.conditions.gun_range)
    canvas.text((left, y - 20), f"{capital(weather_name(t, weather.active))}, {reach}", TEXT)
    canvas.put(die(6, weather.die, 38), (left + 17, y + 19))
    forecast = t.within("picture", "then {weather}", weather=weather_name(t, weather.next))
    if weather.next == weather.active:
        shifts = position.forecast.shifts_wind
        forecast = t.within("picture", "then new wind") if shifts else t.within("picture", "no change")
    canvas.text((left + 42, y + 19), forecast, TEXT, FADED, face="Semibold")


def draw_firing_order(canvas: Canvas, position: Position, centre: Point) -> None:
    """Draw a gun, and after it the ships in the order in which they fire."""
    order = [ship_id for ship_id in position.initiative if position.ship(ship_id).aloft]
    x, y = centre[0] - (50 + 48 * len(order)) / 2, centre[1]
    canvas.plate(Box(x, y - 19, x + 50 + 48 * len(order), y + 19), CREAM, GOLD, 19, 2)
    canvas.put(fitting("starboard_fore", 1, 26), (x + 30, y))
    for place, ship_id in enumerate(order):
        if place:
            canvas.put(pointer(13, 90, INK), (x + 48 + place * 48, y))
        canvas.put(badge(ship_id, LETTER), (x + 72 + place * 48, y))
