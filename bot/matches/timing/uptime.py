"""Whether captains can reach the bot and its database takes changes. All outage state is kept here."""

from dataclasses import dataclass
from datetime import datetime, timedelta

PULSE = timedelta(minutes=5)  # how often the bot notes in the database that it is alive
SURELY_DOWN = PULSE + timedelta(minutes=1)
_FRESH = timedelta(seconds=30)


@dataclass
class Uptime:
    online: bool = True
    last_pulse: datetime | None = None  # None until the first pulse since connecting
    failed_at: datetime | None = None  # since when the database has been refusing changes

    @property
    def can_save(self) -> bool:
        return self.failed_at is None

    def connected(self) -> None:
        """Note that captains can reach the bot again. The next pulse counts the outage."""
        self.online, self.last_pulse = True, None

    def disconnected(self) -> None:
        self.online = False

    def save_failed(self, now: datetime) -> None:
        self.failed_at = self.failed_at or now

    def pulsed(self, now: datetime, *, outage_counted: bool) -> None:
        self.last_pulse = now
        if outage_counted:
            self.failed_at = None

    def needs_pulse(self, now: datetime) -> bool:
        fresh = self.last_pulse is not None and abs(now - self.last_pulse) < _FRESH
        return self.online and not (self.can_save and fresh)

    def was_up_until(self, moment: datetime) -> bool:
        """Whether the last pulse is close to that moment. Sleep and steps of the clock leave a gap."""
        return self.last_pulse is not None and -_FRESH < moment - self.last_pulse <= SURELY_DOWN
