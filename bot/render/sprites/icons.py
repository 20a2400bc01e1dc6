"""Small signs shared by all pictures. Each is as many pixels high as it is asked to be."""

import random

from PIL.Image import Image

from bot.render.toolkit.cache import cached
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
    ORANGE,
    RED,
    STONE,
    TAN,
    WHITE,
    WOOD,
    YELLOW,
    Colour,
    livery,
    mix,
)
from bot.render.toolkit.pen import Pen, Point, curve, mirrored, polar, ring

_SHAPES: dict[str, list[Point]] = {
    "disc": ring([0.44], 36),
    "square": ring([0.55], 4, 45),
    "diamond": ring([0.49, 0.41], 8),
    "hexagon": ring([0.47], 6, 30),
    "shield": mirrored([(0, -0.44), (0.4, -0.39), *curve((0.4, 0), (0.38, 0.33), (0, 0.47))]),
    "house": mirrored([(0, -0.47), (0.44, -0.15), (0.32, 0.42)]),
}


@cached
def badge(ship_id: str, size: int, fallen: bool = False) -> Image:
    """A ship's letter on its own shape and colour. A fallen ship's is grey and struck through."""
    look = livery(ship_id)
    pen = Pen(size)
    pen.shape(_SHAPES[look.shape], TAN if fallen else look.colour, FADED if fallen else INK, 0.055)
    if fallen:
        pen.line([(-0.45, 0.45), (0.45, -0.45)], RED, 0.08)
    lettering = min(0.78, 90 / max(1, width(look.letter, 100, "Black")))
    pen.text((0, 0), look.letter, lettering, INK if fallen else look.lettering)
    return pen.finish()


@cached
def emblem(team: str, size: int) -> Image:
    """A team's sun, moon or star, or else its initial."""
    pen = Pen(size)
    pen.disc((0, 0), 0.48, YELLOW if team == "sun" else NIGHT)
    if team == "sun":
        for ray in range(0, 360, 45):
            pen.line([polar(0.28, ray), polar(0.37, ray)], INK, 0.07)
        pen.disc((0, 0), 0.2, WHITE, INK, 0.06)
    elif team == "moon":
        pen.disc((0, 0), 0.34, CREAM, None)
        pen.disc((-0.13, -0.13), 0.26, NIGHT, None)
    elif team == "star":
        pen.shape(ring([0.4, 0.17], 10), YELLOW, None)
    else:
        pen.text((0, 0), livery(team).letter[0], 0.94, CREAM)
    return pen.finish()


@cached
def cog(size: int) -> Image:
    pen = Pen(size)
    pen.shape(ring([0.48, 0.48, 0.36, 0.36], 40), BRASS, None)
    pen.disc((0, 0), 0.27, NIGHT, GOLD)
    for spoke in range(5):
        pen.line([(0, 0), polar(0.27, spoke * 72)], BRASS, 0.07)
    pen.disc((0, 0), 0.1, GOLD, None)
    return pen.finish()


@cached
def flame(size: int, number: int = 0) -> Image:
    """A fire, with its `number` of markers if one is given."""
    tongue = [
        *curve((0, 0.46), (-0.42, 0.46), (-0.42, 0.05), (-0.24, -0.18)),
        (-0.16, -0.04),
        *curve((-0.16, -0.04), (-0.18, -0.3), (0.06, -0.47)),
        *curve((0.06, -0.47), (0.04, -0.2), (0.36, -0.12), (0.48, 0.46), (0, 0.46)),
    ]
    pen = Pen(size, (0.8, 1))
    pen.shape(tongue, ORANGE, mix(RED, INK, 0.4), 0.05)
    heart = 0.74 if number else 0.54
    pen.shape([(x * heart, y * heart + 0.42 - heart * 0.47) for x, y in tongue], YELLOW, None)
    if number:
        pen.text((0, 0.13), str(number), 0.74)
    return pen.finish()


