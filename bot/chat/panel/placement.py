"""The controls of round 0, where a captain places the crew."""

from bot.chat.panel.controls import arranging_row, extend_button, name_ship_button, ready_button, ticked
from bot.chat.panel.values import crew_value
from bot.chat.ui.controls import Control, board_button, button, menu, row, rules_button
from bot.chat.ui.names import names_in
from bot.engine.parts import PARTS, PerPart
from bot.engine.placement import crew_presets
from bot.engine.ruleset import ShipNumbers
from bot.matches.play.orders import PanelState
from bot.outbox.message import Item
from bot.text.catalogue import Words, later
from bot.text.names import called, plain
from bot.text.terms import capital, move_name, part_name

_PRESETS = {
    "balanced": later("Balanced"),
    "port": later("Port guns"),
    "starboard": later("Starboard guns"),
    "under_sail": later("Under sail"),
}


def placement_rows(t: Words, state: PanelState, here: Control, hints: list[str]) -> list[Item]:
    """Return the rows of round 0's panel."""
    numbers = state.match.sky.ship(state.seat.ship).numbers
    settled = Control("", here.match, here.round, here.ship)
    rows = crew_rows(t, numbers, state.draft.crew, here.page, settled.to("place"), here.to("page"))
    ready = ready_button(t, state, here)
    extend = extend_button(t, state, settled, hints if state.seat.extended else [])
    rows += [row(ready, board_button(t, here.match), rules_button(t, here.match))]
    if here.page != "more":
        return [*rows, row(name_ship_button(t, settled), button(t("More"), here.to("page", "more")))]
    return [*rows, row(name_ship_button(t, settled), extend), arranging_row(t, state.match)]


def mates_text(t: Words, state: PanelState) -> str:
    """Name the captains on the same team; empty for one who flies alone."""
    sky, names = state.match.sky, names_in(t, state.match)
    mates = [plain(called(t, names, mate.id)) for mate in sky.mates(sky.ship(state.seat.ship))]
    return t("with you: {captains}", captains=", ".join(mates)) if mates else ""


def crew_rows(
    t: Words, numbers: ShipNumbers, crew: PerPart, leaving: str, place: Control, lift: Control
) -> list[Item]:
    """Return the presets, and the two menus that move one hand: from where, then to where.

    `place` is tapped with a whole placement as its value. `lift` is tapped with the part that a hand is to
    leave, which the caller passes back as `leaving`.
    """
    presets: dict[str, str] = {}
    for name, preset in crew_presets(numbers).items():
        # With a large crew, two presets can be the same.
        presets.setdefault(crew_value(preset), t(_PRESETS[name]))
    buttons = (
        ticked(label, place.to(place.action, value), chosen=value == crew_value(crew))
        for value, label in presets.items()
    )
    source = next((part for part in PARTS if part == leaving and crew[part]), None)
    sources = [(f"{capital(part_name(t, part))} ({crew[part]})", part) for part in PARTS if crew[part]]
    rows = [row(*buttons), menu(t("Or move one from…"), lift, sources, source)]
    if source:
        goals = [
            (
                capital(move_name(t, (source, goal))),
                crew_value({**crew, source: crew[source] - 1, goal: crew[goal] + 1}),
            )
            for goal in PARTS
            if goal != source
        ]
        rows.append(menu(t("…to"), place, goals))
    return rows
