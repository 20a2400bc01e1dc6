"""The panel's two forms: the ship's name, and a note to the team."""

from collections.abc import Callable

from discord import ui

from bot.chat.ui.controls import Control
from bot.matches.play.team_notes import MAX_NOTE
from bot.text.catalogue import Words
from bot.text.names import MAX_NAME


def name_form(t: Words, control: Control) -> ui.Modal:
    label = t("Name (leave empty for the default)")
    return _form(t("Name the ship"), control.to("named"), "name", label, MAX_NAME)


def note_form(t: Words, control: Control) -> ui.Modal:
    label = t("Note (leave empty to remove yours)")
    return _form(t("Note to the team"), control.to("noted"), "note", label, MAX_NOTE)


def _form(title: str, answer: Control, field_id: str, label: str, limit: int) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=answer.custom_id, timeout=None)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=field_id, max_length=limit, required=False)
    form.add_item(ui.Label(text=label, component=field))
    form.stop()  # its answer is routed by id, and so survives a restart
    return form


# By the action of the button that opens the form. That button's value is the form's language.
FORMS: dict[str, Callable[[Words, Control], ui.Modal]] = {"name": name_form, "note": note_form}
