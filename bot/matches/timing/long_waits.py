"""Keeps the waits that are no round's right through a gap: an outage, or a step of the system clock.

A tournament's timers get the time back, as a lobby's does. An absence and an agreed pause end on a date that
people have planned by, so an outage leaves them alone. Only a gap longer than either can last is taken for a
wrong clock, which would end them all at once or make them endless.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from bot.matches.timing.uptime import SURELY_DOWN
from bot.store import matches, people, tournaments
from bot.store.tournaments import CorruptTournament
from bot.store.transaction import Transaction

_WRONG_CLOCK = timedelta(days=31)


async def carry_over(tx: Transaction, gap: timedelta, now: datetime) -> None:
    """Move the waits by the gap, which is negative if the clock went back."""
    if abs(gap) > SURELY_DOWN:
        await _move_tournament_timers(tx, gap)
    if abs(gap) > _WRONG_CLOCK:
        await _move_absences_and_pauses(tx, gap, now)


async def _move_tournament_timers(tx: Transaction, gap: timedelta) -> None:
    for number in await tournaments.open_numbers(tx):
        with suppress(CorruptTournament):
            tournament = await tournaments.load(tx, number)
            assert tournament
            tournament.closes_at += gap
            for pairing in tournament.pairings:
                if (duel := pairing.open_duel) and duel.paused_since:
                    duel.paused_since += gap  # from which its `resumes_at` is worked out anew
            await tournaments.save_timers(tx, tournament)


async def _move_absences_and_pauses(tx: Transaction, gap: timedelta, now: datetime) -> None:
    away_from_a_match: set[int] = set()
    for match in await matches.readable(tx, await matches.live_or_due(tx)):
        away = [seat for seat in match.seats if seat.back_at]
        for seat in away:
            seat.back_at = seat.back_at and seat.back_at + gap
        away_from_a_match |= {seat.user for seat in away if seat.user and seat.away}
        match.paused_until = match.paused_until and match.paused_until + gap
        if away or match.paused_until:
            await matches.save(tx, match, now, None)  # the scheduler works out when it is really due
    for user in await people.ever_away(tx):
        until = (await people.load(tx, user)).away_until
        # With no match to wake it, the bot may just have been idle. So only an impossible date is mended.
        if until and (user in away_from_a_match or until > now + _WRONG_CLOCK):
            await people.update(tx, user, create=False, away_until=until + gap)
