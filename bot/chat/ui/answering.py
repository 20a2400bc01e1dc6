"""Answers an interaction privately, whatever goes wrong. Every tap and command goes through here."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.chat.ui import rights
from bot.chat.ui.access import CannotTell, only_in_a_server
from bot.chat.ui.controls import Control, button, give_orders, unknown_control
from bot.chat.ui.names import place_line
from bot.chat.ui.renames import note_member
from bot.chat.ui.rights import Granted, Need
from bot.matches import lookup, personal
from bot.matches.timing.auto_pause import halt
from bot.matches.timing.outages import note_refused_request
from bot.model.match import Match, UnreadableMatch, Venue
from bot.model.request import Player, Refusal
from bot.outbox.delivery import note_dms_closed
from bot.outbox.errors import DISCORD_FAILED, WhyNoDms, passing, refuses_dms
from bot.outbox.message import Item, Message, Plain, classic_view, shedding_files, small
from bot.outbox.sent import mark_on
from bot.runtime.allowance import Costly, too_busy
from bot.runtime.render_pool import QueueFull, RenderPool, drawing_for
from bot.runtime.services import Services
from bot.store.errors import StoreError
from bot.store.people import Person
from bot.text.catalogue import Words, chat_words, language_of

log = logging.getLogger(__name__)


class Takes(NamedTuple):
    """What a command or a tap takes: a right, and perhaps a share of the person's rate for such requests."""

    need: Need
    rate: Costly | None = None


@dataclass
class Answer:
    services: Services
    render_pool: RenderPool
    interaction: discord.Interaction
    in_place: bool  # The tap was on a private message, which `show` and `conclude` then replace.
    t: Words
    match: Match | None = None  # The answer is about this match, which `say` and `conclude` then name.
    need: Need = "server_moderator"  # The request takes this in every place that it turns to.
    granted: Granted = field(default_factory=Granted)
    refunds: list[Callable[[], None]] = field(default_factory=list)

    @property
    def player(self) -> Player:
        user = self.interaction.user
        language = language_of(self.interaction.locale.value)
        return Player(user.id, (self.granted.member or user).display_name, language, self.granted.moderator)

    @property
    def channel(self) -> int | None:
        """The id of the channel that was used, or None in a DM."""
        return self.interaction.channel_id if self.interaction.guild_id else None

    @property
    def guild(self) -> int:
        """The id of the server that was used. In a DM, the request is refused."""
        if self.interaction.guild_id is None:
            raise only_in_a_server()
        return self.interaction.guild_id

    async def here(self) -> None:
        """Refuse a person who lacks what the request takes in the place where they made it."""
        await self.at(Venue(guild=self.interaction.guild_id, channel=self.channel), own=True)

    async def at(self, venue: Venue, *, own: bool = False) -> None:
        """Refuse a person who lacks what the request takes in this place."""
        services = self.services
        try:
            self.granted = await rights.check(self.interaction, services.commands, self.need, venue, own=own)
        except CannotTell as refusal:
            if venue.channel and refusal.__cause__ and passing(refusal.__cause__):
                await note_refused_request(services, venue.channel)
            raise

    async def about(self, match_id: int) -> None:
        """Make this the answer about a match, if the person has what the request takes where that is."""
        match, own = await lookup.by_number(self.services, self.player.id, match_id)
        if match:
            await self.at(match.venue, own=own)
        await self.now_about(match)

    async def now_about(self, match: Match | None) -> None:
        """Have the answer name a match that the request has made or may act on, and speak its language."""
        self.match = match
        self.speak(await personal.settings_of(self.services, self.player.id), match)

    async def may(self, match: Match, need: Need = "sight") -> bool:
        """Whether the person has this right where a match is."""
        _, own = await lookup.by_number(self.services, self.player.id, match.id)
        try:
            await rights.check(self.interaction, self.services.commands, need, match.venue, own=own)
        except Refusal:
            return False
        return True

    async def say(self, text: str, *controls: Item) -> None:
        if self.in_place:
            await self._follow_up(text, controls)
        else:
            await self.conclude(text, *controls)

    async def conclude(self, text: str, *controls: Item) -> None:
        tapped = self.interaction.message if self.in_place else None
        if tapped and tapped.flags.components_v2:  # A framed message can never turn into plain text.
            await self._follow_up(text, controls)
            return
        try:
            await self.interaction.edit_original_response(content=self._named(text), view=_view(controls))
        except discord.HTTPException:  # The message was deleted, or edited too often for its age.
            await self._follow_up(text, controls)

    async def ask(self, question: str, label: str, yes: Control) -> None:
        """Ask whether the person really wants a grave step. The button `label` takes it."""
        no = button(self.t("No, leave it"), Control("never_mind"))
        await self.say(question, button(label, yes, discord.ButtonStyle.danger), no)

    def spend(self, what: Costly, on: int = 0) -> None:
        """Count the request against the person's allowance, or refuse it. Any refusal takes that back."""
        self.refunds.append(self.services.allowance.spend(self.player.id, what, self.services.now(), on))

    async def refuse(self, refusal: Refusal) -> None:
        t = self.t
        for refund in self.refunds:
            refund()
        way_on = [give_orders(t, refusal.orders_for)] if refusal.orders_for else []
        unsure = t("I could not check with Discord whether you are a moderator.")
        await self.say(refusal.reason(t) + (f" {unsure}" if self.granted.rank_unknown else ""), *way_on)

    async def show(self, message: Message, *, apart: bool = False) -> None:
        """Answer with a framed message. With `apart`, it never takes the place of the one that was tapped."""
        edit, send = self.interaction.edit_original_response, self.interaction.followup.send
        # Plain text must be cleared by the edit that turns its message into the other layout.
        tapped = self.interaction.message if self.in_place else None
        content = None if tapped and tapped.content else discord.utils.MISSING
        mark = mark_on(tapped) if tapped else None
        if not (apart and tapped):
            with suppress(discord.HTTPException):  # The message was deleted, or edited too often for its age.
                await shedding_files(
                    message, lambda m: edit(content=content, view=m.view(mark), attachments=m.files())
                )
                return
        await shedding_files(message, lambda m: send(view=m.view(), files=m.files(), ephemeral=True))

    async def _follow_up(self, text: str, controls: tuple[Item, ...]) -> None:
        view = _view(controls) or discord.utils.MISSING
        await self.interaction.followup.send(self._named(text), view=view, ephemeral=True)

    def _named(self, text: str) -> str:
        place = place_line(self.t, self.match) if self.match else ""
        return text if place in text else f"{text}\n{small(place)}"

    def speak(self, person: Person, match: Match | None) -> None:
        language = person.language_in(match.language if match else "en", self.player.language)
        self.t = chat_words(language, self.services.commands)


