"""An airship, at any heading and in any state.

The envelope lies along the heading. The hull hangs on whichever side of it is lower in the picture,
and the masts stand on the other, so that the ship looks like an airship from every direction.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from PIL.Image import Image
from PIL.ImageFilter import GaussianBlur

from bot.engine.compass import DIRECTIONS, Direction
from bot.engine.parts import MAX_FIRE, PARTS
from bot.engine.position import Ship
from bot.render.cache import cached
from bot.render.icons import badge, flame
from bot.render.palette import (
    BRASS,
    CREAM,
    DARK_WOOD,
    FADED,
    GOLD,
    INK,
    IRON,
    NIGHT,
    SMOKE,
    WHITE,
    WOOD,
    Colour,
    livery,
    mix,
)
from bot.render.pen import Pen, Point, curve, polar

_GIRTH = 0.185
_RIBS = (-0.5, -0.33, -0.17, 0, 0.17, 0.33, 0.44)
_SEAMS = (-1, -0.72, -0.27, 0.27, 0.72, 1)
_TEAR = (0.05, 0.035, 0.07, 0.045, 0.03, 0.055, 0.04, 0.075, 0.03)
_SCARS = ((-0.27, 0.03), (0.26, -0.06), (0.2, 0.1))


def degrees(heading: Direction) -> int:
    return DIRECTIONS.index(heading) * 45


@dataclass(frozen=True)
class Looks:
    """All of a ship's state that shows from outside."""

    ship_id: str
    heading: int  # in degrees
    sails: int = 0
    furnace: int = 0
    anchored: bool = False
    flames: int = 0
    scars: int = 0
    wrecked: bool = False

    @classmethod
    def of(cls, ship: Ship) -> Self:
        return cls(
            ship.id,
            degrees(ship.heading),
            ship.working("sails"),
            ship.working("furnace"),
            bool(ship.working("bow")),
            min(MAX_FIRE, sum(ship.fire.values())),
            sum(map(ship.disabled, PARTS)),
            not ship.aloft,
        )


class _Frame:
    """Turns (forward, downward) on the ship into points of the sprite."""

    def __init__(self, heading: float) -> None:
        self._forward = polar(1, heading)
        self._across = polar(1, heading + (90 if heading % 360 < 180 else -90))
        self._lean = 0.3 * self._forward[1]

    def flat(self, *points: Point) -> list[Point]:
        (fx, fy), (ax, ay) = self._forward, self._across
        return [(x * fx + y * ax, x * fy + y * ay) for x, y in points]

    def hung(self, *points: Point) -> list[Point]:
        """Leaning toward the foot of the picture, as things do that hang."""
        squeeze = 1 - abs(self._lean) * 0.1
        return self.flat(*((x + y * self._lean, y * squeeze) for x, y in points))


@cached
def airship(looks: Looks, length: int, opacity: float = 1) -> Image:
    pen = Pen(length, (1.6, 1.6), max(0.011, 1.5 / length))
    frame = _Frame(_diving(looks.heading) if looks.wrecked else looks.heading)
    if looks.wrecked:
        plume = [(0.04, -0.2, 0.11), (0, -0.34, 0.12), (0.08, -0.47, 0.11), (0, -0.58, 0.08)]
        for rise, (x, y, radius) in reversed(list(enumerate(plume))):
            lumps = [
                (x, y, radius),
                (x - radius * 0.7, y + 0.04, radius * 0.6),
                (x + radius * 0.7, y + 0.03, radius * 0.65),
            ]
            pen.puffs(lumps, mix(IRON, SMOKE, rise * 0.25), INK)
    else:
        _smoke(pen, frame, looks.furnace)
        _sails(pen, frame, looks)
    if looks.anchored:
        _anchor(pen, frame.hung((0.24, 0.3))[0])
    _hull(pen, frame)
    _envelope(pen, frame, looks)
    flames = MAX_FIRE if looks.wrecked else looks.flames
    for x, y in frame.flat((-0.25, -0.03), (0.27, 0), (-0.13, 0.27))[:flames]:
        pen.stamp(flame(96), (x, y - 0.11), 0.33)
    pen.stamp(badge(looks.ship_id, 128), frame.flat((0.03, 0))[0], 0.3 if length > 100 else 0.36)
    return pen.finish(opacity)


