"""An airship seen from the side, flying east. The envelope is 1 long, and centred on the origin."""

import math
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
    WHITE,
    WOOD,
    Colour,
    Livery,
    mix,
)
from bot.render.toolkit.pen import Pen, Point, curve

LENGTH = 210
_GIRTH = 0.185
_RIBS = (-0.5, -0.33, -0.17, 0, 0.17, 0.33, 0.44)
_SEAMS = (-1, -0.72, -0.27, 0.27, 0.72, 1)


@cached
def side_view(look: Livery, sails: int, wrecked: bool) -> Image:
    pen = Pen(LENGTH, (1.2, 1.2), 0.014)
    if not wrecked:
        _sails(pen, sails, look.colour)
    _hull(pen)
    _envelope(pen, look, 0.6 if wrecked else 0)
    return pen.finish()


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
        "plain": True,
        "halves": ring >= 2,
        "chequers": (ring + gore) % 2 == 0,
        "belt": gore != 2,
    }[pattern]


def _envelope(pen: Pen, look: Livery, soot: float) -> None:
    paint, canvas, brass = (mix(colour, IRON, soot) for colour in (look.colour, CREAM, GOLD))
    for side in (-1, 1):
        fin = [(-0.26, 0.1 * side), (-0.42, 0.2 * side), (-0.54, 0.2 * side), (-0.49, 0.02 * side)]
        pen.shape(fin, paint)
        pen.shape([fin[2], fin[3], (-0.44, 0.04 * side), (-0.485, 0.2 * side)], canvas)
    pen.shape([(0.48, -0.012), (0.58, 0), (0.48, 0.012)], INK, INK, 0.008)
    outline = [*_seam(-1), *reversed(_seam(1))]
    pen.shape(outline, canvas, None)
    for ring, (aft, fore) in enumerate(pairwise(_RIBS)):
        for gore, (upper, lower) in enumerate(pairwise(_SEAMS)):
            if _painted(look.pattern, ring, gore):
                pen.shape([*_seam(upper, aft, fore, 4), *reversed(_seam(lower, aft, fore, 4))], paint, None)
    thread = mix(paint, INK, 0.45)
    for share in _SEAMS[1:-1]:
        pen.line(_seam(share), thread, 0.005)
    for x in _RIBS[1:-1]:
        pen.line([(x, -_radius(x)), (x, _radius(x))], thread, 0.005)
    pen.shape([*_seam(-1, 0.42, 0.5, 6), *reversed(_seam(1, 0.42, 0.5, 6))], brass)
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
