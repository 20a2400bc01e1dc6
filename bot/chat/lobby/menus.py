"""The menus that a lobby's post and its private pages share."""

from bot.chat.ui.controls import Control, described_menu, menu
from bot.matches.lobby.options import teams_on_offer
from bot.model.match import Match
from bot.outbox.message import Item
from bot.scenarios import SHIPPED, class_blurb, class_name, shipped
from bot.text.catalogue import Words
from bot.text.terms import team_name

ANY_TEAM = "any"


def scenario_menu(t: Words, match: Match) -> list[Item]:
    """Return the menu of scenarios; none for a match with its own, which a slip must not throw away."""
    if match.options.scenario_attached:
        return []
    lines = ((shipped(key).name(t), shipped(key).blurb(t), key) for key in SHIPPED)
    placeholder = t("Scenario: {name}", name=match.options.scenario.name(t))
    return [described_menu(placeholder, Control("lobby_scenario", match.id), lines)]


def ship_menu(t: Words, match: Match, placeholder: str, whose: str = "") -> list[Item]:
    """Return the menu of ship classes, if it is on. `whose` begins each value, to name an AI's seat."""
    scenario = match.options.scenario
    if not match.options.ship_choice:
        return []
    lines = (
        (class_name(t, key, scenario), class_blurb(t, key, scenario), whose + key) for key in scenario.classes
    )
    return [described_menu(placeholder, Control("lobby_ship", match.id), lines)]


def team_menu(t: Words, match: Match, placeholder: str, whose: str = "") -> list[Item]:
    """Return the menu of teams, unless every ship fights alone. `whose` is as in `ship_menu`."""
    teams = [(team_name(t, team), whose + team) for team in teams_on_offer(match)]
    options = [*teams, (t("No preference"), whose + ANY_TEAM)]
    return [menu(placeholder, Control("lobby_team", match.id), options)] if teams else []
