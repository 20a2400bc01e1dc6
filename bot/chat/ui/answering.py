"""Answers an interaction privately, whatever goes wrong. Every tap and command goes through here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord
from discord import ui

from bot.chat.ui.controls import Control, Item, give_orders
from bot.chat.ui.message import Message
from bot.matches.people import preferences
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.timing.auto_pause import halt
from bot.model.player import Player
from bot.runtime.render_pool import RenderPool
from bot.store.errors import CorruptMatch, StoreError
from bot.text.catalogue import Words, language_of, words

log = logging.getLogger(__name__)

DISCORD_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass
class Answer:
    services: Services
    render_pool: RenderPool
    interaction: discord.Interaction
    in_place: bool  # the tap was on a private message, which `show` and `conclude` then replace
    t: Words

    @property
    def player(self) -> Player:
        user = self.interaction.user
        language = language_of(self.interaction.locale.value)
        return Player(user.id, user.display_name, language, self.interaction.permissions.manage_messages)

    @property
    def channel(self) -> int | None:
        """None in a DM."""
        return self.interaction.channel_id if self.interaction.guild_id else None

    async def say(self, text: str, *controls: Item) -> None:
        if self.in_place:
            view = _view(controls) or discord.utils.MISSING
            await self.interaction.followup.send(text, view=view, ephemeral=True)
        else:
            await self.conclude(text, *controls)

    async def conclude(self, text: str, *controls: Item) -> None:
        await self.interaction.edit_original_response(content=text, view=_view(controls))

    async def show(self, message: Message) -> None:
        try:
            await self.interaction.edit_original_response(view=message.view(), attachments=message.files())
        except discord.HTTPException:  # deleted, or edited too often for its age: send a new one
            await self.interaction.followup.send(view=message.view(), files=message.files(), ephemeral=True)


Handler = Callable[[Answer, Control], Awaitable[None]]


@asynccontextmanager
async def answering(
    services: Services, render_pool: RenderPool, interaction: discord.Interaction, *, in_place: bool = False
) -> AsyncIterator[Answer]:
    if task := asyncio.current_task():
        services.answers.add(task)
        task.add_done_callback(services.answers.discard)
    # Editing a public message in place would show a private answer to all.
    message = interaction.message
    in_place = in_place and message is not None and (message.flags.ephemeral or not interaction.guild_id)
    await interaction.response.defer(ephemeral=True, thinking=not in_place)
    answer = Answer(
        services, render_pool, interaction, in_place, words(language_of(interaction.locale.value))
    )
    try:
        if chosen := (await preferences.of(services, interaction.user.id)).language:
            answer.t = words(chosen)
        yield answer
    except Refusal as refusal:
        way_on = [give_orders(answer.t, refusal.orders_for)] if refusal.orders_for else []
        await answer.say(refusal.reason(answer.t), *way_on)
    except Exception as error:
        await answer.say(await _explain(services, answer.t, error))


async def _explain(services: Services, t: Words, error: Exception) -> str:
    if isinstance(error, StoreError):
        log.warning("A request was not saved: %s", error)
        return t(
            "That was **not saved**: my database is busy, or its disk is full. Please try again shortly."
        )
    if isinstance(error, CorruptMatch):
        log.error("Pausing %s", error)
        with suppress(StoreError):
            await halt(services, error.match_id, "fault")
        return t("I cannot read part of this match's data, so that changed nothing. Please tell a moderator.")
    if isinstance(error, DISCORD_FAILED):
        log.warning("Discord did not take an answer: %s", error)
        return t("Discord did not take my answer. If you changed something, it is saved.")
    log.error("A request failed", exc_info=error)
    return t("Something went wrong on my side. Please try again.")


def _view(controls: tuple[Item, ...]) -> Any:
    if not controls:
        return None
    view = ui.View(timeout=None)
    for control in controls:
        view.add_item(control)
    view.stop()  # as in Message.view
    return view
