"""An image to draw on, which notes where text and ships stand so that labels can keep clear of them."""

import io
import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.render.toolkit.cache import cached
from bot.render.toolkit.fonts import Face, shortened, stencil, width, wrapped
from bot.render.toolkit.palette import INK, Colour
from bot.render.toolkit.pen import Pen, Point, between

MAX_ALT = 1024
_SMALLEST = 0.8  # Text shrinks to this share of its size, and is then cut short.
_ZOOM = 3
_PIECE = 96  # A long line is drawn in pieces, since one mask for all of it would be mostly empty.


@dataclass(frozen=True)
class Picture:
    data: bytes
    filename: str
    alt: str


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def size(self) -> tuple[int, int]:
        return round(self.right - self.left), round(self.bottom - self.top)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def shared(self, other: "Box") -> "Box":
        """The part that lies in both, if they meet."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def nearest(self, point: Point) -> Point:
        """The point of the box that is nearest to this one."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def meets(self, other: "Box") -> bool:
        left, top, right, bottom = other
        return self.left < right and left < self.right and self.top < bottom and top < self.bottom

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))

    def holds(self, other: "Box") -> bool:
        left, top, right, bottom = other
        return self.left <= left and self.top <= top and right <= self.right and bottom <= self.bottom


@dataclass(frozen=True)
class Mark:
    kind: Literal["text", "ship", "label", "die", "sign", "area"]
    box: Box
    text: str


