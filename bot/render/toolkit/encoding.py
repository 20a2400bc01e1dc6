"""Writes animations as GIF or WebP, frame by frame. Pillow's own GIF writer would hold them all in memory."""

import io
from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255  # This colour is transparent, so the last frame shows through.
_SAME = [255] + [0] * 255


def palette_of(sample: Image.Image) -> Image.Image:
    return sample.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)


def gif(frames: Iterable[tuple[Image.Image, int]], palette: Image.Image) -> bytes:
    """Encode (frame, milliseconds) pairs as a GIF. Each frame stores only the pixels that changed."""
    colours = (palette.getpalette() or [])[: _UNCHANGED * 3]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    out = io.BytesIO()
    last = None
    for frame, milliseconds in frames:
        indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        current = Image.frombytes("L", indexed.size, indexed.tobytes())
        patch, bounds = current, (0, 0, *current.size)
        if last is None:
            indexed.putpalette(colours + [0] * (768 - len(colours)))
            out.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0, "optimize": False})[0])
        else:
            change = ImageChops.difference(current, last)
            bounds = change.getbbox() or (0, 0, 1, 1)
            patch = current.crop(bounds)
            patch.paste(_UNCHANGED, mask=change.crop(bounds).point(_SAME))
        options = {"duration": milliseconds, "transparency": _UNCHANGED, "disposal": 1}
        chunks = GifImagePlugin.getdata(patch, bounds[:2], **options)
        out.writelines(chunks)
        chunks.clear()  # Pillow's list would live on until the next garbage collection.
        last = current
    return out.getvalue() + b";"


def as_webp(gif_data: bytes, milliseconds: list[int]) -> bytes:
    """Convert a GIF to WebP. Reading from a GIF keeps only one frame in memory at a time."""
    out = io.BytesIO()
    with Image.open(io.BytesIO(gif_data)) as film:
        film.save(
            out, "WEBP", save_all=True, duration=milliseconds, lossless=True, method=1, quality=10, kmax=0
        )
    return out.getvalue()


def check_webp() -> str | None:
    """Return what is wrong if this build of Pillow cannot write WebP, which every picture in Discord is."""
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("white", "black"))
    try:
        first.save(io.BytesIO(), "WEBP")
        first.save(io.BytesIO(), "WEBP", save_all=True, append_images=[second])
    except (KeyError, OSError):
        return "this build of Pillow cannot write WebP, so no picture can be sent"
    return None
