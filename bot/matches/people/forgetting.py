"""Removes all that is stored about a person."""

from bot.matches.lobby.leaving import vacate
from bot.matches.play.attendance import STAND_IN
from bot.matches.play.rounds import end_match, forfeit
from bot.matches.play.seats import give_to_ai
from bot.matches.services import Services
from bot.matches.standings.entrants import forget as forget_entrant
from bot.matches.unit_of_work import UnitOfWork, load, transaction, unit_of_work_in
from bot.model.notice import Notice
from bot.store import (
    bystanders,
    entrants,
    matches,
    members,
    outbox,
    people,
    placements,
    posts,
    questions,
    results,
    seasons,
    tournaments,
)
from bot.store.errors import CorruptMatch


async def forget(services: Services, user: int) -> None:
    async with transaction(services) as tx:
        for header in await matches.all_naming(tx, user):
            try:
                async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
                    await _strike_out(work, user)
            except CorruptMatch:
                await matches.erase(tx, header.id, user, STAND_IN)
                if header.practice:
                    await posts.forget(tx, header.id)
        for table in (
            people,
            results,
            entrants,
            members,
            seasons,
            outbox,
            placements,
            bystanders,
            questions,
            tournaments,
        ):
            await table.forget(tx, user)
    await services.db.scrub()


async def _strike_out(work: UnitOfWork, user: int) -> None:
    match = work.match
    if match.maker == user:
        match.maker = None
    if match.practice:
        await posts.forget(work.tx, match.id)  # they name the person's DM
        if match.under_way:
            await end_match(work)
    await forget_entrant(work.tx, match, user)
    seat = match.seat_of(user)
    if seat is None:
        return
    if match.start is None:
        await vacate(work, seat)
    else:
        aloft = match.under_way and seat in match.seats_aloft()
        while held := match.seat_of(user):  # a fallen captain may have taken over a second ship
            await give_to_ai(work, held)
        if aloft and match.tournament:
            await forfeit(work, [seat], "withdrawn")
        elif aloft:
            await work.announce(Notice(what="forgotten", ship=seat.ship))
    if not match.over:
        await work.refresh()
