"""The weather, as the sky behind a chart and as the picture on its card."""

import random

from PIL import Image

from bot.engine.ruleset import WeatherCard
from bot.render.toolkit.cache import cached, cached_apart, with_palette
from bot.render.toolkit.canvas import Canvas
from bot.render.toolkit.palette import (
    BLUE,
    CREAM,
    INK,
    IRON,
    ORANGE,
    SMOKE,
    WHITE,
    YELLOW,
    Colour,
    mix,
    mottled,
)
from bot.render.toolkit.pen import Pen, curve, polar, ring

# All are light enough for ink to read on them.
TINTS: dict[WeatherCard, Colour] = {
    "fair": (170, 212, 224),
    "calm": (242, 218, 198),
    "clouds": (184, 201, 212),
    "rain": (162, 186, 196),
    "fog": (208, 208, 200),
    "gale": (178, 208, 190),
    "storm": (146, 152, 180),
}
_CLOUDS: dict[WeatherCard, int] = {
    "fair": 5,
    "calm": 0,
    "clouds": 16,
    "rain": 7,
    "fog": 0,
    "gale": 3,
    "storm": 9,
}
_BILLOWS = ((-0.62, 0.14, 0.16), (-0.36, 0, 0.24), (-0.02, -0.12, 0.32), (0.32, 0, 0.25), (0.6, 0.12, 0.18))


def backdrop(card: WeatherCard, size: tuple[int, int], flat: bool = False) -> Image.Image:
    """A new image of the sky. A `flat` one has no wash, which a GIF would turn into bands."""
    return _sky(card, size, flat).convert("RGB")


