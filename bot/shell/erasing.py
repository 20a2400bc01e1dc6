"""Forgets people from the shell, beside a running bot or without one."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.matches import erasing, personal
from bot.runtime.services import Services
from bot.runtime.uptime import Uptime
from bot.store import erasures, ids, outbox
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.maintenance import in_use, is_current


async def forget(database: Path, user: int) -> tuple[bool, bool]:
    """Returns whether the database held the person, and whether every file is now clean."""
    async with _services(database) as services:
        was_stored = ids.holds(database, user)
        await personal.forget(services, user)
        return was_stored, await erasing.tidy(services)


async def erase_again(database: Path, known: Counter[str]) -> int:
    """Erase the people and servers that a restore has brought back, and return how many they were."""
    missed = erasures.missed_by(database, known)
    if count := len(missed.people) + len(missed.servers):
        async with _services(database) as services:
            await erasing.tidy(services)
    return count


@asynccontextmanager
async def _services(database: Path) -> AsyncIterator[Services]:
    """Open the database, and make any erasure that it has missed.

    A running bot reads every match anew from the database, and finds what is queued at its next tick.
    """
    db, current = Database(database), is_current(database)
    async with AsyncExitStack() as held:
        if not in_use(database):
            await db.open()
            held.push_async_callback(db.close)
            # This may be a snapshot, which only the lost messages' numbers can give away.
            async with db.write() as tx:
                await outbox.skip_numbers(tx)
        elif current:
            await held.enter_async_context(db.visit())
        else:
            raise StoreError("the bot that is running is of an older release: restart it first")
        # The shell is no sign that captains can reach the bot, so it must not count as uptime.
        services = Services(db, lambda: datetime.now(UTC), lambda: None, uptime=Uptime(online=False))
        await erasing.catch_up(services)
        yield services
