"""Tracks whether captains can reach the bot and its database takes changes, and measures outages.

The bot notes that it is alive every PULSE. After a crash the gap is therefore too long by up to that much,
which errs on the captains' side; a clean stop notes its exact moment. A database that refuses a change is
an outage too, until it has room again.

A system clock that jumps ahead looks like an outage, and is treated as one. One that is set back is an
outage of negative length. Either way, each round keeps the time that it had left. Only Discord's clock
can tell a jump from an outage, which matters for what ends on a date.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.store import downtime, metadata
from bot.store.database import Database
from bot.store.downtime import SURELY_DOWN
from bot.store.transaction import Transaction

_FRESH = timedelta(seconds=30)
# discord.py waits a minute on a silent line, and then takes a while to close it.
_UNNOTICED = timedelta(seconds=90)


@dataclass
class Uptime:
    online: bool = True
    last_pulse: datetime | None = None  # It is None until the first pulse after connecting.
    failed_at: datetime | None = None  # The database has been refusing changes since then.
    last_heard: datetime | None = None  # When something last came over the gateway.
    # The channels of the servers that Discord has marked as unavailable, each with its server.
    unavailable: dict[int, int] = field(default_factory=dict)
    _clock_error: timedelta = timedelta()  # This is how far ahead the database takes the clock to be.
    _clocks: tuple[datetime, datetime] | None = None  # This machine's time and Discord's, as last compared.

    @property
    def can_save(self) -> bool:
        return self.failed_at is None

    def connected(self) -> None:
        """Note that captains can reach the bot again. The next pulse counts the outage."""
        self.online, self.last_pulse = True, None

    def disconnected(self) -> None:
        self.online = False

    def cut_off_since(self, now: datetime) -> datetime:
        """Return when a cut that is noticed now may have begun."""
        return min(max(self.last_heard or now, now - _UNNOTICED), now)

    def compare_clocks(self, now: datetime, discords: datetime) -> bool:
        """Note what Discord's clock shows. Returns whether a pulse is needed to act on that."""
        self._clocks = now, discords
        return self._clock_is_off(now)

    def needs_pulse(self, now: datetime) -> bool:
        fresh = self.last_pulse is not None and abs(now - self.last_pulse) < _FRESH
        return self.online and (self._clock_is_off(now) or not (self.can_save and fresh))

    def _measured_error(self, now: datetime) -> timedelta | None:
        """Return how far this machine's clock is ahead of Discord's, if they were compared just now."""
        if self._clocks is None or abs(now - self._clocks[0]) >= _FRESH:
            return None
        return self._clocks[0] - self._clocks[1]

    def _clock_is_off(self, now: datetime) -> bool:
        measured = self._measured_error(now)
        return measured is not None and abs(measured - self._clock_error) > SURELY_DOWN

    def _was_up_until(self, moment: datetime) -> bool:
        """Whether the last pulse is close to that moment. Sleep and steps of the clock leave a gap."""
        return self.last_pulse is not None and -_FRESH < moment - self.last_pulse <= SURELY_DOWN

    async def pulse(self, db: Database, clock: Callable[[], datetime]) -> bool:
        """Note that the bot is alive. Returns whether stored times were mended, as after an outage."""
        mend = self._clock_is_off(clock()) or not (self.can_save and self._was_up_until(clock()))
        async with db.write() if mend else db.jot() as tx:
            now = clock()
            clock_error = await self._mend_times(tx, now) if mend else self._clock_error
            await metadata.put(tx, "pulse", now.isoformat())
        self.last_pulse, self._clock_error = now, clock_error
        if mend:
            self.failed_at = None
        return mend

    async def _mend_times(self, tx: Transaction, now: datetime) -> timedelta:
        """Record any outage, and any change in the clock's error. Returns that error."""
        if not self.can_save:
            await metadata.check_room(tx)
        error, stayed_up = await downtime.clock_error(tx), self._was_up_until(self.failed_at or now)
        if last_seen := self.failed_at if stayed_up else await metadata.moment(tx, "pulse"):
            await downtime.record_gap(tx, last_seen, now)
            error += now - last_seen
        measured = self._measured_error(now)
        return await downtime.note_clock_error(tx, error if measured is None else measured, now)
