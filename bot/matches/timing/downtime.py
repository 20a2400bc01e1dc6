"""Measures outages, and credits each match with the time in which its captains could not reach the bot.

The bot notes that it is alive every PULSE. After a crash the gap is therefore too long by up to that much,
which errs on the captains' side; a clean stop notes its exact moment. A database that refuses a change is
an outage too, until it has room again.

A system clock that jumps ahead looks like an outage, and is treated as one. One that is set back is an
outage of negative length. Either way, each round keeps the time that it had left.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from bot.matches.services import Services
from bot.matches.timing import long_waits
from bot.matches.timing.deadlines import round_length
from bot.matches.timing.uptime import SURELY_DOWN, Uptime
from bot.model.match import Match
from bot.store import matches, metadata, system_time
from bot.store.errors import StoreError
from bot.store.transaction import Transaction

_TOO_SHORT_TO_MATTER = timedelta(seconds=5)


async def keep_pulse(services: Services) -> None:
    """Note that the bot is alive, unless it just has. Call it before touching a match."""
    if services.uptime.needs_pulse(services.now()):
        await note_alive(services)


async def note_alive(services: Services) -> None:
    """Write the pulse, and credit the matches with any outage since the last one."""
    uptime = services.uptime
    was_down = not (uptime.can_save and uptime.was_up_until(services.now()))
    with noting_failure(services):
        async with services.db.write() if was_down else services.db.jot() as tx:
            now = services.now()
            if was_down:
                await _count_outage(uptime, tx, now)
            await metadata.put(tx, "pulse", now.isoformat())
    uptime.pulsed(now, outage_counted=was_down)
    if was_down:
        services.wake()


@contextmanager
def noting_failure(services: Services) -> Iterator[None]:
    """Start an outage if the database refuses a change inside the block."""
    try:
        yield
    except StoreError:
        if services.uptime.can_save:
            services.uptime.save_failed(services.now())
            services.wake()  # the scheduler keeps trying, and so learns when the outage ends
        raise


def worth_telling(match: Match, lost: timedelta) -> bool:
    """Whether to announce time given back. Seconds lost to an upgrade are not worth a post everywhere."""
    return lost > min(SURELY_DOWN, round_length(match.options) / 10)


def too_small_to_move(match: Match, owed: timedelta, now: datetime) -> bool:
    """Whether to leave the deadline where it is: it is never brought forward or put off a day unannounced."""
    if worth_telling(match, abs(owed)) or (match.deadline - now <= SURELY_DOWN and owed > timedelta()):
        return False
    return owed < timedelta() or match.options.deadline_hour is not None


async def _count_outage(uptime: Uptime, tx: Transaction, now: datetime) -> None:
    if not uptime.can_save:
        await metadata.check_room(tx)
    stayed_up = uptime.was_up_until(uptime.failed_at or now)
    since = uptime.failed_at if stayed_up else await metadata.moment(tx, "pulse")
    if since is None:
        return
    await long_waits.carry_over(tx, now - since, now)
    if since > now:
        await system_time.went_back(tx, since, now)
        return
    limits = _TOO_SHORT_TO_MATTER.total_seconds(), SURELY_DOWN.total_seconds()
    await matches.owe_time(tx, "running", since, now, *limits)
    await matches.owe_time(tx, "lobby", since, now, *limits)
