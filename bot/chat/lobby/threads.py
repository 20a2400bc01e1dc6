"""Makes a match's thread on its line in the channel, once, however often it is tried."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

import discord

from bot.chat.lobby.line import opponents
from bot.chat.lobby.menus import shortened
from bot.chat.ui.errors import DISCORD_FAILED, UNKNOWN_MESSAGE, passing
from bot.matches.lobby import threads
from bot.matches.play import viewing
from bot.matches.sending import letters
from bot.matches.services import Services
from bot.model.match import Match
from bot.store.outbox import Letter
from bot.store.posts import Post
from bot.text.catalogue import words
from bot.text.names import tidy

log = logging.getLogger(__name__)

_HAS_THREAD = 160004
_A_WEEK: Final = 10080  # minutes: the longest that an idle thread stays listed
_LONGEST_NAME = 80  # which leaves room for the number in Discord's 100


async def open_thread(
    client: discord.Client,
    services: Services,
    letter: Letter,
    send_line: Callable[[], Awaitable[Post | None]],
) -> None:
    """Deliver a `thread` letter. `send_line` posts the match's line, if it has none or that was deleted."""
    match = await viewing.match(services, letter.match)
    line = await letters.post_to_edit(services, letter)
    made = False
    try:
        if match.awaits_thread and _may_post_in_threads(client, letter.to.address):
            made = line is not None and await _make_on(client, match, line)
            if not made and (line := await send_line()):
                made = await _make_on(client, match, line)
    except discord.HTTPException as error:
        if passing(error):
            raise
        log.warning("Match %d gets no thread: %s", match.id, error)
    if not (made and line):
        await threads.thread_refused(services, letter, line)
        return
    await threads.thread_made(services, letter, line)
    for seat in match.captains():
        assert seat.user
        with suppress(*DISCORD_FAILED):  # it only puts the thread in their list of channels
            await client.http.add_user_to_thread(line.message, seat.user)


async def _make_on(client: discord.Client, match: Match, line: Post) -> bool:
    """See that the line has its thread. Returns False if the line is gone."""
    if client.get_channel(line.message):  # made by an earlier try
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
        return True  # not known, so Discord decides
    return channel.permissions_for(channel.guild.me).send_messages_in_threads
