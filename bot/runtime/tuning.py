"""Settings of the whole process, which keep taps quick and memory small. docs/performance.md says why."""

import ctypes
import gc
import sys
from contextlib import suppress

_TURN = 0.001  # seconds for which one thread may keep the interpreter while another waits
_M_ARENA_MAX = -8  # from glibc's malloc.h


def tune_threads() -> None:
    """Make the process's threads switch more often and share one heap."""
    # The event loop waits out the AI's turn after every query and every read from a socket.
    sys.setswitchinterval(_TURN)
    # With a heap for each thread, every one would keep the room of the largest picture that it has drawn.
    _glibc("mallopt", _M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """Return free memory to the system, so that the heap does not creep up."""
    _glibc("malloc_trim", 0)


async def set_aside_lasting_objects() -> None:
    """Freeze what discord.py holds once connected, so that garbage collection skips all servers' channels."""
    gc.unfreeze()  # a new session has replaced those of the last
    gc.collect()
    gc.freeze()


def _glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # another C library
            getattr(ctypes.CDLL(None), function)(*arguments)
