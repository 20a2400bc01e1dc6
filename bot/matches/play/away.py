"""A captain's announced absence: the AI flies their ships, and no DM comes, until they are back."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.matches.play import attendance
from bot.matches.play.extra_time import resume_play
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.unit_of_work import UnitOfWork, load, transaction, unit_of_work_in
from bot.model.match import Header, Match, Seat
from bot.model.notice import Notice
from bot.store import matches, people
from bot.store.errors import CorruptMatch
from bot.store.transaction import Transaction

LONGEST_AWAY = timedelta(days=30)


async def go_away(services: Services, user: int, length: timedelta) -> datetime:
    """Begin an absence in all the person's matches, or change its end. Returns when it ends."""
    until = services.now() + length
    async with transaction(services) as tx:
        await people.update(tx, user, away_until=until)
        await _in_each_match(services, tx, user, lambda work, seat: _depart(work, seat, until))
    return until


async def come_back(services: Services, user: int) -> None:
    """End an absence early. It also takes back any ship that the AI flies because of missed rounds."""
    async with transaction(services) as tx:
        was_away = (await people.load(tx, user)).is_away(services.now())
        await people.update(tx, user, away_until=None)
        returned = await _in_each_match(services, tx, user, _return)
        if not (was_away or returned):
            raise Refusal(lambda t: t("You are not away, so that changed nothing."))


async def bring_back_those_due(work: UnitOfWork) -> None:
    """Give their ships back to the captains whose time away has run out."""
    for seat in work.match.captains():
        if seat.away_until and seat.away_until <= work.now:
            await _return(work, seat)


async def wants_no_dms(services: Services, user: int, match: Header) -> bool:
    """Whether the person is away, and has not joined this match or given orders in it since they left."""
    async with services.db.read() as tx:
        if not (await people.load(tx, user)).is_away(services.now()):
            return False
    seat = match.seat_of(user) if isinstance(match, Match) else None
    return seat is None or seat.away or seat.invited


async def _in_each_match(
    services: Services, tx: Transaction, user: int, change: Callable[[UnitOfWork, Seat], Awaitable[None]]
) -> bool:
    """Change the person's seat in each of their matches. Returns whether they had been away from any."""
    was_away = False
    for header in await matches.live_of(tx, user) + await matches.ended_but_due_of(tx, user):
        with suppress(CorruptMatch):
            async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
                seat = work.match.seat_of(user)
                if seat and not seat.invited and (seat.away_until or not header.over):
                    was_away |= seat.away
                    await change(work, seat)
    return was_away


async def _depart(work: UnitOfWork, seat: Seat, until: datetime) -> None:
    match = work.match
    if match.tournament:  # in a tournament the AI flies for nobody
        return
    attendance.stand_in_for(seat, until)
    if not _flying(match, seat):
        return
    if match.practice:  # it is played in the DMs, and keeps nobody else waiting
        if match.status == "running":
            await work.pause("away")
        return
    notice = Notice(what="going_away", ship=seat.ship, until=until)
    await work.announce(notice)
    if attendance.count_request(seat):
        await work.tell_captains(notice, but=seat)
    await work.refresh()


async def _return(work: UnitOfWork, seat: Seat) -> None:
    match = work.match
    if not seat.away:
        return
    seat.away, seat.back_at, seat.missed = False, None, 0
    assert seat.user
    if match.over:
        await work.tell(seat.user, Notice(what="result", ship=seat.ship))
    if not _flying(match, seat):
        return
    await work.announce(Notice(what="back", ship=seat.ship))
    await work.send_to(seat.user, "panel")
    if match.pause == "silence":
        await resume_play(work, None)
        return
    if seat.remind_at and seat.remind_at <= work.now:  # the panel is reminder enough
        seat.remind_at, seat.reminded = None, True
    await work.refresh()


def _flying(match: Match, seat: Seat) -> bool:
    return match.under_way and seat in match.humans_aloft()
