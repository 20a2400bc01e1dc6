"""The scheduler: one pass does whatever is due. Its first pass is crash recovery."""

import asyncio
import logging
from datetime import datetime, timedelta

from bot.matches import attendance, state
from bot.matches.deadlines import round_deadline
from bot.matches.messages import Post, Reminder
from bot.matches.play import away
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round
from bot.matches.timing.auto_pause import halt
from bot.matches.timing.outages import answered_since
from bot.matches.unit_of_work import load, unit_of_work, unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Match
from bot.runtime.services import Services
from bot.store import battles, matches, outbox
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

_AT_ONCE = 4  # It is low because a captain's tap queues behind them for the database.


async def tick(services: Services) -> datetime | None:
    """Do what is due, and return when something next is. While the bot is offline, no deadline passes."""
    failures: dict[int, BaseException] = {}  # These are passed over, so that they hold up no other match.
    while services.uptime.online:
        await services.keep_pulse()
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
    watching = services.crash_guard.watching
    try:
        async with watching(f"match {match_id}"):
            closing = await _do_what_is_due(services, match_id)
        if closing:  # It is watched apart, or each restart's harmless first step would clear its record.
            async with watching(f"a round of match {match_id}"):
                await _play_round(services, closing)
    except StoreError:
        raise  # The match is not to blame, so it is tried again.
    except Exception:
        log.exception("Match %d failed and is paused", match_id)
        await halt(services, match_id, "fault")


async def _do_what_is_due(services: Services, match_id: int) -> Match | None:
    """Do all that is due but playing the round. Returns the match if its round is to be played."""
    async with services.transaction() as tx:
        match = await load(tx, match_id)
        place, deadline = MatchWork(tx, match, services.now()).destination, _deadline(match)
        # The match is not saved meanwhile, as that would note that its captains could reach the bot.
        ran_out = deadline and deadline <= services.now()
        if place and deadline and ran_out and not await answered_since(services, tx, place, deadline):
            return None
        if place in services.unprobed:
            await services.probe(tx, place, "connected")
            return None
        async with unit_of_work_in(services, tx, match) as work:
            return match if await _advance(work) else None


async def _play_round(services: Services, match: Match) -> None:
    sky, levels, by_ai = match.sky, ai_levels(match), {}
    if levels:
        async with services.db.read() as tx:
            ai_seed = (await battles.seeds(tx, match.id)).ai
        # The AI thinks outside any transaction, so that the database is free for taps.
        by_ai = await services.think(lambda: ai_drafts(sky, levels, ai_seed))
    async with unit_of_work(services, match.id) as work:
        if _closing(work) and work.match.sky == sky and ai_levels(work.match) == levels:
            await close_round(work, by_ai)


def _deadline(match: Match) -> datetime | None:
    """Return the deadline that people are held to, if one runs, with any time that they are owed."""
    if match.mode.self_paced or not (match.status == "lobby" or attendance.open_deadline(match)):
        return None
    return match.timing.deadline + timedelta(seconds=match.timing.owed)


async def _advance(work: MatchWork) -> bool:
    """Do what is due, and return whether the round is to be played."""
    match = work.match
    if match.mode.self_paced:  # It falls due only when its player has left it alone for too long.
        if match.under_way and match.timing.deadline <= work.now:
            await state.end(work)
        return False
    await away.bring_back_those_due(work)
    if (pause_ends := attendance.pause_ends_at(match)) and pause_ends <= work.now:
        await state.resume(work)
    if match.status == "lobby" and match.timing.deadline <= work.now:
        await state.close_lobby(work, "idle")
    if match.status != "running":
        return False
    if not _closing(work):
        await _remind(work)
    elif await _unseen(work):
        state.shift_deadline(match, round_deadline(match.options, work.now) - match.timing.deadline)
    else:
        return True
    return False


def _closing(work: MatchWork) -> bool:
    match = work.match
    return match.status == "running" and (
        attendance.closed_early(match) or attendance.closes_at(match) <= work.now
    )


async def _unseen(work: MatchWork) -> bool:
    """Whether the deadline has come before Discord took the post that opens the round."""
    match = work.match
    if attendance.closed_early(match) or not match.humans_aloft():
        return False
    return await outbox.is_queued(work.tx, match.id, Post(round=match.round))


async def _remind(work: MatchWork) -> None:
    for seat in attendance.to_remind(work.match):
        if seat.user and seat.this_round.remind_at and seat.this_round.remind_at <= work.now:
            seat.this_round.remind_at, seat.this_round.reminded = None, True
            await work.tell(seat.user, Reminder(round=work.match.round))
