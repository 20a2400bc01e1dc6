"""The controls of round 0, where a captain places the crew."""

from bot.chat.panel.pages import extend_button, name_ship_button
from bot.chat.panel.values import crew_value
from bot.chat.ui.controls import Control, Item, choice, menu, row, rules_button
from bot.engine.parts import PARTS
from bot.engine.setup import CREW_PRESETS
from bot.matches.play.orders import PanelState
from bot.text.catalogue import Words, later
from bot.text.terms import capital, move_name, part_name

_PRESETS = {
    "balanced": later("Balanced"),
    "port": later("Port guns"),
    "starboard": later("Starboard guns"),
    "under_sail": later("Under sail"),
}


def placement_rows(t: Words, state: PanelState, here: Control, hints: list[str]) -> list[Item]:
    """A hand is moved from, then to. In between, the page is named after the part that it leaves."""
    crew = state.draft.crew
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
    extend = extend_button(t, state, settled, hints if state.seat.extended else [])
    return [*rows, row(name_ship_button(t, settled), extend, rules_button(t, here.match))]
