"""The short messages that take a panel's place: Ready's receipt, two questions, and a refusal."""

from discord import ButtonStyle

from bot.chat.describe.status import pause_line
from bot.chat.panel.controls import open_panel_button, ready_control
from bot.chat.panel.page import Framing, Page, head_lines, here_of, match_link, panel_title
from bot.chat.panel.report import warning_lines
from bot.chat.ui.controls import board_button, button, row
from bot.chat.ui.names import place_line
from bot.engine.position import Position
from bot.matches.attendance import closed_early
from bot.matches.deadlines import round_length
from bot.matches.play.orders import Danger, PanelState
from bot.model.match import Match
from bot.model.request import Refusal
from bot.outbox.message import Message, small
from bot.text.briefing import crew_line, sheet_lines
from bot.text.catalogue import Words
from bot.text.crew_work import order_name
from bot.text.durations import duration_text
from bot.text.prospects import course_text


def receipt(t: Words, state: PanelState) -> Message:
    """Answer Ready with the orders that it confirmed. It asks for nothing, so it is true a day later too."""
    match, sky, here = state.match, state.match.sky, here_of(state)
    if isinstance(sky, Position):
        page = Page(t, state, sky, here)
        what = t("Round {round}", round=match.round)
        orders = [course_text(t, page.outlook), *sheet_lines(t, page.ship, page.sheet, page.name)]
        orders += [t("**Crew:** {crew}", crew=order_name(t, order)) for order in state.draft.crew_orders[:1]]
    else:
        what, orders = t("Crew placed"), [t("**Crew:** {crew}", crew=crew_line(t, state.draft.crew))]
    message = Message().text(
        panel_title(t, state, what),
        small(match_link(t, state)),
        "✅ " + t("You gave these orders:"),
        *map(small, orders),
    )
    if closed_early(match):
        # With DMs closed no new panel will come, so this leads on to it.
        way_on = open_panel_button(t, match.id)
        return message.text(t("Yours were the last orders: the round is closed.")).add(
            row(way_on, board_button(t, match.id))
        )
    if match.pause:
        message.text(f"⏸️ {t('The match is paused.')} {pause_line(t, match.pause)}")
    message.text(small(t("Orders can be changed until their round closes.")))
    return message.add(row(button(t("Change orders"), here.to("page")), board_button(t, match.id)))


def danger_question(t: Words, state: PanelState, page: str, danger: Danger, framing: Framing) -> Message:
    """Ask once more before orders that bring the captain's own ship down, or into a team-mate."""
    sky, here = state.match.sky, here_of(state, page)
    assert isinstance(sky, Position)
    shown = Page(t, state, sky, here)
    question = (
        t("**These orders will bring your own ship down.** Give them anyway?")
        if danger == "fall"
        else t("**You would collide with a team-mate.** Give these orders anyway?")
    )
    return (
        Message()
        .text(*head_lines(t, state, framing), question, *warning_lines(shown, shown.grave_cautions))
        .add(
            row(
                button(t("No, go back"), here.to("page", page), ButtonStyle.primary),
                button(t("Yes, ready"), ready_control(state, here, danger), ButtonStyle.danger),
            )
        )
    )


def extension_question(t: Words, state: PanelState, page: str) -> Message:
    here = here_of(state, page)
    question = t(
        "Extend this round's deadline for everyone by {time}? You can do it only once in a match.",
        time=duration_text(t, round_length(state.match.options)),
    )
    answers = row(
        button(t("No, go back"), here.to("page", page)),
        button(t("Yes, extend"), here.to("extend", "yes"), ButtonStyle.primary),
    )
    return Message().text(*head_lines(t, state), question).add(answers)


def refused_panel(t: Words, match: Match, why: Refusal) -> Message:
    """Replace a closed panel that was tapped, and lead on to the current one if there is one."""
    way_on = [open_panel_button(t, why.orders_for)] if why.orders_for else []
    message = Message().text(small(place_line(t, match)), why.reason(t))
    return message.add(row(*way_on, board_button(t, match.id)))
