"""The colours of every picture, the mottling of paper and sky, and what tells one ship from another."""

import random
import zlib
from dataclasses import dataclass

from PIL import Image

from bot.engine.layout import SHIP_IDS

Colour = tuple[int, int, int]

INK = (43, 33, 28)
FADED = (112, 94, 74)
PAPER = (240, 227, 196)
CREAM = (253, 247, 229)
TAN = (214, 194, 152)
WHITE = (255, 255, 255)
NIGHT = (28, 47, 56)
BRASS = (205, 160, 70)
GOLD = (244, 211, 128)
WOOD = (150, 98, 54)
DARK_WOOD = (96, 58, 34)
IRON = (66, 68, 74)
STONE = (143, 124, 108)
RED = (176, 32, 26)
ORANGE = (236, 112, 28)
YELLOW = (255, 214, 82)
BLUE = (44, 96, 150)
GREEN = (24, 108, 72)
SMOKE = (150, 146, 142)
VIOLET = (112, 62, 164)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, moved by `share` of the way toward `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def mottled(size: tuple[int, int], light: Colour, dark: Colour) -> Image.Image:
    """Blotches like those of old paper or a watercolour wash. Fine grain would triple the file."""
    coarse = (size[0] // 70 + 2, size[1] // 70 + 2)
    noise = Image.frombytes("L", coarse, random.Random(1).randbytes(coarse[0] * coarse[1]))
    blotches = noise.resize(size, Image.Resampling.BICUBIC)
    blotches.putpalette([level for step in range(256) for level in mix(light, dark, step / 255)])
    return blotches.convert("RGB")


@dataclass(frozen=True)
class Livery:
    """A ship's markings. Its letter, shape and pattern each tell it from the others without colour."""

    letter: str
    colour: Colour
    lettering: Colour
    shape: str
    pattern: str


_LIVERIES = (
    ((204, 66, 38), CREAM, "disc", "stripes"),
    ((30, 88, 166), CREAM, "square", "bands"),
    ((244, 192, 44), INK, "diamond", "plain"),
    ((14, 116, 92), CREAM, "hexagon", "halves"),
    ((216, 138, 190), INK, "shield", "chequers"),
    ((58, 52, 70), CREAM, "house", "belt"),
)


def livery(ship_id: str) -> Livery:
    """The letter, colour and shapes of a ship. A record from a file may give its ships any ids."""
    if len(ship_id) == 1 and ship_id in SHIP_IDS:
        return Livery(ship_id, *_LIVERIES[SHIP_IDS.index(ship_id)])
    letters = "".join(c for c in ship_id if c.isalnum()) or "?"
    seat = zlib.crc32(ship_id.encode(errors="replace")) % len(_LIVERIES)
    return Livery(letters[0] + letters[1:][-1:], *_LIVERIES[seat])
