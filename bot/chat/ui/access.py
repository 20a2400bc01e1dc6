"""Asks Discord about channels and members: where the bot can play, and who is where."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.ui.permissions import check_channel
from bot.model.match import Venue
from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED, UNKNOWN_MEMBER, passing
from bot.text.catalogue import later

Channel = discord.abc.GuildChannel | discord.Thread

_NO_BOTS = later("A bot cannot be a captain. `/airship away` lets the AI fly for you.")


class CannotTell(Refusal):
    """Discord does not say what someone may do, so they may do nothing."""

    def __init__(self) -> None:
        super().__init__(
            lambda t: t(
                "I could not check the permissions for that with Discord, so nothing has changed. Try again "
                "in a moment. If it keeps happening, I have lost access to that server or channel."
            )
        )


@dataclass(frozen=True)
class Presence:
    """A member, and their permissions in a channel. Without a channel, they are those of the whole server."""

    member: discord.Member
    channel: Channel | None
    may: discord.Permissions

    @property
    def shut_out(self) -> bool:
        """Whether they are timed out, or the channel is hidden from them."""
        return self.member.is_timed_out() or (self.channel is not None and not self.may.view_channel)


async def presence(
    client: discord.Client, venue: Venue, person: discord.abc.Snowflake | discord.Member
) -> Presence | None:
    """Return how someone stands where a match is played, or None if they are not on that server.

    A thread that was deleted is answered for by the channel that held it.
    """
    guild = client.get_guild(venue.guild or 0)
    if guild is None or guild.unavailable:
        raise CannotTell
    try:
        known = person if isinstance(person, discord.Member) and person.guild.id == guild.id else None
        if (member := known or await _fetch_member(guild, person.id)) is None:
            return None
        channel = await _existing(guild, venue.channel) or await _former_parent(guild, venue)
        if channel is None:
            return Presence(member, None, member.guild_permissions)
        may = channel.permissions_for(member)  # In a thread these are the parent channel's permissions.
        if not (may.view_channel or channel.permissions_for(guild.me).view_channel):
            raise CannotTell  # Discord shows a channel that is hidden from the bot as closed to everyone.
        outside = await _outside_thread(channel, member.id, may)
    except (*DISCORD_FAILED, discord.RateLimited, discord.ClientException) as error:
        raise CannotTell from error
    return Presence(member, channel, discord.Permissions.none() if outside else may)


async def is_shut_out(client: discord.Client, venue: Venue, person: discord.abc.Snowflake) -> bool:
    there = await presence(client, venue, person)
    return there is None or there.shut_out


async def check_place(interaction: discord.Interaction) -> None:
    """Refuse a channel or thread in which the bot could not run a match, and name the cure."""
    check_channel(interaction)
    me = interaction.client.user
    # Commands reach the bot from a private thread even if it cannot post there.
    if me and await _outside_thread(interaction.channel, me.id, interaction.app_permissions):
        raise Refusal(
            lambda t: t(
                "This thread is private, and I am not in it. Mention {me} here to add me, then try again.",
                me=me.mention,
            )
        )


async def check_new_captain(
    client: discord.Client, venue: Venue, person: discord.abc.Snowflake, *, if_bot: str = _NO_BOTS
) -> discord.Member:
    """Return the member who is to get a seat. Refuse a bot, or someone who has no sight of the match."""
    there, who = await presence(client, venue, person), f"<@{person.id}>"
    if there is None:
        raise Refusal(lambda t: t("{name} is not on this server.", name=who))
    if there.member.bot:
        raise Refusal(lambda t: t(if_bot))
    if there.shut_out:
        raise Refusal(lambda t: t("{name} cannot see the match's channel, or is timed out.", name=who))
    return there.member


async def find_channel(guild: discord.Guild, channel: int) -> Channel | None:
    """Return a channel or thread, or None if it is deleted or hidden. An archived thread takes a request."""
    with suppress(discord.Forbidden):
        return await _existing(guild, channel)
    return None


async def has_left(guild: discord.Guild, user: int) -> bool:
    """Ask whether someone has left a server, which Discord announces only to a privileged intent.

    An error that may pass is raised, so that the caller can try again.
    """
    try:
        return await _fetch_member(guild, user) is None
    except discord.HTTPException as error:
        if passing(error):
            raise
        return False


def only_in_a_server() -> Refusal:
    return Refusal(lambda t: t("Use this command in a server's channel."))


async def _fetch_member(guild: discord.Guild, user: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user)
    except discord.HTTPException as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return None


async def _existing(guild: discord.Guild, channel: int | None) -> Channel | None:
    if channel:
        with suppress(discord.NotFound):
            return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
    return None


async def _former_parent(guild: discord.Guild, venue: Venue) -> Channel | None:
    """Return the match's home if the lost place was its thread there, and not one that it had moved to."""
    home = await _existing(guild, venue.home)
    if isinstance(home, discord.TextChannel) and venue.channel:
        with suppress(discord.NotFound):
            await home.fetch_message(venue.channel)  # A thread has the id of its line, which outlives it.
            return home
    return None


async def _outside_thread(channel: object, user: int, may: discord.Permissions) -> bool:
    """Whether this is a private thread that someone with these permissions cannot enter."""
    if not (isinstance(channel, discord.Thread) and channel.is_private()) or may.manage_threads:
        return False
    try:
        await channel.fetch_member(user)
    except (discord.NotFound, discord.Forbidden):
        return True
    return False
