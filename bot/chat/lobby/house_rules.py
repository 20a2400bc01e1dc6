"""The lobby's page of house rules: a menu for each, whose chosen line says how the match is played."""

from dataclasses import asdict

from bot.chat.ui.controls import Control, button, menu, row
from bot.chat.ui.names import place_line
from bot.matches.lobby.checks import changed_meanwhile
from bot.model.match import Match
from bot.outbox.message import Message, small
from bot.text.catalogue import Words, later

# By the name of each rule, what it can be set to.
_CHOICES: dict[str, dict[object, str]] = {
    "clock": {
        "round": later("Fire and weather advance once a round"),
        "turn": later("Fire and weather advance every turn"),
    },
    "damage": {"half": later("A hit does half the d6"), "full": later("A hit does the whole d6")},
    "doused_fire": {
        "grows": later("A doused fire grows again"),
        "holds": later("A doused fire holds for the round"),
    },
    "long_shot": {False: later("Long shots cannot hit"), True: later("Long shots can hit")},
    "first_mate": {True: later("The first mate gives advice"), False: later("The first mate keeps silent")},
}
_ROUND_LIMITS = (5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200)


def rules_page(t: Words, match: Match) -> Message:
    now = asdict(match.options.rules) | {"first_mate": match.options.first_mate}
    message = Message().text(
        "## " + t("House rules"),
        t("The lobby's post shows every change. Others who are already aboard are asked to accept again."),
    )
    lines = {rule: {value: t(line) for value, line in choices.items()} for rule, choices in _CHOICES.items()}
    lines["round_limit"] = {
        limit: t.plural("At most {n} round", "At most {n} rounds", limit)
        for limit in sorted({*_ROUND_LIMITS, now["round_limit"]})
    }
    for rule, choices in lines.items():
        options = [(line, str(value)) for value, line in choices.items()]
        message.add(menu("", Control("lobby_rule", match.id, page=rule), options, str(now[rule])))
    back = button(t.within("page", "Back"), Control("lobby_page", match.id, value="more"))
    return message.add(row(back)).text(small(place_line(t, match)))


def picked_value(pick: Control) -> object:
    """Return what a pick sets its rule to. The rule's name is the control's page."""
    if pick.page == "round_limit":
        return int(pick.value)
    for value in _CHOICES.get(pick.page, ()):
        if str(value) == pick.value:
            return value
    raise changed_meanwhile()
