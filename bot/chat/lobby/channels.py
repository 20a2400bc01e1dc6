"""Finds the channel for a member's match, and checks that both the member and the bot may write there."""

from contextlib import suppress

import discord

from bot.chat.ui.access import check_place, find_channel, only_in_a_server
from bot.chat.ui.answering import Answer
from bot.chat.ui.permissions import check_granted, may_write
from bot.matches.lobby.channels import WritableChannel
from bot.model.request import Refusal


async def channel_for_match(interaction: discord.Interaction) -> WritableChannel:
    """Return the channel that was used; or from another match's thread, the channel that holds that."""
    channel, member = _channel_of(interaction), interaction.user
    assert isinstance(member, discord.Member)
    if isinstance(channel, discord.Thread) and channel.parent and channel.owner_id == channel.guild.me.id:
        return _checked(channel.parent, member)
    _check_writes(channel, interaction.permissions)
    await check_place(interaction)
    return used_channel(interaction)


def used_channel(interaction: discord.Interaction) -> WritableChannel:
    """Return the channel that was used, unchecked."""
    return _described(_channel_of(interaction), interaction.app_permissions)


async def channel_of_old_match(answer: Answer) -> WritableChannel | None:
    """Return the channel of the match that a DM is about, if the person and the bot can still write there."""
    match = answer.match
    guild = answer.interaction.client.get_guild(match.venue.guild) if match and match.venue.guild else None
    if guild and match and (wanted := match.venue.home or match.venue.channel):
        with suppress(discord.NotFound, discord.Forbidden, Refusal):
            member = await guild.fetch_member(answer.player.id)
            if channel := await find_channel(guild, wanted):
                return _checked(channel, member)
    return None


def _channel_of(interaction: discord.Interaction) -> discord.abc.GuildChannel | discord.Thread:
    if not isinstance(interaction.channel, discord.abc.GuildChannel | discord.Thread):
        raise only_in_a_server()
    return interaction.channel


def _checked(channel: discord.abc.GuildChannel | discord.Thread, member: discord.Member) -> WritableChannel:
    _check_writes(channel, channel.permissions_for(member))
    granted = channel.permissions_for(channel.guild.me)
    check_granted(channel, granted)
    return _described(channel, granted)


def _check_writes(channel: discord.abc.GuildChannel | discord.Thread, may: discord.Permissions) -> None:
    if not may_write(channel, may):
        raise Refusal(lambda t: t("You can start a match only where you may write yourself."))


def _described(
    channel: discord.abc.GuildChannel | discord.Thread, granted: discord.Permissions
) -> WritableChannel:
    if not isinstance(channel, discord.TextChannel):
        return WritableChannel(channel.guild.id, channel.id, parent=getattr(channel, "parent_id", None))
    may = granted.create_public_threads and granted.send_messages_in_threads
    return WritableChannel(channel.guild.id, channel.id, "allowed" if may else "forbidden")
