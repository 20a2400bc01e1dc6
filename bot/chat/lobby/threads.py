"""Makes a match's thread on its line in the channel, once, however often it is tried."""

import logging
from contextlib import suppress
from typing import Final

import discord

from bot.chat.describe.status import opponents
from bot.chat.lobby.menus import shortened
from bot.chat.lobby.post import lobby_message
from bot.chat.sending import about_match
from bot.matches import viewing
from bot.matches.checks import check_readable
from bot.matches.lobby import threads
from bot.matches.messages import LOBBY, MakeThread
from bot.model.match import Match
from bot.outbox.delivery import Delivery
from bot.outbox.errors import DISCORD_FAILED, UNKNOWN_MESSAGE, passing
from bot.outbox.message import Message
from bot.store.posts import SentMessage
from bot.text.catalogue import words
from bot.text.names import tidy

log = logging.getLogger(__name__)

_HAS_THREAD = 160004
_A_WEEK: Final = 10080  # In minutes, this is the longest that an idle thread stays listed.
_LONGEST_NAME = 80  # This leaves room for the match's number in Discord's 100 characters.


async def make_thread(delivery: Delivery, _: MakeThread) -> None:
    client, services, item = delivery.client, delivery.services, delivery.item
    about = await about_match(delivery)
    match = check_readable(about.match)
    line, made = await viewing.sent_post(services, match.id, LOBBY), False

    async def compose_line() -> Message:
        return lobby_message(about.t, match)

    try:
        if match.venue.awaits_thread and _may_post_in_threads(client, item.to.address):
            made = line is not None and await _make_on(client, match, line)
            # The match may have no line yet, or one that was deleted.
            if not made and (line := await delivery.send(compose_line, silent=True)):
                made = await _make_on(client, match, line)
    except discord.HTTPException as error:
        if passing(error):
            raise
        log.warning("Match %d gets no thread: %s", match.id, error)
    if not (made and line):
        await threads.thread_refused(services, item, line)
        return
    await threads.thread_made(services, match.id, line)
    for seat in match.captains():
        assert seat.user
        with suppress(*DISCORD_FAILED):  # It only puts the thread in their list of channels.
            await client.http.add_user_to_thread(line.message, seat.user)


async def _make_on(client: discord.Client, match: Match, line: SentMessage) -> bool:
    """See that the line has its thread. Returns False if the line is gone."""
    if client.get_channel(line.message):  # An earlier try has made it.
        return True
    name = shortened(opponents(words(match.language), match, tidy), _LONGEST_NAME) + f" ({match.id})"
    try:
        await client.http.start_thread_with_message(
            line.channel, line.message, name=name, auto_archive_duration=_A_WEEK
        )
    except discord.HTTPException as error:
        if error.code not in (UNKNOWN_MESSAGE, _HAS_THREAD):
            raise
        return error.code == _HAS_THREAD
    return True


def _may_post_in_threads(client: discord.Client, channel_id: int) -> bool:
    """Whether the bot could post in a new thread. Discord lets it make one even if not."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return True  # The channel is not known, so Discord decides.
    return channel.permissions_for(channel.guild.me).send_messages_in_threads
