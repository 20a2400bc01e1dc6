"""The controls of round 0, where a captain places the crew."""

from bot.chat.controls import Control, Item, choice, menu, row, rules_button
from bot.chat.pages import extend_button, name_ship_button
from bot.chat.values import crew_value
from bot.engine.parts import PARTS
from bot.engine.setup import CREW_PRESETS
from bot.matches.orders import Desk
from bot.text.catalogue import Words, later
from bot.text.terms import capital, move_name, part_name

_PRESETS = {
    "balanced": later("Balanced"),
    "port": later("Port guns"),
    "starboard": later("Starboard guns"),
    "under_sail": later("Under sail"),
}


def placement_rows(t: Words, desk: Desk, here: Control, hints: list[str]) -> list[Item]:
    """A hand is moved from, then to. In between, the page is named after the part that it leaves."""
    crew = desk.draft.crew
    source = next((part for part in PARTS if part == here.page and crew[part]), None)
    settled = Control("", here.match, here.round, here.ship)
    presets = [
        choice(
            t(label), settled.to("place", crew_value(CREW_PRESETS[name])), chosen=crew == CREW_PRESETS[name]
        )
        for name, label in _PRESETS.items()
    ]
    sources = [(f"{capital(part_name(t, part))} ({crew[part]})", part) for part in PARTS if crew[part]]
    rows = [row(*presets), menu(t("Or move one from…"), here.to("page"), sources, source)]
    if source:
        goals = [
            (
                capital(move_name(t, (source, goal))),
                crew_value(crew | {source: crew[source] - 1, goal: crew[goal] + 1}),
            )
            for goal in PARTS
            if goal != source
        ]
        rows.append(menu(t("…to"), settled.to("place"), goals))
    extend = extend_button(t, desk, settled, hints if desk.seat.extended else [])
    return [*rows, row(name_ship_button(t, settled), extend, rules_button(t, here.match))]
