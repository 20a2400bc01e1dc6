"""A second process that draws, so that a burst of posts uses a second core.

It reads pickled work from its input, and ends when that closes, so it never outlives the bot.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

_T = TypeVar("_T")

log = logging.getLogger(__name__)


class DrawingProcess:
    def __init__(self) -> None:
        # With two locks, one thread can put its work in the pipe while another waits for its answer.
        self._writing, self._reading = threading.Lock(), threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, work: Callable[[], _T]) -> _T:
        """Do the work in that process. Should that fail, do it here, and start a new one the next time."""
        try:
            return cast(_T, self._ask(pickle.dumps(work)))
        except Exception as error:
            if not self._closed:
                log.warning("The drawing process failed, so the bot's own draws this picture: %r", error)
        return work()

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()  # A picture that is being drawn would otherwise hold the locks.
        with self._writing, self._reading:
            self._stop(self._process)

    def _ask(self, request: bytes) -> object:
        process = None
        try:
            with self._writing:
                if self._closed:
                    raise OSError("it is closed")
                process = self._process = self._process or _start()
                assert process.stdin and process.stdout
                process.stdin.write(request)
                process.stdin.flush()
                # Taking this before another thread can write keeps the answers in order.
                self._reading.acquire()
            try:
                return pickle.load(process.stdout)
            except Exception:
                self._stop(process)  # The next thread must not read the rest of this answer.
                raise
            finally:
                self._reading.release()
        except Exception:
            self._stop(process)
            raise

    def _stop(self, process: subprocess.Popen[bytes] | None) -> None:
        if self._process is process:
            self._process = None
        if process:
            with suppress(OSError), process:  # Leaving the block closes its pipes, and waits for it.
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    """Start the process. `multiprocessing` would need more memory, and a third process to watch this one."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        pipesize=2**18,  # A whole answer fits, so the process can go on to its next picture.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def _serve() -> None:
    # The bot gets these signals too, and may still need this process to finish a post.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(pickle.dumps(work()))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
