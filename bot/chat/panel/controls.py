"""The buttons that several of the panel's pages share, and its two forms."""

from collections.abc import Callable

from discord import ButtonStyle, ui

from bot.chat.ui.controls import Button, Control, button, form, row
from bot.matches.deadlines import round_length
from bot.matches.play.orders import Danger, PanelState
from bot.matches.play.team_notes import MAX_NOTE
from bot.model.match import Match
from bot.outbox.message import Item
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import MAX_NAME

TICK = "✓"


def ticked(label: str, control: Control, *, chosen: bool, legal: bool = True) -> Button:
    """Return a button that says in its label whether it is chosen, as colour alone would not."""
    label, style = (f"{TICK} {label}", ButtonStyle.primary) if chosen else (label, ButtonStyle.secondary)
    return button(label, control, style, disabled=not legal)


def ready_control(state: PanelState, here: Control, accepted: Danger | None = None) -> Control:
    """Return a Ready that confirms this very draft, and the danger that the message has warned of."""
    return here.to("ready", state.draft.fingerprint + (f"+{accepted}" if accepted else ""))


def ready_button(t: Words, state: PanelState, here: Control, accepted: Danger | None = None) -> Button:
    control = ready_control(state, here, accepted)
    if state.seat.this_round.ready:
        return button(f"{TICK} {t('Ready')}", control)
    return button(t("Ready"), control, ButtonStyle.success)


def open_panel_button(t: Words, match_id: int) -> Button:
    """Return a button to whichever panel is current when it is tapped."""
    return button(t("Open panel"), Control("orders", match_id))


def name_ship_button(t: Words, here: Control) -> Button:
    return button(t("Name the ship"), here.to("name", t.language))


def extend_button(t: Words, state: PanelState, here: Control, hints: list[str]) -> Button:
    """Return the button that asks for the captain's one extension, and add its explanation to `hints`."""
    if state.seat.extended:
        hints.append(t("You have already used your one extension in this match."))
    else:
        time = duration_text(t, round_length(state.match.options))
        hints.append(t("Once a match you may extend the deadline: {time} more.", time=time))
    label = t("Extend the deadline") if state.match.round else t("More time")
    return button(label, here.to("extend"), disabled=state.seat.extended)


def arranging_row(t: Words, match: Match) -> Item:
    """Return the buttons to offer something, hand the ship over, or concede. Each answers apart."""
    handover = [] if match.mode.no_handover else [button(t("Hand over"), Control("handover", match.id))]
    concede = button(t("Concede"), Control("concede", match.id))
    offers = t("Resume or draw") if match.pause else t("Pause or draw")
    return row(button(offers, Control("offers", match.id)), *handover, concede)


def name_form(t: Words, control: Control) -> ui.Modal:
    label = t("Name (leave empty for the default)")
    return form(t("Name the ship"), control.to("named"), "name", label, limit=MAX_NAME, required=False)


def note_form(t: Words, control: Control) -> ui.Modal:
    label = t("Note (leave empty to remove yours)")
    return form(t("Note to the team"), control.to("noted"), "note", label, limit=MAX_NOTE, required=False)


# By the action of the button that opens the form. That button's value is the form's language.
FORMS: dict[str, Callable[[Words, Control], ui.Modal]] = {"name": name_form, "note": note_form}
