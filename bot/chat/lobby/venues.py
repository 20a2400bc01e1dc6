"""Finds the channel for a member's match, and checks that both the member and the bot may write there."""

from contextlib import suppress

import discord

from bot.chat.ui.access import check_place
from bot.chat.ui.answering import Answer
from bot.chat.ui.permissions import check_granted
from bot.matches.lobby.venues import Venue
from bot.matches.refusal import Refusal


async def venue_here(interaction: discord.Interaction) -> Venue:
    """Return the channel that was used; or from another match's thread, the channel that holds that."""
    channel, member = _channel_of(interaction), interaction.user
    assert isinstance(member, discord.Member)
    if isinstance(channel, discord.Thread) and channel.parent and channel.owner_id == channel.guild.me.id:
        return _venue_for(channel.parent, member)
    _check_writes(channel, interaction.permissions)
    await check_place(interaction)
    return venue_of(interaction)


def venue_of(interaction: discord.Interaction) -> Venue:
    """Return the channel that was used, unchecked."""
    return _venue(_channel_of(interaction), interaction.app_permissions)


async def old_venue(answer: Answer) -> Venue | None:
    """Return the channel of the match that a DM is about, if the person and the bot can still write there."""
    match = answer.match
    guild = answer.interaction.client.get_guild(match.guild) if match and match.guild else None
    if guild and match and (wanted := match.home or match.channel):
        with suppress(discord.NotFound, discord.Forbidden, Refusal):
            member = await guild.fetch_member(answer.player.id)
            return _venue_for(
                guild.get_channel_or_thread(wanted) or await guild.fetch_channel(wanted), member
            )
    return None


def _channel_of(interaction: discord.Interaction) -> discord.abc.GuildChannel | discord.Thread:
    if not isinstance(interaction.channel, discord.abc.GuildChannel | discord.Thread):
        raise Refusal(lambda t: t("Use this command in a server's channel."))
    return interaction.channel


def _venue_for(channel: discord.abc.GuildChannel | discord.Thread, member: discord.Member) -> Venue:
    _check_writes(channel, channel.permissions_for(member))
    granted = channel.permissions_for(channel.guild.me)
    check_granted(channel, granted)
    return _venue(channel, granted)


def _check_writes(channel: discord.abc.GuildChannel | discord.Thread, may: discord.Permissions) -> None:
    writes = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
    if not (writes and may.view_channel):
        raise Refusal(lambda t: t("You can start a match only where you may write yourself."))


def _venue(channel: discord.abc.GuildChannel | discord.Thread, granted: discord.Permissions) -> Venue:
    if not isinstance(channel, discord.TextChannel):
        return Venue(channel.guild.id, channel.id, parent=getattr(channel, "parent_id", None))
    may = granted.create_public_threads and granted.send_messages_in_threads
    return Venue(channel.guild.id, channel.id, "allowed" if may else "forbidden")
