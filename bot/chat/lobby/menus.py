"""The menus that a lobby's post and its private pages share."""

from collections.abc import Iterable

import discord
from discord import ui

from bot.chat.ui.controls import Control, menu
from bot.matches.lobby.options import teams_on_offer
from bot.model.match import Match
from bot.outbox.message import Item
from bot.scenarios import SHIPPED, class_blurb, class_name, shipped
from bot.text.catalogue import Words
from bot.text.terms import team_name

ANY_TEAM = "any"
_LONGEST = 100  # Discord allows so many characters in a line of a menu.


def scenario_menu(t: Words, match: Match) -> list[Item]:
    """Return the menu of scenarios; none for a match with its own, which a slip must not throw away."""
    if match.options.scenario_attached:
        return []
    lines = ((shipped(key).name(t), shipped(key).blurb(t), key) for key in SHIPPED)
    placeholder = t("Scenario: {name}", name=match.options.scenario.name(t))
    return [_described(placeholder, Control("lobby_scenario", match.id), lines)]


def ship_menu(t: Words, match: Match, placeholder: str, whose: str = "") -> list[Item]:
    """Return the menu of ship classes, if it is on. `whose` begins each value, to name an AI's seat."""
    scenario = match.options.scenario
    if not match.options.ship_choice:
        return []
    lines = (
        (class_name(t, key, scenario), class_blurb(t, key, scenario), whose + key) for key in scenario.classes
    )
    return [_described(placeholder, Control("lobby_ship", match.id), lines)]


def team_menu(t: Words, match: Match, placeholder: str, whose: str = "") -> list[Item]:
    """Return the menu of teams, unless every ship fights alone. `whose` is as in `ship_menu`."""
    teams = [(team_name(t, team), whose + team) for team in teams_on_offer(match)]
    options = [*teams, (t("No preference"), whose + ANY_TEAM)]
    return [menu(placeholder, Control("lobby_team", match.id), options)] if teams else []


def shortened(text: str, limit: int) -> str:
    """Cut a text to fit a limit of Discord's, which counts in UTF-16, where an emoji is two."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def _described(placeholder: str, control: Control, lines: Iterable[tuple[str, str, str]]) -> Item:
    options = [
        discord.SelectOption(label=label, description=shortened(blurb, _LONGEST) or None, value=value)
        for label, blurb, value in lines
    ]
    return ui.ActionRow(ui.Select(custom_id=control.custom_id, placeholder=placeholder, options=options))
