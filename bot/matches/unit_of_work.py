"""The one way to change a match: load it, change it, and save it with the messages that tell of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.matches import attendance, state
from bot.matches.checks import check_readable
from bot.matches.work import MatchWork
from bot.model.match import Match
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import matches
from bot.store.transaction import Transaction


async def load(tx: Transaction, match_id: int) -> Match:
    """Load a match for a request that needs all of it."""
    match = await matches.find(tx, match_id)
    if match is None:
        raise Refusal(lambda t: t("There is no such match."))
    return check_readable(match)


@asynccontextmanager
async def unit_of_work(services: Services, match_id: int) -> AsyncIterator[MatchWork]:
    """Load a match, let the caller change it, and save it. An exception rolls everything back."""
    async with services.transaction() as tx, unit_of_work_in(services, tx, await load(tx, match_id)) as work:
        yield work


@asynccontextmanager
async def unit_of_work_in(
    services: Services, tx: Transaction, match: Match, *, credit: bool = True
) -> AsyncIterator[MatchWork]:
    """Let the caller change a loaded match inside an open transaction, and save it.

    First the match gets any time that an outage has cost it, unless `credit` is off.
    """
    work = MatchWork(tx, match, services.now())
    if credit:
        await state.credit_downtime(work)
    yield work
    await matches.save(tx, match, attendance.due_at(match), work.now if services.uptime.online else None)
