"""The daily battle's buttons. A value is a date's ordinal, and perhaps a server and its channel."""

import re
from datetime import date

from discord import ButtonStyle

from bot.chat.ui.controls import Button, Control, button, unknown_control
from bot.model.match import Venue
from bot.text.catalogue import Words

_VALUE = re.compile(r"([0-9]{6})(?:\.([0-9]{1,19})\.([0-9]{1,19}))?")


def daily_control(action: str, day: date, venue: Venue | None = None) -> Control:
    place = f".{venue.guild}.{venue.channel}" if venue else ""
    return Control(action, value=f"{day.toordinal()}{place}")


def read_value(control: Control) -> tuple[date, Venue]:
    found = _VALUE.fullmatch(control.value)
    if not (found and int(found[1])):
        raise unknown_control()
    venue = Venue(guild=int(found[2]), channel=int(found[3])) if found[2] else Venue()
    return date.fromordinal(int(found[1])), venue


def play_button(t: Words) -> Button:
    """Return the button that opens whatever is today's battle for the person who taps it."""
    return button(t("Play today's battle"), Control("daily"), ButtonStyle.primary)
