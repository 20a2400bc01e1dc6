"""What stands on a deck plan: the hull, each card at its setting, the crew and damage."""

from itertools import pairwise

from PIL.Image import Image, Transpose

from bot.engine.parts import GUNS, PARTS, Part
from bot.render.sprites.icons import flame
from bot.render.toolkit.cache import cached, cached_apart, with_palette
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import (
    BLUE,
    BRASS,
    CREAM,
    DARK_WOOD,
    FADED,
    GOLD,
    INK,
    IRON,
    NIGHT,
    RED,
    SMOKE,
    TAN,
    WHITE,
    WOOD,
    Colour,
    mix,
)
from bot.render.toolkit.pen import Pen, curve, mirrored, polar

# Each part has a column and a row, with the bow at the top as in the rulebook.
PLACES: dict[Part, tuple[int, int]] = dict(
    zip(PARTS, [(0, 0), (-1, 1), (0, 1), (1, 1), (-1, 2), (0, 2), (1, 2), (0, 3)], strict=True)
)
_SKIN = (238, 196, 156)


@cached
def fitting(part: Part, setting: int, size: int) -> Image:
    """A part's card at a setting."""
    pen = Pen(size, (1.6, 1))
    if part in GUNS:
        _gun(pen, bool(setting))
        return pen.finish().transpose(Transpose.FLIP_LEFT_RIGHT) if GUNS[part] == "port" else pen.finish()
    {"bow": _anchor, "sails": _sails, "furnace": _furnace, "helm": _helm}[part](pen, setting)
    return pen.finish()


def _gun(pen: Pen, loaded: bool) -> None:
    """Draw a gun. A loaded one is black and has its ball; an empty one is only an outline."""
    metal, edge = (mix(IRON, INK, 0.5), INK) if loaded else (CREAM, FADED)
    pen.disc((-0.66, 0.06), 0.07, metal, edge)
    breech = curve((-0.4, 0.22), (-0.7, 0.26), (-0.74, -0.14), (-0.46, -0.19))
    pen.shape([*breech, (0.28, -0.29), (0.32, -0.03)], metal, edge)
    pen.shape([(0.26, -0.33), (0.37, -0.35), (0.42, -0.01), (0.31, 0.01)], BRASS if loaded else CREAM, edge)
    pen.disc((-0.22, 0.21), 0.25, WOOD if loaded else CREAM, edge)
    pen.disc((-0.22, 0.21), 0.08, GOLD if loaded else CREAM, edge)
    if loaded:
        pen.line([(-0.46, -0.1), (0.2, -0.21)], SMOKE)
        pen.disc((0.61, -0.22), 0.16, INK)
        pen.disc((0.57, -0.27), 0.04, WHITE, None)


def _anchor(pen: Pen, dropped: int) -> None:
    x = -0.25
    for colour, line in ((INK, 0.13),) if dropped else ((FADED, 0.14), (CREAM, 0.06)):
        pen.line([(x, -0.22), (x, 0.38)], colour, line)
        pen.line([(x - 0.2, -0.12), (x + 0.2, -0.12)], colour, line)
        pen.line(curve((x - 0.36, 0.1), (x - 0.25, 0.5), (x + 0.25, 0.5), (x + 0.36, 0.1)), colour, line)
    pen.disc((x, -0.34), 0.13, CREAM, INK if dropped else FADED, 0.06)
    arrow = mirrored([(0, 0.32), (0.2, 0.04), (0.07, 0.04), (0.07, -0.28)])
    pen.shape(
        [(a + 0.48, b if dropped else -b) for a, b in arrow],
        RED if dropped else CREAM,
        INK if dropped else FADED,
    )


def _sails(pen: Pen, setting: int) -> None:
    pen.line([(0, -0.45), (0, 0.45)], DARK_WOOD, 0.08)
    if setting:
        foot = (0.04, 0.42)[setting - 1]
        side = curve((0.44, -0.34), (0.62, (foot - 0.34) / 2), (0.52, foot))
        pen.shape(mirrored([*side, *curve((0.52, foot), (0.3, foot - 0.12), (0, foot - 0.12))]), WHITE)
        for x in (-0.22, 0.22):
            pen.line([(x, -0.28), (x * 1.15, foot - 0.17)], BLUE, 0.11)
    else:
        pen.puffs([(x / 6, -0.25, 0.085) for x in (-2.5, -1.5, -0.5, 0.5, 1.5, 2.5)], WHITE, INK)
    pen.line([(-0.54, -0.35), (0.54, -0.35)], DARK_WOOD, 0.08)


def _furnace(pen: Pen, setting: int) -> None:
    metal, edge = (IRON, INK) if setting else (CREAM, FADED)
    pen.box((-0.44, -0.48), (-0.24, -0.2), 0, BRASS if setting else CREAM, edge)
    pen.box((-0.72, -0.28), (0.04, 0.47), 0.16, metal, edge)
    pen.box((-0.6, -0.14), (-0.08, 0.37), 0.12, INK if setting else TAN, BRASS if setting else FADED)
    if setting:
        pen.stamp(flame(64), (-0.34, 0.2 - min(3, setting) * 0.045), 0.26 + min(3, setting) * 0.11)
    pen.text((0.42, 0.05), str(setting), 0.9, INK if setting else FADED)


