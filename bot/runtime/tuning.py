"""Settings of the whole process, which keep taps quick and memory small. docs/performance.md says why."""

import ctypes
import gc
import sys
from contextlib import suppress

_TURN = 0.001  # A thread may keep the interpreter for this many seconds while another waits.
_M_ARENA_MAX = -8  # The value is from glibc's malloc.h.


def tune_threads() -> None:
    """Make the process's threads switch more often and share one heap."""
    # After every query or read from a socket, the event loop waits until a busy AI thread is switched out.
    sys.setswitchinterval(_TURN)
    # With a heap for each thread, each would hold on to the memory of its largest picture.
    _glibc("mallopt", _M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """Return free memory to the system, so that the heap does not creep up."""
    _glibc("malloc_trim", 0)


async def set_aside_lasting_objects() -> None:
    """Freeze what discord.py holds once connected, so that garbage collection skips all servers' channels."""
    gc.unfreeze()  # After a reconnection, the objects of the last session are garbage.
    gc.collect()
    gc.freeze()


def _glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # Other C libraries lack these functions.
            getattr(ctypes.CDLL(None), function)(*arguments)
