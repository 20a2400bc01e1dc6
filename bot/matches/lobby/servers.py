"""Reads and changes a server's settings."""

from collections.abc import Mapping

from bot.matches.services import Services
from bot.matches.unit_of_work import transaction
from bot.store import servers
from bot.store.servers import Server


async def settings_of(services: Services, guild: int) -> Server:
    async with services.db.read() as tx:
        return await servers.load(tx, guild)


async def change_settings(
    services: Services, guild: int, changes: Mapping[str, object], options: Mapping[str, object]
) -> Server:
    """Change some of a server's settings, and of the options that its new matches start from."""
    async with transaction(services) as tx:
        before = await servers.load(tx, guild)
        server = before.model_copy(update={**changes, "options": before.options.model_copy(update=options)})
        if server != before:
            await servers.save(tx, guild, server)
        return server
