"""Keeps one piece of work that kills the process, as an illegal instruction does, from killing it for ever.

A small file names the work in hand, so the next start knows what the last run died in. Such work is then done
alone. Only what kills the bot again and again is given up, and never what merely ran beside it.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

_DEATHS = 3  # An ordinary kill may strike the same work twice.


class KeepsCrashing(Exception):
    """The work was not begun, because the process has died in it too often."""


class _Notes(BaseModel):
    in_hand: list[str] = []
    deaths: Counter[str] = Counter()


class CrashGuard:
    def __init__(self, database: Path) -> None:
        self._file = database.with_suffix(".crashes")
        self._notes = _Notes()
        self._turn, self._idle = asyncio.Lock(), asyncio.Event()

    def take_over(self) -> None:
        """Count the last run's death against all that it had in hand."""
        with suppress(OSError, ValidationError):
            last = _Notes.model_validate_json(self._file.read_bytes())
            self._notes = _Notes(deaths=last.deaths + Counter(last.in_hand))

    @asynccontextmanager
    async def watching(self, work: str) -> AsyncIterator[None]:
        """Watch a block that does the named work. It may have to wait, so do not hold the database."""
        deaths = self._notes.deaths
        async with self._turn:
            if deaths[work] >= _DEATHS:
                deaths[work] -= 1  # Each time that it is asked for again, it gets one more try.
                self._write()
                raise KeepsCrashing(f"the bot died {_DEATHS} times in a row while working on {work}")
            if deaths[work]:
                while self._notes.in_hand:
                    self._idle.clear()
                    await self._idle.wait()
                async with self._in_hand(work):
                    yield
                return
        async with self._in_hand(work):
            yield

    @asynccontextmanager
    async def _in_hand(self, work: str) -> AsyncIterator[None]:
        self._notes.in_hand.append(work)
        self._write()
        try:
            yield
        finally:
            self._notes.in_hand.remove(work)
            del self._notes.deaths[work]
            self._write()
            self._idle.set()

    def _write(self) -> None:
        """Write without waiting for the disk, since only the process's death need be survived."""
        with suppress(OSError):  # On a full disk the work goes on unwatched.
            self._file.write_text(self._notes.model_dump_json())
