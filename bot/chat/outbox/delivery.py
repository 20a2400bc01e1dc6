"""Gets one letter to Discord exactly once."""

import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import discord

from bot.chat.lobby.threads import open_thread
from bot.chat.outbox.compose import Announced, compose_for_sending
from bot.chat.outbox.direct import dm_channel
from bot.chat.outbox.marks import bears, mark_of, marked
from bot.chat.outbox.uploads import kept_uploads, post_of
from bot.chat.posts.personal import past_panel
from bot.chat.ui.access import has_left, member_in
from bot.chat.ui.errors import (
    DISCORD_FAILED,
    INVALID_FORM,
    UNKNOWN_MESSAGE,
    blocked,
    passing,
    refuses_dms,
)
from bot.chat.ui.message import Message, Plain, classic_view
from bot.chat.ui.refused_files import refuses_files, shedding_files
from bot.matches.lobby import listing
from bot.matches.people import preferences
from bot.matches.play import viewing
from bot.matches.sending import letters, questions
from bot.matches.sending.dms import dms_closed, note_closed, note_panel
from bot.matches.services import Services
from bot.matches.timing import auto_pause
from bot.matches.timing.deadlines import in_quiet_hours
from bot.model.match import Match
from bot.render import Picture
from bot.runtime.render_pool import RenderPool
from bot.store.outbox import LOBBY, Letter
from bot.store.people import Person
from bot.store.posts import Post
from bot.text.catalogue import chat_words

log = logging.getLogger(__name__)

_CLOCK_SKEW = timedelta(minutes=5)  # between this machine and Discord
_LATE = timedelta(seconds=10)
_SEARCHED = 2000  # messages from when the letter was written: a busy channel may have no end of them
_NOBODY = discord.AllowedMentions.none()