def _helm(pen: Pen, setting: int) -> None:
    hub = (-0.33, 0)
    for spoke in range(0, 360, 45):
        pen.line([hub, polar(0.41, spoke, hub)], DARK_WOOD, 0.075)
    pen.disc(hub, 0.32, None, WOOD, 0.1)
    pen.disc(hub, 0.1, GOLD)
    turn = setting * 45
    arrow = mirrored([(0, 0.33), (0.24, 0.02), (0.085, 0.02), (0.085, -0.29)])
    pen.shape([polar(x, turn + 90, polar(y, turn, (0.45, 0))) for x, y in arrow], BLUE if setting else INK)


@cached
def hand(ready: bool, size: int) -> Image:
    """A crew member: in a dark coat if ready, or pale and with a raised hammer if busy."""
    pen = Pen(size, (0.8, 1), 0.045)
    coat = NIGHT if ready else WHITE
    if not ready:
        pen.line([(0.14, 0.16), (0.27, -0.24)], DARK_WOOD, 0.08)
        pen.line([(0.19, -0.3), (0.33, -0.25)], INK, 0.14)
    x = 0 if ready else -0.09
    body = mirrored([*curve((0, -0.04), (0.28, -0.04), (0.27, 0.46))])
    pen.shape([(a + x, b) for a, b in body], coat)
    pen.disc((x, -0.18), 0.19, _SKIN)
    if ready:
        pen.box((-0.2, -0.47), (0.2, -0.26), 0.08, coat)
        for y in (0.14, 0.3):
            pen.disc((0, y), 0.04, GOLD, None)
    return pen.finish()


@cached
def head(ready: bool) -> Image:
    """A crew member where a figure has no room: in a dark cap if ready, or white if busy."""
    pen = Pen(18, (0.85, 1), 0.09)
    pen.disc((0, 0.08), 0.38, _SKIN if ready else WHITE)
    if ready:
        pen.box((-0.38, -0.46), (0.38, -0.06), 0.16, NIGHT)
    return pen.finish()


@cached
def cross(size: int) -> Image:
    """The mark of a disabled part."""
    pen = Pen(size)
    for colour, line in ((CREAM, 0.24), (RED, 0.15)):
        for turn in (45, 135):
            pen.line([polar(0.5, turn), polar(-0.5, turn)], colour, line)
    return pen.finish()


@cached
def damage_chip(text: str, size: int, fresh: bool = False) -> Image:
    """Damage as a number, in letters of `size` pixels: red on white, or white on red if it is `fresh`."""
    across, down = width(text, size, "Black") + size * 0.45, size * 1.14
    pen = Pen(1, (across, down), 2)
    pen.box((-across / 2, -down / 2), (across / 2, down / 2), size / 4, RED if fresh else WHITE, RED)
    pen.text((0, 0), text, size, WHITE if fresh else RED)
    return pen.finish()


def planking(size: tuple[int, int], corner: tuple[int, int], colour: Colour, outline: str) -> Image:
    """A hull from above, bow up, of any proportions. `corner` is the room beside the bow's tile."""
    return _planking(size, corner, colour, outline).convert("RGBA")


@cached_apart
def _planking(size: tuple[int, int], corner: tuple[int, int], colour: Colour, outline: str) -> Image:
    pen = Pen(1, size, 2)
    right, foot = size[0] / 2 - 1.5, size[1] / 2 - 1.5
    (across, down), rail = corner, 4 + size[0] / 100
    shoulder, hip, waist = (right, down * 1.2 - foot), (right, foot - down * 1.05), right - across
    if outline == "ironclad":
        bow = [(0, -foot), (waist + across * 0.35, down * 0.14 - foot), (right, down * 0.8 - foot)]
        side = [*bow, (right, foot - down * 0.4), (right - across * 0.35, foot)]
    elif outline == "cutter":
        bow = curve((0, -foot), (waist * 1.3, down * 0.1 - foot), shoulder)
        side = [
            *bow[:-2],
            (right, shoulder[1] - down * 0.12),
            *curve(hip, (right * 0.8, foot - down * 0.5), (waist + rail, foot)),
        ]
    else:
        bow = curve((0, -foot), (right * 0.46, down * 0.14 - foot), (right, down * 0.72 - foot), shoulder)
        side = [*bow, *curve(hip, (right, foot - down * 0.2), (waist + across * 0.2, foot))]
    for sign in (-1, 1):
        fin = [(sign * (right - 2), hip[1]), (sign * right, foot), (sign * waist, foot - down * 0.3)]
        if outline != "ironclad":
            pen.shape(fin, mix(colour, INK, 0.15))
    pen.shape(mirrored(side), colour)
    deck = [(x * (1 - rail / right), y * (1 - rail / foot)) for x, y in side]
    boards = {"ironclad": mix(IRON, SMOKE, 0.6), "cutter": mix(WOOD, GOLD, 0.6)}.get(
        outline, mix(WOOD, TAN, 0.3)
    )
    pen.shape(mirrored(deck), boards, None)
    for step in range(1, 7):
        x = (right - rail) * step / 7
        ends = [
            a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0])
            for a, b in pairwise([*deck, (0, deck[-1][1])])
            if (a[0] < x) != (b[0] < x)
        ]
        for sign in (-1, 1):
            pen.line([(sign * x, min(ends)), (sign * x, max(ends))], mix(boards, INK, 0.22), 1.5)
    pen.shape(mirrored(deck), None, INK, 1.5)
    return with_palette(pen.finish())