@cached
def burst(size: int, number: int = 0) -> Image:
    """The flash of a hit, or with a `number` the damage that it did."""
    pen = Pen(size)
    if number:
        pen.shape(ring([0.49, 0.38], 22), RED)
        pen.text((0, 0), str(number), 0.7 if number < 10 else 0.6, WHITE)
    else:
        pen.shape(ring([0.48, 0.24, 0.38, 0.22], 20, 8), ORANGE, mix(RED, INK, 0.5))
        pen.shape(ring([0.27, 0.13], 14), YELLOW, None)
        pen.disc((0, 0), 0.09, WHITE, None)
    return pen.finish()


@cached
def splash(size: int) -> Image:
    """Where a shot that missed ends."""
    pen = Pen(size)
    pen.disc((0, 0), 0.46, CREAM, INK, 0.09)
    for turn in (45, 135):
        pen.line([polar(0.22, turn), polar(-0.22, turn)], INK, 0.11)
    return pen.finish()


@cached
def crash(size: int) -> Image:
    pen = Pen(size)
    pen.shape(ring([0.48, 0.27], 16, 22), WHITE, INK, 0.055)
    pen.shape([(-0.07, -0.22), (0.07, -0.22), (0.035, 0.06), (-0.035, 0.06)], RED, None)
    pen.disc((0, 0.17), 0.06, RED, None)
    return pen.finish()


@cached
def puff(size: int) -> Image:
    pen = Pen(size)
    pen.puffs([(-0.2, 0.1, 0.2), (0.02, -0.14, 0.24), (0.22, 0.08, 0.2), (0, 0.18, 0.2)], WHITE, FADED)
    return pen.finish()


@cached
def pointer(size: int, degrees: int, colour: Colour) -> Image:
    pen = Pen(size)
    corners = [polar(0.44, degrees), polar(0.44, degrees + 130), polar(0.1, degrees + 180)]
    pen.shape([*corners, polar(0.44, degrees - 130)], colour, INK, 0.07)
    return pen.finish()


@cached
def spot(size: int, fill: Colour, edge: Colour = INK) -> Image:
    pen = Pen(size)
    pen.disc((0, 0), 0.47, fill, edge, 2.5 / size)
    return pen.finish()


def ringed(sign: Image) -> Image:
    """The sign on a pale disc, which lifts it off a dark band."""
    disc = spot(sign.height + 2, CREAM, CREAM).copy()
    disc.alpha_composite(sign, (1, 1))
    return disc


@cached
def rock(cell: int, variant: int) -> Image:
    """A floating crag that fills a square of `cell` pixels; its peak and root reach a little beyond."""
    rng = random.Random(variant)

    def near(x: float, y: float) -> Point:
        return x + rng.uniform(-0.05, 0.05), y + rng.uniform(-0.05, 0.05)

    west, east, south = near(-0.52, 0.08), near(0.52, 0.08), near(0.02, 0.24)
    peak, root = near(rng.choice((-0.12, 0.1)), -0.6), near(0.04, 0.7)
    under = [west, near(-0.38, 0.42), near(-0.24, 0.36), root, near(0.24, 0.4), near(0.38, 0.46), east]
    left, right = [near(-0.4, -0.26), near(-0.27, -0.22)], [near(0.26, -0.24), near(0.38, -0.32)]
    ridge = near(0.1, -0.12)
    pen = Pen(cell, (1.3, 1.6), max(0.035, 1.6 / cell))
    pen.shape(under, mix(STONE, DARK_WOOD, 0.6), None)
    pen.shape([south, *under[3:]], mix(DARK_WOOD, INK, 0.45), None)
    pen.shape([west, *left, peak, *right, east, south], mix(STONE, CREAM, 0.35), None)
    pen.shape([peak, *right, east, south, ridge], STONE, None)
    pen.shape([left[1], near(-0.22, 0.16), near(-0.34, 0.1)], STONE, None)
    pen.shape([peak, ridge, near(-0.14, -0.26)], mix(STONE, CREAM, 0.75), None)
    turf = [(west[0] + 0.05, west[1]), near(-0.26, 0.2), south, near(0.28, 0.2), (east[0] - 0.05, east[1])]
    pen.line(turf, (104, 128, 70), 0.1)
    pen.shape([*left, peak, *right, *reversed(under)], None)
    return pen.finish()


