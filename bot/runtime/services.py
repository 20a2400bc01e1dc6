"""What every use case is given: the database, the time, seeds and the AI's thread."""

import asyncio
import math
import secrets
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.engine.dice import SEED_BYTES
from bot.runtime.allowance import Allowance
from bot.runtime.crash_guard import CrashGuard
from bot.runtime.uptime import Uptime
from bot.store import downtime, probes
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.outbox import Destination
from bot.store.transaction import Transaction
from bot.text.catalogue import CommandIds

_T = TypeVar("_T")
_NAME_CHECK_EVERY = timedelta(minutes=15)
_ANSWER_HOLDS = timedelta(minutes=1)


@dataclass
class Services:
    db: Database
    now: Callable[[], datetime]
    wake: Callable[[], None]  # It tells the workers that there may be something to play or to send.
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(SEED_BYTES)
    uptime: Uptime = field(default_factory=Uptime)
    answers: set[asyncio.Task[Any]] = field(default_factory=set)  # A stop waits for these to finish.
    # More threads would only take turns at the interpreter, and slow the event loop down.
    ai_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "ai"))
    commands: CommandIds = ()  # It is empty until Discord has listed the commands.
    allowance: Allowance = field(default_factory=Allowance)
    restored_at: datetime | None = None  # When the database was last found to be a restored one.
    # These places have not been asked for signs of a snapshot since connecting. Each has its probe ready.
    unprobed: dict[Destination, probes.Probe] = field(default_factory=dict)
    contact: str | None = None  # How to reach the bot's host.
    file_work: asyncio.Lock = field(default_factory=asyncio.Lock)  # Backups are made and cleaned in turn.
    # A match's review is worked out once, however many ask for it at the same time.
    reviewing: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    making_duel: asyncio.Lock = field(default_factory=asyncio.Lock)  # So is a date's daily duel.

    @cached_property
    def names_checked(self) -> MutableMapping[Hashable, bool]:
        """The people whose names Discord was asked for lately."""
        return self._fading(_NAME_CHECK_EVERY)

    @cached_property
    def user_names(self) -> MutableMapping[int, str]:
        """The user names that Discord gave lately."""
        return self._fading(_NAME_CHECK_EVERY)

    @cached_property
    def answered_at(self) -> MutableMapping[Destination, datetime]:
        """The places for which Discord has just answered a probe, and when."""
        return self._fading(_ANSWER_HOLDS)

    @cached_property
    def crash_guard(self) -> CrashGuard:
        return CrashGuard(self.db.path)

    def _fading(self, after: timedelta) -> MutableMapping[Any, Any]:
        return TTLCache(math.inf, after.total_seconds(), lambda: self.now().timestamp())

    async def think(self, work: Callable[[], _T]) -> _T:
        """Run the AI's work off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self.ai_thread, work)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Open a use case's transaction, and wake the scheduler and the courier once it is saved."""
        await self.keep_pulse()
        with self.noting_failure():
            async with self.db.write() as tx:
                yield tx
        self.wake()

    async def probe(self, tx: Transaction, place: Destination, reason: probes.Reason) -> None:
        """Have Discord asked about a place. Its matches and later items wait for the answer."""
        probe = self.unprobed.pop(place, None) or await probes.as_of_now(tx)
        await probes.add(tx, probe, place, reason, self.now())

    async def keep_pulse(self) -> None:
        """Note that the bot is alive, unless it just has. Call it before any match is changed."""
        if self.uptime.needs_pulse(self.now()):
            await self.note_alive()

    async def note_alive(self) -> None:
        with self.noting_failure():
            if await self.uptime.pulse(self.db, self.now):
                self.wake()

    async def note_cut_off(self) -> None:
        """Start an outage from when Discord was last heard, since a silent cut is noticed late."""
        since = self.uptime.cut_off_since(self.now())
        await self.note_alive()
        async with self.db.write() as tx:
            await downtime.backdate(tx, since)

    def note_discords_time(self, moment: datetime) -> None:
        if self.uptime.compare_clocks(self.now(), moment):
            self.wake()  # The scheduler begins with a pulse.

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """Start an outage if the database refuses a change inside the block."""
        try:
            yield
        except StoreError:
            if self.uptime.can_save:
                self.uptime.failed_at = self.now()
                self.wake()  # The scheduler keeps trying, and so learns when the outage ends.
            raise
