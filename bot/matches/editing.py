"""The one way to change a match: load it, change it, and save it with its next due time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.matches.attendance import due_at
from bot.matches.downtime import give_back, keep_pulse, noting_failure
from bot.matches.edit import Edit
from bot.matches.hall import Hall
from bot.matches.refusal import Refusal
from bot.store import matches
from bot.store.models import Match
from bot.store.transaction import Transaction


@asynccontextmanager
async def changing(hall: Hall) -> AsyncIterator[Transaction]:
    await keep_pulse(hall)
    with noting_failure(hall):
        async with hall.db.write() as tx:
            yield tx
    hall.wake()


@asynccontextmanager
async def editing(hall: Hall, match_id: int) -> AsyncIterator[Edit]:
    """A refusal or an error inside leaves the match as it was."""
    async with changing(hall) as tx, editing_in(hall, tx, await load(tx, match_id)) as edit:
        yield edit


@asynccontextmanager
async def editing_in(hall: Hall, tx: Transaction, match: Match) -> AsyncIterator[Edit]:
    edit = Edit(tx, match, hall.now())
    captains = _captains(match)
    await give_back(edit)
    yield edit
    await matches.save(tx, match, due_at(match), edit.now if hall.online else None)
    if _captains(match) != captains:
        await matches.set_captains(tx, match.id, _captains(match))


async def load(tx: Transaction, match_id: int) -> Match:
    match = await matches.load(tx, match_id)
    if match is None:
        raise Refusal(lambda t: t("There is no such match."))
    return match


def _captains(match: Match) -> set[int]:
    return {seat.user for seat in match.seats if seat.user}
