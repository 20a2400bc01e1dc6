"""Tries each kind of call that a match needs, in one channel, and removes what it sent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Literal

import discord

from bot.chat.ui.answering import Answer
from bot.chat.ui.permissions import lacking
from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED, QUARANTINE_CURE, refuses_dms
from bot.outbox.message import Message
from bot.outbox.sent import TRIAL_MARK, describe_sent, kept_uploads, mark_on, marked
from bot.render import Picture, draw_guide
from bot.text.catalogue import later

log = logging.getLogger(__name__)

Trial = Literal["post", "edit", "history", "mark", "thread", "dm", "tidy"]
Skipped = Literal["needs_post", "needs_history", "no_threads_here"]
# None if it worked.
Outcome = Exception | Skipped | None

_TOPICS = ("basics", "crew", "sailing")
_FOR_HISTORY = ("read_message_history", "connect")
_FOR_THREADS = {
    "read_message_history": later("Read Message History"),  # Starting a thread from a message needs it.
    "create_public_threads": later("Create Public Threads"),
    "send_messages_in_threads": later("Send Messages in Threads"),
}


class Unexpected(Exception):
    """Discord took the call, but its answer is not what the bot relies on."""


class MarkLost(Unexpected):
    """Discord has stripped the characters by which the bot knows a plain message of its own."""


class Trials:
    def __init__(self, answer: Answer, channel: int) -> None:
        self._answer, self._t = answer, answer.t
        self._channel = answer.interaction.client.get_partial_messageable(
            channel, guild_id=answer.interaction.guild_id
        )
        self._undo: list[Callable[[], Awaitable[object]]] = []
        self._post: discord.Message | None = None
        self.thread_archived = False  # Without Manage Threads, the test thread can only be archived.

    async def run(self) -> dict[Trial, Outcome]:
        draw = self._answer.render_pool.draw
        first, second, third = await asyncio.gather(
            *(draw("asked", partial(draw_guide, self._t, topic)) for topic in _TOPICS)
        )
        if not (first and second and third):
            raise Refusal(lambda t: t("I cannot draw pictures. Ask the bot's host to run `airship doctor`."))
        outcomes: dict[Trial, Outcome] = {}
        try:
            outcomes["post"] = await _attempt(self._send(first, second))
            if post := self._post:
                threads = isinstance(self._answer.interaction.channel, discord.TextChannel)
                outcomes["edit"] = await _attempt(self._edit(post, third))
                outcomes["history"] = await _attempt(self._find(post))
                outcomes["mark"] = "needs_history" if outcomes["history"] else await _attempt(self._mark())
                outcomes["thread"] = await _attempt(self._thread(post)) if threads else "no_threads_here"
            else:
                outcomes |= dict.fromkeys(("edit", "history", "mark", "thread"), "needs_post")
            outcomes["dm"] = await _attempt(self._dm(third))
        finally:
            failures = [await _attempt(undo()) for undo in reversed(self._undo)]
        outcomes["tidy"] = next(filter(None, failures), None)
        return outcomes

    def lacking(self) -> dict[Trial, list[str]]:
        """Return the names of the permissions that each trial needs and the bot does not have."""
        interaction = self._answer.interaction
        missing, may = lacking(interaction.channel, interaction.app_permissions), interaction.app_permissions
        return {
            "post": [name for flag, name in missing.items() if flag not in _FOR_HISTORY],
            "history": [name for flag, name in missing.items() if flag in _FOR_HISTORY],
            "thread": [name for flag, name in _FOR_THREADS.items() if not getattr(may, flag)],
        }

    def _sample(self, *pictures: Picture) -> Message:
        message = Message().text(self._t("This is a test. I will remove it in a moment."))
        for number, picture in enumerate(pictures, 1):
            message.picture(replace(picture, filename=f"{number}-of-{len(pictures)}-{picture.filename}"))
        return message

    async def _send(self, *pictures: Picture) -> None:
        message = self._sample(*pictures)
        self._post = await self._channel.send(
            view=message.view(TRIAL_MARK), files=message.files(), silent=True
        )
        self._undo.append(self._post.delete)
        _expect_files(self._post, message)

    async def _edit(self, post: discord.Message, picture: Picture) -> None:
        """Replace the pictures as a panel does, then keep them through an edit as a round's post does."""
        message = self._sample(picture)
        edited = await post.edit(view=message.view(TRIAL_MARK), attachments=message.files())
        _expect_files(edited, message)
        kept = await post.edit(
            view=self._sample(picture).view(TRIAL_MARK), attachments=kept_uploads(describe_sent(edited))
        )
        _expect_files(kept, message)

    async def _find(self, post: discord.Message) -> None:
        """Find the post in the history, which without Read Message History may simply come back empty."""
        if not await self._is_marked_in_history(post):
            raise Unexpected("the post is not in the history")

    async def _mark(self) -> None:
        """Send plain text with the invisible mark, as a notice is sent, and find it by that."""
        text = self._t("This is a test. I will remove it in a moment.")
        sent = await self._channel.send(marked(text, TRIAL_MARK), silent=True)
        self._undo.append(sent.delete)
        if not await self._is_marked_in_history(sent):
            raise MarkLost("the invisible mark is not in the history")

    async def _is_marked_in_history(self, sent: discord.Message) -> bool:
        found = [m async for m in self._channel.history(limit=5, after=discord.Object(sent.id - 1))]
        return any(mark_on(message) == TRIAL_MARK for message in found)

    async def _thread(self, post: discord.Message) -> None:
        thread = await post.create_thread(name=self._t("Test"), auto_archive_duration=60)
        self._undo.append(partial(self._remove_thread_notice, post, thread))
        may_delete = self._answer.interaction.app_permissions.manage_threads
        self._undo.append(thread.delete if may_delete else partial(self._archive, thread))
        sent = await thread.send(view=self._sample().view(), silent=True)
        self._undo.append(sent.delete)

    async def _remove_thread_notice(self, post: discord.Message, thread: discord.Thread) -> None:
        """Delete the line in which Discord may have announced the thread."""
        async for message in self._channel.history(limit=20, after=post):
            ours = message.author == post.author and message.content == thread.name
            if ours and message.type is discord.MessageType.thread_created:
                await message.delete()

    async def _archive(self, thread: discord.Thread) -> None:
        await thread.edit(archived=True)
        self.thread_archived = True

    async def _dm(self, picture: Picture) -> None:
        """Send plain text and edit it into a message with a picture, as each round's panel is sent."""
        message = self._sample(picture)
        text = self._t("This is a test. I will remove it in a moment.")
        sent = await self._answer.interaction.user.send(text, silent=True)
        self._undo.append(sent.delete)
        _expect_files(
            await sent.edit(content=None, view=message.view(), attachments=message.files()), message
        )


def _expect_files(sent: discord.Message, message: Message) -> None:
    if describe_sent(sent).uploads.keys() != message.uploads.keys():
        raise Unexpected("the message does not have the pictures that were sent")


async def _attempt(call: Awaitable[object]) -> Exception | None:
    try:
        await call
    except (*DISCORD_FAILED, discord.RateLimited, Unexpected) as error:
        log.warning("A call of /battle check failed: %s", error)
        if refuses_dms(error) == "quarantined":
            log.warning(QUARANTINE_CURE)
        return error
    return None
