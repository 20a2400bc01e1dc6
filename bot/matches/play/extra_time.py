"""Gives a round more time, whoever asks for it: by ending a pause, or by extending the deadline."""

from datetime import timedelta

from bot.matches.play.seats import start_orders_afresh
from bot.matches.refusal import Refusal
from bot.matches.timing.deadlines import extension, round_deadline, round_length
from bot.matches.unit_of_work import UnitOfWork
from bot.model.notice import Notice
from bot.store import drafts, outbox
from bot.store.errors import CorruptMatch
from bot.text.durations import MAX_DURATION, MIN_DURATION

_FURTHEST_DEADLINE = 4 * MAX_DURATION


async def resume_play(work: UnitOfWork, actor: int | None) -> None:
    """End a pause. The round gets at least the time that it had left."""
    match = work.match
    left = max(match.deadline - (match.paused_at or work.now), MIN_DURATION)
    earliest = work.now + left
    if match.pause != "moderator":  # nobody may have seen the round, so it gets its whole time
        earliest = max(earliest, round_deadline(match.options, work.now))
    match.status, match.pause, match.paused_at, match.silent_rounds = "running", None, None, 0
    match.paused_until = None
    for seat in match.humans_aloft():
        try:
            await drafts.load(work.tx, match.id, seat.ship)
        except CorruptMatch:
            await start_orders_afresh(work, seat)
    await outbox.release(work.tx, match.id, match.channel)
    await work.move_deadline(earliest - match.deadline, Notice(what="resumed"), actor)


async def extend_deadline(
    work: UnitOfWork, amount: timedelta | None = None, *, ship: str | None = None, actor: int | None = None
) -> None:
    """Add time to the round, in a pause too; by default a round's. `ship` or `actor` is who adds it."""
    match = work.match
    amount = extension(match.options, match.deadline, amount or round_length(match.options))
    if match.deadline + amount > (match.paused_at or work.now) + _FURTHEST_DEADLINE:
        raise Refusal(lambda t: t("That deadline is too far off. Use `/battle pause` for a long break."))
    await work.move_deadline(amount, Notice(what="extended", ship=ship), actor)
