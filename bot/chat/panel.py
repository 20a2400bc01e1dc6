"""A captain's private order panel: one message, edited in place."""

from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat.card import Card, small
from bot.chat.controls import Control, Item, button, give_orders, row
from bot.chat.notices import pause_line, place_line
from bot.chat.pages import PAGES, Page
from bot.chat.placement import placement_rows
from bot.chat.studio import Lane, Studio
from bot.engine.cautions import cautions
from bot.engine.outlook import look_ahead
from bot.engine.parts import CREW
from bot.engine.position import Position
from bot.matches.attendance import closed_early
from bot.matches.orders import Desk
from bot.render import draw_placement, draw_preview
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


async def panel_card(
    studio: Studio, lane: Lane, t: Words, desk: Desk, page: str = "", note: str | None = None
) -> Card:
    """`note` answers the tap that led here."""
    sky, ship_id, draft = desk.match.sky, desk.seat.ship, desk.draft
    name = page if page in PAGES else "course"
    card = Card().text(*_head(t, desk))
    if desk.first_time and name == "course":
        card.text(*_introduction(t, isinstance(sky, Position)))
    if isinstance(sky, Position):
        here = Control("", desk.match.id, desk.match.round, ship_id, name)
        shown = Page(t, desk, sky, here)
        PAGES[name](shown)
        outlook = look_ahead(sky, ship_id, draft.sheet)
        card.picture(await studio.draw(lane, lambda: draw_preview(t, sky, ship_id, draft.sheet)))
        card.text(
            *sheet_lines(t, sky.ship(ship_id), draft.sheet),
            outcome_line(t, outlook),
            note,
            *(f"⚠️ {line}" for line in caution_lines(t, cautions(sky, draft.sheet, outlook))),
            *map(small, shown.hints),
        )
        tabs = (button(t(label), here.to("page", tab)) for tab, label in _TABS.items() if tab != name)
        card.add(*shown.rows, row(*tabs))
    else:
        here = Control("", desk.match.id, 0, ship_id, page)
        hints: list[str] = []
        rows = placement_rows(t, desk, here, hints)
        card.picture(await studio.draw(lane, lambda: draw_placement(t, sky, ship_id, draft.crew)))
        card.text(t("**Crew:** {crew}", crew=crew_line(t, draft.crew)), note, *map(small, hints)).add(*rows)
    card.add(_last_row(t, desk, here)).text(_state(t, desk))
    # With DMs closed no new panel will come, so this one leads on to it.
    return card.add(row(give_orders(t, desk.match.id))) if closed_early(desk.match) else card


def _head(t: Words, desk: Desk) -> list[str]:
    match, sky = desk.match, desk.match.sky
    ship = sky.ship(desk.seat.ship)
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


def _last_row(t: Words, desk: Desk, here: Control) -> Item:
    buttons = [
        button(
            t("Ready"), here.to("ready"), ButtonStyle.secondary if desk.seat.ready else ButtonStyle.success
        ),
        button(t("Reset"), here.to("reset")),
    ]
    if desk.match.options.first_mate and desk.match.round > 0:
        buttons.append(button(t("Ask the first mate"), here.to("mate")))
    return row(*buttons)


def _state(t: Words, desk: Desk) -> str:
    """Under the buttons, where the thumb is."""
    match, seat = desk.match, desk.seat
    if closed_early(match):
        return "✅ " + t("All orders are in. The round is being played.")
    if seat.away:
        line = "💤 " + t("The AI is flying your ship. Tap any control to take it back.")
    elif seat.ready:
        line = "✅ " + t("You are ready. You can still change your orders until the round closes.")
    else:
        line = small(t("Every change is saved, and secret. At the deadline these orders are played."))
    return f"{line}\n⏸️ {t('The match is paused.')} {pause_line(t, match.pause)}" if match.pause else line
