"""Reaching a person by DM."""

from contextlib import suppress

import discord

from bot.chat.ui.answering import DISCORD_FAILED, Answer
from bot.chat.ui.message import Message
from bot.matches.sending.dms import note_channel, note_closed
from bot.matches.services import Services
from bot.store.errors import StoreError
from bot.store.people import Person

# Unknown message, for the nonce of a post that was just deleted; and DMs opened too fast.
PASSING_CODES = (10008, 40003)


def refuses_dms(error: BaseException) -> bool:
    if not isinstance(error, discord.HTTPException) or error.code in PASSING_CODES:
        return False
    return error.status in (403, 404) or error.code in (50007, 50033, 50278)


async def dm_channel(
    client: discord.Client, services: Services, user: int, person: Person
) -> discord.PartialMessageable:
    """Return a person's DM channel. It is remembered, since opening it costs a request."""
    channel = person.dm_channel
    if channel is None:
        channel = (await client.create_dm(discord.Object(user))).id
        await note_channel(services, user, channel)
    return client.get_partial_messageable(channel, type=discord.ChannelType.private)


async def greet(answer: Answer, message: Message) -> bool:
    """Send a DM now, to learn whether DMs work. False if they are closed."""
    try:
        await answer.interaction.user.send(view=message.view())
    except DISCORD_FAILED as error:
        if refuses_dms(error):
            with suppress(StoreError):  # what the person asked for is saved, and must not be denied
                await note_closed(answer.services, answer.player.id)
            return False
    return True
