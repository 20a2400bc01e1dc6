"""The markers of the preview: where a ship may land, and what it aims at."""

from PIL.Image import Image

from bot.render.sprites.icons import pointer
from bot.render.toolkit.cache import cached
from bot.render.toolkit.palette import CREAM, INK, RED, WHITE, Colour, mix
from bot.render.toolkit.pen import Pen, polar, ring


@cached
def landing(size: int, turn: int, fill: Colour) -> Image:
    """Where a helm setting takes the captain's own ship, and its heading there."""
    pen = Pen(size)
    pen.disc((0, 0), 0.48, fill, INK, 0.09)
    pen.stamp(pointer(64, turn, INK), (0, 0), 0.68)
    return pen.finish()


@cached
def arrowhead(size: int, turn: int, colour: Colour) -> Image:
    """A ship's square and heading."""
    pen = Pen(size)
    pen.disc((0, 0), 0.48, colour, INK, 0.07)
    corners = [polar(0.36, turn), polar(0.34, turn + 135), polar(0.08, turn + 180), polar(0.34, turn - 135)]
    pen.shape(corners, INK if sum(colour) > 450 else WHITE, None)
    return pen.finish()


@cached
def possible_square(size: int, colour: Colour, threat: bool = False) -> Image:
    """A square that an enemy can reach: a ring, or a black star if it can fire at the captain from there."""
    pen = Pen(size)
    if threat:
        pen.shape(ring([0.5, 0.33], 16), INK, None)
        pen.disc((0, 0), 0.17, mix(colour, WHITE, 0.3), None)
    else:
        pen.disc((0, 0), 0.4, mix(colour, WHITE, 0.85), mix(colour, INK, 0.15), 0.15)
    return pen.finish()


@cached
def sight(size: int, colour: Colour = RED) -> Image:
    """The cross-hairs on a target."""
    pen = Pen(size)
    for ink, line in ((CREAM, 0.15), (colour, 0.085)):
        pen.disc((0, 0), 0.32 + line / 2, None, ink, line)
        for turn in range(0, 360, 90):
            pen.line([polar(0.24, turn), polar(0.42, turn)], ink, line)
    return pen.finish()


@cached
def swatch(size: int, colour: Colour, edge: Colour) -> Image:
    """A tinted square, for a key."""
    pen = Pen(size)
    pen.box((-0.46, -0.46), (0.46, 0.46), 0, colour, edge, 0.12)
    return pen.finish()


@cached
def glow(size: int) -> Image:
    """The pale disc under the captain's own ship."""
    pen = Pen(size)
    pen.disc((0, 0), 0.49, WHITE, None)
    return pen.finish(0.6)
