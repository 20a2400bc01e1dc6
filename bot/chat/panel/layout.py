"""Puts a captain's private order panel together: one message, edited in place."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.describe.status import pause_line
from bot.chat.panel import report
from bot.chat.panel.controls import ready_button
from bot.chat.panel.course import crew_menu, steering_rows
from bot.chat.panel.page import USUAL, Framing, Page, head_lines, here_of
from bot.chat.panel.pages import PAGES
from bot.chat.panel.placement import mates_text, placement_rows
from bot.chat.panel.values import UNDO, crew_value, sheet_value
from bot.chat.ui.controls import Button, board_button, button, row
from bot.chat.ui.names import names_in
from bot.engine.cautions import unmanned
from bot.engine.placement import crew_presets
from bot.engine.position import Position
from bot.matches.play.orders import Danger, PanelState, danger
from bot.outbox.message import Message, small
from bot.render import Picture, draw_own_deck, draw_placement, draw_preview
from bot.runtime.render_pool import Lane, RenderPool
from bot.store.drafts import Draft
from bot.text import briefing
from bot.text.catalogue import Words, later
from bot.text.goals import goal_wording
from bot.text.warnings import unmanned_line

ALERT = "❗"  # It opens an answer that the captain must not overlook.

_TABS = {
    "course": later("Course"),
    "crew": later("Crew"),
    "guns": later("Guns"),
    "damage": later("Damage control"),
    "more": later("More"),
}


async def panel_message(
    render_pool: RenderPool,
    lane: Lane,
    t: Words,
    state: PanelState,
    page: str = "",
    note: str | None = None,
    undo: Draft | None = None,
    framing: Framing = USUAL,
) -> Message:
    """Build one page of the panel. `note` answers the tap that led here; `undo` is the draft before it."""
    sky, notes = state.match.sky, [*(note or "").splitlines(), *_status(t, state)]
    draw: _Draw = partial(render_pool.draw, lane)
    if not isinstance(sky, Position):
        return await _placement_page(t, state, page, notes, draw)
    shown = Page(t, state, sky, here_of(state, page if page in PAGES else "course"), framing)
    await shown.look_ahead_in_steps()
    build = _further_page if page in PAGES else _first_page
    return (await build(shown, notes, draw)).add(row(*_last_row(shown, undo)))


_Draw = Callable[[Callable[[], Picture]], Awaitable[Picture | None]]


async def _first_page(page: Page, notes: list[str], draw: _Draw) -> Message:
    """Only the words on the course part the picture from the helm, so that a phone shows both at once."""
    t, state, framing = page.t, page.state, page.framing
    welcome = t("Steer, or just tap **Ready**. Guns fire by themselves, to the **sides**.")
    intro = framing.hint or (welcome if state.first_time else "")
    picture = await draw(
        partial(
            draw_preview,
            t,
            page.position,
            page.ship.id,
            page.sheet,
            state.mate_sheets,
            page.names,
            fight=framing.guns,
        )
    )
    return (
        Message()
        .text(*head_lines(t, state, framing), intro, *report.briefing_lines(page))
        .picture(picture)
        .text(*report.course_lines(page))
        .add(*steering_rows(page))
        .text(*report.crew_lines(page))
        .add(crew_menu(page))
        .text(*(line if line.startswith(ALERT) else small(line) for line in notes))
    )


async def _further_page(page: Page, notes: list[str], draw: _Draw) -> Message:
    t, ship, sheet = page.t, page.ship, page.sheet
    PAGES[page.here.page](page)
    grave = [line for line in report.warning_lines(page, page.grave_cautions) if line not in page.lines]
    orders = briefing.sheet_lines(t, ship, sheet, page.name)
    deck = partial(draw_own_deck, t, page.position, ship.id, sheet)
    return (
        Message()
        .text(*head_lines(t, page.state, page.framing))
        .picture(None if page.here.page == "more" else await draw(deck))
        .text(*page.lines, *grave, *notes, *map(small, [*orders, *page.hints]))
        .add(*page.rows, row(*_tabs(page)))
    )


async def _placement_page(t: Words, state: PanelState, page: str, notes: list[str], draw: _Draw) -> Message:
    sky, crew, here = state.match.sky, state.draft.crew, here_of(state, page)
    hints: list[str] = []
    rows = placement_rows(t, state, here, hints)
    kind = " · ".join(filter(None, [report.class_and_team(t, state), mates_text(t, state)]))
    above = [*head_lines(t, state), small(kind) if kind else ""]
    goal = goal_wording(t, sky, names_in(t, state.match))
    above.append(goal.introduction(sky.ship(here.ship), first_time=state.first_time))
    if state.first_time:
        above.append(
            t(
                "Your {crew} crew work where they stand. **Balanced** is a good start: tap **Ready**.",
                crew=sum(crew.values()),
            )
        )
    preset = crew_value(crew) in map(crew_value, crew_presets(sky.ship(here.ship).numbers).values())
    below = [
        "" if preset else small(t("**Crew:** {crew}", crew=briefing.crew_line(t, crew))),
        *(f"⚠️ {unmanned_line(t, part)}" for part in unmanned(crew)),
        *notes,
        *map(small, hints),
    ]
    picture = await draw(partial(draw_placement, t, sky, here.ship, crew))
    return Message().text(*above).picture(picture).text(*below).add(*rows)


def _tabs(page: Page) -> list[Button]:
    here = page.here
    shown = [tab for tab in _TABS if tab != here.page and (tab != "damage" or page.ship.is_hurt())]
    return [button(page.t(_TABS[tab]), here.to("page", tab)) for tab in shown]


def _last_row(page: Page, undo: Draft | None) -> list[Button]:
    t, state, here = page.t, page.state, page.here
    # Every page warns of ramming a team-mate, so its Ready need not ask again.
    warned: Danger | None = "ram_mate" if danger(page.cautions) == "ram_mate" else None
    first = here.page not in PAGES
    if undo is not None:
        second = button(t("Undo"), here.to("sheet", sheet_value(undo.sheet, undo.crew_orders) + UNDO))
    elif first and state.match.options.first_mate:
        second = button(t("First mate"), here.to("mate"))
    else:
        second = page.framing.restart or button(t("Reset"), here.to("reset"))
    third = button(t("More"), here.to("page", "more")) if first else board_button(t, here.match)
    return [ready_button(t, state, here, warned), second, third]


def _status(t: Words, state: PanelState) -> list[str]:
    match, seat = state.match, state.seat
    lines = []
    if seat.absence.away:
        lines.append("💤 " + t("The AI is flying your ship. Tap any control to take it back."))
    elif seat.this_round.ready:
        lines.append("✅ " + t("You are ready. A change takes that back."))
    if match.pause:
        lines.append(f"⏸️ {t('The match is paused.')} {pause_line(t, match.pause)}")
    return lines
