"""Mends the stored times after a gap: an outage, or a step of the system clock.

Rounds, lobbies and tournaments get the lost time back. An absence and an agreed pause end on a date that
people have planned by, so an outage leaves them alone. Only a gap longer than either can last is taken for a
wrong clock, which would end them all at once or make them endless.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from bot.store import matches, people, tournaments
from bot.store.tournaments import CorruptTournament
from bot.store.transaction import Transaction

PULSE = timedelta(minutes=5)  # The bot notes this often that it is alive.
SURELY_DOWN = PULSE + timedelta(minutes=1)
_TOO_SHORT_TO_MATTER = timedelta(seconds=5)

_WRONG_CLOCK = timedelta(days=31)


async def record_gap(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Make up for the time since the bot was last seen working, which is negative if the clock went back."""
    gap = now - last_seen
    if abs(gap) > SURELY_DOWN:
        await _move_tournament_timers(tx, gap)
    if abs(gap) > _WRONG_CLOCK:
        await _move_absences_and_pauses(tx, gap, now)
    await (_clock_went_back if gap < timedelta() else _owe_time)(tx, last_seen, now)


async def _owe_time(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Note in each match how much time it lost. Its next change adds that to its deadline."""
    lost = "(?2 - max(?1, saved_at))"
    await tx.run(
        f"UPDATE matches SET owed = owed + {lost}, due_at = CASE WHEN {lost} > ?4 THEN ?2 ELSE due_at END"
        f" WHERE status IN ('lobby', 'running') AND {lost} >= ?3",
        last_seen.timestamp(),
        now.timestamp(),
        _TOO_SHORT_TO_MATTER.total_seconds(),
        SURELY_DOWN.total_seconds(),
    )


async def _clock_went_back(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Record in each match that the clock went back, and end the waits for retries and closed DMs.

    A paused match needs no charge: it keeps the time that was left, not a moment.
    """
    await tx.run(
        "UPDATE matches SET owed = owed - (max(?1, saved_at) - ?2), due_at = ?2"
        " WHERE status IN ('lobby', 'running')",
        last_seen.timestamp(),
        now.timestamp(),
    )
    await tx.run("UPDATE matches SET saved_at = ?1 WHERE saved_at > ?1", now.timestamp())
    await tx.run("UPDATE outbox SET not_before = 0 WHERE not_before > ?", now.timestamp())
    await tx.run(
        "UPDATE people SET person = json_set(person, '$.dms_closed_at', NULL)"
        " WHERE CASE WHEN json_valid(person)"
        " THEN julianday(json_extract(person, '$.dms_closed_at')) > julianday(?) END",
        now.isoformat(),
    )


async def _move_tournament_timers(tx: Transaction, gap: timedelta) -> None:
    for number in await tournaments.open_numbers(tx):
        with suppress(CorruptTournament):
            tournament = await tournaments.load(tx, number)
            assert tournament
            tournament.closes_at += gap
            for pairing in tournament.pairings:
                if (duel := pairing.open_duel) and duel.paused_since:
                    duel.paused_since += gap  # Its `resumes_at` is worked out anew from this.
            await tournaments.save_timers(tx, tournament)


async def _move_absences_and_pauses(tx: Transaction, gap: timedelta, now: datetime) -> None:
    away_from_a_match: set[int] = set()
    for match in await matches.live_or_due(tx):
        timing, away = match.timing, [seat for seat in match.seats if seat.absence.until]
        for seat in away:
            seat.absence.until = seat.absence.until and seat.absence.until + gap
        away_from_a_match |= {seat.user for seat in away if seat.user}
        timing.paused_until = timing.paused_until and timing.paused_until + gap
        if away or timing.paused_until:
            await matches.save(tx, match, now, None)  # The scheduler works out when it is really due.
    for user in await people.ever_away(tx):
        until = (await people.load(tx, user)).away_until
        # With no match to wake it, the bot may just have been idle. So only an impossible date is mended.
        if until and (user in away_from_a_match or until > now + _WRONG_CLOCK):
            await people.update(tx, user, create=False, away_until=until + gap)
