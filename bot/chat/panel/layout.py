"""Puts a captain's private order panel together: one message, edited in place."""

from collections.abc import Callable
from functools import partial

from bot.chat.describe.status import pause_line
from bot.chat.panel.controls import ready_button
from bot.chat.panel.course import forecast
from bot.chat.panel.fitting import Cut, Line, fit, worded_at
from bot.chat.panel.page import USUAL, Framing, Page, head_lines, here_of
from bot.chat.panel.pages import PAGES
from bot.chat.panel.placement import mates_text, placement_rows
from bot.chat.panel.report import class_and_team, report
from bot.chat.panel.values import UNDO, crew_value, sheet_value
from bot.chat.ui.controls import Button, board_button, button, row
from bot.engine.cautions import unmanned
from bot.engine.position import Position
from bot.engine.setup import crew_presets
from bot.engine.sheet import Sheet
from bot.matches.play.orders import Danger, PanelState, danger
from bot.outbox.message import Item, Message, small
from bot.render import Picture, draw_own_deck, draw_placement, draw_preview
from bot.runtime.render_pool import Lane, RenderPool
from bot.text import briefing
from bot.text.catalogue import Words, later
from bot.text.situation import hurt_parts

ALERT = "❗"  # It opens an answer that the captain must not overlook.
_HINT_SPARE = 22  # A goal and a hint have much bold print, which can take so many px more than is estimated.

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
    undo: Sheet | None = None,
    framing: Framing = USUAL,
) -> Message:
    """Build one page of the panel. `note` answers the tap that led here; `undo` is the sheet before it."""
    sky, notes = state.match.sky, [*(note or "").splitlines(), *_status(t, state)]
    if isinstance(sky, Position):
        shown = Page(t, state, sky, here_of(state, page if page in PAGES else "course"), framing)
        if shown.here.page == "course":
            await shown.look_ahead_in_steps()
        above, draw, below, rows = _orders_page(shown, notes, undo)
    else:
        above, draw, below, rows = _placement_page(t, state, page, notes)
    picture = await render_pool.draw(lane, draw) if draw else None
    return Message().text(*above).picture(picture).text(*below).add(*rows)


# The text above the picture, how to draw that, the text below it, and the controls.
_Parts = tuple[list[str], Callable[[], Picture] | None, list[str], list[Item]]


def _orders_page(page: Page, notes: list[str], undo: Sheet | None) -> _Parts:
    t, state, name, ship, sheet = page.t, page.state, page.here.page, page.ship, page.sheet
    PAGES[name](page)
    rows = [*page.rows, row(*_tabs(page)), row(*_last_row(page, undo))]
    head, hint = head_lines(t, state, page.framing), page.framing.hint
    if name == "course":
        # A hint is cut only beside the first mate's answer, or on a ship in great trouble.
        intro: list[Line] = [{Cut.NONE: hint, Cut.LINE_BREAKS: ""}] if hint else []
        intro = intro or ([_introduction(t)] if state.first_time else [])
        answers = [line if line.startswith(ALERT) else small(line) for line in notes]
        above, below = fit(
            [*head, *answers],
            [[*intro, *report(page)], forecast(page)],
            rows,
            _HINT_SPARE if hint else 0,
        )
        draw = partial(draw_preview, t, page.position, ship.id, sheet, state.mate_sheets)
        return [*head, *above], draw, [*below, *answers], rows
    below = [
        *page.lines,
        *(f"⚠️ {line}" for line in briefing.caution_lines(t, page.grave_cautions)),
        *notes,
        *map(small, briefing.sheet_lines(t, ship, sheet)),
        *map(small, page.hints),
    ]
    if name == "more":  # This page has room for all that the first page had to shorten.
        return [*head, *worded_at(report(page, whole=True))], None, below, rows
    return head, partial(draw_own_deck, t, page.position, ship.id, sheet), below, rows


def _placement_page(t: Words, state: PanelState, page: str, notes: list[str]) -> _Parts:
    sky, crew, here = state.match.sky, state.draft.crew, here_of(state, page)
    hints: list[str] = []
    rows = placement_rows(t, state, here, hints)
    kind = " · ".join(filter(None, [class_and_team(t, state), mates_text(t, state)]))
    above = [*head_lines(t, state), small(kind) if kind else ""]
    if state.first_time:
        above += [
            t("You command this airship. Hold the beacon, or shoot the enemy down.")
            if sky.beacon
            else t("You command this airship. Bring the enemy down with your guns."),
            t(
                "Your {crew} crew work where they stand. **Balanced** is a good start: tap **Ready**.",
                crew=sum(crew.values()),
            ),
        ]
    preset = crew_value(crew) in map(crew_value, crew_presets(sky.ship(here.ship).numbers).values())
    below = [
        "" if preset else small(t("**Crew:** {crew}", crew=briefing.crew_line(t, crew))),
        *(f"⚠️ {briefing.unmanned_line(t, part)}" for part in unmanned(crew)),
        *notes,
        *map(small, hints),
    ]
    return above, partial(draw_placement, t, sky, here.ship, crew), below, rows


def _introduction(t: Words) -> Line:
    steer = t("Orders are filled in. Steer if you like, then tap **Ready**.")
    guns = t("Guns fire by themselves, but only to the **sides**.")
    return {Cut.NONE: f"{steer} {guns}"}


def _tabs(page: Page) -> list[Button]:
    here = page.here
    # The first page has Damage control beside its fires instead.
    damage = here.page != "course" and hurt_parts(page.ship)
    shown = [tab for tab in _TABS if tab != here.page and (tab != "damage" or damage)]
    return [button(page.t(_TABS[tab]), here.to("page", tab)) for tab in shown]


def _last_row(page: Page, undo: Sheet | None) -> list[Button]:
    t, state, here = page.t, page.state, page.here
    # Every page warns of ramming a team-mate, so its Ready need not ask again.
    warned: Danger | None = "ram_mate" if danger(page.cautions) == "ram_mate" else None
    buttons = [ready_button(t, state, here, warned)]
    if undo is not None:
        buttons.append(button(t("Undo"), here.to("sheet", sheet_value(undo) + UNDO)))
    elif here.page == "course" and state.match.options.first_mate:
        buttons.append(button(t("First mate"), here.to("mate")))
    else:
        buttons.append(page.framing.restart or button(t("Reset"), here.to("reset")))
    return [*buttons, board_button(t, here.match)]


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
