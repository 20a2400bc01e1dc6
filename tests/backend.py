"""Things that happen on Discord's side and that simcord has no public way to do. See also world.py."""

import asyncio
from datetime import timedelta
from unittest.mock import patch

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType


def deny(world, channel, *permissions):
    """Take these permissions from the bot in a channel; with none, give all back."""
    backend = world.env.backend
    denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, 0, denied))


def hide(world, channel, person):
    denied = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(channel.id, Overwrite(person.id, OverwriteType.MEMBER, 0, denied))


def manage_messages_in(world, channel, person):
    allowed = discord.Permissions(manage_messages=True).value
    world.env.backend.set_overwrite(channel.id, Overwrite(person.id, OverwriteType.MEMBER, allowed, 0))


def open_thread(world, private=False):
    kind = ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD
    thread = world.env.backend.create_thread(world.channel.id, "skirmish", world.moderator.id, type=kind)
    return next(handle for handle in world.channel.threads if handle.id == thread.id)


def add_to_thread(world, thread, user):
    world.env.backend.add_thread_member(thread.id, user.id)


def set_thread(world, thread, **state):
    world.env.backend.edit_channel(thread.id, {}, thread_metadata=state)


async def remove_bot_for_a_while(world, seconds):
    """Only the events: simcord's own removal destroys the server."""
    backend = world.env.backend
    backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.wait(seconds)
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[world.guild.id]))
    await world.env.settle()


async def invite(world, guild):
    """The bot joins a server that already has its channels."""
    backend = world.env.backend
    joined = serializers.guild_create_payload(backend, backend.guilds[guild.id])
    backend.emit("GUILD_CREATE", {key: value for key, value in joined.items() if key != "unavailable"})
    await world.env.settle()


def skip_time(world, seconds):
    """Time passes without any timer of the bot's firing meanwhile."""
    world.env.backend.advance_clock(seconds)


async def at_once(world, *calls):
    """Run coroutines together as the bot's own work, which two actors cannot. Returns results or errors."""
    with world.env._bot_scope():
        together = asyncio.gather(*calls, return_exceptions=True)
    await world.env.settle()
    return await together


async def as_bot(world, call):
    [result] = await at_once(world, call)
    if isinstance(result, BaseException):
        raise result
    return result


async def clear_commands(world):
    """As another program with the same token might."""
    await world.bot.http.bulk_upsert_global_commands(world.bot.application_id, [])


def with_id(world, id, make):
    """Whatever `make` creates first gets this id, such as one that a stored database names."""
    backend, ids = world.env.backend, [id]
    snowflake = backend.snowflake
    with patch.object(backend, "snowflake", lambda: ids.pop() if ids else snowflake()):
        return make()


def rename(world, person, nickname):
    world.env.backend.edit_member(world.guild.id, person.id, {"nick": nickname})


def take_roles(world, person):
    world.env.backend.edit_member(world.guild.id, person.id, {"role_ids": []})


def time_out(world, person, seconds=3600):
    until = world.env.now() + timedelta(seconds=seconds)
    world.env.backend.edit_member(world.guild.id, person.id, {"timed_out_until": until.isoformat()})


async def tap_any(person, control, message):
    """Tap a control as if it stood on this message, as an old or a foreign one may."""
    stored = person.world.env.backend.messages[message.channel.id][message.id]
    button = {"type": 2, "style": 2, "label": "Tap", "custom_id": control.custom_id}
    with patch.object(stored, "components", [{"type": 1, "components": [button]}]):
        return person._answer(await person._actor(message).click(message, custom_id=control.custom_id))


async def tap_late(person, action, message):
    """Tap a button that the bot has since taken off, as a phone that has not caught up can."""
    stored = person.world.env.backend.messages[message.channel.id][message.id]
    assert not stored.components, "the message still has buttons"
    shown = [row.to_dict() for row in message.components]
    with patch.object(stored, "components", shown):
        return await person.tap(action, message)
