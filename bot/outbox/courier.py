"""Works through the outbox: in order for each destination, and with none holding up another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

import discord
from discord.ext import tasks

from bot.outbox.delivery import Delivery
from bot.outbox.errors import passing
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services
from bot.runtime.worker import RETRY
from bot.store import outbox, people, probes
from bot.store.errors import StoreError
from bot.store.outbox import OutboxItem, UnreadableItem
from bot.store.people import Person
from bot.store.posts import SentMessage
from bot.store.probes import Probe
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

GRACE = 5  # A stop waits so many seconds for what is on its way.
_AT_ONCE = 12
_LONGEST_WAIT = 300  # Tries are at most so many seconds apart.
_PATIENCE = 60  # A first try may take so many seconds.
_HEAD_START = timedelta(seconds=2)  # An item that follows its channel waits this long for each earlier one.


@dataclass
class Courier:
    client: discord.Client
    services: Services
    render_pool: RenderPool
    send: Callable[[Delivery], Awaitable[SentMessage | None]]
    # It is called for an error that will not pass by itself, and must remove or hold the item.
    undeliverable: Callable[[Services, OutboxItem, Exception], Awaitable[None]]
    # It is called in the transaction that removes an item which has got through after failed tries.
    reached_again: Callable[[Transaction, OutboxItem, datetime], Awaitable[None]]
    wake: Callable[[], None]  # It has `dispatch` called again.

    def __post_init__(self) -> None:
        self._under_way: dict[OutboxItem, asyncio.Task[None]] = {}
        self._standing_aside = 0  # So many of those under way take up no slot.
        self._ahead: dict[OutboxItem, datetime] = {}  # Until then, items that follow their channel wait.
        self._inherited = 0  # An earlier run may have sent the items up to this id.
        self._unrecorded: dict[int, datetime] = {}  # The database took no note of these tries.

    async def take_over(self) -> None:
        """Note what an earlier run left in the outbox."""
        async with self.services.db.read() as tx:
            self._inherited = await outbox.last_id(tx)

    async def dispatch(self) -> datetime | None:
        """Start every delivery that can start. Returns when a waiting item is next due."""
        # These are copied before the query, or a delivery that ends meanwhile would be started again.
        busy, ahead = list(self._under_way), dict(self._ahead)
        if not self._has_slot() or not self.services.uptime.can_save:  # What cannot be recorded is not sent.
            return None
        waits, enough = [], _AT_ONCE + 1 + self._standing_aside + len(self._unrecorded)
        first = await self._first_in_line(enough)
        for item in first:
            due = max(item.not_before, self._unrecorded.get(item.id, item.not_before))
            # The ids are compared too, since a match that moves takes its items along.
            free = all((item.to, item.lane) != (x.to, x.lane) and item.id != x.id for x in busy)
            if item.content.follows_channel and len(first) < enough:  # In a backlog nothing waits.
                due = max(
                    [due, *(end for other, end in (ahead | self._ahead).items() if other.match == item.match)]
                )
            if due > self.services.now():
                waits.append(due)
            elif free and self._has_slot():
                self._start(item)
        return min(waits, default=None)

    async def stop(self) -> None:
        if running := list(self._under_way.values()):
            await asyncio.wait(running, timeout=GRACE)
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    async def _first_in_line(self, limit: int) -> list[OutboxItem]:
        """Return the first item for each destination, dropping any that cannot be read."""
        while True:
            try:
                async with self.services.db.read() as tx:
                    return await outbox.first_in_line(tx, limit)
            except UnreadableItem as error:
                async with self.services.db.write() as tx:
                    await outbox.remove(tx, error.item_id)
                log.error("Dropped: %s", error)

    def _has_slot(self) -> bool:
        return len(self._under_way) - self._standing_aside < _AT_ONCE

    @contextmanager
    def _stand_aside(self) -> Iterator[None]:
        self._standing_aside += 1
        self.wake()
        try:
            yield
        finally:
            self._standing_aside -= 1

    def _start(self, item: OutboxItem) -> None:
        self._under_way[item] = asyncio.create_task(self._carry(item))
        if item.to.place == "channel" and not item.attempts:
            self._ahead[item] = self.services.now() + _HEAD_START

    async def _carry(self, item: OutboxItem) -> None:
        try:
            with self.services.noting_failure():
                await self._try(item)
            self._unrecorded.pop(item.id, None)
        except Exception as error:
            log.warning("The courier cannot record its work, and will try again: %s", error)
            self._unrecorded[item.id] = self.services.now() + RETRY
        finally:
            del self._under_way[item]
            self._ahead.pop(item, None)
        self.wake()

    async def _try(self, item: OutboxItem) -> None:
        services, tried_at = self.services, self.services.now()
        maybe_sent = bool(item.attempts) or item.id <= self._inherited or item.id in self._unrecorded
        if item.to in services.unprobed:
            async with services.db.write() as tx:
                await services.probe(tx, item.to, "connected")
            return  # The item is started again when its turn comes.
        async with services.db.read() as tx:
            person = await people.load(tx, item.person) if item.person else Person()
        delivery = Delivery(
            self.client, services, self.render_pool, item, person, maybe_sent, self._stand_aside
        )
        try:
            # Whatever Discord said of such a server, it would be no reason to give up.
            if item.to.address in services.uptime.unavailable:
                raise ConnectionError("its server is unavailable")
            # Each try gets longer, since a large upload on a slow line looks like a hang.
            with _patience(self.client, min(_PATIENCE * (item.attempts + 1), _LONGEST_WAIT)):
                sent = await self.send(delivery)
            await self._record(item, sent, maybe_sent)
        except StoreError:
            raise
        except Exception as error:
            if passing(error):
                await self._postpone(item, error, tried_at if services.uptime.online else None)
            else:
                await self.undeliverable(services, item, error)

    async def _record(self, item: OutboxItem, sent: SentMessage | None, maybe_sent: bool) -> None:
        services = self.services
        if item.attempts:
            await services.keep_pulse()  # An outage of the whole bot is counted first.
        async with services.db.write() as tx:
            if item.attempts:
                await self.reached_again(tx, item, services.now())
            await outbox.mark_sent(tx, item, sent)
            if sent:
                await probes.note_sent(tx, sent.message, surely_new=not maybe_sent)
        if item.attempts or isinstance(item.content, Probe):
            services.wake()

    async def _postpone(self, item: OutboxItem, error: Exception, tried_at: datetime | None) -> None:
        wait = timedelta(seconds=min(2 ** min(item.attempts + 1, 16), _LONGEST_WAIT))
        if isinstance(error, discord.RateLimited):
            wait = max(wait, timedelta(seconds=error.retry_after))
        log.warning("The %s will be sent again in %s: %s", item, wait, str(error) or type(error).__name__)
        async with self.services.db.write() as tx:
            await outbox.postpone(tx, item, self.services.now() + wait, tried_at)


@contextmanager
def _patience(client: discord.Client, seconds: float) -> Iterator[None]:
    """Raise TimeoutError in the block after `seconds`, or as many again while a global limit lasts.

    On a global 429, discord.py stops all requests until the one that met it has slept. If that one were
    cancelled, no request would ever go again.
    """
    task, expired = asyncio.current_task(), False
    assert task

    # It is a tasks.loop because simcord runs that kind of timer on its own clock.
    @tasks.loop(seconds=seconds)
    async def timer() -> None:
        nonlocal expired
        if timer.current_loop and not expired and not _rate_limited(client):  # The first turn comes at once.
            expired = task.cancel()

    timer.start()
    try:
        yield
    except asyncio.CancelledError:
        if expired and not task.uncancel():
            raise TimeoutError from None
        raise
    finally:
        timer.cancel()


def _rate_limited(client: discord.Client) -> bool:
    gate = getattr(client.http, "_global_over", None)  # discord.py has no public way to ask.
    return isinstance(gate, asyncio.Event) and not gate.is_set()
