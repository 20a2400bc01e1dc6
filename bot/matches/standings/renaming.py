"""Follows a person's change of name into the ladder and into their open matches."""

from contextlib import suppress

from bot.matches.services import Services
from bot.matches.unit_of_work import load, transaction, unit_of_work_in
from bot.store import matches, members, results, tournaments
from bot.store.errors import CorruptMatch
from bot.text.names import tidy


async def note_name(services: Services, guild: int, user: int, name: str) -> bool:
    """Store someone's name in a server, if they have played there. Returns whether it is new."""
    name = tidy(name)
    async with services.db.read() as tx:
        if await members.name(tx, guild, user) in (None, name):
            return False
    async with transaction(services) as tx:
        await members.rename(tx, guild, user, name)
        await results.rename(tx, guild, user, name)
        await tournaments.mark_due(tx, user)
        for header in await matches.live_naming(tx, guild, user):
            with suppress(CorruptMatch):
                async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
                    for seat in work.match.seats:
                        if seat.user == user:
                            seat.captain = name
                    if entrant := work.match.entrant(user):
                        entrant.captain = name
                    await work.refresh()
    return True
