"""Use cases about one person: their settings, their name, and being forgotten."""

from bot.matches import erasing, state
from bot.matches.forgetting import erase_from_history, erase_person
from bot.matches.unit_of_work import unit_of_work_in
from bot.model.match import Venue
from bot.runtime.services import Services
from bot.store import erasures, matches, people, tournaments
from bot.store.people import Person
from bot.text.names import tidy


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


async def where_name_would_change(services: Services, guild: int, user: int, name: str) -> list[Venue] | None:
    """Return the places of the open games that would show a person's new name, or None if it is not new."""
    async with services.db.read() as tx:
        if await people.member_name(tx, guild, user) in (None, tidy(name)):
            return None
        cups = [cup.venue for cup in await tournaments.open_of(tx, user) if cup.guild == guild]
        return cups + [match.venue for match in await matches.live_naming(tx, guild, user)]


async def note_name(services: Services, guild: int, user: int, name: str) -> None:
    """Follow a person's new name in a server into its ladder and matches."""
    name = tidy(name)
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


async def forget(services: Services, user: int) -> None:
    """Remove all that is stored about a person."""
    await erase_from_history(services, user)
    async with services.transaction() as tx:
        await erase_person(services, tx, user)
        times = await erasures.add(tx, "person", user)
    services.user_names.pop(user, None)
    await erasing.follow_up(services, times)
