"""A captain's private order panel: one message, edited in place."""

from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat.panel.pages import PAGES, Page
from bot.chat.panel.placement import placement_rows
from bot.chat.posts.notices import pause_line, place_line
from bot.chat.ui.controls import Control, Item, button, give_orders, row
from bot.chat.ui.message import Message, small
from bot.engine.cautions import cautions
from bot.engine.outlook import look_ahead
from bot.engine.parts import CREW
from bot.engine.position import Position
from bot.matches.play.attendance import closed_early
from bot.matches.play.orders import PanelState
from bot.render import draw_placement, draw_preview
from bot.runtime.render_pool import Lane, RenderPool
from bot.text.briefing import caution_lines, crew_line, outcome_line, sheet_lines, weather_line
from bot.text.catalogue import Words, later
from bot.text.names import plain, ship_name
from bot.text.terms import team_name

_TABS = {
    "course": later("Course"),
    "crew": later("Crew"),
    "guns": later("Guns"),
    "damage": later("Damage control"),
    "more": later("More"),
}


async def panel_message(
    render_pool: RenderPool, lane: Lane, t: Words, state: PanelState, page: str = "", note: str | None = None
) -> Message:
    """`note` answers the tap that led here."""
    sky, ship_id, draft = state.match.sky, state.seat.ship, state.draft
    name = page if page in PAGES else "course"
    message = Message().text(*_head(t, state))
    if state.first_time and name == "course":
        message.text(*_introduction(t, isinstance(sky, Position)))
    if isinstance(sky, Position):
        here = Control("", state.match.id, state.match.round, ship_id, name)
        shown = Page(t, state, sky, here)
        PAGES[name](shown)
        outlook = look_ahead(sky, ship_id, draft.sheet)
        message.picture(await render_pool.draw(lane, lambda: draw_preview(t, sky, ship_id, draft.sheet)))
        message.text(
            *sheet_lines(t, sky.ship(ship_id), draft.sheet),
            outcome_line(t, outlook),
            note,
            *(f"⚠️ {line}" for line in caution_lines(t, cautions(sky, draft.sheet, outlook))),
            *map(small, shown.hints),
        )
        tabs = (button(t(label), here.to("page", tab)) for tab, label in _TABS.items() if tab != name)
        message.add(*shown.rows, row(*tabs))
    else:
        here = Control("", state.match.id, 0, ship_id, page)
        hints: list[str] = []
        rows = placement_rows(t, state, here, hints)
        message.picture(await render_pool.draw(lane, lambda: draw_placement(t, sky, ship_id, draft.crew)))
        message.text(t("**Crew:** {crew}", crew=crew_line(t, draft.crew)), note, *map(small, hints)).add(
            *rows
        )
    message.add(_last_row(t, state, here)).text(_state(t, state))
    # With DMs closed no new panel will come, so this one leads on to it.
    return message.add(row(give_orders(t, state.match.id))) if closed_early(state.match) else message


def _head(t: Words, state: PanelState) -> list[str]:
    match, sky = state.match, state.match.sky
    ship = sky.ship(state.seat.ship)
    facts = [t("paused") if match.status == "paused" else t("due {due}", due=format_dt(match.deadline, "R"))]
    if ship.team != ship.id:
        facts.append(team_name(t, ship.team))
    name = f"{ship.id} {plain(ship_name(t, match.names, ship.id))}"
    if isinstance(sky, Position):
        heading = t("Round {round}", round=match.round)
        earlier = ", ".join(sky.initiative[: sky.initiative.index(ship.id)])
        facts.append(t("you fire after {ships}", ships=earlier) if earlier else t("you fire first"))
        body = [weather_line(t, sky)]
    else:
        heading, body = t("Place your crew"), []
    return [f"### {heading} · {name}", small(" · ".join([place_line(t, match), *facts])), *body]


def _introduction(t: Words, flying: bool) -> list[str]:
    if not flying:
        lines = [
            t("You command this airship. Bring the enemy down with your guns."),
            t(
                "Your {crew} crew work where they stand. **Balanced** is a good start: tap **Ready**.",
                crew=CREW,
            ),
        ]
    else:
        lines = [
            t("Sensible orders are filled in. Change what you like, then tap **Ready**."),
            t("The rows set **helm**, **furnace** and **sails**; the picture shows where you will land."),
            t("All ships move at once. Loaded guns then fire by themselves, but only to the **sides**."),
        ]
    return [f"> {line}" for line in lines]


def _last_row(t: Words, state: PanelState, here: Control) -> Item:
    buttons = [
        button(
            t("Ready"), here.to("ready"), ButtonStyle.secondary if state.seat.ready else ButtonStyle.success
        ),
        button(t("Reset"), here.to("reset")),
    ]
    if state.match.options.first_mate and state.match.round > 0:
        buttons.append(button(t("Ask the first mate"), here.to("mate")))
    return row(*buttons)


def _state(t: Words, state: PanelState) -> str:
    """Under the buttons, where the thumb is."""
    match, seat = state.match, state.seat
    if closed_early(match):
        return "✅ " + t("All orders are in. The round is being played.")
    if seat.away:
        line = "💤 " + t("The AI is flying your ship. Tap any control to take it back.")
    elif seat.ready:
        line = "✅ " + t("You are ready. You can still change your orders until the round closes.")
    else:
        line = small(t("Every change is saved, and secret. At the deadline these orders are played."))
    return f"{line}\n⏸️ {t('The match is paused.')} {pause_line(t, match.pause)}" if match.pause else line