@cached
def shadow(looks: Looks, length: int) -> Image:
    """A mask, to lift the ship off the chart."""
    outline = airship(looks, length).getchannel("A").filter(GaussianBlur(length / 28))
    return outline.point([level * 3 // 10 for level in range(256)])


def _diving(heading: int) -> int:
    return 130 if heading % 360 < 180 else 230


def _radius(x: float) -> float:
    """Blunt at the bow and drawn out astern."""
    return _GIRTH * math.sqrt(max(0, 1 - 4 * x * x)) * (1 - 1.3 * min(0, x - 0.05) ** 2)


def _seam(share: float, start: float = -0.5, end: float = 0.5, steps: int = 24) -> list[Point]:
    # Points crowd toward the ends, where the outline bends most.
    stations = (start + (end - start) * (1 - math.cos(math.pi * i / steps)) / 2 for i in range(steps + 1))
    return [(x, share * _radius(x)) for x in stations]


def _painted(pattern: str, ring: int, gore: int) -> bool:
    return {
        "stripes": gore % 2 == 0,
        "bands": ring not in (1, 4),
        "halves": ring >= 2,
        "chequers": (ring + gore) % 2 == 0,
        "belt": gore != 2,
    }.get(pattern, True)


def _envelope(pen: Pen, frame: _Frame, looks: Looks) -> None:
    look = livery(looks.ship_id)

    def sooty(colour: Colour) -> Colour:
        return mix(colour, IRON, 0.6 if looks.wrecked else 0)

    for side in (-1, 1):
        fin = [(-0.26, 0.1 * side), (-0.42, 0.2 * side), (-0.54, 0.2 * side), (-0.49, 0.02 * side)]
        pen.shape(frame.flat(*fin), sooty(look.colour))
        pen.shape(frame.flat(fin[2], fin[3], (-0.44, 0.04 * side), (-0.485, 0.2 * side)), sooty(CREAM))
    pen.line(frame.flat((0.48, 0), (0.58, 0)), INK, 0.022)
    outline = frame.flat(*_seam(-1), *reversed(_seam(1)))
    pen.shape(outline, sooty(CREAM), None)
    for ring, (aft, fore) in enumerate(pairwise(_RIBS)):
        for gore, (upper, lower) in enumerate(pairwise(_SEAMS)):
            if _painted(look.pattern, ring, gore):
                panel = [*_seam(upper, aft, fore, 4), *reversed(_seam(lower, aft, fore, 4))]
                pen.shape(frame.flat(*panel), sooty(look.colour), None)
    thread = sooty(mix(look.colour, INK, 0.45))
    for share in _SEAMS[1:-1]:
        pen.line(frame.flat(*_seam(share)), thread, 0.005)
    for x in _RIBS[1:-1]:
        pen.line(frame.flat((x, -_radius(x)), (x, _radius(x))), thread, 0.005)
    pen.shape(frame.flat(*_seam(-1, 0.42, 0.5, 6), *reversed(_seam(1, 0.42, 0.5, 6))), sooty(GOLD))
    for x, y in _SCARS[: len(_SCARS) if looks.wrecked else looks.scars]:
        tear = [polar(reach, i * 40 + x * 400, (x, y)) for i, reach in enumerate(_TEAR)]
        pen.shape(frame.flat(*tear), INK, FADED, 0.008)
        pen.line(frame.flat((x, y - 0.03), (x, y + 0.03)), BRASS, 0.008)
    pen.shade(outline, (-0.05, -0.11), NIGHT, 0.16)
    pen.shade(outline, (-0.025, -0.05), NIGHT, 0.2)
    pen.shade(outline, (0.025, 0.055), WHITE, 0.3)
    pen.shape(outline, None)


def _hull(pen: Pen, frame: _Frame) -> None:
    for top, foot in ((-0.24, -0.17), (-0.08, -0.17), (-0.08, 0.02), (0.12, 0.02), (0.12, 0.2), (0.3, 0.2)):
        pen.line([*frame.flat((top, _radius(top) * 0.8)), *frame.hung((foot, 0.29))], INK, 0.009)
    pen.line(frame.hung((-0.2, 0.33), (-0.3, 0.33)), INK, 0.018)
    for side in (-1, 1):
        blade = curve((-0.29, 0.33), (-0.34, 0.33 + 0.12 * side), (-0.25, 0.33 + 0.12 * side), (-0.29, 0.33))
        pen.shape(frame.hung(*blade), GOLD, INK, 0.008)
    rail = [(-0.23, 0.25), (-0.11, 0.25), (-0.1, 0.28), (0.17, 0.28), (0.3, 0.25)]
    keel = [*curve((0.3, 0.25), (0.22, 0.41), (0.05, 0.4)), *curve((-0.1, 0.4), (-0.22, 0.39), (-0.23, 0.25))]
    hull = frame.hung(*rail, *keel)
    pen.shape(hull, WOOD, None)
    pen.shade(hull, (-0.015, -0.035), DARK_WOOD, 0.8)
    pen.line(frame.hung(*((x * 0.95, y + 0.017) for x, y in rail)), GOLD, 0.014)
    pen.shape(hull, None)
    for port in frame.hung((-0.1, 0.338), (0.01, 0.338), (0.12, 0.338)):
        pen.disc(port, 0.022, INK, BRASS, 0.007)


def _sails(pen: Pen, frame: _Frame, looks: Looks) -> None:
    masts = ((-0.14, 0.88), (0.14, 1.0))
    height = (0.2, 0.27, 0.39)[looks.sails]
    tops = frame.hung(*((x, -0.16 - height * share) for x, share in masts))
    pen.line([*frame.flat((-0.36, -0.09)), *tops, *frame.flat((0.42, -0.09))], INK, 0.006)
    for x, share in masts:
        top = -0.16 - height * share
        pen.line(frame.hung((x, -0.1), (x, top)), DARK_WOOD, 0.018)
        pennant = frame.hung((x, top - 0.015), (x - 0.13, top + 0.015), (x, top + 0.05))
        pen.shape(pennant, livery(looks.ship_id).colour, INK, 0.007)
        if looks.sails:
            head = top + 0.06
            cloth = [
                *curve((x - 0.09, head + 0.02), (x - 0.03, (head - 0.2) / 2), (x - 0.12, -0.2)),
                *curve((x + 0.12, -0.21), (x + 0.21, (head - 0.2) / 2), (x + 0.08, head - 0.01)),
            ]
            pen.shape(frame.hung(*cloth), WHITE, None)
            pen.shade(frame.hung(*cloth), frame.flat((0.05, 0))[0], FADED, 0.3)
            pen.shape(frame.hung(*cloth), None)
        else:
            for colour, line in ((INK, 0.055), (CREAM, 0.032)):
                pen.line(frame.hung((x - 0.08, -0.205), (x + 0.06, -0.215)), colour, line)


def _smoke(pen: Pen, frame: _Frame, furnace: int) -> None:
    trail = [(-0.41, 0.29, 0.035), (-0.5, 0.28, 0.05), (-0.6, 0.25, 0.068)][:furnace]
    for x, y, radius in trail:
        lumps = frame.hung((x, y), (x - radius * 0.7, y + radius * 0.4), (x + radius * 0.6, y + radius * 0.5))
        discs = [(*lump, radius * share) for lump, share in zip(lumps, (1, 0.75, 0.65), strict=True)]
        pen.puffs(discs, mix(SMOKE, WHITE, 0.45), IRON)


def _anchor(pen: Pen, hawse: Point) -> None:
    x, y = hawse[0], hawse[1] + 0.3
    pen.line([hawse, (x, y)], INK, 0.022)
    pen.line([(x - 0.05, y - 0.13), (x + 0.05, y - 0.13)], INK, 0.026)
    pen.line(curve((x - 0.09, y - 0.07), (x, y + 0.08), (x + 0.09, y - 0.07)), INK, 0.032)
