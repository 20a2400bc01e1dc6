"""Mends the stored times after a gap: an outage, or a step of the system clock.

Rounds, lobbies and tournaments get the lost time back. An absence and an agreed pause end on a date that
people have planned by, so they follow Discord's clock. Any gap may be a wrong clock, and so moves them too,
until Discord's time shows how much of it was real.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from bot.model.match import Match
from bot.store import matches, metadata, people, tournaments
from bot.store.tournaments import CorruptTournament
from bot.store.transaction import Transaction

PULSE = timedelta(minutes=5)  # The bot notes this often that it is alive.
SURELY_DOWN = PULSE + timedelta(minutes=1)
_TOO_SHORT_TO_MATTER = timedelta(seconds=5)
_LAST_CALL = timedelta(days=1)  # A sign-up that ran out in its channel's outage gets this much more.
_TIMED = "status IN ('lobby', 'running')"


async def record_gap(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Make up for the time since the bot was last seen working, which is negative if the clock went back."""
    gap = now - last_seen
    if abs(gap) > SURELY_DOWN:
        for number in await tournaments.open_numbers(tx):
            await _move_tournament_timers(tx, number, gap)
    # The gap is not given back a second time as a channel's outage, but any wait after it is.
    await tx.run(
        "UPDATE outbox SET failing_since = coalesce(min(failing_since + ?1, ?2), ?2)"
        " WHERE failing_since IS NOT NULL OR kind = 'Probe'",
        gap.total_seconds(),
        now.timestamp(),
    )
    # What failed in the gap is tried at once, since a match may be waiting for it.
    await tx.run("UPDATE outbox SET not_before = 0 WHERE not_before > ?", now.timestamp())
    await (_clock_went_back if gap < timedelta() else _owe_time)(tx, last_seen, now)


async def backdate(tx: Transaction, last_heard: datetime) -> None:
    """Take back every note that captains could reach the bot after this moment."""
    await metadata.put(tx, "pulse", last_heard.isoformat())
    await tx.run(f"UPDATE matches SET saved_at = ?1 WHERE {_TIMED} AND saved_at > ?1", last_heard.timestamp())


async def clock_error(tx: Transaction) -> timedelta:
    return timedelta(seconds=await metadata.number(tx, "clock_error") or 0)


async def surely_reached(tx: Transaction, now: datetime) -> datetime:
    """Return the earlier of this machine's time and Discord's, so that a wrong clock deletes nothing."""
    return min(now, now - await clock_error(tx))


async def note_clock_error(tx: Transaction, error: timedelta, now: datetime) -> timedelta:
    """Keep absences and agreed pauses on their dates if the clock's error changes. Returns it as noted."""
    noted = await clock_error(tx)
    if abs(error - noted) <= SURELY_DOWN:
        return noted
    await _move_absences_and_pauses(tx, error - noted, now)
    await metadata.put(tx, "clock_error", str(round(error.total_seconds())))
    return error


async def timed_matches(tx: Transaction, address: int) -> list[Match]:
    """Return the matches whose deadlines run in a channel, or in a person's DM."""
    rows = await tx.rows(f"SELECT * FROM matches WHERE {_TIMED} AND coalesce(channel, maker) = ?", address)
    return [matches.match_from(row) for row in rows]


async def owe(tx: Transaction, match_id: int, lost: timedelta, now: datetime) -> None:
    """Note that one match has lost time, and have the scheduler add that to its deadline."""
    sql = "UPDATE matches SET owed = owed + ?, due_at = ? WHERE id = ?"
    await tx.run(sql, lost.total_seconds(), now.timestamp(), match_id)


async def owe_tournament(tx: Transaction, channel: int, since: datetime, now: datetime) -> None:
    """Give a channel's open tournament the time of an outage there."""
    sql = (
        "SELECT id, status = 'sign_up' AND due_at <= ? FROM tournaments"
        f" WHERE channel = ? AND {tournaments.OPEN}"
    )
    for number, ran_out in await tx.rows(sql, now.timestamp(), channel):
        await _move_tournament_timers(tx, number, now - since + (_LAST_CALL if ran_out else timedelta()))


async def _owe_time(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Note in each match how much time it lost. Its next change adds that to its deadline."""
    lost = "(?2 - max(?1, saved_at))"
    await tx.run(
        f"UPDATE matches SET owed = owed + {lost}, due_at = CASE WHEN {lost} > ?4 THEN ?2 ELSE due_at END"
        f" WHERE {_TIMED} AND {lost} >= ?3",
        last_seen.timestamp(),
        now.timestamp(),
        _TOO_SHORT_TO_MATTER.total_seconds(),
        SURELY_DOWN.total_seconds(),
    )


async def _clock_went_back(tx: Transaction, last_seen: datetime, now: datetime) -> None:
    """Record in each match that the clock went back, and end the waits for closed DMs.

    A paused match needs no charge: it keeps the time that was left, not a moment.
    """
    await tx.run(
        f"UPDATE matches SET owed = owed - (max(?1, saved_at) - ?2), due_at = ?2 WHERE {_TIMED}",
        last_seen.timestamp(),
        now.timestamp(),
    )
    await tx.run("UPDATE matches SET saved_at = ?1 WHERE saved_at > ?1", now.timestamp())
    await tx.run(
        "UPDATE people SET person = json_set(person, '$.dms_closed_at', NULL)"
        " WHERE CASE WHEN json_valid(person)"
        " THEN julianday(json_extract(person, '$.dms_closed_at')) > julianday(?) END",
        now.isoformat(),
    )


async def _move_tournament_timers(tx: Transaction, number: int, gap: timedelta) -> None:
    with suppress(CorruptTournament):
        tournament = await tournaments.load(tx, number)
        assert tournament
        tournament.closes_at += gap
        for pairing in tournament.pairings:
            if (duel := pairing.open_duel) and duel.paused_since:
                duel.paused_since += gap  # Its `resumes_at` is worked out anew from this.
        await tournaments.save_timers(tx, tournament)


async def _move_absences_and_pauses(tx: Transaction, by: timedelta, now: datetime) -> None:
    for match in await matches.waiting_for_a_date(tx):
        timing, away = match.timing, [seat for seat in match.seats if seat.absence.until]
        for seat in away:
            seat.absence.until = seat.absence.until and seat.absence.until + by
        timing.paused_until = timing.paused_until and timing.paused_until + by
        if away or timing.paused_until:
            await matches.save(tx, match, now, None)  # The scheduler works out when it is really due.
    for user in await people.ever_away(tx):
        if until := (await people.load(tx, user)).away_until:
            await people.update(tx, user, create=False, away_until=until + by)
