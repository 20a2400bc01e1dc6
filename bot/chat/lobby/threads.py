"""Makes a match's thread on its line in the channel, once, however often it is tried, and adds captains."""

import logging
from typing import Final

import discord

from bot.chat.describe.status import opponents
from bot.chat.lobby.post import lobby_message
from bot.chat.sending import about_match
from bot.chat.ui.controls import shortened
from bot.matches import viewing
from bot.matches.checks import check_readable
from bot.matches.lobby import threads
from bot.matches.lobby.threads import WhyNoThread
from bot.matches.messages import LOBBY, AddToThread, MakeThread
from bot.model.match import Match
from bot.outbox.delivery import Delivery
from bot.outbox.errors import UNKNOWN_MESSAGE, blocked, passing
from bot.outbox.message import Message
from bot.store.posts import SentMessage
from bot.text.catalogue import words
from bot.text.names import tidy

log = logging.getLogger(__name__)

_HAS_THREAD = 160004
_A_WEEK: Final = 10080  # In minutes, this is the longest that an idle thread stays listed.
_LONGEST_NAME = 80  # This leaves room for the match's number in Discord's 100 characters.
_REFUSALS: dict[int, WhyNoThread] = {
    20031: "title",  # Discord allows some words in no channel's name.
    200001: "title",  # The server's AutoMod blocked it.
    50001: "no_permission",
    50013: "no_permission",
    160006: "too_many",
    160007: "too_many",
}


def why_no_thread(error: discord.HTTPException) -> WhyNoThread:
    return _REFUSALS.get(error.code, "unknown")


async def make_thread(delivery: Delivery, _: MakeThread) -> None:
    client, services, item = delivery.client, delivery.services, delivery.item
    about = await about_match(delivery)
    match = check_readable(about.match)
    line, made = await viewing.sent_post(services, match.id, LOBBY), False
    why: WhyNoThread = "unknown"

    async def compose_line() -> Message:
        return await lobby_message(services, about.t, match)

    try:
        if not _may_post_in_threads(client, item.to.address):
            why = "no_permission"
        elif match.venue.awaits_thread:
            with delivery.standing_aside():
                made = line is not None and await _make_on(client, match, line)
                # The match may have no line yet, or one that was deleted.
                if not made and (line := await delivery.send(compose_line, silent=True)):
                    made = await _make_on(client, match, line)
    except discord.HTTPException as error:
        if passing(error) or blocked(error) == "channel_gone":
            raise
        log.warning("Match %d gets no thread: %s", match.id, error)
        why = why_no_thread(error)
    if made and line:
        await threads.thread_made(services, match.id, line)
    else:
        await threads.thread_refused(services, item, line, why)


async def add_to_thread(delivery: Delivery, _: AddToThread) -> None:
    """Add a captain to their match's thread. Discord pings whoever is added, so it waits out quiet hours."""
    client, services, user = delivery.client, delivery.services, delivery.item.to.address
    match = (await about_match(delivery)).match
    if match.over or not (match.venue.channel and match.seat_of(user)):
        return
    try:
        place = client.get_channel(match.venue.channel) or await client.fetch_channel(match.venue.channel)
        # Adding someone to a private thread would let them in, which is not for the bot to decide.
        if not isinstance(place, discord.Thread) or place.is_private():
            return
        if delivery.person.in_quiet_hours(services.now()):
            await threads.wait_out_quiet_hours(services, delivery.item, delivery.person)
        else:
            await place.add_user(discord.Object(user))
    except discord.HTTPException as error:
        if passing(error):
            raise
        log.info("Match %d: a captain is not added to its thread: %s", match.id, error)


async def _make_on(client: discord.Client, match: Match, line: SentMessage) -> bool:
    """See that the line has its thread, named after the captains if Discord allows that title."""
    if client.get_channel(line.message):  # An earlier try has made it.
        return True
    t = words(match.language)
    title = shortened(opponents(t, match, tidy), _LONGEST_NAME) + f" ({match.id})"
    try:
        return await _start_thread(client, line, title)
    except discord.HTTPException as error:
        if passing(error) or why_no_thread(error) not in ("title", "unknown"):
            raise
    return await _start_thread(client, line, match.title(t))


async def _start_thread(client: discord.Client, line: SentMessage, title: str) -> bool:
    """Start a thread on the line, unless it has one. Returns False if the line is gone."""
    try:
        await client.http.start_thread_with_message(
            line.channel, line.message, name=title, auto_archive_duration=_A_WEEK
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
