"""Erases a person or a server for good: from the database, from its copies, and after a restore."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bot.matches.forgetting import erase_person
from bot.runtime.services import Services
from bot.runtime.uptime import Uptime
from bot.store import backups, erasures, metadata, outbox, restoring, servers
from bot.store.database import Database
from bot.store.erasures import Missed
from bot.store.errors import StoreError
from bot.store.maintenance import is_usable, upgrade_copy

log = logging.getLogger(__name__)

# Writing the database anew holds up the bot. So a tap starts that only for one of at most so many bytes,
# and only so many times for each person.
_SMALL, _OFTEN = 20_000_000, 5


async def follow_up(services: Services, times: int) -> None:
    """Make a person's erasure last. What would hold up the bot is left to the daily job."""
    await asyncio.to_thread(erasures.remember, services.db.path)
    with suppress(StoreError):  # The person is forgotten, and `tidy` tries this again.
        await services.db.scrub()
    if times <= _OFTEN and services.db.path.stat().st_size <= _SMALL:
        await tidy(services)


async def delete_departed_servers(services: Services, left: Collection[int]) -> datetime | None:
    """Of all the servers that the bot has left, delete those that are due. Returns when the next one is."""
    async with services.db.read() as tx:
        if not (left or await servers.any_departed(tx)):
            return None
    now = services.now()
    async with services.db.write() as tx:
        due = await servers.note_departures(tx, left, now)
        for guild in [guild for guild, moment in due.items() if moment <= now]:
            await servers.erase(tx, guild)
            await erasures.add(tx, "server", guild)
            log.info("Deleting the data of a server that the bot left %d days ago", servers.KEPT_FOR.days)
    return min((moment for moment in due.values() if moment > now), default=None)


async def catch_up(services: Services) -> None:
    """Make again each erasure that a restore has undone. Call it before anyone can use the database."""
    known = await asyncio.to_thread(erasures.remember, services.db.path)
    missed = await asyncio.to_thread(erasures.missed_by, services.db.path, known)
    if missed.counts:  # This shows that the database has gone back, even if nothing else does.
        async with services.db.write() as tx:
            await metadata.put(tx, "restored", "not yet handled")
            await restoring.leave_the_past(tx, {})
        await _make_up_for(services, services.db, missed)


async def tidy(services: Services) -> bool:
    """Overwrite what was erased, and erase it from every copy. Returns False if some of that failed."""
    database, done = services.db.path, True
    async with services.file_work:
        known = await asyncio.to_thread(erasures.remember, database)
        for file in (database, *backups.copies(database)) if known else ():
            try:
                await (_overwrite(services.db) if file == database else _clean_copy(services, file, known))
            except Exception as error:  # One bad file must not keep the others from being cleaned.
                log.warning("%s may still hold erased data, and will be tried again: %s", file.name, error)
                done = False
    return done


async def _clean_copy(services: Services, copy: Path, known: Counter[str]) -> None:
    try:
        missed = await asyncio.to_thread(erasures.missed_by, copy, known)
        if not (missed.people or missed.servers or missed.to_overwrite):
            return
        if backups.is_way_back(copy):  # It could be cleaned only in the new format, which makes it useless.
            backups.delete(copy)
            return
        await asyncio.to_thread(upgrade_copy, copy)
        async with Database(copy).visit() as db:
            async with db.write() as tx:
                await outbox.skip_numbers(tx)
            await _make_up_for(services, db, missed)
            await _overwrite(db)
    except StoreError:
        if await asyncio.to_thread(is_usable, copy):
            raise
        # Nothing says who is in it, but only an erasure made since it was written can be missing.
        if erasures.any_since(services.db.path, copy):
            if not backups.is_own(copy):
                raise
            backups.delete(copy)


async def _make_up_for(services: Services, db: Database, missed: Missed) -> None:
    # Captains cannot reach this file just now, so its matches keep their claim to the time that they lose.
    offline = replace(services, db=db, uptime=Uptime(online=False))
    async with db.write() as tx:
        for guild in missed.servers:
            await servers.erase(tx, guild)
        for user in missed.people:
            await erase_person(offline, tx, user)
        await erasures.mark_done(tx, missed)


async def _overwrite(db: Database) -> None:
    async with db.read() as tx:
        await erasures.overwrite(tx)
    await db.scrub()
