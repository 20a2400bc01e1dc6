"""Draws one sprite, larger than needed, so that its edges come out smooth."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

from bot.render.toolkit.fonts import font, printable
from bot.render.toolkit.palette import INK, Colour

Point = tuple[float, float]

_STRIP = 64


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """The point at this distance and angle from the centre. Degrees run clockwise from north."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def ring(radii: Sequence[float], corners: int, turn: float = 0) -> list[Point]:
    """A regular polygon, or with several radii a star or a cog."""
    return [polar(radii[i % len(radii)], turn + 360 * i / corners) for i in range(corners)]


def curve(*controls: Point) -> list[Point]:
    """A Bézier curve."""
    points = []
    for step in range(13):
        level = list(controls)
        while len(level) > 1:
            level = [between(a, b, step / 12) for a, b in pairwise(level)]
        points += level
    return points


def mirrored(half: Sequence[Point]) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


class Pen:
    """Draws a sprite of `span` units, where a unit is `unit` pixels. The origin is the sprite's centre."""

    def __init__(self, unit: float, span: Point = (1, 1), line: float = 0.04) -> None:
        self._zoom = 4 if unit * max(span) < 100 else 3
        self._unit = unit * self._zoom
        self._line = line
        size = (math.ceil(unit * span[0]) * self._zoom, math.ceil(unit * span[1]) * self._zoom)
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)
        self._centre = (size[0] - 1) / 2, (size[1] - 1) / 2

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        (left, top), unit = self._centre, self._unit
        return [(left + x * unit, top + y * unit) for x, y in points]

    def shape(
        self, points: Sequence[Point], fill: Colour | None, edge: Colour | None = INK, line: float = 0
    ) -> None:
        if fill:
            self._draw.polygon(self._pixels(points), fill)
        if edge:
            self.line([*points, points[0]], edge, line)

    def line(self, points: Sequence[Point], colour: Colour = INK, line: float = 0) -> None:
        thickness = max(1, round((line or self._line) * self._unit))
        pixels = self._pixels(points)
        self._draw.line(pixels, colour, thickness)
        if thickness > 3:
            r = thickness / 2 - 0.5
            for x, y in pixels:
                self._draw.ellipse((x - r, y - r, x + r, y + r), colour)

    def disc(
        self, centre: Point, radius: float, fill: Colour | None, edge: Colour | None = INK, line: float = 0
    ) -> None:
        x, y = centre
        self.box((x - radius, y - radius), (x + radius, y + radius), radius, fill, edge, line)

    def box(
        self,
        corner: Point,
        opposite: Point,
        rounding: float,
        fill: Colour | None,
        edge: Colour | None = INK,
        line: float = 0,
    ) -> None:
        thickness = max(1, round((line or self._line) * self._unit))
        bounds = [(round(x), round(y)) for x, y in self._pixels([corner, opposite])]
        self._draw.rounded_rectangle(bounds, round(rounding * self._unit), fill, edge, thickness)

    def puffs(self, discs: Sequence[tuple[float, float, float]], fill: Colour, edge: Colour) -> None:
        """Discs with one outline round them all."""
        for x, y, radius in discs:
            self.disc((x, y), radius + self._line, edge, None)
        for x, y, radius in discs:
            self.disc((x, y), radius, fill, None)

    def shade(self, outline: Sequence[Point], light: Point, colour: Colour, strength: float) -> None:
        """Tints the part of the outline that a copy of it, moved by `light`, leaves bare."""
        mask = Image.new("L", self._image.size)
        draw = ImageDraw.Draw(mask)
        draw.polygon(self._pixels(outline), round(255 * strength))
        draw.polygon(self._pixels((x + light[0], y + light[1]) for x, y in outline), 0)
        if bounds := mask.getbbox():
            tint = Image.new("RGBA", (bounds[2] - bounds[0], bounds[3] - bounds[1]), colour)
            tint.putalpha(mask.crop(bounds))
            self._image.alpha_composite(tint, bounds[:2])

    def text(self, centre: Point, text: str, size: float, colour: Colour = INK) -> None:
        [origin] = self._pixels([(centre[0], centre[1] + size * 0.33)])
        face = font("Black", max(1, round(size * self._unit)))
        self._draw.text(origin, text if text.isascii() else printable(text) or "?", colour, face, "ms")

    def stamp(self, sprite: Image.Image, centre: Point, height: float) -> None:
        scale = height * self._unit / sprite.height
        sprite = sprite.resize((round(sprite.width * scale), round(sprite.height * scale)))
        [(x, y)] = self._pixels([centre])
        self._image.alpha_composite(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)))

    def finish(self, opacity: float = 1) -> Image.Image:
        sprite = Image.new("RGBA", (self._image.width // self._zoom, self._image.height // self._zoom))
        # Pillow copies all that it reduces, which for a large sprite would be megabytes.
        for top in range(0, sprite.height, _STRIP):
            rows = top * self._zoom, min(top + _STRIP, sprite.height) * self._zoom
            strip = self._image.crop((0, rows[0], self._image.width, rows[1]))
            sprite.paste(strip.reduce(self._zoom), (0, top))
        if opacity < 1:
            veil = Image.new("RGBA", sprite.size, (255, 255, 255, round(255 * opacity)))
            return ImageChops.multiply(sprite, veil)
        return sprite
