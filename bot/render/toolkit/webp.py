"""Checks that Pillow can write WebP, the format of every picture in Discord. Some builds cannot."""

import io

from PIL import Image


def check_webp() -> str | None:
    """Write a still and an animation, and return what is wrong, if anything."""
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("white", "black"))
    try:
        first.save(io.BytesIO(), "WEBP")
        first.save(io.BytesIO(), "WEBP", save_all=True, append_images=[second])
    except (KeyError, OSError):
        return "this build of Pillow cannot write WebP, so no picture can be sent"
    return None
