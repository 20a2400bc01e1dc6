"""Gives the review of a match that is over, and works it out the first time."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.ai.review import fought_rounds, judge_round, sum_up
from bot.engine.record import Record
from bot.matches import viewing
from bot.model.match import Match
from bot.model.request import Refusal
from bot.model.review import Review
from bot.runtime.services import Services
from bot.store import battles, reviews
from bot.store.battles import Absences


@dataclass(frozen=True)
class Reviewed:
    match: Match
    record: Record
    review: Review
    absences: Mapping[int, Absences]  # By round.


async def review_of(
    services: Services, match_id: int, before_work: Callable[[], None] = lambda: None
) -> Reviewed:
    """Return a match's review. If it has yet to be worked out, `before_work` may refuse that."""
    match, record = await viewing.record_so_far(services, match_id)
    if not match.over:
        raise Refusal(lambda t: t("A battle gets its review once it is over."))
    async with services.reviewing.setdefault(match_id, asyncio.Lock()):
        async with services.db.read() as tx:
            review, absences = await reviews.find(tx, match_id), await battles.absences(tx, match_id)
        if review is None:
            before_work()
            # Each round is a step of its own, so that AI captains get their turns at the thread in between.
            rounds = [await services.think(partial(judge_round, *each)) for each in fought_rounds(record)]
            review = await services.think(partial(sum_up, record, rounds))
            async with services.transaction() as tx:
                await reviews.save(tx, match_id, review)
    return Reviewed(match, record, review, absences)
