"""Buttons and menus. All that a tap means is in its id, so no view is kept and a restart loses none.

The ids stand in players' old messages: an action, once released, keeps its meaning.
"""

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from bot.model.request import Refusal
from bot.outbox.message import Item
from bot.text.catalogue import Words

Button = ui.Button[Any]

MENU_LINES = 25  # Discord allows so many lines in a menu.
_LONGEST = 100  # It allows so many characters in each.
_ID = re.compile(r"ab:([a-z_]+):(\d{1,18}):(\d{1,4}):([A-F]?):([a-z_]*):(.*)")


@dataclass(frozen=True)
class Control:
    action: str
    match: int = 0
    round: int = 0
    ship: str = ""
    page: str = ""
    value: str = ""  # It never toggles. A menu's pick takes its place.

    @property
    def custom_id(self) -> str:
        return ":".join(["ab", *map(str, astuple(self))])

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        if found := _ID.fullmatch(custom_id):
            action, match, round, ship, page, value = found.groups()
            return cls(action, int(match), int(round), ship, page, value)
        return None

    def to(self, action: str, value: object = "") -> Self:
        """Return another control of the same message."""
        return replace(self, action=action, value=str(value))


def button(
    label: str, control: Control, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False
) -> Button:
    return ui.Button(label=label, custom_id=control.custom_id, style=style, disabled=disabled)


def row(*buttons: Button) -> Item:
    return ui.ActionRow(*buttons)


def select(
    placeholder: str, control: Control, options: Iterable[tuple[str, str]], chosen: str | None = None
) -> Item:
    """Build a menu to go with plain text. `options` are (label, value)."""
    picks = [
        discord.SelectOption(label=label, value=value, default=value == chosen) for label, value in options
    ]
    return ui.Select(custom_id=control.custom_id, placeholder=placeholder or None, options=picks)


def menu(
    placeholder: str, control: Control, options: Iterable[tuple[str, str]], chosen: str | None = None
) -> Item:
    """Build a row with one menu. `options` are (label, value)."""
    return ui.ActionRow(select(placeholder, control, options, chosen))


def shortened(text: str, limit: int) -> str:
    """Cut a text to fit a limit of Discord's, which counts in UTF-16, where an emoji is two."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def described_menu(
    placeholder: str,
    control: Control,
    lines: Iterable[tuple[str, str, str]],
    chosen: str | None = None,
    *,
    disabled: bool = False,
) -> Item:
    """Build a row with one menu. `lines` are (label, description, value)."""
    options = [
        discord.SelectOption(
            label=label, description=shortened(blurb, _LONGEST) or None, value=value, default=value == chosen
        )
        for label, blurb, value in lines
    ]
    return ui.ActionRow(
        ui.Select(custom_id=control.custom_id, placeholder=placeholder, options=options, disabled=disabled)
    )


def member_menu(placeholder: str, control: Control) -> Item:
    """Build Discord's own menu of a server's members. The id of whoever is picked is the control's value."""
    return ui.UserSelect(custom_id=control.custom_id, placeholder=placeholder)


def form(
    title: str,
    answer: Control,
    field_id: str,
    label: str,
    hint: str | None = None,
    *,
    limit: int = _LONGEST,
    required: bool = True,
) -> ui.Modal:
    """Build a form that asks for one line. What is typed is the value of `answer`."""
    modal = ui.Modal(title=title, custom_id=answer.custom_id, timeout=None)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=field_id, max_length=limit, required=required)
    modal.add_item(ui.Label(text=label, description=hint, component=field))
    modal.stop()  # The form's answer is routed by its id, and so survives a restart.
    return modal


def give_orders(t: Words, match_id: int, round: int = 0) -> Button:
    """Build the button that opens the current panel, however old the message that it is on."""
    return button(t("Give orders"), Control("orders", match_id, round), ButtonStyle.primary)


def rules_button(t: Words, match_id: int) -> Button:
    return button(t("Rules"), Control("rules", match_id))


def board_button(t: Words, match_id: int) -> Button:
    return button(t("Board"), Control("board", match_id))


def rematch_button(t: Words, match_id: int) -> Button:
    return button(t("Rematch"), Control("rematch", match_id), ButtonStyle.primary)


def replay_button(t: Words, match_id: int) -> Button:
    return button(t("Replay and record"), Control("replay", match_id))


def review_button(t: Words, match_id: int) -> Button:
    return button(t("Review"), Control("review", match_id))


def unknown_control() -> Refusal:
    return Refusal(lambda t: t("That control no longer works. `/airship orders` opens your panel."))
