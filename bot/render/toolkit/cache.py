"""One store for all cached art, bounded in bytes, since sprites differ a thousandfold in size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from PIL.Image import Image

LIMIT = 28 * 2**20  # in each of the two processes that draw
_OVERHEAD = 1000  # bytes of Python objects for each entry

_P = ParamSpec("_P")


class ArtStore:
    """A decorator that caches images, and drops the least recently used. Copy one before drawing on it."""

    def __init__(self, limit: int) -> None:
        self.used = 0
        self._limit = limit
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, draw: Callable[_P, Image]) -> Callable[_P, Image]:
        @wraps(draw)
        def fetch(*args: _P.args, **kwargs: _P.kwargs) -> Image:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if key in self._images:
                    self._images.move_to_end(key)
                    return self._images[key]
            image = draw(*args, **kwargs)
            with self._lock:
                if key not in self._images:
                    self._images[key] = image
                    self.used += _weight(image)
                while self.used > self._limit:
                    self.used -= _weight(self._images.popitem(last=False)[1])
            return image

        return fetch


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


cached = ArtStore(LIMIT)
