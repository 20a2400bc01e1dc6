"""The menus that a lobby's post and its private pages share."""

from bot.chat.ui.controls import Control, described_menu, menu
from bot.matches.lobby.menu import Menu
from bot.matches.lobby.options import ships_to_choose, teams_on_offer
from bot.model.match import Match
from bot.outbox.message import Item
from bot.scenarios import class_blurb, class_name
from bot.text.catalogue import Words
from bot.text.terms import team_name

ANY_TEAM = "any"


def scenario_lines(t: Words, scenarios: Menu) -> list[tuple[str, str, str]]:
    return [(label.name(t), label.blurb(t), key) for key, label in scenarios.items()]


def scenario_menu(t: Words, match: Match, scenarios: Menu) -> list[Item]:
    placeholder = t("Scenario: {name}", name=match.options.scenario.name(t))
    lines = scenario_lines(t, scenarios)
    return [described_menu(placeholder, Control("lobby_scenario", match.id), lines)] if lines else []


def ship_menu(t: Words, match: Match, placeholder: str, whose: str = "") -> list[Item]:
    """Return the menu of ship classes, if it is on. `whose` begins each value, to name an AI's seat."""
    scenario = match.options.scenario
    if not (match.options.ship_choice and ships_to_choose(match.options)):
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
