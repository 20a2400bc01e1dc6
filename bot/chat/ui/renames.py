"""Notices new names. Without the members intent Discord announces none, so they are read off interactions."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.chat.ui.access import CannotTell, is_shut_out
from bot.matches import personal
from bot.outbox.errors import DISCORD_FAILED
from bot.runtime.services import Services
from bot.store.errors import StoreError


async def note_member(services: Services, client: discord.Client, person: discord.abc.User) -> bool:
    """Note a member's name in their server, and return whether it is new. A bare account has no such name."""
    if not isinstance(person, discord.Member):
        return False
    named = person.guild.id, person.id, person.display_name
    with suppress(StoreError, CannotTell):  # A name is not worth failing a request for.
        places = await personal.where_name_would_change(services, *named)
        # A new name would be words in a channel that they are shut out of.
        if places is not None and not any([await is_shut_out(client, place, person) for place in places]):
            await personal.note_name(services, *named)
            return True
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
        return await note_member(services, client, await guild.fetch_member(user))
    except DISCORD_FAILED:  # They have left or cannot be reached, so the name stays.
        return False
