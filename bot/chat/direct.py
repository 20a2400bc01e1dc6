"""Reaching a person by DM."""

from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.answering import DISCORD_FAILED, Answer
from bot.chat.card import Card
from bot.matches.hall import Hall
from bot.store import people
from bot.store.errors import StoreError
from bot.store.people import Person

# Refused requests count toward a ban of the host's address, so closed DMs are tried at most this often.
CLOSED_FOR = timedelta(hours=20)
# Unknown message, for the nonce of a post that was just deleted; and DMs opened too fast.
PASSING_CODES = (10008, 40003)


def dms_closed(hall: Hall, person: Person) -> bool:
    return person.dms_closed_at is not None and hall.now() < person.dms_closed_at + CLOSED_FOR


def refuses_dms(error: BaseException) -> bool:
    if not isinstance(error, discord.HTTPException) or error.code in PASSING_CODES:
        return False
    return error.status in (403, 404) or error.code in (50007, 50033, 50278)


async def dm_channel(
    client: discord.Client, hall: Hall, user: int, person: Person
) -> discord.PartialMessageable:
    """Remembered, since opening it costs a request."""
    channel = person.dm_channel
    if channel is None:
        channel = (await client.create_dm(discord.Object(user))).id
        async with hall.db.write() as tx:
            await people.update(tx, user, create=False, dm_channel=channel)
    return client.get_partial_messageable(channel, type=discord.ChannelType.private)


async def note_closed(hall: Hall, user: int) -> None:
    async with hall.db.write() as tx:
        await people.update(tx, user, create=False, dms_closed_at=hall.now(), dm_channel=None)


async def greet(answer: Answer, card: Card) -> bool:
    """Send a DM now, to learn whether DMs work. False if they are closed."""
    try:
        await answer.interaction.user.send(view=card.view())
    except DISCORD_FAILED as error:
        if refuses_dms(error):
            with suppress(StoreError):  # what the person asked for is saved, and must not be denied
                await note_closed(answer.hall, answer.player.id)
            return False
    return True
