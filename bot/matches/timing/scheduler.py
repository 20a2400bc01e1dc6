"""The scheduler: one pass does whatever is due. Its first pass is crash recovery."""

import asyncio
import logging
from datetime import datetime

from bot.matches.lobby.leaving import close_lobby
from bot.matches.play import attendance, away
from bot.matches.play.extra_time import resume_play
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round
from bot.matches.services import Services
from bot.matches.timing.auto_pause import halt
from bot.matches.timing.deadlines import round_deadline
from bot.matches.timing.downtime import keep_pulse
from bot.matches.unit_of_work import UnitOfWork, unit_of_work
from bot.model.notice import Notice
from bot.store import battles, matches, outbox
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

_AT_ONCE = 4  # few, because a captain's tap queues behind them for the database


async def tick(services: Services) -> datetime | None:
    """Do what is due, and return when something next is. While the bot is offline, no deadline passes."""
    failures: dict[int, BaseException] = {}  # passed over, so that they hold up no other match
    while services.uptime.online:
        await keep_pulse(services)
        async with services.db.read() as tx:
            due = await matches.due(tx, services.now(), _AT_ONCE + len(failures))
            if not due:
                return await matches.next_due(tx)
        due = [match for match in due if match not in failures][:_AT_ONCE]
        if not due:
            raise next(iter(failures.values()))
        results = await asyncio.gather(*(_attend(services, match) for match in due), return_exceptions=True)
        failures |= {match: failure for match, failure in zip(due, results, strict=True) if failure}
    return None


async def _attend(services: Services, match_id: int) -> None:
    try:
        await _do_what_is_due(services, match_id)
    except StoreError:
        raise  # the match is not to blame, so it is tried again
    except Exception:
        log.exception("Match %d failed and is paused", match_id)
        await halt(services, match_id, "fault")


async def _do_what_is_due(services: Services, match_id: int) -> None:
    async with unit_of_work(services, match_id) as work:
        match = work.match
        await away.bring_back_those_due(work)
        if (pause_ends := attendance.pause_ends_at(match)) and pause_ends <= work.now:
            await resume_play(work, None)
        if match.status == "lobby" and match.deadline <= work.now:
            await close_lobby(work, Notice(what="lobby_expired"))
        if match.status != "running":
            return
        if not _closing(work):
            await _remind(work)
            return
        if await _unseen(work):
            await work.move_deadline(round_deadline(match.options, work.now) - match.deadline, quietly=True)
            return
        if not (levels := ai_levels(match)):
            await close_round(work, {})
            return
        sky, ai_seed = match.sky, (await battles.seeds(work.tx, match_id)).ai

    by_ai = await services.think(lambda: ai_drafts(sky, levels, ai_seed))  # with the database free for taps

    async with unit_of_work(services, match_id) as work:
        if _closing(work) and work.match.sky == sky and ai_levels(work.match) == levels:
            await close_round(work, by_ai)


def _closing(work: UnitOfWork) -> bool:
    match = work.match
    return match.status == "running" and (
        attendance.closed_early(match) or attendance.closes_at(match) <= work.now
    )


async def _unseen(work: UnitOfWork) -> bool:
    """Whether the deadline has come before Discord took the post that opens the round."""
    match = work.match
    if attendance.closed_early(match) or not match.humans_aloft():
        return False
    return await outbox.has_post(work.tx, match.id, match.round)


async def _remind(work: UnitOfWork) -> None:
    for seat in attendance.to_remind(work.match):
        if seat.user and seat.remind_at and seat.remind_at <= work.now:
            seat.remind_at, seat.reminded = None, True
            await work.send_to(seat.user, "reminder")
