"""The texture of paper and of the sky."""

import random

from PIL import Image

from bot.render.toolkit.palette import Colour, mix


def mottled(size: tuple[int, int], light: Colour, dark: Colour) -> Image.Image:
    """Blotches like those of old paper or a watercolour wash. Fine grain would triple the file."""
    coarse = (size[0] // 70 + 2, size[1] // 70 + 2)
    noise = Image.frombytes("L", coarse, random.Random(1).randbytes(coarse[0] * coarse[1]))
    blotches = noise.resize(size, Image.Resampling.BICUBIC)
    blotches.putpalette([level for step in range(256) for level in mix(light, dark, step / 255)])
    return blotches.convert("RGB")
