"""The champion's cup."""

from PIL.Image import Image

from bot.render.toolkit.cache import cached
from bot.render.toolkit.palette import BRASS, GOLD, WOOD
from bot.render.toolkit.pen import Pen, curve, mirrored


@cached
def cup(size: int) -> Image:
    pen = Pen(size, line=0.03)
    for side in (-1, 1):
        handle = curve((side * 0.26, -0.34), (side * 0.56, -0.38), (side * 0.46, -0.02), (side * 0.16, 0))
        pen.line(handle, BRASS, 0.06)
    bowl = curve((0.29, -0.44), (0.31, -0.05), (0.16, 0.08), (0.05, 0.12))
    pen.shape(mirrored([*bowl, (0.05, 0.24), (0.16, 0.33)]), GOLD, BRASS)
    pen.box((-0.24, 0.32), (0.24, 0.46), 0.03, WOOD, BRASS)
    return pen.finish()
