"""Remembers where each person's DMs are, whether they are closed, and which panels stand in them."""

from datetime import timedelta

from bot.matches.services import Services
from bot.store import people
from bot.store.people import Person
from bot.store.transaction import Transaction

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


async def note_panel(services: Services, user: int, match_id: int, panel: tuple[int, int] | None) -> None:
    """Remember the round and message of the person's open panel for a match, or that there is none."""
    async with services.db.write() as tx:
        await set_panel(tx, user, match_id, panel)


async def set_panel(tx: Transaction, user: int, match_id: int, panel: tuple[int, int] | None) -> None:
    panels = {
        key: value for key, value in (await people.load(tx, user)).open_panels.items() if key != match_id
    }
    await people.update(tx, user, create=False, open_panels=panels | ({match_id: panel} if panel else {}))


async def forget_panel(tx: Transaction, user: int, match_id: int, message: int | None) -> None:
    """Note that a message asks for orders no more, if it is the person's open panel."""
    panel = (await people.load(tx, user)).open_panels.get(match_id)
    if panel and panel[1] == message:
        await set_panel(tx, user, match_id, None)
