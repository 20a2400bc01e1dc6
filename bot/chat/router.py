"""Routes every button, menu and form by its id."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

import discord

from bot.chat.arranging import ARRANGING
from bot.chat.arranging_menus import ARRANGING_MENUS
from bot.chat.blocking import BLOCKING
from bot.chat.confirmations import CONFIRMATIONS
from bot.chat.home.away import AWAY_TAPS
from bot.chat.home.blocks import BLOCKS_TAPS
from bot.chat.home.card import ON_CARD
from bot.chat.home.missions import MISSION_PAGE, MISSION_TAPS
from bot.chat.home.settings import SETTINGS_TAPS, setting_form
from bot.chat.home.taps import CARD_TAPS, FROM_CARD, then_card
from bot.chat.listing import FOLLOW_TAPS, LIST_TAPS
from bot.chat.lobby.page_taps import PAGE_TAPS
from bot.chat.lobby.shelf import SHELF_TAPS
from bot.chat.lobby.taps import LOBBY_TAPS
from bot.chat.moderating import MODERATING
from bot.chat.needs import NEEDS
from bot.chat.panel.controls import FORMS
from bot.chat.panel_taps import PANEL_ACTIONS, tap_panel
from bot.chat.requests import REQUESTS
from bot.chat.review.taps import send_review
from bot.chat.solo.daily_taps import DAILY_IN_PLACE, DAILY_TAPS
from bot.chat.solo.taps import LESSON_TAPS, OPEN_RETRY, RETRY_TAPS
from bot.chat.standings.taps import LADDER_TAPS, OPEN_LADDER
from bot.chat.tournament.taps import TOURNAMENT_ANSWERS, TOURNAMENT_TAPS
from bot.chat.ui.answering import Answer, Handler, respond, turned_away
from bot.chat.ui.controls import Control
from bot.chat.ui.old_buttons import refuse_if_older_than_its_game
from bot.matches.restoring import from_before_restore, refuse_if_from_before, restored_within
from bot.model.request import Refusal
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services
from bot.text.catalogue import language_of, words


async def route(services: Services, render_pool: RenderPool, interaction: discord.Interaction) -> None:
    control = _control_of(interaction) or Control("")
    # A form must be the first response, so it cannot wait for the database.
    if form := _FORMS.get(control.action):
        t = words(language_of(control.value))
        await interaction.response.send_modal(form(t, control))
        return
    if not await turned_away(services, interaction):
        await respond(
            services,
            render_pool,
            interaction,
            NEEDS.get(control.action) if control.action in HANDLERS else None,
            partial(_handle, control=control),
            match_id=control.match,
            in_place=control.action in _IN_PLACE or control.page == ON_CARD,
        )


async def _handle(answer: Answer, control: Control) -> None:
    handler = HANDLERS[control.action]
    try:
        await refuse_if_older_than_its_game(answer, control)
        _check_server(answer)
    except Refusal:
        answer.match = None  # It only shares its number with the match that the button was for.
        raise
    if control.match and handler not in REQUESTS.values():  # Requests change nothing, so any age will do.
        refuse_if_from_before(answer.services, answer.match, _age(answer.interaction))
    elif control.action in TOURNAMENT_ANSWERS and restored_within(answer.services, _age(answer.interaction)):
        raise from_before_restore()  # Its seeds may belong to other captains now.
    await (then_card(handler) if control.page == ON_CARD else handler)(answer, control)


def _check_server(answer: Answer) -> None:
    """Refuse a public button of one server that names a match of another, as after a lost database."""
    interaction, message = answer.interaction, answer.interaction.message
    public = interaction.guild_id and message and not message.flags.ephemeral
    if public and answer.match and answer.match.venue.guild != interaction.guild_id:
        raise Refusal(lambda t: t("That button is not for a match of this server, so it changed nothing."))


def _age(interaction: discord.Interaction) -> timedelta:
    """Return how long ago the tapped message was written. Discord's time and this machine's may differ."""
    message = interaction.message
    return interaction.created_at - (message.edited_at or message.created_at) if message else timedelta()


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


_FORMS = FORMS | {"ask_setting": setting_form}
# These replace the private message that was tapped.
_IN_PLACE: dict[str, Handler] = {
    **dict.fromkeys(PANEL_ACTIONS, tap_panel),
    "topic": REQUESTS["rules"],
    "review_page": send_review,
    **CONFIRMATIONS,
    **MODERATING,
    **LADDER_TAPS,
    **PAGE_TAPS,
    **LIST_TAPS,
    **ARRANGING,
    **TOURNAMENT_ANSWERS,
    **LESSON_TAPS,
    **RETRY_TAPS,
    **CARD_TAPS,
    **MISSION_PAGE,
    **SHELF_TAPS,
    **SETTINGS_TAPS,
    **BLOCKS_TAPS,
    **DAILY_IN_PLACE,
}
# These answer with a new private message. Those that stand on the card then redraw it.
_ANSWERED_APART: dict[str, Handler] = {
    **REQUESTS,
    "review": send_review,
    **OPEN_RETRY,
    **OPEN_LADDER,
    **LOBBY_TAPS,
    **FOLLOW_TAPS,
    **BLOCKING,
    **TOURNAMENT_TAPS,
    **FROM_CARD,
    **MISSION_TAPS,
    **AWAY_TAPS,
    **ARRANGING_MENUS,
    **DAILY_TAPS,
}
HANDLERS = _IN_PLACE | _ANSWERED_APART
