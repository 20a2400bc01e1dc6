"""The one way to change a match: load it, change it, and save it with the letters that tell of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.matches.play.attendance import due_at, offer_basis, open_deadline, to_remind
from bot.matches.refusal import Refusal
from bot.matches.sending.news import NewsState, news
from bot.matches.sending.onlookers import LineState, keep_onlookers_posted
from bot.matches.sending.questions import close_answered, open_topics
from bot.matches.services import Services
from bot.matches.standings.entrants import enrol
from bot.matches.timing.deadlines import on_the_hour, reminder_span, reminder_time, round_length
from bot.matches.timing.downtime import keep_pulse, noting_failure, too_small_to_move, worth_telling
from bot.model.match import Header, Match, Pause, Seat
from bot.model.notice import Notice
from bot.store import matches, members, outbox, people
from bot.store.outbox import LOBBY, Destination, Kind
from bot.store.transaction import Transaction


def destination_of(match: Header) -> Destination | None:
    """Return where the match's posts go: its channel, or the DM of someone who practises."""
    if match.channel:
        return Destination("channel", match.channel)
    return Destination("user", match.maker) if match.maker else None


@dataclass(frozen=True)
class UnitOfWork:
    """A match that is being changed, inside the transaction that will save it."""

    tx: Transaction
    match: Match
    now: datetime

    async def send(self, kind: Kind, actor: int | None = None, notice: Notice | None = None) -> None:
        if to := _destination(self.match, self._post()):
            await self._write(kind, self._post(), to, actor, notice)

    async def send_to(self, user: int, kind: Kind) -> None:
        await self._write(kind, self.match.round, Destination("user", user))

    async def announce(self, notice: Notice, actor: int | None = None) -> None:
        await self.send("notice", actor, notice)

    async def tell(self, user: int, notice: Notice, actor: int | None = None) -> None:
        """Tell one person something by DM, or by a mention in the channel if their DMs are closed."""
        await self._write("personal", self.match.round, Destination("user", user), actor, notice)

    async def tell_captains(self, notice: Notice, *, but: Seat) -> None:
        """Tell the other human captains aloft."""
        for seat in self.match.humans_aloft():
            if seat.user and seat is not but:
                await self.tell(seat.user, notice)

    async def refresh(self, round: int | None = None) -> None:
        """Bring a post up to date: who is ready, and by when."""
        round = self._post() if round is None else round
        if to := _destination(self.match, round):
            await self._write("refresh", round, to)

    async def set_deadline(self, deadline: datetime) -> None:
        """Give a round its first deadline. To change one, use `move_deadline`."""
        match = self.match
        match.deadline = deadline
        for seat in match.seats:
            seat.reminded = False
        await self.plan_reminders(reminder_span(match.options, deadline - self.now))

    async def move_deadline(
        self, by: timedelta, notice: Notice | None = None, actor: int | None = None, *, quietly: bool = False
    ) -> None:
        """Move the round's deadline by at least `by`, onto the fixed hour if there is one.

        The channel gets the notice, with the new deadline if one runs. Those awaited get it too, and are
        reminded anew. `quietly` is for a move that changes nothing for them: reminders just move along.
        """
        match, before = self.match, self.match.deadline
        # In a pause the deadline only keeps the time left. It is put on the hour when play goes on.
        match.deadline = before + by if match.status == "paused" else on_the_hour(match.options, before + by)
        if quietly:
            for seat in match.seats:
                seat.remind_at = seat.remind_at and seat.remind_at + (match.deadline - before)
            return
        await self.set_deadline(match.deadline)
        if notice:
            notice = notice.model_copy(update={"deadline": open_deadline(match)})
            if notice.what == "extended":
                notice.amount = match.deadline - before
            await self.announce(notice, actor)
            # In practice the post goes to the DM already; and a resume is told to every captain.
            if notice.deadline and not match.practice and notice.what != "resumed":
                for seat in to_remind(match):
                    # A new captain is told the deadline with their ship.
                    if seat.user and (notice.what == "extended" or seat.ship != notice.ship):
                        await self.tell(seat.user, notice, actor)
        await self.refresh()

    async def plan_reminders(self, span: timedelta | None = None) -> None:
        """Set each captain's reminder for the last quarter of `span`, which by default is a round."""
        match = self.match
        for seat in match.seats:
            seat.remind_at = None
            if seat.user and not seat.reminded:
                person = await people.load(self.tx, seat.user)
                whole = span or round_length(match.options)
                seat.remind_at = reminder_time(person, whole, match.deadline, self.now)

    async def pause(self, why: Pause, actor: int | None = None, *, until: datetime | None = None) -> Notice:
        """Pause the match, and return what the channel is told."""
        match, notice = self.match, Notice(what="paused", pause=why, until=until)
        match.status, match.pause, match.paused_at, match.paused_until = "paused", why, self.now, until
        await self.announce(notice, actor)
        await self.refresh()
        return notice

    async def _write(
        self, kind: Kind, round: int, to: Destination, actor: int | None = None, notice: Notice | None = None
    ) -> None:
        if not self.match.lesson:  # which is one message, that only its learner's taps change
            await outbox.add(self.tx, kind, self.match.id, round, to, self.now, actor, notice)

    def _post(self) -> int:
        return LOBBY if self.match.start is None else self.match.round


