"""The one rule that says who may see and do what. It asks Discord anew for every request."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import discord

from bot.chat.ui.access import CannotTell, Channel, Presence, presence
from bot.chat.ui.permissions import check_bot_added
from bot.model.match import Venue
from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED
from bot.text.catalogue import CommandIds

# What a request takes, in the place that it is about:
#   nothing            It concerns only the person, or takes them out of something.
#   sight              They are on the server, can see the channel, and are not timed out.
#   sight_and_rank     The same, and the use case is told whether they are a moderator.
#   moderator          Discord would let them use /battle there.
#   server_moderator   The same, and not merely because of their permissions in that one channel.
Need = Literal["nothing", "sight", "sight_and_rank", "moderator", "server_moderator"]

_MODERATORS_COMMAND = "battle"
_NO_OVERRIDES = 10066
_Overrides = dict[tuple[str, int], bool]  # Whether each channel, role or user is allowed a command.


class OutOfSight(Refusal):
    """The person may not see what they have asked about."""


@dataclass(frozen=True)
class Granted:
    member: discord.Member | None = None  # It is None if Discord did not have to be asked.
    moderator: bool = False
    rank_unknown: bool = False  # Discord did not say, so they count as no moderator.


async def check(
    interaction: discord.Interaction, commands: CommandIds, need: Need, venue: Venue, *, own: bool = False
) -> Granted:
    """Refuse a person who lacks what is needed in this place. `own` says that they play or played there."""
    if need == "nothing":
        return Granted()
    if venue.guild is None:  # It is somebody's DM, which has no moderator.
        if not own:
            raise OutOfSight(lambda t: t("That battle is not yours. `/airship practice` starts your own."))
        if need in ("moderator", "server_moderator"):
            raise _not_moderator()
        return Granted()
    check_bot_added(interaction)
    there = await _presence(interaction, venue)
    if there is None or there.shut_out:
        raise OutOfSight(
            lambda t: t(
                "That is only for those who are on its server, can see its channel, and are not timed out."
            )
        )
    if not (own or venue.channel == interaction.channel_id or await _reads(interaction, commands, there)):
        raise OutOfSight(lambda t: t("That is only for those who may read its channel's history."))
    if need == "sight":
        return Granted(there.member)
    try:
        moderator = await _moderates(interaction, commands, there)
    except CannotTell:
        if need != "sight_and_rank":
            raise
        return Granted(there.member, rank_unknown=True)
    if not moderator and need != "sight_and_rank":
        raise _not_moderator()
    everywhere = Presence(there.member, None, there.member.guild_permissions)
    if need == "server_moderator" and not await _moderates(interaction, commands, everywhere):
        raise Refusal(
            lambda t: t("That concerns the whole server, so it takes a moderator of more than this channel.")
        )
    return Granted(there.member, moderator)


async def _presence(interaction: discord.Interaction, venue: Venue) -> Presence | None:
    member, channel = interaction.user, interaction.channel
    here = (interaction.guild_id, interaction.channel_id) == (venue.guild, venue.channel)
    if here and isinstance(member, discord.Member) and isinstance(channel, Channel):
        return Presence(member, channel, interaction.permissions)
    return await presence(interaction.client, venue, member)


async def _reads(interaction: discord.Interaction, commands: CommandIds, there: Presence) -> bool:
    """Whether an onlooker may look back at a channel. A deleted one is for the server's moderators."""
    if there.channel is None:
        return await _moderates(interaction, commands, there)
    return there.may.read_message_history


async def _moderates(interaction: discord.Interaction, commands: CommandIds, there: Presence) -> bool:
    """Decide as Discord does. The command's own overrides come first, then those of the whole app."""
    member, channel, may = there.member, there.channel, there.may
    group = getattr(interaction.command, "root_parent", None)
    discord_let_them = group and group.name == _MODERATORS_COMMAND and channel == interaction.channel
    if may.administrator or discord_let_them:
        return True
    command, app = await _overrides(interaction, commands, member.guild.id)
    if channel:
        # A thread follows its channel, and the server's id less one stands for all channels.
        places = getattr(channel, "parent_id", channel.id), member.guild.id - 1
        said = (overrides.get(("channel", place)) for overrides in (command, app) for place in places)
        if not may.use_application_commands or _first(said) is False:
            return False
    if (allowed := _said_of(member, command)) is not None:
        return allowed
    return _said_of(member, app) is not False and may.manage_messages


def _said_of(member: discord.Member, overrides: _Overrides) -> bool | None:
    """Return what is said of the person, or else of their roles, where a yes wins, or else of everyone."""
    roles = [overrides.get(("role", role.id)) for role in member.roles if not role.is_default()]
    by_role = max((said for said in roles if said is not None), default=None)
    return _first([overrides.get(("user", member.id)), by_role, overrides.get(("role", member.guild.id))])


def _first(answers: Iterable[bool | None]) -> bool | None:
    return next((answer for answer in answers if answer is not None), None)


async def _overrides(
    interaction: discord.Interaction, commands: CommandIds, guild: int
) -> tuple[_Overrides, _Overrides]:
    """Return what a server has set under Integrations: for the moderators' command, and for the app."""
    http, app = interaction.client.http, interaction.application_id

    async def of(command: int) -> _Overrides:
        try:
            entries = (await http.get_application_command_permissions(app, guild, command))["permissions"]
        except discord.HTTPException as error:
            if error.code != _NO_OVERRIDES:
                raise
            return {}
        kind = discord.AppCommandPermissionType
        return {(kind(x["type"]).name, int(x["id"])): x["permission"] for x in entries}

    try:
        ids = dict(commands) or {x["name"]: int(x["id"]) for x in await http.get_global_commands(app)}
        return await asyncio.gather(of(ids[_MODERATORS_COMMAND]), of(app))
    except (*DISCORD_FAILED, discord.RateLimited) as error:
        raise CannotTell from error


def _not_moderator() -> Refusal:
    return Refusal(lambda t: t("Only a moderator of the channel that this concerns can do that."))
