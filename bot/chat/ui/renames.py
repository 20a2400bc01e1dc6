"""Notices new names. Without the members intent Discord announces none, so they are read off interactions."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.matches.personal import note_name
from bot.model.match import Match
from bot.outbox.errors import DISCORD_FAILED
from bot.runtime.services import Services
from bot.store.errors import StoreError


async def note_own_name(services: Services, interaction: discord.Interaction) -> None:
    """Note the name that comes with an interaction in a server."""
    if interaction.guild_id:
        await _note(services, interaction.guild_id, interaction.user)


async def note_name_from_dm(
    services: Services, interaction: discord.Interaction, match: Match | None
) -> None:
    """Ask for the name that someone has in their match's server: a DM carries only their account's."""
    user = interaction.user
    if interaction.guild_id is None and match and match.venue.guild and match.under_way:
        await _look_up(services, interaction.client, match.venue.guild, user.id, user.display_name)


async def look_up_names(services: Services, client: discord.Client, guild: int, users: Iterable[int]) -> bool:
    """Ask Discord for these members' names. Returns whether any has changed."""
    return any(await asyncio.gather(*(_look_up(services, client, guild, user) for user in users)))


async def _look_up(
    services: Services, client: discord.Client, guild_id: int, user: int, account_name: str = ""
) -> bool:
    """Ask once in a while for each person, and at once when their account's name is new."""
    guild = client.get_guild(guild_id)
    if guild is None or (guild_id, user, account_name) in services.names_checked:
        return False
    services.names_checked[guild_id, user, account_name] = True
    try:
        member = await guild.fetch_member(user)
    except DISCORD_FAILED:  # They have left or cannot be reached, so the name stays.
        return False
    return await _note(services, guild_id, member)


async def _note(services: Services, guild: int, person: discord.User | discord.Member) -> bool:
    with suppress(StoreError):  # A name is not worth failing a request for.
        return await note_name(services, guild, person.id, person.display_name)
    return False
