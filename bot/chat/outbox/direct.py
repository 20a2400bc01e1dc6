"""Reaching a person by DM."""

from contextlib import suppress

import discord

from bot.chat.ui.answering import Answer
from bot.chat.ui.errors import DISCORD_FAILED, refuses_dms
from bot.chat.ui.message import Message, Plain, classic_view
from bot.matches.people import preferences
from bot.matches.sending.dms import note_channel, note_closed
from bot.matches.services import Services
from bot.matches.timing.deadlines import in_quiet_hours
from bot.store.errors import StoreError
from bot.store.people import Person


async def dm_channel(
    client: discord.Client, services: Services, user: int, person: Person
) -> discord.PartialMessageable:
    """Return a person's DM channel. It is remembered, since opening it costs a request."""
    channel = person.dm_channel
    if channel is None:
        channel = (await client.create_dm(discord.Object(user))).id
        await note_channel(services, user, channel)
    return client.get_partial_messageable(channel, type=discord.ChannelType.private)


async def greet(answer: Answer, message: Message | Plain) -> bool:
    """Send a DM now, to learn whether DMs work. False if they are closed."""
    services, user = answer.services, answer.interaction.user
    silent = in_quiet_hours(await preferences.of(services, user.id), services.now())
    try:
        if isinstance(message, Plain):
            await user.send(message.content, view=classic_view(message.controls), silent=silent)
        else:
            await user.send(view=message.view(), silent=silent)
    except DISCORD_FAILED as error:
        if refuses_dms(error):
            with suppress(StoreError):  # what the person asked for is saved, and must not be denied
                await note_closed(answer.services, answer.player.id)
            return False
    return True
