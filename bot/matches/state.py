"""Every change of a match's status or deadline, with all that follows from it.

Nothing else sets a status: a match starts, pauses, resumes and ends here.
"""

from datetime import datetime, timedelta

from bot.matches import attendance
from bot.matches.deadlines import (
    extension,
    on_the_hour,
    reminder_span,
    reminder_time,
    round_deadline,
    round_length,
    too_small_to_move,
    worth_telling,
)
from bot.matches.messages import LOBBY, ORDERS, DeadlineNotice, Followed, LastPost, Notice, Question
from bot.matches.work import MatchWork
from bot.model.match import Battle, Closure, Match, Pause, Seat
from bot.model.request import Refusal
from bot.standings.counting import count_match
from bot.standings.entrants import enrol
from bot.standings.rated import rule_at_start
from bot.store import drafts, matches, outbox, people
from bot.store.errors import if_readable
from bot.text.durations import MAX_DURATION, MIN_DURATION

_FURTHEST_DEADLINE = 4 * MAX_DURATION


class LobbyClosed(Notice):
    why: Closure


class Paused(Notice):
    why: Pause
    until: datetime | None = None

    @property
    def asks(self) -> Question | None:
        return ORDERS if self.why == "silence" else None


class Resumed(DeadlineNotice):
    """Tells the channel that a pause is over."""


class GoesOn(DeadlineNotice):
    """Tells a captain that a pause is over."""


class Moved(DeadlineNotice):
    """Tells a captain that the match goes on in another channel."""

    follows_channel = True  # It links to the match's new thread, which must be made first.


class Extended(DeadlineNotice):
    amount: timedelta
    ship: str | None = None  # It is None if a moderator gave the time.


class DowntimeCredited(DeadlineNotice):
    amount: timedelta


class ClockSetBack(DeadlineNotice):
    """The host's clock went back, and the deadline has moved with it."""


class MatchResult(Notice):
    """Tells the captain of this ship how the match ended."""

    ship: str


async def start(work: MatchWork, battle: Battle) -> None:
    """Turn a lobby into a running match, whose first round the caller then opens."""
    match = work.match
    await rule_at_start(work.tx, match, work.now)
    match.status, match.battle = "running", battle
    for seat in match.captains():
        await enrol(work.tx, match, seat, starter=True)
    await _leave_lobby(work)


async def close_lobby(work: MatchWork, why: Closure, actor: int | None = None) -> None:
    """Close a lobby. Its post says why; one that held its channel, and may be far up, is announced too."""
    match = work.match
    match.status, match.lobby.closure = "cancelled", why
    if not match.venue.home and why in ("idle", "called_off"):
        await work.announce(LobbyClosed(why=why), actor)
    await work.refresh(LOBBY)
    await _leave_lobby(work)


async def pause(
    work: MatchWork, why: Pause, actor: int | None = None, *, until: datetime | None = None
) -> None:
    """Pause a match, and say so in its channel."""
    await work.announce(Paused(why=why, until=until), actor)
    await work.refresh()
    await pause_unannounced(work, why, until)


async def pause_unannounced(work: MatchWork, why: Pause, until: datetime | None = None) -> None:
    """Pause a match, or change the cause of its pause. The caller tells whoever can still be reached."""
    match, timing = work.match, work.match.timing
    match.status, match.pause = "paused", why
    timing.paused_at, timing.paused_until = timing.paused_at or work.now, until
    await work.redraw_panels()
    await _moved_on(work)


async def resume(work: MatchWork, actor: int | None = None, *, moved: bool = False) -> None:
    """End a pause. The round gets at least the time that it had left. `moved` says that it has moved."""
    match, timing = work.match, work.match.timing
    earliest = work.now + max(timing.deadline - (timing.paused_at or work.now), MIN_DURATION)
    if match.pause != "moderator":  # Nobody may have seen the round, so it gets its whole time.
        earliest = max(earliest, round_deadline(match.options, work.now))
    match.status, match.pause = "running", None
    timing.paused_at, timing.paused_until, timing.silent_rounds = None, None, 0
    for seat in match.humans_aloft():
        if await if_readable(drafts.load(work.tx, match.id, seat.ship)) is None:
            await work.new_orders(seat)
    await _release_messages(work)
    await move_deadline(work, earliest - timing.deadline)
    due = attendance.open_deadline(match)
    await work.announce(Resumed(deadline=due), actor)
    await work.redraw_panels()
    await work.refresh()
    await _moved_on(work)
    if not moved:
        await work.repeat(GoesOn(deadline=due), match.humans_aloft())
    for seat in match.captains() if moved else []:
        await work.repeat(Moved(deadline=due if seat in match.humans_aloft() else None), [seat])


async def round_opened(work: MatchWork) -> None:
    """Do what follows from a match going on to its next round."""
    await _moved_on(work)
    if work.match.humans_aloft():  # Otherwise the result follows at once.
        await _tell_followers(work)


async def end(work: MatchWork, actor: int | None = None) -> None:
    """End a match: finished if its battle has an outcome, and else cancelled. Count it, and tell everyone."""
    match = work.match
    match.status, match.pause = "finished" if match.outcome else "cancelled", None
    await drafts.discard(work.tx, match.id)
    await _release_messages(work)
    if not match.mode.self_paced:
        await count_match(work.tx, match, work.now)
    await work.announce(LastPost(), actor)
    await work.refresh(match.battle.played_out_from if match.battle else None)
    await _moved_on(work)
    await _tell_followers(work)
    await matches.drop_bystanders(work.tx, match.id, "follower")
    await _tell_results(work)


