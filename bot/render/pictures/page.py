"""The page that every picture stands on: its size, parchment, frame, title band and keys."""

from collections.abc import Sequence

from PIL import Image

from bot.engine.position import Ship
from bot.render.sprites.icons import badge, cog, emblem
from bot.render.toolkit.cache import cached
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.fonts import shortened, width
from bot.render.toolkit.palette import BRASS, FADED, GOLD, INK, NIGHT, PAPER, TAN, Colour, mix, mottled
from bot.render.toolkit.pen import Point

# A phone shows a picture about 260 px wide, and text needs 11 px there.
WIDTH = 640
TEXT = 28
LETTER = 36  # On a smaller badge, the letter would be smaller than TEXT.
BAND = 52
FRAME = 6

Key = Sequence[tuple[Image.Image, str]]


@cached
def _parchment(across: int) -> Image.Image:
    """A strip of parchment whose lower half mirrors the upper, so that it repeats without a seam."""
    half = mottled((across, 200), PAPER, mix(PAPER, TAN, 0.25))
    sheet = half.crop((0, 0, across, 400))
    sheet.paste(half.transpose(Image.Transpose.FLIP_TOP_BOTTOM), (0, 200))
    return sheet


def page(size: tuple[int, int], title: str = "") -> Canvas:
    """A framed sheet of parchment, with a title band if there is a title."""
    canvas = Canvas(Image.new("RGB", size), TEXT)
    sheet = _parchment(size[0])
    for top in range(0, size[1], sheet.height):
        canvas.image.paste(sheet, (0, top))
    canvas.outline(canvas.bounds, NIGHT, FRAME)
    canvas.outline(canvas.bounds.grown(2 - FRAME), BRASS, 2)
    if title:
        band(canvas, 0, BAND)
        canvas.put(cog(32), (30, BAND / 2))
        canvas.text((54, BAND / 2), title, 33, GOLD, face="Black", room=size[0] - 68)
    return canvas


def band(canvas: Canvas, top: float, height: float) -> None:
    """Draw a dark strip, edged with brass, across the page."""
    box = Box(0, top, canvas.bounds.right, top + height)
    canvas.fill(box, NIGHT)
    canvas.outline(Box(FRAME - 2, top + 2, box.right - FRAME + 2, box.bottom), BRASS, 2)


def key_width(key: Key, size: int) -> int:
    return round(
        sum(sprite.width + width(word, size, "Semibold") + size * 0.7 for sprite, word in key) - size / 2
    )


def draw_key(canvas: Canvas, key: Key, left: float, y: float, size: int = TEXT, colour: Colour = INK) -> None:
    """Draw a row of signs, each with its meaning."""
    for sprite, word in key:
        canvas.put(sprite, (left + sprite.width / 2, y))
        left = canvas.text((left + sprite.width + size * 0.2, y), word, size, colour, face="Semibold")
        left += size / 2


def centred_key(canvas: Canvas, key: Key, y: float, colour: Colour = INK) -> None:
    draw_key(canvas, key, (canvas.bounds.right - key_width(key, TEXT)) / 2, y, TEXT, colour)


def draw_nameplate(canvas: Canvas, centre: Point, room: int, ship: Ship, name: str) -> None:
    """Draw a ship's emblem, badge and name in a row, with the name cut to fit the `room`."""
    signs = LETTER + 4 + 30 * ship.in_team
    name = shortened(name, TEXT, room - signs - 6, "Semibold")
    left, y = centre[0] - (signs + width(name, TEXT, "Semibold")) / 2, centre[1]
    if ship.in_team:
        canvas.put(emblem(ship.team, 30), (left + 15, y))
    canvas.put(badge(ship.id, LETTER, not ship.aloft), (left + signs - 4 - LETTER / 2, y))
    canvas.text((left + signs, y), name, TEXT, INK if ship.aloft else FADED, face="Semibold")
