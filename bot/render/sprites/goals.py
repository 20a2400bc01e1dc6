"""The signs of the goals, and how each goal's area looks."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.goals import Beacon, Goal, Mission
from bot.render.toolkit.cache import cached
from bot.render.toolkit.palette import (
    BLUE,
    BRASS,
    CREAM,
    GOLD,
    GREEN,
    INK,
    RED,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
    mix,
)
from bot.render.toolkit.pen import Pen, curve, mirrored, polar, ring


@cached
def lighthouse(size: int) -> Image:
    """The sign of the beacon."""
    pen = Pen(size, line=0.035)
    for side in (-1, 1):
        pen.shape([(0, -0.22), (side * 0.49, -0.4), (side * 0.49, -0.04)], YELLOW, None)
    pen.shape(mirrored([(0.11, -0.1), (0.2, 0.46)]), WHITE)
    pen.shape(mirrored([(0.14, 0.08), (0.17, 0.27)]), VIOLET)
    pen.box((-0.11, -0.33), (0.11, -0.1), 0.02, CREAM)
    pen.shape([(-0.17, -0.31), (0, -0.47), (0.17, -0.31)], VIOLET)
    pen.line([(-0.17, -0.1), (0.17, -0.1)], INK, 0.06)
    return pen.finish()


@cached
def harbour(size: int) -> Image:
    """The sign of a harbour, and of a ship that is bound for it."""
    pen = Pen(size, line=0.075)
    pen.disc((0, 0), 0.49, WHITE, GREEN, 0.07)
    pen.disc((0, -0.25), 0.1, None, GREEN, 0.055)
    pen.line([(0, -0.16), (0, 0.3)], GREEN)
    pen.line([(-0.14, -0.07), (0.14, -0.07)], GREEN)
    pen.line(curve((-0.26, 0.1), (-0.17, 0.37), (0.17, 0.37), (0.26, 0.1)), GREEN)
    for side in (-1, 1):
        pen.shape([(side * 0.3, -0.01), (side * 0.33, 0.17), (side * 0.15, 0.12)], GREEN, None)
    return pen.finish()


@cached
def shield(size: int) -> Image:
    """The sign of a ship that must not fall."""
    half = [*curve((0, -0.46), (0.18, -0.33), (0.39, -0.35)), *curve((0.39, -0.1), (0.39, 0.3), (0, 0.47))]
    pen = Pen(size, (0.9, 1), 0.05)
    pen.shape(mirrored(half), GOLD)
    inner = [(x * 0.72, y * 0.74) for x, y in half]
    pen.shape(mirrored(inner), WHITE, None)
    pen.shape(inner, BLUE, None)
    pen.shape(mirrored(inner), None, INK, 0.03)
    return pen.finish()


@cached
def bullseye(size: int) -> Image:
    """The sign of the same ship, for those who hunt it."""
    pen = Pen(size)
    pen.disc((0, 0), 0.49, WHITE, INK, 0.045)
    pen.disc((0, 0), 0.38, WHITE, RED, 0.13)
    pen.disc((0, 0), 0.13, RED, None)
    return pen.finish()


@cached
def hourglass(size: int) -> Image:
    pen = Pen(size, (0.7, 1), 0.05)
    glass = [*curve((0.25, -0.38), (0.27, -0.1), (0.04, 0)), *curve((0.04, 0), (0.27, 0.1), (0.25, 0.38))]
    pen.shape(mirrored(glass), None, CREAM)
    pen.shape([(-0.15, -0.2), (0.15, -0.2), (0, -0.02)], GOLD, None)
    pen.shape([(-0.21, 0.36), (0, 0.15), (0.21, 0.36)], GOLD, None)
    for y in (-0.41, 0.41):
        pen.line([(-0.28, y), (0.28, y)], BRASS, 0.1)
    return pen.finish()


@cached
def halo(size: int) -> Image:
    """The sunburst behind a ship that has just returned."""
    pen = Pen(size)
    pen.shape(ring([0.49, 0.39], 36), YELLOW, mix(BRASS, INK, 0.3), 2 / size)
    pen.disc((0, 0), 0.35, mix(YELLOW, WHITE, 0.7), None)
    return pen.finish()


@cached
def berth(size: int, degrees: int) -> Image:
    """A square on which ships return, with the heading that they then have."""
    pen = Pen(size)
    pen.stamp(halo(96), (0, 0), 1)
    pen.shape([polar(0.3, degrees), *(polar(0.26, degrees + turn) for turn in (140, -140))], INK, None)
    return pen.finish()


@dataclass(frozen=True)
class AreaLook:
    name: str
    colour: Colour
    glow: Colour
    sign: Callable[[int], Image]


_BEACON = AreaLook("beacon", VIOLET, mix(VIOLET, WHITE, 0.55), lighthouse)
_AREAS = {Beacon.key: _BEACON, Mission.key: AreaLook("harbour", GREEN, (110, 214, 140), harbour)}
AREA_NAMES = frozenset(look.name for look in _AREAS.values())


def area_look(goal: Goal) -> AreaLook:
    """How the goal's area is drawn, if it marks one."""
    return _AREAS.get(goal.key, _BEACON)
