"""Sends a match's posts, and keeps them up to date."""

import asyncio
import logging
from datetime import timedelta
from functools import partial

import discord

from bot.chat.lobby.post import challenge_push, lobby_message
from bot.chat.posts.endings import bare_ending, last_post, replay
from bot.chat.posts.rounds import Pictures, draw_scene, round_message, status_message
from bot.chat.sending import About, about_match, composed_by
from bot.chat.ui.names import names_in
from bot.engine.record import Record
from bot.matches import viewing
from bot.matches.checks import check_readable
from bot.matches.messages import LOBBY, LastPost, Post, Refresh
from bot.matches.timing import auto_pause
from bot.model.match import Match
from bot.outbox.delivery import Channel, Delivery
from bot.outbox.errors import INVALID_FORM, UNKNOWN_MESSAGE, blocked, passing, refuses_files
from bot.outbox.message import NO_MENTIONS, Announced, Message, replace_message
from bot.outbox.sent import describe_sent, kept_uploads
from bot.render import Picture
from bot.store.posts import SentMessage
from bot.text.catalogue import Words

log = logging.getLogger(__name__)

_LATE = timedelta(seconds=10)  # A post that takes longer than this may have cost its round some time.
_REPLAY_WAIT = 20  # After so many seconds a last post goes without its replay.


async def send_post(delivery: Delivery, post: Post) -> SentMessage | None:
    # In a DM its push would be empty, and the panel that follows it has one with words.
    sent = await composed_by(_compose_post, silent_dm=True)(delivery, post)
    services, item = delivery.services, delivery.item
    if sent and item.match and services.now() - item.written_at > _LATE:
        await auto_pause.post_came_late(services, item.match, post.round)
    return sent


async def refresh_post(delivery: Delivery, refresh: Refresh) -> SentMessage | None:
    about = await about_match(delivery)
    post = await viewing.sent_post(about.services, about.match.id, refresh.round)
    try:
        return post and await delivery.reach(partial(_refresh, delivery, about, refresh.round, post))
    except discord.HTTPException as error:
        # A match that has moved on does not need the channel in which its line stood.
        if passing(error) or (blocked(error) == "channel_gone" and refresh.round != LOBBY):
            raise
        # An archived thread and an often edited post refuse edits, but may well take the next post.
        log.warning("Match %d: a post could not be brought up to date: %s", about.match.id, error)
        return None


async def send_last_post(delivery: Delivery, content: LastPost) -> SentMessage | None:
    async def compose(about: About, _: LastPost) -> Message:
        t, match, actor = about.t, about.match, about.item.actor
        ending = await viewing.ending(about.services, match)
        if ending is None:
            return bare_ending(t, match, await viewing.revealed_seed(about.services, match), actor)
        picture = await replay_if_quick(delivery, t, match, ending.record)
        return await last_post(about.render_pool, t, match, ending, actor, picture)

    return await composed_by(compose, silent_dm=True)(delivery, content)


async def replay_if_quick(delivery: Delivery, t: Words, match: Match, record: Record) -> Picture | None:
    """Wait up to 20 s for a replay without blocking other messages. None if there is none by then."""
    try:
        with delivery.standing_aside():
            async with asyncio.timeout(_REPLAY_WAIT):
                return (
                    await replay(delivery.render_pool, t, record, names_in(t, match))
                    if record.rounds
                    else None
                )
    except TimeoutError:
        log.warning("Match %d: the last post goes without its replay, which is not drawn yet", match.id)
        return None


async def _compose_post(about: About, post: Post) -> Message | Announced:
    message = await _message(about, post.round)
    push = challenge_push(about.t, about.match) if post.round == LOBBY else None
    return Announced(push, message) if push else message


async def _message(about: About, round: int, posted: SentMessage | None = None) -> Message:
    """Build a round's post or the lobby's. With `posted`, build its edit, and draw nothing."""
    t, match = about.t, check_readable(about.match)
    if round == LOBBY:
        return await lobby_message(about.services, t, match)
    scene = await viewing.scene_before(about.services, match.id, round)
    if posted is None:
        return round_message(t, match, scene, await draw_scene(about.render_pool, "posts", t, match, scene))
    if posted.short:
        return status_message(t, match, scene)
    message = round_message(t, match, scene, Pictures.already_posted(posted.pictures))
    return message if posted.pictures else message.keeping(posted.uploads)  # Its files had been refused.


async def _refresh(
    delivery: Delivery, about: About, round: int, post: SentMessage, channel: Channel
) -> SentMessage | None:
    """Edit a post. Returns the message that takes its place, if one had to be sent."""
    match = about.match
    needed = match.status == "lobby" if round == LOBBY else match.under_way and match.round == round
    if post.channel == channel.id:
        try:
            return await _edit(about, round, post, channel.get_partial_message(post.message))
        except discord.HTTPException as error:
            if error.code != UNKNOWN_MESSAGE:
                if passing(error) or blocked(error) == "channel_gone" or not needed:
                    raise
                # The post still tells its story, so only what has changed is sent anew.
                short = partial(_message, about, round, post.model_copy(update={"short": True}))
                sent = await delivery.send_in(channel, short, silent=True)
                return sent and sent.model_copy(update={"short": True})
    if not needed:
        return None
    # The post was deleted, or left behind in another channel.
    return await delivery.send_in(channel, partial(_message, about, round), silent=not match.venue.channel)


async def _edit(
    about: About, round: int, post: SentMessage, old: discord.PartialMessage
) -> SentMessage | None:
    """Edit a post, keeping its files. Returns the post if they were lost and had to be sent again."""
    message = await _message(about, round, post)
    # An older release may have attached a file that the post no longer shows.
    kept = [file for file in kept_uploads(post) if file.filename in message.uploads]
    try:
        await old.edit(view=message.view(post.mark), attachments=kept, allowed_mentions=NO_MENTIONS)
        return None
    except discord.HTTPException as error:
        if error.code != INVALID_FORM and not refuses_files(error):
            raise
    return describe_sent(await replace_message(old, await _message(about, round), post.mark))