@cached
def chevron(size: int, degrees: int, colour: Colour) -> Image:
    pen = Pen(size)
    arms = [polar(0.34, degrees - 108), polar(0.17, degrees), polar(0.34, degrees + 108)]
    pen.line(arms, CREAM, 0.3)
    pen.line(arms, colour, 0.17)
    return pen.finish()


@cached
def drop(size: int) -> Image:
    """The sign of dousing."""
    pen = Pen(size, (0.76, 1), 0.05)
    pen.shape(mirrored(curve((0, -0.46), (0.3, -0.05), (0.54, 0.44), (0, 0.46))), mix(BLUE, WHITE, 0.25))
    pen.line(curve((-0.17, 0.1), (-0.18, 0.28), (-0.03, 0.31)), WHITE, 0.07)
    return pen.finish()


@cached
def hammer(size: int) -> Image:
    """The sign of a repair."""
    pen = Pen(size, (0.9, 1), 0.04)
    pen.line([(-0.26, 0.38), (0.12, -0.2)], INK, 0.19)
    pen.line([(-0.26, 0.38), (0.12, -0.2)], BRASS, 0.11)
    pen.shape([(-0.07, -0.47), (0.42, -0.15), (0.27, 0.07), (-0.22, -0.25)], IRON)
    return pen.finish()


@cached
def warning(size: int) -> Image:
    pen = Pen(size, line=0.06)
    pen.shape([(0, -0.42), (0.45, 0.4), (-0.45, 0.4)], YELLOW)
    pen.line([(0, -0.12), (0, 0.1)], INK, 0.12)
    pen.disc((0, 0.27), 0.065, INK, None)
    return pen.finish()


@cached
def wheel(size: int) -> Image:
    """The sign of a captain's orders."""
    pen = Pen(size)
    pen.disc((0, 0), 0.48, NIGHT)
    pen.disc((0, 0), 0.27, None, CREAM, 0.07)
    for turn in range(0, 180, 45):
        pen.line([polar(0.36, turn), polar(-0.36, turn)], CREAM, 0.055)
    return pen.finish()


@cached
def query(size: int, colour: Colour) -> Image:
    """The sign of a guess."""
    pen = Pen(size)
    pen.disc((0, 0), 0.48, colour)
    pen.text((0, 0), "?", 0.78)
    return pen.finish()


@cached
def arrow(size: int, degrees: int, colour: Colour) -> Image:
    pen = Pen(size, line=0.05)
    outline = mirrored([(0, 0.45), (0.33, 0.04), (0.13, 0.04), (0.13, -0.42)])
    pen.shape([polar(x, degrees + 90, polar(y, degrees)) for x, y in outline], colour, CREAM)
    return pen.finish()


@cached
def cup(size: int) -> Image:
    """The cup of a tournament's champion."""
    pen = Pen(size, line=0.03)
    for side in (-1, 1):
        handle = curve((side * 0.26, -0.34), (side * 0.56, -0.38), (side * 0.46, -0.02), (side * 0.16, 0))
        pen.line(handle, BRASS, 0.06)
    bowl = curve((0.29, -0.44), (0.31, -0.05), (0.16, 0.08), (0.05, 0.12))
    pen.shape(mirrored([*bowl, (0.05, 0.24), (0.16, 0.33)]), GOLD, BRASS)
    pen.box((-0.24, 0.32), (0.24, 0.46), 0.03, WOOD, BRASS)
    return pen.finish()
