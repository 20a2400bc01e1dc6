"""The page of a person's settings, with the controls and forms that change them."""

from collections.abc import Callable, Mapping

from discord import ButtonStyle, ui

from bot.chat.home.away import away_line, away_menu, go_away
from bot.chat.home.card import card_button
from bot.chat.ui import parsing
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Button, Control, button, form, menu, row, unknown_control
from bot.matches import asking, personal
from bot.matches.play.away import LONGEST_AWAY
from bot.outbox.message import Message
from bot.store.people import Person, time_of_day
from bot.text.catalogue import Words
from bot.text.zones import zone_echo

# By the name of each setting, what reads its value from a control, a form or a command's option.
READERS: dict[str, Callable[[str], object]] = {
    "reminders": lambda value: value == "on",
    "challenges": lambda value: value == "on",
    "language": lambda value: value if value in parsing.LANGUAGE_NAMES else None,
    "time_zone": parsing.find_time_zone,
    "quiet_hours": parsing.quiet_hours,
}


async def send_settings(
    answer: Answer, changes: Mapping[str, object], block: int | None = None, unblock: int | None = None
) -> None:
    """Make these changes, and show the settings as they then are."""
    services, user = answer.services, answer.player.id
    blocked = await asking.change_blocks(services, user, block, unblock)
    person = await personal.change_settings(services, user, {"dms_closed_at": None, **changes})
    answer.speak(person, None)
    t = answer.t
    hours = "–".join(f"{time.hour}:{time.minute:02}" for time in map(time_of_day, person.quiet_hours or ()))
    languages = {"auto": t("As in my Discord"), **parsing.LANGUAGE_NAMES}
    language = person.language or "auto"
    message = Message().text(
        "## " + t("Settings"),
        t("Reminders: **on**") if person.reminders else t("Reminders: **off**"),
        t("Challenges: **accepted**") if person.challenges else t("Challenges: **refused**"),
        zone_echo(t, person.time_zone, services.now()),
        t("Quiet hours: **{hours}**", hours=hours or t.within("quiet hours", "none")),
        t("Language: **{language}**", language=languages[language]),
        blocked_line(t, blocked),
        away_line(t, person.away_until) if person.away_until and person.is_away(services.now()) else None,
    )
    ask = [("time_zone", t("Time zone")), ("quiet_hours", t("Quiet hours"))]
    options = [(name, value) for value, name in languages.items()]
    message.add(
        row(*_switches(t, person)),
        row(*(button(label, Control("ask_setting", page=name, value=t.language)) for name, label in ask)),
        menu("", Control("setting", page="language"), options, language),
        away_menu(t),
        row(
            button(t("Blocks"), Control("blocks")),
            card_button(t.within("page", "Back"), ButtonStyle.secondary),
        ),
    )
    await answer.show(message)


def blocked_line(t: Words, blocked: list[int]) -> str | None:
    return t("Blocked: {names}.", names=", ".join(f"<@{user}>" for user in blocked)) if blocked else None


def setting_form(t: Words, control: Control) -> ui.Modal:
    """Return the form for the setting that is the control's page."""
    if control.page == "time_zone":
        title, label = t("Time zone"), t("A large city near you, or your country")
        hint = t("Such as Warsaw, Turkey or UTC+2. Your quiet hours follow it.")
    else:
        title, label = t("Quiet hours"), t("When my DMs should make no sound")
        hint = t("Such as 22-8 or 10pm-7:30am. Type off for none.")
    return form(title, control.to("setting"), control.page, label, hint)


def _switches(t: Words, person: Person) -> list[Button]:
    reminders = (t("Turn reminders off"), "off") if person.reminders else (t("Turn reminders on"), "on")
    challenges = (t("Refuse challenges"), "off") if person.challenges else (t("Allow challenges"), "on")
    return [
        button(label, Control("setting", page=name, value=value))
        for name, (label, value) in (("reminders", reminders), ("challenges", challenges))
    ]


async def _change(answer: Answer, control: Control) -> None:
    if control.page not in READERS:
        raise unknown_control()
    await send_settings(answer, {control.page: READERS[control.page](control.value)})


async def _go_away(answer: Answer, pick: Control) -> None:
    await go_away(answer, parsing.duration(pick.value, LONGEST_AWAY))
    await send_settings(answer, {})


SETTINGS_TAPS: dict[str, Handler] = {
    "settings": lambda answer, _: send_settings(answer, {}),
    "setting": _change,
    "away": _go_away,
}
