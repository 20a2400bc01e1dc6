"""The lobby's page of house rules: a menu for each, and one for the first mate."""

from dataclasses import asdict

from bot.chat.ui.controls import Control, button, menu, row
from bot.chat.ui.names import place_line
from bot.matches.lobby.checks import changed_meanwhile
from bot.model.match import Match
from bot.outbox.message import Message, small
from bot.text.catalogue import Words, later

_LABELS = {
    "clock": later("Fire and weather advance"),
    "damage": later("The damage of a hit"),
    "doused_fire": later("A fire that is doused but not put out"),
    "long_shot": later("Shots at the longest range"),
    "round_limit": later("The length of the battle"),
    "first_mate": later("The first mate"),
}
# What each rule can be set to, here and in /battle new.
CHOICES: dict[str, dict[str | bool, str]] = {
    "clock": {"round": later("Once a round"), "turn": later("Every turn")},
    "damage": {"half": later("Half the d6"), "full": later("The whole d6")},
    "doused_fire": {"grows": later("Grows again"), "holds": later("Holds for the round")},
    "long_shot": {False: later("Cannot hit"), True: later("Can hit")},
    "first_mate": {True: later("Gives advice"), False: later("Keeps silent")},
}
_ROUND_LIMITS = (5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200)


def rules_page(t: Words, match: Match) -> Message:
    now = asdict(match.options.rules) | {"first_mate": match.options.first_mate}
    message = Message().text(
        "## " + t("House rules"),
        t(
            "When you change anything on this page, everyone else who is aboard must accept again. Other "
            "changes, such as the scenario or whether it is rated, only show on the lobby's post."
        ),
    )
    for rule, label in _LABELS.items():
        pick = Control("lobby_rule", match.id, page=rule)
        message.text(f"**{t(label)}**").add(menu("", pick, _options(t, match, rule), str(now[rule])))
    back = button(t.within("page", "Back"), Control("lobby_page", match.id, value="more"))
    return message.add(row(back)).text(small(place_line(t, match)))


def picked_value(pick: Control) -> object:
    """Return what a pick sets its rule to. The rule's name is the control's page."""
    if pick.page == "round_limit":
        return int(pick.value)
    for value in CHOICES.get(pick.page, ()):
        if str(value) == pick.value:
            return value
    raise changed_meanwhile()


def _options(t: Words, match: Match, rule: str) -> list[tuple[str, str]]:
    if rule in CHOICES:
        return [(t(label), str(value)) for value, label in CHOICES[rule].items()]
    limits = sorted({*_ROUND_LIMITS, match.options.rules.round_limit})
    return [(t.plural("At most {n} round", "At most {n} rounds", limit), str(limit)) for limit in limits]
