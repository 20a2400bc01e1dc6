"""Use cases about one person: their settings, their name, and being forgotten."""

from bot.matches import state
from bot.matches.attendance import STAND_IN
from bot.matches.lobby.seating import vacate
from bot.matches.messages import Notice
from bot.matches.play.rounds import forfeit
from bot.matches.play.seats import give_to_ai
from bot.matches.unit_of_work import unit_of_work_in
from bot.matches.work import MatchWork
from bot.runtime.services import Services
from bot.standings.entrants import forget_entrant
from bot.store import forgetting, matches, people, posts, tournaments
from bot.store.people import Person
from bot.text.names import tidy


class CaptainForgotten(Notice):
    ship: str


async def settings_of(services: Services, user: int) -> Person:
    async with services.db.read() as tx:
        return await people.load(tx, user)


async def change_settings(services: Services, user: int, changes: dict[str, object]) -> Person:
    async with services.transaction() as tx:
        person = await people.update(tx, user, create=True, **changes)
        for match in await matches.live_of(tx, user):
            if match.status == "running":
                async with unit_of_work_in(services, tx, match) as work:
                    await state.plan_reminders(work)
        return person


async def forget_panel(services: Services, user: int, match_id: int) -> None:
    """Note that no panel in the person's DM asks for orders in this match any more."""
    async with services.db.write() as tx:
        await people.set_panel(tx, user, match_id, None)


async def note_name(services: Services, guild: int, user: int, name: str) -> bool:
    """Follow a person's new name in a server into its ladder and matches. Returns whether it is new."""
    name = tidy(name)
    async with services.db.read() as tx:
        if await people.member_name(tx, guild, user) in (None, name):
            return False
    async with services.transaction() as tx:
        await people.rename_member(tx, guild, user, name)
        await tournaments.mark_due(tx, user)
        for match in await matches.live_naming(tx, guild, user):
            async with unit_of_work_in(services, tx, match) as work:
                for seat in match.seats:
                    if seat.user == user:
                        seat.captain = name
                if entrant := match.scoring.entrant(user):
                    entrant.captain = name
                await work.refresh()
                await work.refresh_line()
    return True


async def forget(services: Services, user: int) -> None:
    """Remove all that is stored about a person."""
    async with services.transaction() as tx:
        for match in await matches.all_naming(tx, user):
            if not match.venue.channel:  # Its posts name the person's DM.
                await posts.forget(tx, match.id)
            if match.unreadable:
                await forgetting.erase_from_unreadable(tx, match.id, user, STAND_IN)
                continue
            async with unit_of_work_in(services, tx, match) as work:
                await _take_out(work, user)
        await forgetting.erase_rows(tx, user)
    await services.db.scrub()


async def _take_out(work: MatchWork, user: int) -> None:
    match = work.match
    if match.maker == user:
        match.maker = None
    if match.under_way and not match.mode.moderated:
        await state.end(work)
    await forget_entrant(work.tx, match, user)
    seat, aloft = match.seat_of(user), match.seat_aloft(user)
    if seat is None:
        return
    if not match.started:
        await vacate(work, seat)
    while held := match.seat_of(user):  # A fallen captain may have taken over a second ship.
        await give_to_ai(work, held)
    if aloft and match.tournament:
        await forfeit(work, [seat], "withdrawn")
    elif aloft:
        await work.announce(CaptainForgotten(ship=seat.ship))
    if not match.over:
        await work.refresh()
