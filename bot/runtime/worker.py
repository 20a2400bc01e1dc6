"""Runs a background job when it is woken or falls due, and never twice at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any

from discord.ext import tasks

from bot.store.errors import StoreError

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=10)


class Worker:
    def __init__(
        self, name: str, work: Callable[[], Awaitable[datetime | None]], now: Callable[[], datetime]
    ) -> None:
        self._name, self._work, self._now = name, work, now
        self._woken = self._stopped = False
        self._task: asyncio.Task[None] | None = None
        self._alarm: tasks.Loop[Any] | None = None
        self._complaint: str | None = None

    def wake(self) -> None:
        self._woken = True
        if not self._stopped and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(), name=self._name)

    async def stop(self) -> None:
        """Stop the job. That is safe at any point, since a pass changes nothing outside a transaction."""
        self._stopped = True
        self._set_alarm(None)
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        while self._woken:
            self._woken = False
            try:
                self._set_alarm(await self._work())
                self._complaint = None
            except Exception as error:
                self._complain(error)
                self._set_alarm(self._now() + RETRY)
                return

    def _complain(self, error: Exception) -> None:
        # An error is logged only once, since the log may be on the disk that is full.
        if repr(error) == self._complaint:
            return
        self._complaint = repr(error)
        if isinstance(error, StoreError):
            log.warning("The %s will keep trying: %s", self._name, error)
        else:
            log.error("The %s failed, and will keep trying", self._name, exc_info=error)

    def _set_alarm(self, moment: datetime | None) -> None:
        """Start a new timer. Even one for the same moment is replaced, as the clock may have jumped."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if moment is None:
            return

        # The timer is a tasks.loop, because the simulator runs those on its own clock in the tests.
        @tasks.loop(seconds=max((moment - self._now()).total_seconds(), 0.001), count=2)
        async def alarm() -> None:
            if alarm.current_loop:  # A loop's first pass runs at once, and only its second after the wait.
                alarm.stop()
                self._alarm = None
                self.wake()

        self._alarm = alarm
        alarm.start()
