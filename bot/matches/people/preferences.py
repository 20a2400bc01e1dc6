"""Reads and changes a person's own settings."""

from contextlib import suppress

from bot.matches.services import Services
from bot.matches.unit_of_work import load, transaction, unit_of_work_in
from bot.store import matches, people
from bot.store.errors import CorruptMatch
from bot.store.people import Person


async def of(services: Services, user: int) -> Person:
    async with services.db.read() as tx:
        return await people.load(tx, user)


async def change_settings(services: Services, user: int, changes: dict[str, object]) -> Person:
    async with transaction(services) as tx:
        person = await people.update(tx, user, create=True, **changes)
        for header in await matches.live_of(tx, user):
            if header.status == "running":
                with suppress(CorruptMatch):
                    async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
                        await work.plan_reminders()
        return person
