"""The match clock: one pass does whatever is due. Its first pass is crash recovery."""

import asyncio
import logging
from datetime import datetime

from bot.matches import attendance
from bot.matches.downtime import keep_pulse
from bot.matches.edit import Edit
from bot.matches.editing import editing
from bot.matches.hall import Hall
from bot.matches.lobby import close_lobby
from bot.matches.rounds import ai_drafts, ai_levels, close_round
from bot.matches.times import round_deadline
from bot.matches.trouble import halt
from bot.store import battles, matches, outbox
from bot.store.errors import StoreError
from bot.store.outbox import Notice

log = logging.getLogger(__name__)

_AT_ONCE = 4  # few, because a captain's tap queues behind them for the database


async def tick(hall: Hall) -> datetime | None:
    """Returns when something is next due. While captains cannot reach the bot, no deadline passes."""
    failures: dict[int, BaseException] = {}  # passed over, so that they hold up no other match
    while hall.online:
        await keep_pulse(hall)
        async with hall.db.read() as tx:
            due = await matches.due(tx, hall.now(), _AT_ONCE + len(failures))
            if not due:
                return await matches.next_due(tx)
        due = [match for match in due if match not in failures][:_AT_ONCE]
        if not due:
            raise next(iter(failures.values()))
        results = await asyncio.gather(*(_attend(hall, match) for match in due), return_exceptions=True)
        failures |= {match: failure for match, failure in zip(due, results, strict=True) if failure}
    return None


async def _attend(hall: Hall, match_id: int) -> None:
    try:
        await _do_what_is_due(hall, match_id)
    except StoreError:
        raise  # not this match's fault, so it is tried again
    except Exception:
        log.exception("Match %d failed and is paused", match_id)
        await halt(hall, match_id, "fault")


async def _do_what_is_due(hall: Hall, match_id: int) -> None:
    async with editing(hall, match_id) as edit:
        match = edit.match
        if match.status == "lobby" and match.deadline <= edit.now:
            await close_lobby(edit, Notice(what="lobby_expired"))
        if match.status != "running":
            return
        if not _closing(edit):
            await _remind(edit)
            return
        if await _unseen(edit):
            await edit.set_deadline(round_deadline(match.options, edit.now))
            return
        if not (levels := ai_levels(match)):
            await close_round(edit, {})
            return
        sky, ai_seed = match.sky, (await battles.seeds(edit.tx, match_id)).ai

    by_ai = await hall.think(lambda: ai_drafts(sky, levels, ai_seed))  # with the database free for taps

    async with editing(hall, match_id) as edit:
        if _closing(edit) and edit.match.sky == sky and ai_levels(edit.match) == levels:
            await close_round(edit, by_ai)


def _closing(edit: Edit) -> bool:
    match = edit.match
    return match.status == "running" and (
        attendance.closed_early(match) or attendance.closes_at(match) <= edit.now
    )


async def _unseen(edit: Edit) -> bool:
    """Whether the deadline has come before Discord took the post that opens the round."""
    match = edit.match
    if attendance.closed_early(match) or not match.humans_aloft():
        return False
    return await outbox.has_post(edit.tx, match.id, match.round)


async def _remind(edit: Edit) -> None:
    for seat in attendance.to_remind(edit.match):
        if seat.user and seat.remind_at and seat.remind_at <= edit.now:
            seat.remind_at, seat.reminded = None, True
            await edit.send_to(seat.user, "reminder")