@dataclass(frozen=True)
class Delivery:
    client: discord.Client
    services: Services
    render_pool: RenderPool
    letter: Letter
    maybe_sent: bool  # an earlier try may have arrived without being recorded
    replay_picture: Picture | None = None  # the replay, for a last post

    async def run(self) -> None:
        """Deliver the letter and strike it off. Discord's errors are the courier's to judge."""
        letter, post = self.letter, None
        if letter.kind == "thread":
            home = self.client.get_partial_messageable(letter.to.address)
            await open_thread(self.client, self.services, letter, partial(self._send, home, True))
            return
        if letter.kind == "roll_call":
            await self._call_roll()
        elif letter.kind == "answered":
            await self._remove_buttons()
        elif letter.kind == "redraw":
            await self._redraw_panel()
        elif letter.kind == "followed" and not await self._may_follow():
            await listing.unfollow(self.services, letter.match, letter.to.address)
        elif letter.to.place == "user":
            post = await self._to_person()
        else:
            reader = letter.reader
            person = await preferences.of(self.services, reader) if reader else Person()
            channel = self.client.get_partial_messageable(letter.to.address)
            post = await self._to(channel, in_quiet_hours(person, self.services.now()))
        if post and letter.kind == "post" and self.services.now() - letter.written_at > _LATE:
            await auto_pause.post_came_late(self.services, letter)
        await letters.strike_off(self.services, letter, post)

    async def _to_person(self) -> Post | None:
        services, letter, user = self.services, self.letter, self.letter.to.address
        person = await preferences.of(services, user)
        if not dms_closed(services, person):
            # A post's push would be empty, and the panel or result that follows it has one with words.
            silent = letter.kind in ("post", "refresh", "ending") or in_quiet_hours(person, services.now())
            try:
                channel = await dm_channel(self.client, services, user, person)
                post = await self._to(channel, silent)
                if post or letter.kind != "panel":
                    await self._close_old_panel(channel, person)
                return post
            except discord.HTTPException as error:
                if passing(error):
                    raise
                if refuses_dms(error):
                    await note_closed(services, user)
                else:
                    log.warning("Match %d: Discord refused a %s by DM: %s", letter.match, letter.kind, error)
        if letter.kind in ("reminder", "personal"):
            await letters.mention_instead(services, letter)
        return None

    async def _close_old_panel(self, channel: discord.PartialMessageable, person: Person) -> None:
        """Stop the last panel in this DM from asking for orders, if it is outdated or a new one has come."""
        services, letter, user = self.services, self.letter, self.letter.to.address
        if letter.match not in person.open_panels:
            return
        round, message = person.open_panels[letter.match]
        match = await viewing.as_much_as_readable(services, letter.match)
        still_open = match.under_way and match.round == round and letter.kind != "panel"
        if still_open and (not isinstance(match, Match) or match.seat_of(user) in match.humans_aloft()):
            return
        t = chat_words(preferences.language_for(person, match), services.commands)
        try:
            await replace_message(channel.get_partial_message(message), past_panel(t, match, round))
        except DISCORD_FAILED as error:  # not worth a second try: a tap on the panel closes it too
            log.info("Match %d: an old panel stays as it is: %s", letter.match, error)
        if letter.kind != "panel":  # whose own message takes its place
            await note_panel(services, user, letter.match, None)

    async def _redraw_panel(self) -> None:
        """Bring the panel in a captain's DM up to date, if it is this round's."""
        person = await preferences.of(self.services, self.letter.to.address)
        round, message = person.open_panels.get(self.letter.match, (None, 0))
        if round == self.letter.round and person.dm_channel and (panel := await self._compose()):
            assert isinstance(panel, Message)
            old = self.client.get_partial_messageable(person.dm_channel).get_partial_message(message)
            with suppress(*DISCORD_FAILED):  # the next tap redraws it too
                await replace_message(old, panel)

    async def _remove_buttons(self) -> None:
        for question in await questions.answered(self.services, self.letter.match):
            channel = self.client.get_partial_messageable(question.channel)
            with suppress(*DISCORD_FAILED):  # a tap on them is refused anyway
                await channel.get_partial_message(question.message).edit(view=None)
            await questions.note_closed(self.services, self.letter.match, question)

    async def _may_follow(self) -> bool:
        """Whether the follower can still see the match's channel."""
        match = await viewing.header(self.services, self.letter.match)
        found = await member_in(self.client, match, self.letter.to.address)
        return found is not None and found[1].view_channel

    async def _to(self, channel: discord.PartialMessageable, silent: bool) -> Post | None:
        letter = self.letter
        if letter.kind != "refresh":
            return await self._send(channel, silent)
        post = await letters.post_to_edit(self.services, letter)
        match = await viewing.header(self.services, letter.match)
        if post is None or match is None:
            return None
        current = match.under_way and match.round == letter.round
        needed = match.status == "lobby" if letter.round == LOBBY else current
        if post.channel == channel.id:
            try:
                return await self._edit(channel.get_partial_message(post.message), post)
            except discord.HTTPException as error:
                if error.code != UNKNOWN_MESSAGE:
                    if passing(error) or blocked(error) == "channel_gone" or not needed:
                        raise
                    # The post still tells its story, so only what has changed is sent anew.
                    return await self._send(channel, True, post.model_copy(update={"short": True}))
        # Deleted, or left behind in another channel.
        return await self._send(channel, silent) if needed else None

    async def _edit(self, message: discord.PartialMessage, post: Post) -> Post | None:
        """Edit a post, keeping its files. Returns the post if they were lost and had to be sent again."""
        composed = await self._compose(post)
        assert isinstance(composed, Message)
        try:
            await message.edit(view=composed.view(), attachments=kept_uploads(post), allowed_mentions=_NOBODY)
            return None
        except discord.HTTPException as error:
            if error.code != INVALID_FORM and not refuses_files(error):
                raise
        composed = await self._compose()
        assert isinstance(composed, Message)
        return post_of(await replace_message(message, composed))

    async def _send(
        self, channel: discord.PartialMessageable, silent: bool, instead_of: Post | None = None
    ) -> Post | None:
        """Send the letter, unless it is there already. `instead_of` is a post that refused its edit."""
        sent = await self._find(channel) if self.maybe_sent else None
        half_sent = sent is not None and self.letter.kind == "panel" and bool(sent.content)
        if (sent is None or half_sent) and (composed := await self._compose(instead_of)):
            if isinstance(composed, Announced):
                sent = await self._announce(channel, composed, silent, sent)
            elif isinstance(composed, Message):
                sent = await shedding_files(composed, partial(self._post, channel, silent))
            else:
                sent = await self._post(channel, silent, composed)
        return post_of(sent).model_copy(update={"short": instead_of is not None}) if sent else None

    async def _announce(
        self,
        channel: discord.PartialMessageable,
        announced: Announced,
        silent: bool,
        push: discord.Message | None,
    ) -> discord.Message:
        """Send the push text, unless an earlier try did, and edit it into the message."""
        if push or not silent:
            push = push or await self._post(channel, silent, announced.push)
            try:
                return await replace_message(push, announced.message, mark_of(self.letter))
            except discord.HTTPException as error:
                if passing(error) and error.code != UNKNOWN_MESSAGE:
                    raise
        return await shedding_files(announced.message, partial(self._post, channel, True, part="whole"))

    async def _post(
        self, channel: discord.PartialMessageable, silent: bool, message: Message | Plain, part: str = ""
    ) -> discord.Message:
        mark, pinged = mark_of(self.letter), [discord.Object(message.ping)] if message.ping else []
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged)
        nonce = _nonce(self.letter, part)
        if isinstance(message, Plain):
            content, view = marked(message.content, mark), classic_view(message.controls)
            return await channel.send(
                content, view=view, nonce=nonce, allowed_mentions=mentions, silent=silent
            )
        return await channel.send(
            view=message.view(mark),
            files=message.files(),
            nonce=nonce,
            allowed_mentions=mentions,
            silent=silent,
        )

    async def _compose(self, posted: Post | None = None) -> Message | Plain | Announced | None:
        return await compose_for_sending(
            self.services, self.render_pool, self.letter, None, posted, self.replay_picture
        )

    async def _find(self, channel: discord.PartialMessageable) -> discord.Message | None:
        """Return what an earlier try sent: the letter's whole message, or else a panel's push text."""
        written = self.letter.written_at - _CLOCK_SKEW
        found = await self._among(channel.history(limit=_SEARCHED, after=written))
        if found or self.letter.attempts:  # a retry comes soon enough for its nonce to guard it
            return found
        # If this machine's clock is ahead, the message is dated before that. Messages from before this
        # database's posts are passed over: an earlier database may have used the same letter numbers.
        if oldest := await letters.oldest_post(self.services):
            ours = discord.Object(oldest.message)
            found = await self._among(channel.history(before=written, after=ours, oldest_first=False))
        return found

    async def _among(self, messages: AsyncIterator[discord.Message]) -> discord.Message | None:
        mark, found = mark_of(self.letter), None
        async for message in messages:
            if message.author == self.client.user and bears(message, mark):
                found = message
                if self.letter.kind != "panel" or not message.content:
                    break
        return found

    async def _call_roll(self) -> None:
        """Ask if a silent captain is still a member, and tell the match if not."""
        services, letter, user = self.services, self.letter, self.letter.to.address
        match = await viewing.as_much_as_readable(services, letter.match)
        guild = self.client.get_guild(match.guild) if match.guild else None
        seat = match.seat_of(user) if isinstance(match, Match) else None
        if guild is None or seat is None:
            return
        # Leaving the last shared server closes the DMs. So whoever still gets them is given one more round.
        if not seat.away and not dms_closed(services, await preferences.of(services, user)):
            return
        if await has_left(guild, user):
            await auto_pause.captain_left(services, letter.match, user)


async def replace_message(
    old: discord.PartialMessage, new: Message, mark: int | None = None
) -> discord.Message:
    """Edit a message, plain or not, into this one."""
    return await shedding_files(
        new,
        lambda it: old.edit(
            content=None, view=it.view(mark), attachments=it.files(), allowed_mentions=_NOBODY
        ),
    )


def _nonce(letter: Letter, part: str) -> str:
    """Return a nonce that every try shares. Another channel, or an id reused after a restore, changes it."""
    unique = f"{letter.id} {letter.written_at} {letter.to.address}{part}"
    return hashlib.sha256(unique.encode()).hexdigest()[:25]
