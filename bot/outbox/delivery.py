"""One try at getting an item to Discord: to its channel or DM, and never a second time."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import discord

from bot.outbox.errors import QUARANTINE_CURE, UNKNOWN_MESSAGE, WhyNoDms, passing, refuses_dms
from bot.outbox.message import (
    Announced,
    Composed,
    Message,
    Plain,
    classic_view,
    replace_message,
    shedding_files,
)
from bot.outbox.sent import describe_sent, mark_of, mark_on, marked
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services
from bot.store import outbox, people
from bot.store.outbox import OutboxItem
from bot.store.people import Person
from bot.store.posts import SentMessage

log = logging.getLogger(__name__)

Compose = Callable[[], Awaitable[Composed]]
Channel = discord.PartialMessageable

_CLOCK_SKEW = timedelta(minutes=15)  # What is known of this machine's clock error may be off by so much.
SEARCHED = 2000  # No more messages of a history are searched, since a busy channel has no end of them.


@dataclass(frozen=True)
class Delivery:
    """What an item's sender is given. Discord's errors pass through it to the courier."""

    client: discord.Client
    services: Services
    render_pool: RenderPool
    item: OutboxItem
    person: Person  # The settings of the one person whom it is for, or else the defaults.
    maybe_sent: bool  # An earlier try may have arrived without being recorded.
    # Inside this block the delivery leaves its slot to others, which suits a long wait.
    standing_aside: Callable[[], AbstractContextManager[None]]

    async def send(self, compose: Compose, *, silent: bool = False) -> SentMessage | None:
        """Send the item's message. It is composed only if its destination can be reached."""
        return await self.reach(lambda channel: self.send_in(channel, compose, silent=silent))

    async def reach(self, act: Callable[[Channel], Awaitable[SentMessage | None]]) -> SentMessage | None:
        """Act in the item's channel or DM. If the DM is closed, the item goes to any fallback that it has."""
        services, item = self.services, self.item
        if item.to.place == "channel":
            return await act(self.client.get_partial_messageable(item.to.address))
        if not self.person.dms_closed(services.now()):
            try:
                return await act(await self._dm_channel())
            except discord.HTTPException as error:
                if passing(error):
                    raise
                if why := refuses_dms(error):
                    await note_dms_closed(services, item.to.address, why)
                else:
                    log.warning("Discord refused the %s by DM: %s", item, error)
        if item.fallback:
            async with services.db.write() as tx:
                await outbox.fall_back(tx, item, services.now())
        return None

    async def send_in(
        self, channel: Channel, compose: Compose, *, silent: bool = False
    ) -> SentMessage | None:
        """Send the item's message, unless an earlier try did. A push text left alone is completed."""
        async with self.services.crash_guard.watching(f"item {self.item.id}"):  # It may draw pictures.
            composed = await compose()
        silent = silent or self.person.in_quiet_hours(self.services.now())
        framed = isinstance(composed, Message | Announced)
        sent = await self._find(channel, framed) if self.maybe_sent else None
        if isinstance(composed, Announced) and not (sent or silent):
            sent = await self._post(channel, False, composed.push)
        elif composed and not sent:
            sent = await self._post_whole(channel, silent, composed)
        if sent and sent.content and isinstance(composed, Message | Announced):
            sent = await self._complete(channel, sent, composed)
        return describe_sent(sent) if sent else None

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel).get_partial_message(message)

    async def _dm_channel(self) -> Channel:
        """Return the person's DM channel. It is remembered, since opening it costs a request."""
        user, channel = self.item.to.address, self.person.dm_channel
        if channel is None:
            channel = (await self.client.create_dm(discord.Object(user))).id
            async with self.services.db.write() as tx:
                await people.update(tx, user, create=False, dm_channel=channel)
        return self.client.get_partial_messageable(channel, type=discord.ChannelType.private)

    async def _complete(
        self, channel: Channel, push: discord.Message, whole: Message | Announced
    ) -> discord.Message:
        """Edit a push text into its message. If Discord refuses that, send the message beside it."""
        message = whole.message if isinstance(whole, Announced) else whole
        try:
            return await replace_message(push, message, mark_of(self.item))
        except discord.HTTPException as error:
            if passing(error) and error.code != UNKNOWN_MESSAGE:
                raise
        return await shedding_files(message, partial(self._post, channel, True, part="whole"))

    async def _post_whole(
        self, channel: Channel, silent: bool, composed: Message | Plain | Announced
    ) -> discord.Message:
        if isinstance(composed, Plain):
            return await self._post(channel, silent, composed)
        message, part = (composed.message, "whole") if isinstance(composed, Announced) else (composed, "")
        return await shedding_files(message, partial(self._post, channel, silent, part=part))

    async def _post(
        self, channel: Channel, silent: bool, message: Message | Plain, part: str = ""
    ) -> discord.Message:
        item, mark = self.item, mark_of(self.item)
        pinged = [discord.Object(message.ping)] if message.ping else []
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged)
        # Every try shares the nonce. Another channel, or an id that is reused after a restore, changes it.
        unique = f"{item.id} {item.written_at} {item.to.address}{part}"
        nonce = hashlib.sha256(unique.encode()).hexdigest()[:25]
        send = partial(channel.send, nonce=nonce, allowed_mentions=mentions, silent=silent)
        if isinstance(message, Plain):
            sent = await send(marked(message.content, mark), view=classic_view(message.controls))
        else:
            sent = await send(view=message.view(mark), files=message.files())
        self.services.note_discords_time(sent.created_at)
        return sent

    async def _find(self, channel: Channel, framed: bool) -> discord.Message | None:
        """Return what an earlier try sent. For a framed message, that may be only its push text."""
        item, mark, found = self.item, mark_of(self.item), None
        written = item.written_at - (item.clock_error or timedelta()) - _CLOCK_SKEW
        async for message in channel.history(limit=SEARCHED, after=written):
            if message.author == self.client.user and mark_on(message) == mark:
                found = message
                if not (framed and message.content):
                    break
        return found


async def note_dms_closed(services: Services, user: int, why: WhyNoDms) -> None:
    if why == "quarantined":
        log.warning(QUARANTINE_CURE)
    async with services.db.write() as tx:
        await people.update(tx, user, create=False, dms_closed_at=services.now(), dm_channel=None)
