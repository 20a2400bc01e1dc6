"""Routes every button, menu and form by its id."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import discord

from bot.chat.answering import Answer, answering
from bot.chat.card import Card, small
from bot.chat.controls import Control, give_orders
from bot.chat.direct import greet
from bot.chat.notices import names_in, place_line
from bot.chat.panel_taps import PANEL_ACTIONS, name_form, tap_panel, unknown_control
from bot.chat.permissions import check_channel
from bot.chat.requests import REQUESTS, show_rules
from bot.chat.studio import Studio
from bot.matches import lobby, moderation, orders, personal
from bot.matches.hall import Hall
from bot.store.models import AI_LEVELS, Match
from bot.text.catalogue import language_of, words
from bot.text.names import ship_label

Handler = Callable[[Answer, Control], Awaitable[None]]


async def route(hall: Hall, studio: Studio, interaction: discord.Interaction) -> None:
    control = _control_of(interaction) or Control("")
    if control.action == "name":  # a form must be the first response, so it cannot wait for the database
        t = words(language_of(control.value))
        await interaction.response.send_modal(name_form(t, control))
        return
    async with answering(hall, studio, interaction, in_place=control.action in _IN_PLACE) as answer:
        handler = _IN_PLACE.get(control.action) or _ANSWERED_APART.get(control.action)
        if handler is None:
            raise unknown_control()
        await handler(answer, control)


async def announce_practice(answer: Answer, match: Match) -> None:
    t = answer.t
    await answer.say(
        t("Your practice duel is in our DMs. If they are closed, play with this button and `/airship board`.")
        if answer.channel
        else t("Your practice duel starts below."),
        give_orders(t, match.id),
    )


def _control_of(interaction: discord.Interaction) -> Control | None:
    data: dict[str, Any] = dict(interaction.data or {})
    control = Control.parse(data.get("custom_id", ""))
    if control is None:
        return None
    if picks := data.get("values"):
        return Control.parse(picks[0]) if control.action == "pick" else replace(control, value=picks[0])
    if fields := data.get("components"):
        return replace(control, value=fields[0].get("component", {}).get("value") or "")
    return control


async def _join(answer: Answer, control: Control) -> None:
    t = answer.t
    match, seat = await lobby.join(answer.hall, control.match, answer.player)
    aboard = t("Welcome aboard {ship}.", ship=ship_label(t, names_in(t, match), seat.ship))
    hello = Card().text(
        aboard, t("Each round I will send your order panel here."), small(place_line(t, match))
    )
    if await greet(answer, hello):
        await answer.say(f"{aboard} {t('Your order panels will come by DM.')}")
    else:
        closed = t("Your DMs are closed, which is fine: use **Give orders** under each round's post.")
        await answer.say(f"{aboard} {closed}")


async def _leave(answer: Answer, control: Control) -> None:
    await lobby.leave(answer.hall, control.match, answer.player)
    await answer.say(answer.t("You have left the lobby."))


async def _add_ai(answer: Answer, control: Control) -> None:
    await lobby.add_ai(answer.hall, control.match, answer.player, int(control.value))
    await answer.say(answer.t("An AI captain has joined. The lobby's menu sets how well it plays."))


async def _change_ai(answer: Answer, control: Control) -> None:
    seen, index, name = control.value.split(".")
    level = next((level for level in AI_LEVELS if level == name), None)
    await lobby.change_ai(answer.hall, control.match, answer.player, int(seen), int(index), level)
    await answer.say(answer.t("Done."))


async def _start(answer: Answer, control: Control) -> None:
    await lobby.start(answer.hall, control.match, answer.player)
    await answer.say(answer.t("The match has started."))


async def _rematch(answer: Answer, control: Control) -> None:
    if answer.channel:
        check_channel(answer.interaction)
    match = await lobby.rematch(answer.hall, control.match, answer.player, answer.channel)
    if match.practice:
        await announce_practice(answer, match)
    elif match.seat_of(answer.player.id):
        await answer.say(
            answer.t("The lobby is open, and you are aboard. Tap **Start** once all have joined.")
        )
    else:
        await answer.say(answer.t("The lobby is open. Tap **Join** to play."))


# These four buttons are on private messages, which only someone allowed to use the command can have.


async def _concede(answer: Answer, control: Control) -> None:
    await orders.concede(answer.hall, control.match, answer.player)
    await answer.conclude(answer.t("You have conceded."))


async def _resolve(answer: Answer, control: Control) -> None:
    await moderation.force_resolve(answer.hall, control.match, answer.player.id, control.round)
    await answer.conclude(answer.t("Done."))


async def _cancel(answer: Answer, control: Control) -> None:
    await moderation.cancel(answer.hall, control.match, answer.player.id)
    await answer.conclude(answer.t("Done."))


async def _forget(answer: Answer, _: Control) -> None:
    await personal.forget(answer.hall, answer.player.id)
    await answer.conclude(answer.t("I have forgotten you. Messages that are already in Discord stay there."))


_IN_PLACE: dict[str, Handler] = {
    **dict.fromkeys(PANEL_ACTIONS, tap_panel),
    "topic": show_rules,
    "concede_now": _concede,
    "resolve_now": _resolve,
    "cancel_now": _cancel,
    "forget_now": _forget,
}
_ANSWERED_APART: dict[str, Handler] = {
    **REQUESTS,
    "join": _join,
    "leave": _leave,
    "add_ai": _add_ai,
    "change_ai": _change_ai,
    "start": _start,
    "rematch": _rematch,
}
