"""Remembers where each person's DMs are, and whether they are closed."""

from datetime import timedelta

from bot.matches.services import Services
from bot.store import people
from bot.store.people import Person

# Refused requests count toward a ban of the host's address, so closed DMs are tried at most this often.
CLOSED_FOR = timedelta(hours=20)


def dms_closed(services: Services, person: Person) -> bool:
    return person.dms_closed_at is not None and services.now() < person.dms_closed_at + CLOSED_FOR


async def note_channel(services: Services, user: int, channel: int) -> None:
    async with services.db.write() as tx:
        await people.update(tx, user, create=False, dm_channel=channel)


async def note_closed(services: Services, user: int) -> None:
    async with services.db.write() as tx:
        await people.update(tx, user, create=False, dms_closed_at=services.now(), dm_channel=None)
