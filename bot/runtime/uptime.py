"""Tracks whether captains can reach the bot and its database takes changes, and measures outages.

The bot notes that it is alive every PULSE. After a crash the gap is therefore too long by up to that much,
which errs on the captains' side; a clean stop notes its exact moment. A database that refuses a change is
an outage too, until it has room again.

A system clock that jumps ahead looks like an outage, and is treated as one. One that is set back is an
outage of negative length. Either way, each round keeps the time that it had left.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.store import downtime, metadata
from bot.store.database import Database
from bot.store.downtime import SURELY_DOWN
from bot.store.transaction import Transaction

_FRESH = timedelta(seconds=30)


@dataclass
class Uptime:
    online: bool = True
    last_pulse: datetime | None = None  # It is None until the first pulse after connecting.
    failed_at: datetime | None = None  # The database has been refusing changes since then.

    @property
    def can_save(self) -> bool:
        return self.failed_at is None

    def connected(self) -> None:
        """Note that captains can reach the bot again. The next pulse counts the outage."""
        self.online, self.last_pulse = True, None

    def disconnected(self) -> None:
        self.online = False

    def needs_pulse(self, now: datetime) -> bool:
        fresh = self.last_pulse is not None and abs(now - self.last_pulse) < _FRESH
        return self.online and not (self.can_save and fresh)

    def _was_up_until(self, moment: datetime) -> bool:
        """Whether the last pulse is close to that moment. Sleep and steps of the clock leave a gap."""
        return self.last_pulse is not None and -_FRESH < moment - self.last_pulse <= SURELY_DOWN

    async def pulse(self, db: Database, clock: Callable[[], datetime]) -> bool:
        """Note that the bot is alive. Returns whether that ended an outage, which is then recorded."""
        was_down = not (self.can_save and self._was_up_until(clock()))
        async with db.write() if was_down else db.jot() as tx:
            now = clock()
            if was_down:
                await self._record_outage(tx, now)
            await metadata.put(tx, "pulse", now.isoformat())
        self.last_pulse = now
        if was_down:
            self.failed_at = None
        return was_down

    async def _record_outage(self, tx: Transaction, now: datetime) -> None:
        if not self.can_save:
            await metadata.check_room(tx)
        stayed_up = self._was_up_until(self.failed_at or now)
        if last_seen := self.failed_at if stayed_up else await metadata.moment(tx, "pulse"):
            await downtime.record_gap(tx, last_seen, now)
