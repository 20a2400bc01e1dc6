"""Drawing, off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, get_args

from bot.render import Picture

log = logging.getLogger(__name__)

# A thread each, so that a tap never queues behind posts, nor a post behind replays.
Lane = Literal["taps", "posts", "replays"]


class Studio:
    def __init__(self) -> None:
        self._lanes = {lane: ThreadPoolExecutor(1, f"draw-{lane}") for lane in get_args(Lane)}

    async def draw(self, lane: Lane, work: Callable[[], Picture | None]) -> Picture | None:
        """A picture that fails is left out: the message says in words all that matters."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._lanes[lane], work)
        except Exception:
            log.exception("A picture could not be drawn")
            return None

    def close(self) -> None:
        for threads in self._lanes.values():
            threads.shutdown(wait=False, cancel_futures=True)
