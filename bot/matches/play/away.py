"""A captain's announced absence: the AI flies their ships, and no DM comes, until they are back."""

from collections.abc import Awaitable, Callable, Container
from datetime import datetime, timedelta

from bot.matches import attendance, state
from bot.matches.messages import Notice, Panel, Question
from bot.matches.state import MatchResult
from bot.matches.unit_of_work import unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Seat
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import matches, people, refusals
from bot.store.people import Person
from bot.store.transaction import Transaction

LONGEST_AWAY = timedelta(days=30)


class GoingAway(Notice):
    ship: str
    until: datetime

    @property
    def asks(self) -> Question:
        return Question("away", self.ship)


class CaptainBack(Notice):
    ship: str


async def go_away(services: Services, user: int, length: timedelta) -> datetime:
    """Begin an absence in all the person's matches, or change its end. Returns when it ends."""
    until = services.now() + length
    async with services.transaction() as tx:
        await people.update(tx, user, away_until=until)
        await _in_each_match(services, tx, user, lambda work, seat: _depart(work, seat, until))
    return until


async def come_back(services: Services, user: int, but: Container[int] = ()) -> None:
    """End an absence early. It also takes back any ship that the AI flies because of missed rounds.

    `but` holds the numbers of the matches that the person has no sight of, where the AI flies on.
    """
    async with services.transaction() as tx:
        was_away = (await people.load(tx, user)).is_away(services.now())
        await people.update(tx, user, away_until=None)
        returned = await _in_each_match(services, tx, user, _return, but)
        if not (was_away or returned):
            raise Refusal(lambda t: t("You are not away, so that changed nothing."))


async def bring_back_those_due(work: MatchWork) -> None:
    """Give their ships back to the captains whose time away has run out."""
    for seat in work.match.captains():
        if seat.absence.until and seat.absence.until <= work.now:
            await _return(work, seat)


def wants_no_dms(person: Person, seat: Seat | None, now: datetime) -> bool:
    """Whether the person is away, and has not joined this seat's match or given orders in it since."""
    return person.is_away(now) and (seat is None or seat.absence.away or seat.invited)


async def set_absence(work: MatchWork, seat: Seat, *, away: bool, until: datetime | None = None) -> None:
    """Let the AI fly for a captain, or give them their ship back."""
    was_by_choice = bool(seat.absence.until)
    seat.absence.away, seat.absence.until = away, until
    # Who has a say in an offer depends on who is away by choice.
    if was_by_choice != bool(until) and seat in work.match.humans_aloft():
        await work.end_offer()


async def _in_each_match(
    services: Services,
    tx: Transaction,
    user: int,
    change: Callable[[MatchWork, Seat], Awaitable[None]],
    but: Container[int] = (),
) -> bool:
    """Change the person's seat in each of their matches. Returns whether they had been away from any."""
    was_away = False
    for match in await matches.live_of(tx, user) + await matches.ended_but_due_of(tx, user):
        seat = match.seat_of(user)
        if seat and not seat.invited and match.id not in but and (seat.absence.until or not match.over):
            was_away |= seat.absence.away
            async with unit_of_work_in(services, tx, match) as work:
                await change(work, seat)
    return was_away


async def _depart(work: MatchWork, seat: Seat, until: datetime) -> None:
    match = work.match
    if match.mode.when_away == "play_on":
        return
    await set_absence(work, seat, away=True, until=until)
    if seat not in match.humans_aloft():
        return
    if match.mode.when_away == "pause":
        if match.status == "running":
            await state.pause(work, "away")
        return
    notice = GoingAway(ship=seat.ship, until=until)
    await work.announce(notice)
    for other in attendance.others_aloft(match, seat):
        if not await refusals.has_blocked(work.tx, other.user or 0, seat.user or 0):
            await work.repeat(notice, [other])
    await work.refresh()


async def _return(work: MatchWork, seat: Seat) -> None:
    match = work.match
    if not seat.absence.away:
        return
    await set_absence(work, seat, away=False)
    seat.absence.missed = 0
    assert seat.user
    if match.over:
        await work.tell(seat.user, MatchResult(ship=seat.ship))
    if seat not in match.humans_aloft():
        return
    await work.announce(CaptainBack(ship=seat.ship))
    await work.send_to(seat.user, Panel(round=match.round))
    if match.pause == "silence":
        await state.resume(work)
        return
    if seat.this_round.remind_at and seat.this_round.remind_at <= work.now:  # The panel is reminder enough.
        seat.this_round.remind_at, seat.this_round.reminded = None, True
    await work.refresh()