@cached_apart
def _sky(card: WeatherCard, size: tuple[int, int], flat: bool) -> Image.Image:
    tint = TINTS[card]
    canvas = Canvas(Image.new("RGB", size, tint) if flat else _wash(size, tint))
    rng = random.Random(card)
    unit = size[0] // 9

    if card == "calm":
        canvas.put(_sunburst(size[0] // 2, tint), (size[0] * 0.8, size[1] * 0.2))
    fill = mix(tint, IRON, 0.2) if card in ("rain", "storm") else mix(tint, WHITE, 0.6)
    _scatter(canvas, [_cloud(unit * scale // 10, fill, tint) for scale in (14, 8, 11)], _CLOUDS[card], rng)
    if card in ("rain", "storm"):
        _scatter(
            canvas,
            [_streaks(unit, mix(tint, WHITE if card == "storm" else BLUE, 0.4))],
            44,
            rng,
        )
    if card == "storm":
        _scatter(canvas, [_lightning(unit * 3 // 2, tint)], 3, rng)
    if card == "fog":
        _scatter(canvas, [_bank(unit * 3), _bank(unit * 2)], 16, rng)
    return with_palette(canvas.image, shaded=not flat)


def draw_gusts(canvas: Canvas, turn: int) -> None:
    """Draw a gale's gusts. They fly with the wind, so they are no part of the cached backdrop."""
    unit = canvas.image.width // 11
    _scatter(canvas, [_gust(unit * 3 // 2, turn), _gust(unit, turn)], 11, random.Random(1))


def _scatter(canvas: Canvas, sprites: list[Image.Image], count: int, rng: random.Random) -> None:
    # Steps of the golden ratio spread things evenly without a visible pattern.
    start, (width, height) = rng.random(), canvas.image.size
    for i in range(count):
        at = ((start + i * 0.618) % 1 * width, (i + rng.random()) / count * height)
        canvas.put(sprites[i % len(sprites)], at)


def _wash(size: tuple[int, int], tint: Colour) -> Image.Image:
    """A mottled sky that fades from deep colour at the top to pale at the bottom."""
    wash = mottled(size, mix(tint, CREAM, 0.14), mix(tint, BLUE, 0.05))
    fade = Image.linear_gradient("L").point([round(150 * (level / 255) ** 2) for level in range(256)])
    wash.paste(mix(CREAM, tint, 0.15), mask=fade.resize(size, Image.Resampling.NEAREST))
    return wash


@cached
def _cloud(unit: int, fill: Colour, tint: Colour) -> Image.Image:
    pen = Pen(unit, (2.1, 1), 0.014)
    edge = mix(mix(fill, tint, 0.8), IRON, 0.14)
    pen.box((-0.95, 0.15), (0.95, 0.33), 0.09, fill, edge)
    pen.puffs(_BILLOWS[::2], mix(fill, tint, 0.25), edge)
    pen.puffs([(x, y + 0.08, r * 0.9) for x, y, r in _BILLOWS[1::2]], fill, edge)
    pen.box((-0.8, 0.17), (0.8, 0.315), 0.05, fill, None)
    for x, y, length in ((-0.6, 0.25, 0.45), (0.05, 0.27, 0.6), (-0.3, 0.4, 0.8)):
        pen.line([(x, y), (x + length, y)], edge)
    return pen.finish(0.85)


@cached
def _sunburst(unit: int, tint: Colour) -> Image.Image:
    pen = Pen(unit)
    pen.shape(ring([0.49, 0.15, 0.33, 0.15], 64), mix(tint, WHITE, 0.5), None)
    pen.disc((0, 0), 0.13, mix(tint, WHITE, 0.7), mix(tint, ORANGE, 0.2), 0.005)
    return pen.finish()


@cached
def _streaks(unit: int, colour: Colour) -> Image.Image:
    pen = Pen(unit, line=0.018)
    for x, y in ((-0.3, -0.3), (0, -0.45), (0.1, 0), (0.4, -0.15), (-0.2, 0.2)):
        pen.line([(x, y), (x - 0.08, y + 0.24)], colour)
    return pen.finish()


def _bolt(pen: Pen, top: float, scale: float, fill: Colour, edge: Colour | None) -> None:
    zigzag = ((0, 0), (-0.2, 0.5), (-0.02, 0.48), (-0.14, 1), (0.22, 0.34), (0.04, 0.36), (0.2, 0))
    pen.shape([(x * scale, top + y * scale) for x, y in zigzag], fill, edge)


@cached
def _lightning(unit: int, tint: Colour) -> Image.Image:
    pen = Pen(unit, (2.1, 1.5))
    _bolt(pen, -0.15, 0.8, mix(tint, (255, 244, 190), 0.7), None)
    pen.stamp(_cloud(unit, mix(tint, IRON, 0.3), tint), (0, -0.3), 0.75)
    return pen.finish()


@cached
def _bank(unit: int) -> Image.Image:
    pen = Pen(unit, (1.6, 0.4))
    for left, right, y in ((-0.5, 0.4, -0.1), (-0.75, 0.6, 0), (-0.25, 0.75, 0.1)):
        pen.line([(left, y), (right, y)], WHITE, 0.075)
    pen.line([(-0.1, -0.05), (0.1, 0.05)], WHITE, 0.12)
    return pen.finish(0.45)


def _swirls(pen: Pen, colour: Colour, reach: float) -> None:
    for x, y, radius, turn in ((0.1, -0.1, 0.13, -1), (0.32, 0.04, 0.1, -1), (0.12, 0.18, 0.1, 1)):
        coil = [polar(radius * (1 - i / 36), 180 - i * 18) for i in range(19)]
        pen.line([(-reach, y), *((x + a, y + turn * (radius - b)) for a, b in coil)], colour)


@cached
def _gust(unit: int, turn: int) -> Image.Image:
    pen = Pen(unit, (2, 1), 0.025)
    _swirls(pen, WHITE, 0.9)
    return pen.finish(0.6).rotate(90 - turn, Image.Resampling.BICUBIC, expand=True)


@cached
def weather_sign(card: WeatherCard, size: int) -> Image.Image:
    pen = Pen(size, (1.3, 1), 0.028)
    if card in ("fair", "calm"):
        pen.shape(ring([0.46, 0.28], 24), ORANGE)
        pen.disc((0, 0), 0.26, YELLOW)
    if card == "calm":
        pen.box((-0.6, 0.1), (0.6, 0.49), 0, TINTS[card], None)
        for half, y in ((0.55, 0.1), (0.38, 0.23), (0.2, 0.36)):
            pen.line([(-half, y), (half, y)], INK, 0.045)
    if card == "rain":
        for x in (-0.3, -0.08, 0.14, 0.36):
            pen.line([(x, 0.2), (x - 0.08, 0.43)], BLUE, 0.06)
    if card == "storm":
        _bolt(pen, -0.1, 0.57, YELLOW, INK)
    if card == "clouds":
        pen.puffs([(0.1, -0.16, 0.2), (0.34, -0.08, 0.17)], SMOKE, INK)
    if card in ("clouds", "rain", "storm"):
        lift = 0.1 if card == "clouds" else -0.15
        lumps = [(-0.33, 0.07, 0.15), (-0.1, -0.06, 0.23), (0.14, 0.04, 0.18), (0.34, 0.09, 0.13)]
        pen.puffs([(x, y + lift, r) for x, y, r in lumps], IRON if card == "storm" else WHITE, INK)
    if card == "fog":
        for row in range(4):
            x, y = (-0.07, 0.07)[row % 2], row * 0.2 - 0.3
            pen.line(
                curve((x - 0.42, y), (x - 0.1, y - 0.18), (x + 0.1, y + 0.18), (x + 0.42, y)), IRON, 0.07
            )
    if card == "gale":
        pen = Pen(size, (1.3, 1), 0.06)
        _swirls(pen, INK, 0.48)
    return pen.finish()
