"""The daily job on the data folder: it deletes what is no longer to be kept, and then makes the backup."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord

from bot.matches import erasing
from bot.runtime.daily_backup import back_up_daily
from bot.runtime.services import Services
from bot.settings import Settings
from bot.solo import battles
from bot.solo.daily import tries
from bot.store import backups, ids
from bot.store.errors import StoreError

log = logging.getLogger(__package__)

_DAY, _RETRY = timedelta(days=1), timedelta(hours=1)
_PATIENCE = 30  # The backup waits so many seconds for Discord.


async def keep_house(client: discord.Client, services: Services, settings: Settings) -> datetime:
    """Do what is due, and return when to come back."""
    # A slow request is left to finish, since cancelling one that met a global limit stops discord.py.
    check = asyncio.create_task(_check_servers(client, services))
    await asyncio.wait([check], timeout=_PATIENCE)
    next_check = check.result() if check.done() else services.now() + _RETRY
    try:
        await tries.catch_up(services)
        await battles.delete_old(services)
    except StoreError as error:
        log.warning("Old solo battles stay for another day: %s", error)
    await erasing.tidy(services)
    async with services.file_work:
        try:
            await asyncio.to_thread(backups.delete_expired, settings.database, services.now())
        except StoreError as error:
            log.warning("Old copies stay for another day: %s", error)
        next_backup = await back_up_daily(settings, services.now)
    return min(filter(None, (next_check, next_backup, services.now() + _DAY)))


async def _check_servers(client: discord.Client, services: Services) -> datetime | None:
    """Delete the servers that the bot left long ago, and return when to look again."""
    try:
        if not (stored := await asyncio.to_thread(ids.servers_of, services.db.path)):
            return None
        # After a reconnection, discord.py keeps a server that removed the bot meanwhile. So Discord is asked.
        listed = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
        if services.uptime.online:
            present = {guild.id for guild in client.guilds if guild.unavailable or guild.id in listed}
            return await erasing.delete_departed_servers(services, stored - present)
    except Exception as error:  # Nothing that goes wrong here may cost the backup.
        log.warning("Servers that the bot has left will be looked for again in an hour: %r", error)
    return services.now() + _RETRY
