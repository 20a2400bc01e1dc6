"""Time in which captains could not reach the bot is given back to them.

The bot notes that it is alive every PULSE. After a crash the gap is therefore too long by up to that much,
which errs on the captains' side; a clean stop notes its exact moment.
"""

from datetime import datetime, timedelta

from bot.matches.attendance import closed_early
from bot.matches.edit import Edit
from bot.matches.hall import Hall
from bot.store import facts, matches
from bot.store.outbox import Notice

PULSE = timedelta(minutes=5)
_SURELY_DOWN = PULSE + timedelta(minutes=1)
_FRESH = timedelta(seconds=30)
_TOO_SHORT_TO_MATTER = timedelta(seconds=5)


async def keep_pulse(hall: Hall) -> None:
    """Call before touching a match, so that an outage is counted before anything falls due."""
    if hall.online and (hall.last_pulse is None or hall.now() - hall.last_pulse >= _FRESH):
        await note_alive(hall)


async def note_alive(hall: Hall) -> None:
    async with hall.db.write() as tx:
        now = hall.now()
        # Also without a restart: the disk may have been full, or the machine asleep.
        was_down = hall.last_pulse is None or now - hall.last_pulse > _SURELY_DOWN
        if was_down and (seen := await facts.get(tx, "pulse")):
            await matches.owe_time(
                tx,
                datetime.fromisoformat(seen),
                now,
                at_least=_TOO_SHORT_TO_MATTER.total_seconds(),
                urgent=_SURELY_DOWN.total_seconds(),
            )
        await facts.put(tx, "pulse", now.isoformat())
    hall.last_pulse = now
    if was_down:
        hall.wake()


async def give_back(edit: Edit) -> None:
    match = edit.match
    owed, match.owed = timedelta(seconds=match.owed), 0
    if not owed or not match.under_way:
        return
    await edit.set_deadline(match.deadline + owed)
    # Seconds lost to an upgrade are not worth a post in every channel.
    worth_telling = owed > min(_SURELY_DOWN, match.options.round_time / 10)
    if worth_telling and not closed_early(match):
        await edit.announce(Notice(what="time_given_back", amount=owed, deadline=match.deadline))
        await edit.refresh()
