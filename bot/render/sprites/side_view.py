"""An airship of each class, seen from the side and flying east.

The envelope is 1 long, and centred on the origin.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from PIL.Image import Image

from bot.render.toolkit.cache import cached
from bot.render.toolkit.palette import (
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
    Livery,
    mix,
)
from bot.render.toolkit.pen import Pen, Point, curve

LENGTH = 210
_RIBS = (-0.5, -0.33, -0.17, 0, 0.17, 0.33, 0.44)
_SEAMS = (-1, -0.72, -0.27, 0.27, 0.72, 1)


@dataclass(frozen=True)
class _Build:
    """What gives a class of ship its outline."""

    radius: Callable[[float], float]  # It gives the envelope's radius at a point along its length.
    rig: Callable[[Pen, int, Colour], None]
    hull: Callable[[Pen], None]
    fin: tuple[Point, Point, Point, Point]
    armoured: bool = False

    def seam(self, share: float, start: float = -0.5, end: float = 0.5, steps: int = 24) -> list[Point]:
        # Points crowd toward the ends, where the outline bends most.
        xs = (start + (end - start) * (1 - math.cos(math.pi * i / steps)) / 2 for i in range(steps + 1))
        return [(x, share * self.radius(x)) for x in xs]

    def panel(self, upper: float, lower: float, aft: float, fore: float, steps: int = 5) -> list[Point]:
        return [*self.seam(upper, aft, fore, steps), *reversed(self.seam(lower, aft, fore, steps))]


def outline_of(ship_class: str | None) -> str:
    """The class whose outline a ship is drawn with: its own or its kin's, or else the frigate's."""
    return ship_class if ship_class in _BUILDS else _KIN.get(ship_class or "", "frigate")


@cached
def side_view(look: Livery, sails: int, wrecked: bool, outline: str) -> Image:
    build, pen = _BUILDS[outline], Pen(LENGTH, (1.2, 1.2), 0.018)
    if not wrecked:
        build.rig(pen, sails, look.colour)
    build.hull(pen)
    _envelope(pen, build, look, 0.6 if wrecked else 0)
    return pen.finish()


def _radius(x: float) -> float:
    """The radius of an envelope that is blunt at the bow and tapers astern."""
    return 0.185 * math.sqrt(max(0, 1 - 4 * x * x)) * (1 - 1.3 * min(0, x - 0.05) ** 2)


def _painted(pattern: str, ring: int, gore: int) -> bool:
    return {
        "stripes": gore % 2 == 0,
        "bands": ring not in (1, 4),
        "plain": True,
        "halves": ring >= 2,
        "chequers": (ring + gore) % 2 == 0,
        "belt": gore != 2,
    }[pattern]


def _envelope(pen: Pen, build: _Build, look: Livery, soot: float) -> None:
    paint, canvas, brass = (mix(colour, IRON, soot) for colour in (look.colour, CREAM, GOLD))
    for side in (-1, 1):
        pen.shape([(x, y * side) for x, y in build.fin], paint)
    pen.shape([(0.48, -0.012), (0.58, 0), (0.48, 0.012)], INK, INK, 0.008)
    outline = build.panel(-1, 1, -0.5, 0.5, 24)
    pen.shape(outline, canvas, None)
    for ring, (aft, fore) in enumerate(pairwise(_RIBS)):
        for gore, (upper, lower) in enumerate(pairwise(_SEAMS)):
            if _painted(look.pattern, ring, gore):
                pen.shape(build.panel(upper, lower, aft, fore), paint, None)
    thread = mix(paint, INK, 0.45)
    for share in _SEAMS[1:-1]:
        pen.line(build.seam(share), thread, 0.005)
    for x in _RIBS[1:-1]:
        pen.line([(x, -build.radius(x)), (x, build.radius(x))], thread, 0.005)
    if build.armoured:
        for aft, fore, rivets in ((-0.5, -0.39, -0.425), (0.35, 0.5, 0.39)):
            pen.shape(build.panel(-1, 1, aft, fore, 8), mix(SMOKE, IRON, 0.35 + soot))
            for y in (-0.1, 0, 0.1):
                pen.disc((rivets, y), 0.015, brass, None)
    else:
        pen.shape(build.panel(-1, 1, 0.42, 0.5), brass)
    pen.shade(outline, (0, -0.11), NIGHT, 0.16)
    pen.shade(outline, (0, -0.05), NIGHT, 0.2)
    pen.shade(outline, (0, 0.06), WHITE, 0.3)
    pen.shape(outline, None)


def _hull(pen: Pen) -> None:
    for top, foot in ((-0.24, -0.17), (-0.08, -0.17), (-0.08, 0.02), (0.12, 0.02), (0.12, 0.2), (0.3, 0.2)):
        pen.line([(top, _radius(top) * 0.8), (foot, 0.29)], INK, 0.009)
    pen.line([(-0.2, 0.33), (-0.3, 0.33)], INK, 0.018)
    for side in (-1, 1):
        tip = 0.33 + 0.12 * side
        pen.shape(curve((-0.29, 0.33), (-0.34, tip), (-0.25, tip), (-0.29, 0.33)), GOLD, INK, 0.008)
    rail = [(-0.23, 0.25), (-0.11, 0.25), (-0.1, 0.28), (0.17, 0.28), (0.3, 0.25)]
    hull = [*rail, *curve(rail[-1], (0.22, 0.41), (0.05, 0.4)), *curve((-0.1, 0.4), (-0.22, 0.39), rail[0])]
    pen.shape(hull, WOOD, None)
    pen.shade(hull, (0, -0.035), DARK_WOOD, 0.8)
    pen.line([(x * 0.95, y + 0.017) for x, y in rail], GOLD, 0.014)
    pen.shape(hull, None)
    for x in (-0.1, 0.01, 0.12):
        pen.disc((x, 0.338), 0.022, INK, BRASS, 0.007)


def _sails(pen: Pen, sails: int, colour: Colour) -> None:
    height = (0.2, 0.27, 0.39)[sails]
    tops = [(-0.14, -0.16 - height * 0.88), (0.14, -0.16 - height)]
    pen.line([(-0.36, -0.09), *tops, (0.42, -0.09)], INK, 0.006)
    for x, top in tops:
        pen.line([(x, -0.1), (x, top)], DARK_WOOD, 0.018)
        pen.shape([(x, top - 0.015), (x - 0.13, top + 0.015), (x, top + 0.05)], colour, INK, 0.007)
        if sails:
            head, belly = top + 0.06, (top - 0.14) / 2
            cloth = [
                *curve((x - 0.09, head + 0.02), (x - 0.03, belly), (x - 0.12, -0.2)),
                *curve((x + 0.12, -0.21), (x + 0.21, belly), (x + 0.08, head - 0.01)),
            ]
            pen.shape(cloth, WHITE, None)
            pen.shade(cloth, (0.05, 0), FADED, 0.3)
            pen.shape(cloth, None, INK, 0.011)
        else:
            for shade, line in ((INK, 0.055), (CREAM, 0.032)):
                pen.line([(x - 0.08, -0.205), (x + 0.06, -0.215)], shade, line)


def _skiff(pen: Pen) -> None:
    for top, foot in ((-0.16, -0.1), (0.2, 0.14)):
        pen.line([(top, 0.08), (foot, 0.22)], INK, 0.01)
    hull = [(-0.17, 0.2), (0.1, 0.21), *curve((0.29, 0.17), (0.14, 0.31), (-0.1, 0.32), (-0.17, 0.2))]
    pen.shape(hull, mix(WOOD, GOLD, 0.45))
    pen.line([(-0.12, 0.245), (0.15, 0.24)], DARK_WOOD, 0.012)


def _fore_and_aft_sails(pen: Pen, sails: int, colour: Colour) -> None:
    top = -(0.38, 0.44, 0.57)[sails]
    pen.line([(-0.4, -0.05), (0.02, top), (0.56, 0)], INK, 0.006)
    pen.line([(0.04, -0.1), (0.02, top)], DARK_WOOD, 0.02)
    pen.shape([(0.02, top - 0.01), (-0.17, top + 0.015), (0.02, top + 0.05)], colour, INK, 0.007)
    if not sails:
        for shade, line in ((INK, 0.055), (CREAM, 0.032)):
            pen.line([(-0.22, -0.19), (0.01, -0.18)], shade, line)
        return
    spread = (0.28, 0.42)[sails - 1]
    main = [*curve((0, top + 0.05), (-spread * 0.7, top + 0.2), (-spread, -0.16)), (0.01, -0.16)]
    jib = [*curve((0.06, top + 0.06), (spread * 0.8, top + 0.22), (spread + 0.05, -0.12)), (0.08, -0.17)]
    for cloth in (main, jib):
        pen.shape(cloth, WHITE, None)
        pen.shade(cloth, (0.05, 0), FADED, 0.3)
        pen.shape(cloth, None, INK, 0.013)


def _casemate(pen: Pen) -> None:
    hull = [(-0.36, 0.19), (0.3, 0.19), (0.36, 0.33), (0.5, 0.41), (-0.27, 0.41), (-0.36, 0.32)]
    pen.shape(hull, mix(IRON, SMOKE, 0.35), None)
    pen.shade(hull, (0, -0.045), INK, 0.45)
    pen.shape(hull, None)
    for x in (-0.22, -0.07, 0.08, 0.23):
        pen.box((x - 0.04, 0.275), (x + 0.04, 0.35), 0.01, INK, BRASS, 0.012)


def _funnels(pen: Pen, sails: int, colour: Colour) -> None:
    for x in (-0.26, -0.09):
        pen.shape([(x - 0.045, -0.15), (x - 0.07, -0.4), (x + 0.04, -0.4), (x + 0.055, -0.15)], IRON)
        pen.line([(x - 0.05, -0.34), (x + 0.028, -0.34)], colour, 0.035)
    top = -(0.38, 0.42, 0.52)[sails]
    pen.line([(0.2, -0.15), (0.2, top)], INK, 0.022)
    if sails:
        head = top + 0.04
        cloth = [(0.1, head), *curve((0.3, head), (0.39, (head - 0.25) / 2), (0.33, -0.25)), (0.09, -0.25)]
        pen.shape(cloth, WHITE, INK, 0.013)
    else:
        pen.box((0.1, -0.31), (0.3, -0.26), 0.02, CREAM, INK, 0.012)


def _barge(pen: Pen) -> None:
    for top, foot in ((-0.26, -0.29), (0.28, 0.3)):
        pen.line([(top, 0.16), (foot, 0.4)], INK, 0.012)
    for x, height, wood in ((-0.24, 0.12, GOLD), (-0.08, 0.15, CREAM), (0.08, 0.11, BRASS)):
        pen.shape(
            [(x, 0.41), (x, 0.41 - height), (x + 0.16, 0.41 - height), (x + 0.16, 0.41)], wood, INK, 0.012
        )
        pen.line([(x, 0.41), (x + 0.16, 0.41 - height)], DARK_WOOD, 0.012)
    pen.shape([(-0.33, 0.39), (0.36, 0.39), *curve((0.3, 0.48), (0, 0.5), (-0.28, 0.48))], WOOD)


def _lugsail(pen: Pen, sails: int, colour: Colour) -> None:
    top = -(0.4, 0.46, 0.54)[sails]
    pen.line([(0.04, -0.2), (0.04, top)], DARK_WOOD, 0.02)
    pen.shape([(0.04, top - 0.01), (-0.15, top + 0.02), (0.04, top + 0.06)], colour, INK, 0.007)
    if sails:
        cloth = [
            (-0.08, top + 0.09),
            *curve((0.15, top + 0.05), (0.26, top + 0.16), (0.2, -0.27)),
            (-0.1, -0.28),
        ]
        pen.shape(cloth, mix(CREAM, WOOD, 0.25), INK, 0.013)


_BUILDS = {
    "frigate": _Build(_radius, _sails, _hull, ((-0.26, 0.1), (-0.42, 0.2), (-0.54, 0.2), (-0.49, 0.02))),
    "cutter": _Build(
        lambda x: 0.135 * max(0, 1 - 4 * x * x) ** 0.85,
        _fore_and_aft_sails,
        _skiff,
        ((-0.28, 0.06), (-0.5, 0.17), (-0.58, 0.18), (-0.46, 0.01)),
    ),
    "ironclad": _Build(
        lambda x: 0.22 * max(0, 1 - (2 * x) ** 6) ** 0.5,
        _funnels,
        _casemate,
        ((-0.42, 0.1), (-0.48, 0.22), (-0.57, 0.22), (-0.57, 0.05)),
        armoured=True,
    ),
    "merchant": _Build(
        lambda x: 0.255 * math.sqrt(max(0, 1 - 4 * x * x)),
        _lugsail,
        _barge,
        ((-0.32, 0.14), (-0.47, 0.24), (-0.56, 0.2), (-0.49, 0.02)),
    ),
}
# A scenario's own classes of these names borrow an outline.
_KIN = {"packet": "merchant", "smuggler": "merchant", "clipper": "cutter", "dreadnought": "ironclad"}