Handler = Callable[[Answer, Control], Awaitable[None]]


async def respond(
    services: Services,
    render_pool: RenderPool,
    interaction: discord.Interaction,
    takes: Takes | None,
    handle: Callable[[Answer], Awaitable[None]],
    *,
    match_id: int = 0,
    in_place: bool = False,
) -> None:
    """Acknowledge an interaction and let `handle` answer it. A refusal or an error becomes the answer.

    First the person must have what the request `takes`: where the match is, or without one where they are.
    """
    if task := asyncio.current_task():
        services.answers.add(task)
        task.add_done_callback(services.answers.discard)
    # Editing a public message in place would show a private answer to all.
    message = interaction.message
    in_place = in_place and message is not None and (message.flags.ephemeral or not interaction.guild_id)
    t = chat_words(language_of(interaction.locale.value), services.commands)
    answer = Answer(services, render_pool, interaction, in_place, t)
    with services.allowance.serving(interaction.user.id), drawing_for(interaction.user.id):
        await interaction.response.defer(ephemeral=True, thinking=not in_place)
        try:
            answer.speak(*await lookup.person_and_match(services, answer.player.id, answer.channel))
            if takes is None:
                raise unknown_control()
            answer.need = takes.need
            await (answer.about(match_id) if match_id else answer.here())
            await note_member(services, interaction.client, answer.granted.member or interaction.user)
            if takes.rate:
                answer.spend(takes.rate)
            await handle(answer)
        except Refusal as refusal:
            await answer.refuse(refusal)
        except Exception as error:
            await answer.say(await _explain(services, answer.t, error))


async def turned_away(services: Services, interaction: discord.Interaction) -> bool:
    """Refuse a request at once if too many are waiting for their answers. Returns whether it did."""
    if not services.allowance.crowded(interaction.user.id):
        return False
    t = chat_words(language_of(interaction.locale.value), services.commands)
    await interaction.response.send_message(too_busy(t), ephemeral=True)
    return True


async def _explain(services: Services, t: Words, error: Exception) -> str:
    if isinstance(error, QueueFull):
        return too_busy(t)
    if isinstance(error, StoreError):
        log.warning("A request was not saved: %s", error)
        return t(
            "That was **not saved**: my database is busy, or its disk is full. Please try again shortly."
        )
    if isinstance(error, UnreadableMatch):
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
    return classic_view(controls) if controls else None


async def greet(answer: Answer, message: Plain) -> WhyNoDms | None:
    """Send a DM now, to learn whether DMs work. Returns why they do not, or None if they do."""
    services, user = answer.services, answer.interaction.user
    silent = (await personal.settings_of(services, user.id)).in_quiet_hours(services.now())
    try:
        await user.send(message.content, view=classic_view(message.controls), silent=silent)
    except DISCORD_FAILED as error:
        if why := refuses_dms(error):
            # What the person asked for is saved, and must not be reported as failed.
            with suppress(StoreError):
                await note_dms_closed(services, user.id, why)
            return why
    return None
