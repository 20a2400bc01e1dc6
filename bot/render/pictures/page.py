"""The printed page that every picture stands on: parchment, a brass frame, title bands and keys."""

import random
from collections.abc import Sequence

from PIL import Image

from bot.render.sprites.icons import cog, rivet
from bot.render.toolkit.cache import cached
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import BRASS, GOLD, INK, NIGHT, PAPER, TAN, Colour, mix

WIDTH = 1200
BAND = 76
FRAME = 8
TEXT = 32  # the least that reads on a phone

Key = Sequence[tuple[Image.Image, str]]


def mottled(size: tuple[int, int], light: Colour, dark: Colour) -> Image.Image:
    """Blotches like those of old paper or a watercolour wash. Fine grain would triple the file."""
    coarse = (size[0] // 70 + 2, size[1] // 70 + 2)
    noise = Image.frombytes("L", coarse, random.Random(1).randbytes(coarse[0] * coarse[1]))
    blotches = noise.resize(size, Image.Resampling.BICUBIC)
    blotches.putpalette([level for step in range(256) for level in mix(light, dark, step / 255)])
    return blotches.convert("RGB")


@cached
def _parchment() -> Image.Image:
    """Its lower half mirrors the upper, so that it repeats without a seam."""
    half = mottled((WIDTH, 300), PAPER, mix(PAPER, TAN, 0.25))
    sheet = half.crop((0, 0, WIDTH, 600))
    sheet.paste(half.transpose(Image.Transpose.FLIP_TOP_BOTTOM), (0, 300))
    return sheet


def page(size: tuple[int, int], title: str = "") -> Canvas:
    canvas = Canvas(Image.new("RGB", size))
    sheet = _parchment()
    for top in range(0, size[1], sheet.height):
        canvas.image.paste(sheet, (0, top))
    canvas.outline(canvas.bounds, NIGHT, FRAME)
    canvas.outline(canvas.bounds.grown(3 - FRAME), BRASS, 3)
    if title:
        band(canvas, 0, BAND)
        canvas.put(cog(50), (52, BAND / 2))
        canvas.text((90, BAND / 2), title.upper(), 44, GOLD, face="Black", room=size[0] - 130)
    return canvas


def band(canvas: Canvas, top: float, height: float) -> None:
    box = Box(0, top, canvas.bounds.right, top + height)
    canvas.fill(box, NIGHT)
    canvas.outline(box.grown(-5), BRASS, 2)
    for x in (15, box.right - 15):
        for y in (top + 15, box.bottom - 15):
            canvas.put(rivet(10), (x, y))


def key_width(key: Key, size: int) -> int:
    return sum(sprite.width + width(word, size, "Semibold") + size for sprite, word in key) - size * 3 // 4


def draw_key(canvas: Canvas, key: Key, left: float, y: float, size: int = TEXT, colour: Colour = INK) -> None:
    """A row of signs, each with its meaning."""
    for sprite, word in key:
        canvas.put(sprite, (left + sprite.width / 2, y))
        left = canvas.text((left + sprite.width + size / 4, y), word, size, colour, face="Semibold")
        left += size * 3 / 4


def centred_key(canvas: Canvas, key: Key, y: float) -> None:
    draw_key(canvas, key, (canvas.bounds.right - key_width(key, TEXT)) / 2, y)
