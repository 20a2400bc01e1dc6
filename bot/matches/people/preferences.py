"""Reads and changes a person's own settings."""

from contextlib import suppress

from bot.matches.services import Services
from bot.matches.unit_of_work import load, transaction, unit_of_work_in
from bot.model.match import Header
from bot.model.tournament import Tournament
from bot.store import matches, people
from bot.store.errors import CorruptMatch
from bot.store.people import Person
from bot.text.catalogue import Language


async def of(services: Services, user: int) -> Person:
    async with services.db.read() as tx:
        return await people.load(tx, user)


def language_for(
    person: Person, match: Header | Tournament | None, client: Language | None = None
) -> Language:
    """Return the language in which to address someone: their choice, else the match's, else their Discord's.

    English is also what a match gets when nobody chose, so it does not override a person's Discord.
    """
    of_match = match.language if match and match.language != "en" else None
    return person.language or of_match or client or person.discord_language or "en"


async def change_settings(services: Services, user: int, changes: dict[str, object]) -> Person:
    async with transaction(services) as tx:
        person = await people.update(tx, user, create=True, **changes)
        for header in await matches.live_of(tx, user):
            if header.status == "running":
                with suppress(CorruptMatch):
                    async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
                        await work.plan_reminders()
        return person
