"""Going away and coming back, by the command, the settings or the card."""

from datetime import datetime, timedelta

from discord import ButtonStyle

from bot.chat.tournament.taps import away_warning
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Button, Control, button, menu
from bot.matches import listing
from bot.matches.play import away
from bot.outbox.message import Item, when
from bot.text.catalogue import Words
from bot.text.durations import duration_text

_LENGTHS = (*(timedelta(days=days) for days in (1, 3, 7, 14)), away.LONGEST_AWAY)


async def go_away(answer: Answer, length: timedelta) -> None:
    answer.spend("away")
    until = await away.go_away(answer.services, answer.player.id, length)
    await answer.say(away_line(answer.t, until) + await away_warning(answer), come_back_button(answer.t))


async def come_back(answer: Answer) -> None:
    t, own = answer.t, await listing.live_of(answer.services, answer.player.id)
    unseen = [match.id for match in own if not await answer.may(match)]
    await away.come_back(answer.services, answer.player.id, unseen)
    await answer.say(
        t("Welcome back! The AI flies on only where you cannot see the match, or are timed out.")
        if unseen
        else t("Welcome back! Your ships are yours again, and so are my DMs.")
    )


def away_line(t: Words, until: datetime) -> str:
    return t("You are away until {until}. The AI flies your ships, and I send you no DM.", until=when(until))


def come_back_button(t: Words, page: str = "") -> Button:
    return button(t("I am back"), Control("come_back", page=page), ButtonStyle.primary)


def away_menu(t: Words) -> Item:
    """Build the menu of how long to be away. A pick's value is that time as it would be typed."""
    lengths = [(duration_text(t, length, whole=True), f"{length.days} d") for length in _LENGTHS]
    return menu(t("Away: let the AI fly for a while"), Control("away"), lengths)


AWAY_TAPS: dict[str, Handler] = {"come_back": lambda answer, _: come_back(answer)}