@asynccontextmanager
async def transaction(services: Services) -> AsyncIterator[Transaction]:
    """Open a write transaction, and wake the scheduler and the courier once it is saved."""
    await keep_pulse(services)
    with noting_failure(services):
        async with services.db.write() as tx:
            yield tx
    services.wake()


@asynccontextmanager
async def unit_of_work(services: Services, match_id: int) -> AsyncIterator[UnitOfWork]:
    """Load a match, let the caller change it, and save it. An exception rolls everything back."""
    async with transaction(services) as tx, unit_of_work_in(services, tx, await load(tx, match_id)) as work:
        yield work


@asynccontextmanager
async def unit_of_work_in(services: Services, tx: Transaction, match: Match) -> AsyncIterator[UnitOfWork]:
    """Let the caller change a loaded match inside an open transaction, and save it."""
    work = UnitOfWork(tx, match, services.now())
    captains, before, line = _captains(match), NewsState.of(match), LineState.of(match)
    await enrol(tx, match, work.now)  # a match from database format 1 has no entrants yet
    basis = match.offer and offer_basis(match)
    asked = open_topics(match)
    await give_back(work)
    yield work
    if basis and basis != offer_basis(match):
        match.offer = None
    await enrol(tx, match, work.now)
    await keep_onlookers_posted(tx, line, match, work.now)
    for user, notice in news(before, match):
        await work.tell(user, notice)
    if asked - open_topics(match):
        await close_answered(tx, match, work.now)
    await matches.save(tx, match, due_at(match), work.now if services.uptime.online else None)
    if _captains(match) != captains:
        await matches.set_captains(tx, match.id, _captains(match))
        await members.add_captains(tx, match)


async def load(tx: Transaction, match_id: int) -> Match:
    match = await matches.load(tx, match_id)
    if match is None:
        raise Refusal(lambda t: t("There is no such match."))
    return match


async def give_back(work: UnitOfWork) -> None:
    """Settle the time that a match is owed after an outage, or owes after the system clock went back."""
    match = work.match
    match.opened_at = min(match.opened_at, work.now)  # a round that all have readied is due from then
    owed, match.owed = timedelta(seconds=match.owed), 0
    if match.status == "lobby":
        match.deadline += owed
    if not owed or not match.under_way or too_small_to_move(match, owed, work.now):
        return
    notice = Notice(what="time_given_back", amount=owed) if owed > timedelta() else Notice(what="time_reset")
    of_use = open_deadline(match) and on_the_hour(match.options, match.deadline + owed) > work.now
    noticeable = worth_telling(match, abs(owed)) or match.options.deadline_hour is not None
    await work.move_deadline(owed, notice, quietly=not (of_use and noticeable))


def _destination(match: Header, round: int) -> Destination | None:
    """Where a round's post is. The lobby's stays in the channel when the match moves into its thread."""
    return Destination("channel", match.home) if round == LOBBY and match.home else destination_of(match)


def _captains(match: Match) -> set[int]:
    return {seat.user for seat in match.seats if seat.user}
