"""What stands on a deck plan: the hull, each card at its setting, and the crew."""

from PIL.Image import Image, Transpose

from bot.engine.parts import GUNS, PARTS, Part
from bot.render.sprites.icons import flame
from bot.render.toolkit.cache import cached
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
    mix,
)
from bot.render.toolkit.pen import Pen, curve, mirrored, polar

HULL = (400, 640)
# Column and row, bow up, as in the rulebook.
PLACES: dict[Part, tuple[int, int]] = dict(
    zip(PARTS, [(0, 0), (-1, 1), (0, 1), (1, 1), (-1, 2), (0, 2), (1, 2), (0, 3)], strict=True)
)
_SIDE = [*curve((0, -310), (84, -276), (192, -204), (192, -96)), *curve((192, 130), (190, 250), (92, 296))]
_FIN = [*_SIDE[17:25], (194, 312), (194, 250)]
_PAINTED = (_FIN, [(-x, y) for x, y in _FIN], mirrored(_SIDE))
_SKIN = (238, 196, 156)


@cached
def paintwork(scale: float) -> Image:
    """A mask for the ship's colour, which shows through the hull's rail and fins."""
    pen = Pen(scale, HULL)
    for outline in _PAINTED:
        pen.shape(outline, WHITE, None)
    return pen.finish().getchannel("A")


@cached
def hull(scale: float) -> Image:
    pen = Pen(scale, HULL, 3)
    for side in (-1, 1):
        pen.shape(curve((0, 308), (side * 90, 286), (side * 90, 332), (0, 308)), GOLD, INK, 2)
    pen.line([(0, -308), (0, -316)], INK, 6)
    for outline in _PAINTED:
        pen.shape(outline, None)
    deck = [(x * 0.955, y * 0.965) for x, y in _SIDE]
    pen.shape(mirrored(deck), mix(WOOD, TAN, 0.35), INK, 2)
    for x, y in deck[1:12]:
        stern = min(deck[13:], key=lambda point: abs(point[0] - x))
        for side in (-1, 1):
            pen.line([(side * x, y + 3), (side * x, stern[1] - 5)], WOOD, 1.5)
    pen.shade(mirrored(deck), (7, 9), DARK_WOOD, 0.35)
    pen.disc((0, 306), 9, BRASS, INK, 2)
    rope = [polar(4 + step * 0.36, step * 20, (-102, -162)) for step in range(56)]
    pen.line(rope, DARK_WOOD, 7)
    pen.line(rope, TAN, 3.5)
    for barrel in ((88, -150), (121, -150), (102, -178)):
        pen.disc(barrel, 15, WOOD, DARK_WOOD, 2)
        pen.disc(barrel, 10, None, DARK_WOOD, 1.5)
    for side in (-1, 1):
        pen.box((side * 104 - 24, 170), (side * 104 + 24, 218), 3, DARK_WOOD, INK, 1.5)
        for bar in (-16, -5.3, 5.3, 16):
            pen.line([(side * 104 + bar, 174), (side * 104 + bar, 214)], WOOD, 4)
            pen.line([(side * 104 - 20, 194 + bar), (side * 104 + 20, 194 + bar)], WOOD, 4)
    return pen.finish()


@cached
def fitting(part: Part, setting: int, size: int) -> Image:
    pen = Pen(size, (1.6, 1))
    if part in GUNS:
        _gun(pen, bool(setting))
        return pen.finish().transpose(Transpose.FLIP_LEFT_RIGHT) if GUNS[part] == "port" else pen.finish()
    {"bow": _anchor, "sails": _sails, "furnace": _furnace, "helm": _helm}[part](pen, setting)
    return pen.finish()


def _gun(pen: Pen, loaded: bool) -> None:
    """A loaded gun is black and has its ball; an empty one is only an outline."""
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
        pen.stamp(flame(64), (-0.34, 0.2 - setting * 0.045), 0.26 + setting * 0.11)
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
    """A ready hand stands in a dark coat; a busy one is pale, and has a hammer up."""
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
def cross(size: int) -> Image:
    """The mark of a disabled part."""
    pen = Pen(size)
    for colour, line in ((CREAM, 0.24), (RED, 0.15)):
        for turn in (45, 135):
            pen.line([polar(0.5, turn), polar(-0.5, turn)], colour, line)
    return pen.finish()


@cached
def pips(damage: int, count: int, size: int) -> Image:
    pen = Pen(size, (count, 1), 0.1)
    for pip in range(count):
        taken = pip < damage
        pen.disc((pip - (count - 1) / 2, 0), 0.46, RED if taken else WHITE, INK if taken else FADED)
    return pen.finish()


@cached
def locator(part: Part, size: int) -> Image:
    """A deck plan in miniature, with one part marked."""
    pen = Pen(size, (0.8, 1), 0.025)
    pen.shape(
        mirrored(
            [*curve((0, -0.49), (0.37, -0.3), (0.36, 0)), *curve((0.36, 0), (0.38, 0.42), (0.14, 0.48))]
        ),
        TAN,
    )
    for other, (column, row) in PLACES.items():
        x, y = column * 0.21, row * 0.2 - 0.27
        pen.box((x - 0.1, y - 0.095), (x + 0.1, y + 0.095), 0, RED if other == part else WHITE, FADED, 0.012)
    return pen.finish()
