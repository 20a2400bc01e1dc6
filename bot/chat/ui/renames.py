"""Notices new names. Without the members intent Discord announces none, so they are read off interactions."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.matches.personal import note_name
from bot.outbox.errors import DISCORD_FAILED
from bot.runtime.services import Services
from bot.store.errors import StoreError


async def note_member(services: Services, person: discord.User | discord.Member) -> bool:
    """Note a member's name in their server, and return whether it is new. A bare account has no such name."""
    if isinstance(person, discord.Member):
        with suppress(StoreError):  # A name is not worth failing a request for.
            return await note_name(services, person.guild.id, person.id, person.display_name)
    return False


async def look_up_names(services: Services, client: discord.Client, guild: int, users: Iterable[int]) -> bool:
    """Ask Discord for these members' names, once in a while for each. Returns whether any has changed."""
    return any(await asyncio.gather(*(_look_up(services, client, guild, user) for user in users)))


async def _look_up(services: Services, client: discord.Client, guild_id: int, user: int) -> bool:
    guild = client.get_guild(guild_id)
    if guild is None or (guild_id, user) in services.names_checked:
        return False
    services.names_checked[guild_id, user] = True
    try:
        return await note_member(services, await guild.fetch_member(user))
    except DISCORD_FAILED:  # They have left or cannot be reached, so the name stays.
        return False