class Canvas:
    def __init__(self, image: Image.Image, least_text: int = 0) -> None:
        """Text that is too long for its room shrinks, but never below `least_text` pixels."""
        self.image = image
        self.least_text = least_text
        self.bounds = Box(0, 0, *image.size)
        self.marks: list[Mark] = []

    def copy(self) -> "Canvas":
        twin = Canvas(self.image.copy(), self.least_text)
        twin.marks += self.marks
        return twin

    def put(self, sprite: Image.Image, centre: Point) -> None:
        self.image.paste(sprite, _corner(sprite, centre), sprite)

    def paint(self, mask: Image.Image, centre: Point, colour: Colour) -> None:
        # Pillow blends a picture of one colour almost twice as fast as the colour itself.
        self.image.paste(Image.new("RGB", mask.size, colour), _corner(mask, centre), mask)

    def inlay(self, other: "Canvas", left: int, top: int) -> None:
        self.image.paste(other.image, (left, top))
        for mark in other.marks:
            a, b, c, d = mark.box
            self.marks.append(Mark(mark.kind, Box(a + left, b + top, c + left, d + top), mark.text))

    def fill(self, box: Box, colour: Colour, opacity: float = 1) -> None:
        left, top, right, bottom = map(round, box)
        if right > left and bottom > top:
            mask = Image.new("L", (right - left, bottom - top), round(255 * opacity)) if opacity < 1 else None
            self.image.paste(colour, (left, top, right, bottom), mask)

    def outline(self, box: Box, colour: Colour, thickness: int) -> None:
        left, top, right, bottom = map(round, box)
        if right > left and bottom > top:
            ImageDraw.Draw(self.image).rectangle((left, top, right - 1, bottom - 1), None, colour, thickness)

    def plate(
        self, box: Box, fill: Colour | None, edge: Colour = INK, rounding: int = 10, line: int = 3
    ) -> None:
        self.put(_plate(box.size, fill, edge, rounding, line), box.centre)

    def line(self, start: Point, end: Point, colour: Colour, thickness: float, dash: Point = (0, 0)) -> None:
        """Draw a smooth line. `dash` is the length of a dash and of a gap."""
        length = math.dist(start, end)
        drawn, gap = dash if dash[1] else (_PIECE, 0)
        draw = ImageDraw.Draw(self.image)
        for piece in range(math.ceil(length / (drawn + gap))):
            along = piece * (drawn + gap)
            ax, ay = between(start, end, along / length)
            bx, by = between(start, end, min(1, (along + drawn) / length))
            left, top = math.floor(min(ax, bx) - thickness), math.floor(min(ay, by) - thickness)
            ax, ay, bx, by = [round(d * _ZOOM) for d in (ax - left, ay - top, bx - left, by - top)]
            draw.bitmap((left, top), _stroke(ax, ay, bx, by, round(thickness * _ZOOM)), colour)

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: Colour = INK,
        *,
        align: float = 0,
        room: float = 2000,
        face: Face = "Bold",
        halo: Colour | None = None,
    ) -> float:
        """Write one line, level with `at`, and return where it ends. `align` runs from 0 (left) to 1."""
        fitting = int(size * room * 0.98 / (width(text, size, face) or 1))
        size = min(size, max(round(size * _SMALLEST), self.least_text, fitting))
        text = shortened(text, size, int(room), face)
        length = width(text, size, face)
        centre = (at[0] + length * (0.5 - align), at[1])
        mask = stencil(text, size, face)
        if halo:
            self.paint(stencil(text, size, face, max(2, size // 9)), centre, halo)
        self.paint(mask, centre, colour)
        self.marks.append(Mark("text", inked(mask, centre), text))
        return centre[0] + length / 2

    def paragraph(self, at: Point, text: str, size: int, room: int) -> None:
        """Write wrapped lines, whose middle is level with `at`."""
        lines = wrapped(text, size, room, "Semibold")
        for number, line in enumerate(lines):
            y = at[1] + (number - (len(lines) - 1) / 2) * size * 1.08
            self.text((at[0], y), line, size, room=room, face="Semibold")

    def picture(self, name: str, alt: str, quality: int = 82) -> Picture:
        data = io.BytesIO()
        self.image.save(data, "WEBP", quality=quality, method=0)
        return Picture(data.getvalue(), f"{name}.webp", within_alt_limit(alt))

    def file(self, name: str, alt: str, extension: str) -> Picture:
        """The picture to be saved, without loss if its format can do that."""
        data = io.BytesIO()
        self.image.save(data, Image.registered_extensions()[f".{extension}"], lossless=True, quality=90)
        return Picture(data.getvalue(), f"{name}.{extension}", within_alt_limit(alt))


def within_alt_limit(alt: str) -> str:
    """Shorten alt text to Discord's limit, at the end of a sentence."""
    units = alt.encode("utf-16-le", "replace")  # Discord may count an emoji in a name as two characters.
    if len(units) <= 2 * MAX_ALT:
        return alt
    return units[: 2 * (MAX_ALT - 2)].decode("utf-16-le", "ignore").rsplit(". ", 1)[0] + ".…"


def inked(sprite: Image.Image, centre: Point) -> Box:
    """What the sprite covers when it is put at `centre`."""
    x, y = _corner(sprite, centre)
    left, top, right, bottom = sprite.getbbox() or (0, 0, 0, 0)
    return Box(x + left, y + top, x + right, y + bottom)


def _corner(sprite: Image.Image, centre: Point) -> tuple[int, int]:
    return round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)


@cached
def _plate(size: tuple[int, int], fill: Colour | None, edge: Colour, rounding: int, line: int) -> Image.Image:
    pen = Pen(1, size, line)
    x, y = size[0] / 2 - 0.3, size[1] / 2 - 0.3
    pen.box((-x, -y), (x, y), rounding, fill, edge)
    return pen.finish()


@cached
def _stroke(ax: int, ay: int, bx: int, by: int, thickness: int) -> Image.Image:
    mask = Image.new("L", (max(ax, bx) + thickness + _ZOOM, max(ay, by) + thickness + _ZOOM))
    draw = ImageDraw.Draw(mask)
    draw.line((ax, ay, bx, by), 255, thickness)
    for end in ((ax, ay), (bx, by)):
        draw.circle(end, (thickness - 1) / 2, 255)
    return mask.reduce(_ZOOM)
