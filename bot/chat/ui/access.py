"""Checks that ask Discord who may do what: the bot in a thread, a tap in a server, a moderator just now."""

from contextlib import suppress

import discord
from discord.app_commands import AppCommandPermissions
from discord.ext import commands

from bot.chat.ui.answering import Answer
from bot.chat.ui.permissions import check_channel
from bot.matches import lookup
from bot.model.match import Match
from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED, UNKNOWN_MEMBER, passing


async def check_place(interaction: discord.Interaction) -> None:
    """Refuse a channel or thread in which the bot could not run a match, and name the cure."""
    check_channel(interaction)
    me = interaction.client.user
    # Commands reach the bot from a private thread even if it cannot post there.
    if me and await _shut_out(interaction.channel, me.id, interaction.app_permissions):
        raise Refusal(
            lambda t: t(
                "This thread is private, and I am not in it. Mention {me} here to add me, then try again.",
                me=me.mention,
            )
        )


async def check_server(answer: Answer, match_id: int) -> None:
    """Refuse a tap in one server on a match of another.

    People can open their own matches from anywhere, so their private messages about those are let through.
    """
    interaction = answer.interaction
    if interaction.guild_id is None:
        return
    match, own = await lookup.by_number(answer.services, answer.player.id, match_id)
    private = interaction.message is None or interaction.message.flags.ephemeral
    if match and match.venue.guild != interaction.guild_id and not (own and private):
        raise Refusal(lambda t: t("That button is not for a match of this server, so it changed nothing."))


async def check_moderator(answer: Answer) -> None:
    """Refuse someone who could not use /battle at this moment, in the match's server if there is one."""
    if not (answer.in_own_server and await may_moderate(answer.interaction)):
        raise Refusal(lambda t: t("Only a moderator of the server can do that."))


async def may_moderate(interaction: discord.Interaction) -> bool:
    """Decide as Discord does: a server may give the command to a person or a role, or take it away."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    if interaction.permissions.administrator:
        return True
    allowed = {rule.id: rule.permission for rule in await _reassignments(interaction, member.guild)}
    by_role = [allowed[role.id] for role in member.roles if role.id in allowed and not role.is_default()]
    if member.id in allowed:
        return allowed[member.id]
    return any(by_role) if by_role else allowed.get(member.guild.id, interaction.permissions.manage_messages)


async def _reassignments(
    interaction: discord.Interaction, guild: discord.Guild
) -> list[AppCommandPermissions]:
    assert isinstance(interaction.client, commands.AutoShardedBot)
    with suppress(*DISCORD_FAILED):  # Discord says that there are none with a "not found" error.
        for command in await interaction.client.tree.fetch_commands():
            if command.name == "battle":
                return (await command.fetch_permissions(guild)).permissions
    return []


async def check_new_captain(answer: Answer, user: int) -> None:
    """Refuse a bot, or someone who cannot see the channel of the match that the answer is about."""
    found = await member_in(answer.interaction.client, answer.match, user)
    if found and found[0].bot:
        raise Refusal(lambda t: t("A bot cannot be a captain. `/airship away` lets the AI fly for you."))
    if not (found and found[1].view_channel):
        raise Refusal(
            lambda t: t("A new captain must be on the match's server, and able to see its channel.")
        )


async def member_in(
    client: discord.Client, match: Match | None, user: int
) -> tuple[discord.Member, discord.Permissions] | None:
    """Return a person as a member of the match's server, with their permissions in its channel."""
    guild = client.get_guild(match.venue.guild) if match and match.venue.guild else None
    if not (guild and match and match.venue.channel):
        return None
    try:
        member = await guild.fetch_member(user)
    except (discord.NotFound, discord.Forbidden):
        return None
    channel = await find_channel(guild, match.venue.channel)
    if channel is None:
        return None
    may = channel.permissions_for(member)  # In a thread these are the parent channel's permissions.
    return member, discord.Permissions.none() if await _shut_out(channel, user, may) else may


async def _shut_out(channel: object, user: int, may: discord.Permissions) -> bool:
    """Whether this is a private thread that someone with these permissions cannot enter."""
    if not (isinstance(channel, discord.Thread) and channel.is_private()) or may.manage_threads:
        return False
    try:
        await channel.fetch_member(user)
    except (discord.NotFound, discord.Forbidden):
        return True
    return False


async def find_channel(
    guild: discord.Guild, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Return a channel or thread, or None if it is deleted or hidden. An archived thread takes a request."""
    with suppress(discord.NotFound, discord.Forbidden):
        return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
    return None


async def has_left(guild: discord.Guild, user: int) -> bool:
    """Ask whether someone has left a server, which Discord announces only to a privileged intent.

    An error that may pass is raised, so that the caller can try again.
    """
    try:
        await guild.fetch_member(user)
    except discord.HTTPException as error:
        if passing(error):
            raise
        return error.code == UNKNOWN_MEMBER
    return False


def only_in_a_server() -> Refusal:
    return Refusal(lambda t: t("Use this command in a server's channel."))


def hidden_match(number: int) -> Refusal:
    """Refuse a match that the person may not see, in the same words as one that does not exist."""
    return Refusal(lambda t: t("I know of no match {match} that you can see from here.", match=number))
