"""One change to one match, with the letters that tell of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.matches.times import reminder_time
from bot.store import outbox, people
from bot.store.models import Header, Match, Pause
from bot.store.outbox import LOBBY, Destination, Kind, Notice
from bot.store.transaction import Transaction


def table_of(match: Header) -> Destination | None:
    """Where the match's posts go: its channel, or the DM of someone who practises."""
    if match.channel:
        return Destination("channel", match.channel)
    return Destination("user", match.maker) if match.maker else None


@dataclass(frozen=True)
class Edit:
    tx: Transaction
    match: Match
    now: datetime

    async def send(self, kind: Kind, actor: int | None = None, notice: Notice | None = None) -> None:
        if to := table_of(self.match):
            await outbox.add(self.tx, kind, self.match.id, self._post(), to, self.now, actor, notice)

    async def send_to(self, user: int, kind: Kind) -> None:
        await outbox.add(self.tx, kind, self.match.id, self.match.round, Destination("user", user), self.now)

    async def announce(self, notice: Notice, actor: int | None = None) -> None:
        await self.send("notice", actor, notice)

    async def refresh(self, round: int | None = None) -> None:
        """Bring a post up to date: who is ready, and by when."""
        if to := table_of(self.match):
            await outbox.add(
                self.tx, "refresh", self.match.id, self._post() if round is None else round, to, self.now
            )

    async def set_deadline(self, deadline: datetime) -> None:
        self.match.deadline = deadline
        await self.plan_reminders()

    async def move_deadline(self, by: timedelta) -> None:
        await self.set_deadline(self.match.deadline + by)
        await self.refresh()

    async def plan_reminders(self) -> None:
        match = self.match
        for seat in match.seats:
            seat.remind_at = None
            if seat.user and not seat.reminded:
                person = await people.load(self.tx, seat.user)
                seat.remind_at = reminder_time(person, match.options.round_time, match.deadline, self.now)

    async def pause(self, why: Pause, actor: int | None = None) -> None:
        match = self.match
        match.status, match.pause, match.paused_at = "paused", why, self.now
        await self.announce(Notice(what="paused", pause=why), actor)
        await self.refresh()

    def _post(self) -> int:
        return LOBBY if self.match.start is None else self.match.round
