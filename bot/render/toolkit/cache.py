"""The two caches of art. They are bounded in bytes, because sprites differ a thousandfold in size."""

import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import ParamSpec

import cachetools
from cachetools.keys import hashkey
from PIL.Image import Dither, Image, Quantize

_OVERHEAD = 1000  # An entry's Python objects take about so many bytes.

_P = ParamSpec("_P")


def _size(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + _OVERHEAD


# Each of the two processes that draw has both.
ART = cachetools.LRUCache[Hashable, Image](7 * 2**20, _size)
SLOW_ART = cachetools.LRUCache[Hashable, Image](8 * 2**20, _size)
_LOCK = threading.Lock()


def cached(draw: Callable[_P, Image]) -> Callable[_P, Image]:
    """Cache the images that a function draws. Callers share them, so copy one before drawing on it."""
    return cachetools.cached(ART, partial(hashkey, draw), _LOCK)(draw)


def cached_apart(draw: Callable[_P, Image]) -> Callable[_P, Image]:
    """Like `cached`, for a few images that are slow to draw, which the many quick ones must not push out."""
    return cachetools.cached(SLOW_ART, partial(hashkey, draw), _LOCK)(draw)


def with_palette(image: Image, *, shaded: bool = False) -> Image:
    """Make a large image of few colours take a quarter of the room. Convert it back to use it."""
    method = Quantize.MEDIANCUT if shaded else Quantize.FASTOCTREE  # The quicker one turns shades into bands.
    return image.quantize(method=method, dither=Dither.NONE)
