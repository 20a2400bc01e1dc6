"""Drawing, off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Literal, get_args

from bot.render import Picture
from bot.runtime.tuning import give_back_memory

log = logging.getLogger(__name__)

# A thread each, so that a tap never queues behind posts, nor a post behind replays.
Lane = Literal["taps", "posts", "replays"]


class RenderPool:
    def __init__(self) -> None:
        self._lanes = {lane: ThreadPoolExecutor(1, f"draw-{lane}") for lane in get_args(Lane)}
        self._drawing = 0

    async def draw(self, lane: Lane, work: Callable[[], Picture | None]) -> Picture | None:
        """A picture that fails is left out: the message says in words all that matters."""
        self._drawing += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._lanes[lane], work)
        except Exception:
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._drawing -= 1
            # Not between taps or in a burst, where the next picture would have to fetch it again.
            if lane != "taps" and not self._drawing:
                with suppress(RuntimeError):  # closed meanwhile
                    self._lanes[lane].submit(give_back_memory)

    def close(self) -> None:
        for threads in self._lanes.values():
            threads.shutdown(wait=False, cancel_futures=True)