async def cancel(work: MatchWork, moderator: int | None) -> None:
    """End a match with no result, or close its lobby."""
    if work.match.started:
        await end(work, moderator)
    else:
        await close_lobby(work, "called_off", moderator)


async def set_deadline(work: MatchWork, deadline: datetime) -> None:
    """Give the round a deadline, and have each captain reminded of it."""
    work.match.timing.deadline = deadline
    for seat in work.match.seats:
        seat.this_round.reminded = False
    await plan_reminders(work, reminder_span(work.match.options, deadline - work.now))


async def move_deadline(work: MatchWork, by: timedelta) -> None:
    """Move the deadline by at least so much, onto the fixed hour if there is one. Reminders start anew."""
    await set_deadline(work, _moved_deadline(work.match, by))


def shift_deadline(match: Match, by: timedelta) -> None:
    """Move the deadline in a way that changes nothing for the captains: their reminders just move along."""
    by = _moved_deadline(match, by) - match.timing.deadline
    match.timing.deadline += by
    for seat in match.seats:
        seat.this_round.remind_at = seat.this_round.remind_at and seat.this_round.remind_at + by


async def announce_deadline(
    work: MatchWork, notice: DeadlineNotice, actor: int | None = None, *, but: Seat | None = None
) -> None:
    """Announce why the deadline has moved, and tell the captains who are awaited, but for one."""
    notice.deadline = attendance.open_deadline(work.match)
    await work.announce(notice, actor)
    if notice.deadline:
        await work.repeat(
            notice, [seat for seat in attendance.to_remind(work.match) if seat is not but], actor
        )
        await work.redraw_panels()
    await work.refresh()


async def extend_deadline(
    work: MatchWork, amount: timedelta | None = None, *, ship: str | None = None, actor: int | None = None
) -> None:
    """Add time to the round, in a pause too; by default a round's. `ship` or `actor` is who adds it."""
    options, timing, before = work.match.options, work.match.timing, work.match.timing.deadline
    amount = extension(options, before, amount or round_length(options))
    if before + amount > (timing.paused_at or work.now) + _FURTHEST_DEADLINE:
        raise Refusal(lambda t: t("That deadline is too far off. Use `/battle pause` for a long break."))
    await move_deadline(work, amount)
    await announce_deadline(work, Extended(amount=timing.deadline - before, ship=ship), actor)


async def credit_downtime(work: MatchWork) -> None:
    """Settle the time that a match is owed after an outage, or owes after the system clock went back."""
    match, timing = work.match, work.match.timing
    timing.opened_at = min(timing.opened_at, work.now)  # A round in which all are ready is due from then.
    owed, timing.owed = timedelta(seconds=timing.owed), 0
    if match.status == "lobby":
        timing.deadline += owed
    if not owed or not match.under_way or too_small_to_move(match, owed, work.now):
        return
    of_use = attendance.open_deadline(match) and on_the_hour(match.options, timing.deadline + owed) > work.now
    if of_use and (worth_telling(match, abs(owed)) or match.options.deadline_hour is not None):
        await move_deadline(work, owed)
        await announce_deadline(work, DowntimeCredited(amount=owed) if owed > timedelta() else ClockSetBack())
    else:
        shift_deadline(match, owed)


async def plan_reminders(work: MatchWork, span: timedelta | None = None) -> None:
    """Set each captain's reminder for the last quarter of `span`, which by default is a round."""
    match = work.match
    for seat in match.seats:
        seat.this_round.remind_at = None
        if seat.user and not seat.this_round.reminded:
            person, whole = await people.load(work.tx, seat.user), span or round_length(match.options)
            seat.this_round.remind_at = reminder_time(person, whole, match.timing.deadline, work.now)


def _moved_deadline(match: Match, by: timedelta) -> datetime:
    # In a pause the deadline only keeps the time left. It is put on the hour when play goes on.
    moved = match.timing.deadline + by
    return moved if match.status == "paused" else on_the_hour(match.options, moved)


async def _leave_lobby(work: MatchWork) -> None:
    await drafts.discard_placements(work.tx, work.match.id)
    await matches.drop_bystanders(work.tx, work.match.id, "removed")
    await work.close_questions()


async def _moved_on(work: MatchWork) -> None:
    """Do what follows from any new status or round."""
    await work.refresh_line()
    await work.end_offer()


async def _release_messages(work: MatchWork) -> None:
    """Let the messages go that a pause has held, to the channel that the match has now."""
    if work.match.unreadable:  # They could not be composed.
        await outbox.drop_held(work.tx, work.match.id)
    await outbox.release(work.tx, work.match.id)
    await outbox.move(work.tx, work.match.id, work.match.venue.channel)


async def _tell_followers(work: MatchWork) -> None:
    for user in await matches.bystanders(work.tx, work.match.id, "follower"):
        if not work.match.seat_of(user):
            await work.send_to(user, Followed(round=work.match.round))


async def _tell_results(work: MatchWork) -> None:
    """Tell each captain the result, and those who have left the match if it counted for their points."""
    match = work.match
    counted = (x for x in match.scoring.entrants if x.change is not None or x.withheld == "too_few_rounds")
    ships = {x.user: x.first_ship for x in counted} | {seat.user: seat.ship for seat in match.captains()}
    away = {seat.user for seat in match.captains() if seat.absence.until}  # They are told on their return.
    for user, ship in ships.items():
        if user and user not in away:
            await work.tell(user, MatchResult(ship=ship))
