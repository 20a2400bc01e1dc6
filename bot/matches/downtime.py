"""Time in which captains could not reach the bot is given back to them.

The bot notes that it is alive every PULSE. After a crash the gap is therefore too long by up to that much,
which errs on the captains' side; a clean stop notes its exact moment. A database that refuses a change is
an outage too, until it has room again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from bot.matches.attendance import closed_early
from bot.matches.edit import Edit
from bot.matches.hall import Hall
from bot.store import facts, matches
from bot.store.errors import StoreError
from bot.store.models import Match
from bot.store.outbox import Notice
from bot.store.transaction import Transaction

PULSE = timedelta(minutes=5)
_SURELY_DOWN = PULSE + timedelta(minutes=1)
_FRESH = timedelta(seconds=30)
_TOO_SHORT_TO_MATTER = timedelta(seconds=5)


async def keep_pulse(hall: Hall) -> None:
    """Call before touching a match, so that an outage is counted before anything falls due."""
    fresh = hall.last_pulse and abs(hall.now() - hall.last_pulse) < _FRESH
    if hall.online and (hall.failed_at or not fresh):
        await note_alive(hall)


async def note_alive(hall: Hall) -> None:
    was_down = hall.failed_at or not _pulse_reaches(hall, hall.now())
    with noting_failure(hall):
        async with hall.db.write() if was_down else hall.db.jot() as tx:
            now = hall.now()
            if was_down:
                await _count_outage(hall, tx, now)
            await facts.put(tx, "pulse", now.isoformat())
    hall.last_pulse = now
    if was_down:
        hall.failed_at = None
        hall.wake()


@contextmanager
def noting_failure(hall: Hall) -> Iterator[None]:
    try:
        yield
    except StoreError:
        if hall.failed_at is None:
            hall.failed_at = hall.now()
            hall.wake()  # the match clock keeps trying, and so learns when the outage ends
        raise


async def give_back(edit: Edit) -> None:
    match = edit.match
    owed, match.owed = timedelta(seconds=match.owed), 0
    if match.status == "lobby":
        match.deadline += owed
    if not owed or not match.under_way:
        return
    await edit.set_deadline(match.deadline + owed)
    of_use = match.humans_aloft() and not closed_early(match) and match.deadline > edit.now
    if of_use and worth_telling(match, owed):
        await edit.announce(Notice(what="time_given_back", amount=owed, deadline=match.deadline))
        await edit.refresh()


def worth_telling(match: Match, lost: timedelta) -> bool:
    """Seconds lost to an upgrade are not worth a post in every channel."""
    return lost > min(_SURELY_DOWN, match.options.round_time / 10)


def _pulse_reaches(hall: Hall, moment: datetime) -> bool:
    """It can fall short without a restart too: the machine may have been asleep."""
    return hall.last_pulse is not None and moment - hall.last_pulse <= _SURELY_DOWN


async def _count_outage(hall: Hall, tx: Transaction, now: datetime) -> None:
    if hall.failed_at:
        await facts.check_room(tx)
    since = hall.failed_at if _pulse_reaches(hall, hall.failed_at or now) else await _last_seen(tx)
    if since is None:
        return
    limits = _TOO_SHORT_TO_MATTER.total_seconds(), _SURELY_DOWN.total_seconds()
    await matches.owe_time(tx, "running", since, now, *limits)
    if hall.last_pulse is None:  # no pulse is kept for lobbies alone, so a mere gap in it proves nothing
        await matches.owe_time(tx, "lobby", since, now, *limits)


async def _last_seen(tx: Transaction) -> datetime | None:
    try:
        return datetime.fromisoformat(await facts.get(tx, "pulse") or "")
    except ValueError:  # a new database, or a spoilt note
        return None
