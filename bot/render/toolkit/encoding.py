"""Writes animations as GIF or WebP, frame by frame. Pillow's own GIF writer would hold them all in memory."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255  # This colour is transparent, so the last frame shows through.
_SAME = [_UNCHANGED] + [0] * 255


def palette_of(sample: Image.Image) -> Image.Image:
    """Choose a palette for `gif`. Keep it, since Pillow notes in it the nearest match of each colour."""
    palette = Image.new("P", (1, 1))
    colours = sample.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE).getpalette() or []
    palette.putpalette(colours[: _UNCHANGED * 3])
    # This starts those notes before two threads can share them.
    sample.quantize(palette=palette, dither=Image.Dither.NONE)
    return palette


class Frame(NamedTuple):
    image: Image.Image
    milliseconds: int
    changed: tuple[int, int, int, int]  # Outside this box it is the same as the frame before.


def gif(frames: Iterable[Frame], palette: Image.Image) -> bytes:
    """Encode frames as a GIF. The first must be changed all over, and the rest store only what differs."""
    colours, out = palette.getpalette() or [], io.BytesIO()
    shown = None
    for image, milliseconds, changed in frames:
        patch = fresh = image.crop(changed).quantize(palette=palette, dither=Image.Dither.NONE)
        left, top, *_ = changed
        if shown is None:
            shown = fresh.copy()
            shown.putpalette(colours + [0] * (768 - len(colours)))
            out.writelines(GifImagePlugin.getheader(shown, info={"loop": 0, "optimize": False})[0])
        else:
            difference = ImageChops.difference(fresh, shown.crop(changed))
            bounds = difference.getbbox() or (0, 0, 1, 1)
            patch = ImageChops.lighter(fresh.crop(bounds), difference.crop(bounds).point(_SAME))
            shown.paste(fresh, (left, top))
            left, top = left + bounds[0], top + bounds[1]
        options = {"duration": milliseconds, "transparency": _UNCHANGED, "disposal": 1}
        chunks = GifImagePlugin.getdata(patch, (left, top), **options)
        out.writelines(chunks)
        chunks.clear()  # Pillow's list would live on until the next garbage collection.
    out.write(b";")
    return out.getvalue()


def as_webp(gif_data: bytes, milliseconds: list[int]) -> bytes:
    """Convert a GIF to WebP. Reading from a GIF keeps only one frame in memory at a time."""
    out = io.BytesIO()
    with Image.open(io.BytesIO(gif_data)) as film:
        film.save(
            out, "WEBP", save_all=True, duration=milliseconds, lossless=True, method=1, quality=10, kmax=0
        )
    return out.getvalue()


def check_webp() -> str | None:
    """Return what is wrong if this build of Pillow cannot write WebP, which every still picture is."""
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("white", "black"))
    try:
        first.save(io.BytesIO(), "WEBP")
        first.save(io.BytesIO(), "WEBP", save_all=True, append_images=[second])
    except (KeyError, OSError):
        return "this build of Pillow cannot write WebP, so no picture can be sent"
    return None
