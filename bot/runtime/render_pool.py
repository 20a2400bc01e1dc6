"""Draws pictures off the event loop, with a bounded queue for each kind of work."""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from bot.render import Picture, check_fonts
from bot.runtime.drawing_process import DrawingProcess
from bot.runtime.tuning import give_back_memory

log = logging.getLogger(__name__)

# Each lane has its own threads, so that a tap never queues behind posts, nor a post behind replays.
Lane = Literal["taps", "posts", "replays", "asked", "asked_replays"]


class _Limits(NamedTuple):
    threads: int
    pictures: int  # At most this many are waiting or being drawn.
    asked_for: bool = False  # Its pictures are for people who only look, so they give way to play.
    in_turns: bool = False  # Each person has one picture in the queue at a time.


LANES: dict[Lane, _Limits] = {
    "taps": _Limits(1, 200, in_turns=True),
    "posts": _Limits(2, 200),  # Two threads help, since Pillow releases the interpreter while it encodes.
    "replays": _Limits(1, 8),
    "asked": _Limits(1, 60, asked_for=True, in_turns=True),
    "asked_replays": _Limits(1, 8, asked_for=True, in_turns=True),
}
_GIVES_WAY_FOR = 3  # A picture waits this many seconds at most, so that a long burst does not starve it.
_person: ContextVar[int | None] = ContextVar("person", default=None)
_drawing = threading.local()  # Its `waiting` belongs to the picture that the thread is drawing.


class QueueFull(Exception):
    """Too many pictures that people asked for are waiting."""


@contextmanager
def drawing_for(person: int) -> Iterator[None]:
    """Count the pictures drawn inside as this person's, so that people take turns in the queues."""
    token = _person.set(person)
    try:
        yield
    finally:
        _person.reset(token)


def give_way() -> None:
    """Call this between the steps of a long drawing. A picture for an onlooker waits here for play's."""
    if waiting := getattr(_drawing, "waiting", None):
        waiting()


@dataclass
class _Waiting:
    """Holds one picture back while play's pictures are drawn, for no more than `seconds_left` in all."""

    play_is_done: threading.Event
    seconds_left: float

    def __call__(self) -> None:
        start = time.monotonic()
        self.play_is_done.wait(max(0, self.seconds_left))
        self.seconds_left -= time.monotonic() - start


class RenderPool:
    def __init__(self) -> None:
        self._lanes = {lane: ThreadPoolExecutor(LANES[lane].threads, f"draw-{lane}") for lane in LANES}
        self._queued: Counter[Lane] = Counter()
        self._turns: WeakValueDictionary[tuple[Lane, int], asyncio.Lock] = WeakValueDictionary()
        self._process: DrawingProcess | None = None
        self._taps = 0  # So many taps are being answered.
        self._no_play_waits = threading.Event()
        self._no_play_waits.set()

    def use_second_process(self) -> None:
        """Draw the "posts" lane in a process of its own from now on. Its work must pickle: no lambdas."""
        self._process = DrawingProcess()
        # This starts the process now, so that no post waits for it.
        self._lanes["posts"].submit(self._process.run, check_fonts)

    async def draw(self, lane: Lane, work: Callable[[], Picture | None]) -> Picture | None:
        """Draw a picture, or return None if that fails: the message says in words all that matters.

        A full queue gives None too, or raises QueueFull if the picture itself is what was asked for.
        """
        limits = LANES[lane]
        if self._queued[lane] >= limits.pictures:
            if limits.asked_for:
                raise QueueFull
            log.warning("A picture is left out, as too many %s are waiting", lane)
            return None

        def after_play() -> Picture | None:
            _drawing.waiting = _Waiting(self._no_play_waits, _GIVES_WAY_FOR) if limits.asked_for else None
            give_way()
            return self._run(lane, work)

        self._count(lane, 1)
        try:
            async with self._turn(lane):
                return await asyncio.get_running_loop().run_in_executor(self._lanes[lane], after_play)
        except Exception:
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._count(lane, -1)
            # Memory is not given back between taps or in a burst, when the next picture needs it again.
            if lane != "taps" and not self._queued.total():
                with suppress(RuntimeError):  # The pool may have been closed meanwhile.
                    self._lanes[lane].submit(self._run, lane, give_back_memory)

    @contextmanager
    def answering_tap(self) -> Iterator[None]:
        """Hold back onlookers' pictures during all of a tap's work, not just while its picture is drawn."""
        self._taps += 1
        self._signal()
        try:
            yield
        finally:
            self._taps -= 1
            self._signal()

    def close(self) -> None:
        for threads in self._lanes.values():
            threads.shutdown(wait=False, cancel_futures=True)
        self._no_play_waits.set()
        if self._process:
            self._process.close()

    def _run(self, lane: Lane, work: Callable[[], Picture | None]) -> Picture | None:
        return self._process.run(work) if self._process and lane == "posts" else work()

    def _turn(self, lane: Lane) -> AbstractAsyncContextManager[None]:
        person = _person.get()
        if person is None or not LANES[lane].in_turns:
            return nullcontext()
        return self._turns.setdefault((lane, person), asyncio.Lock())

    def _count(self, lane: Lane, change: int) -> None:
        self._queued[lane] += change
        self._signal()

    def _signal(self) -> None:
        if self._taps or any(count and not LANES[each].asked_for for each, count in self._queued.items()):
            self._no_play_waits.clear()
        else:
            self._no_play_waits.set()
