"""Dice, each in the shape of its kind."""

from PIL.Image import Image

from bot.render.toolkit.cache import cached
from bot.render.toolkit.palette import BRASS, CREAM, GOLD, INK, NIGHT, RED, TAN, WHITE, mix
from bot.render.toolkit.pen import Pen, ring

_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}


@cached
def die(sides: int, roll: int, size: int, dull: bool = False) -> Image:
    """A die that shows `roll`. A `dull` d20 is one that missed; weather is drawn with any number of sides."""
    pen = Pen(size, line=0.035)
    if sides == 6:
        pen.box((-0.42, -0.42), (0.44, 0.45), 0.15, TAN)
        pen.box((-0.38, -0.38), (0.36, 0.36), 0.11, WHITE, None)
        for x, y in _PIPS.get(roll, ()):
            pen.disc((x * 0.21 - 0.005, y * 0.21 - 0.005), 0.08, INK, None)
    elif sides == 8:
        top, right, bottom, left = ring([0.48], 4)
        girdle = [(0.38, 0.26), (-0.38, 0.26)]
        pen.shape(
            [top, (right[0] - 0.04, -0.12), girdle[0], bottom, girdle[1], (left[0] + 0.04, -0.12)], BRASS
        )
        pen.shape([top, *girdle], GOLD, INK, 0.02)
        pen.text((0, 0.02), str(roll), 0.57)
    elif sides == 20:
        body, seam = (CREAM, TAN) if dull else (RED, mix(RED, GOLD, 0.35))
        rim, face = ring([0.48], 6), ring([0.37], 3)
        pen.shape(rim, mix(body, INK, 0.22), None)
        pen.shape(face, body, None)
        for corner in range(3):
            for neighbour in (-1, 0, 1):
                facet = [face[corner], rim[(corner * 2 + neighbour) % 6]]
                pen.line(facet, seam, 0.02)
        pen.shape(face, None, seam, 0.02)
        pen.shape(rim, None)
        pen.text((0, 0.01), str(roll), 0.56, INK if dull else WHITE)
    else:
        pen.shape(ring([0.48], 10), mix(NIGHT, WHITE, 0.15))
        pen.shape(ring([0.4], 5), NIGHT, BRASS, 0.015)
        pen.text((0, 0), str(roll), 0.56, WHITE)
    return pen.finish()
