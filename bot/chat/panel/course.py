"""The first page: the helm, furnace and sails, and what the draft will do."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle, ui

from bot.chat.panel.fitting import Cut, Line
from bot.chat.panel.page import Page
from bot.chat.panel.values import sheet_value
from bot.chat.ui.controls import Button, button, row
from bot.engine.choices import legal_repairs, legal_settings
from bot.engine.firefighting import send_help
from bot.engine.parts import PARTS, Part
from bot.outbox.message import Item, small
from bot.text import briefing, prospects
from bot.text.terms import capital, card_name, setting_name

_DESCRIPTION_LIMIT = 100
# Warnings that the fires' own lines, or the sentence on the exchange, already cover.
_TOLD_OTHERWISE = ("douse_holds", "fire_fells", "gun_silent")


def course_rows(page: Page) -> None:
    """Add the helm's menu, and a row for each other card that drives the ship."""
    t, ship = page.t, page.ship
    if care := send_help_button(page) + _damage_tab(page):
        page.rows.append(row(*care))
    page.rows.append(_helm(page))
    furnace = [t("Furnace 0"), *map(str, ship.numbers.settings("furnace")[1:])]
    sails = [capital(card_name(t, "sails", 0)), *(capital(setting_name(t, "sails", n)) for n in (1, 2))]
    if _can_turn(page, "furnace"):
        page.card("furnace", furnace)
    elif not ship.disabled("furnace"):  # If it is disabled, the line on the ship's damage says so.
        label = f"{capital(card_name(t, 'furnace', ship.cards['furnace']))} · {_why_stuck(page, 'furnace')}"
        page.rows.append(
            row(button(label, page.here.to("set", f"furnace={ship.cards['furnace']}"), disabled=True))
        )
    if _can_turn(page, "sails"):
        page.card("sails", sails)


def send_help_button(page: Page) -> list[Button]:
    """Return the button that sends crew to the worst fire, if there is anyone more to send."""
    helped = send_help(page.position, page.ship.id, page.sheet) if page.fires else page.sheet
    if helped == page.sheet:
        return []
    return [button(page.t("Send help"), page.here.to("sheet", sheet_value(helped)), ButtonStyle.danger)]


def forecast(page: Page) -> list[Line]:
    """Tell what the draft will do: the course, both sides of the exchange, other orders, and warnings."""
    t, ship, sheet, outlook = page.t, page.ship, page.sheet, page.outlook
    course = prospects.course_text(t, outlook)
    lesser = [c for c in page.cautions if c not in page.grave_cautions and c.kind not in _TOLD_OTHERWISE]
    if page.framing.hint:  # It may ask for the same turn twice.
        lesser = [caution for caution in lesser if caution.kind != "helm_over"]
    guns, reach = page.framing.guns, outlook.before_moving.conditions.gun_range
    exchange = prospects.exchange_text(t, outlook, page.exchanges) if guns else ""
    return [
        {
            Cut.NONE: f"{course} {exchange}".strip(),
            Cut.EXCHANGE: f"{course} {prospects.exchange_brief(t, page.exchanges)}",
            Cut.COURSE: "" if _can_turn(page, "helm") else prospects.exchange_brief(t, page.exchanges),
        },
        {
            Cut.NONE: small(briefing.orders_text(t, ship, sheet, reach))
            if guns or sheet.moves or sheet.douse
            else "",
            Cut.ORDERS: briefing.orders_text(t, ship, sheet, reach, brief=True),
            Cut.OTHER_ORDERS: "",
        },
        *({Cut.NONE: f"⚠️ {line}", Cut.LESSER_WARNINGS: ""} for line in briefing.caution_lines(t, lesser)),
        *({Cut.NONE: f"⚠️ {line}"} for line in briefing.caution_lines(t, page.grave_cautions)),
        *_fires(page),
    ]


def _fires(page: Page) -> Iterator[Line]:
    t, sheet = page.t, page.sheet
    for line in prospects.fire_lines(t, sheet, page.fires):
        yield {Cut.NONE: f"🔥 {line}", Cut.FIRES: ""}
    for line in prospects.fire_lines(t, sheet, page.fires, brief=True):
        yield {Cut.NONE: "", Cut.FIRES: f"🔥 {line}", Cut.LESSER_FIRES: ""}
    helped_first = [fire for fire in page.fires if fire.to_hold][:1] or page.fires[:1]
    for line in prospects.fire_lines(t, sheet, helped_first, brief=True):
        yield {Cut.NONE: "", Cut.LESSER_FIRES: f"🔥 {line}"}


def _helm(page: Page) -> Item:
    """Build the helm as a menu, whose lines have room for what each setting would lead to."""
    t, ship, sheet = page.t, page.ship, page.sheet
    stuck = not _can_turn(page, "helm")
    options = []
    for helm, choice in page.helm_choices.items():
        chosen = helm == sheet.setting(ship, "helm")
        hazard = prospects.hazard_text(t, page.outlook, helm)
        told = hazard or prospects.odds_text(t, choice.exchanges)
        name = setting_name(t, "helm", helm)
        label = f"{capital(name)} · {told}" if told else f"{t('Helm')}: {name}"
        if stuck:
            label = f"{t('Helm')}: {name} · {_why_stuck(page, 'helm')}"
        details = prospects.helm_details(t, choice, _DESCRIPTION_LIMIT, chosen=chosen)
        options.append(
            discord.SelectOption(label=label, value=f"helm={helm}", description=details, default=chosen)
        )
    select: ui.Select[ui.LayoutView] = ui.Select(
        custom_id=page.here.to("set", "helm").custom_id,
        placeholder=t("Helm"),
        options=options,
        disabled=stuck,
    )
    return ui.ActionRow(select)


def _damage_tab(page: Page) -> list[Button]:
    ship = page.ship
    if page.fires or any(
        max(legal_repairs(ship, page.sheet.with_setting(ship, p, ship.cards[p]), p)) for p in PARTS
    ):
        return [button(page.t("Damage control"), page.here.to("page", "damage"))]
    return []


def _can_turn(page: Page, part: Part) -> bool:
    return len(legal_settings(page.ship, page.sheet, part)) > 1


def _why_stuck(page: Page, part: Part) -> str:
    t, ship = page.t, page.ship
    if ship.disabled(part):
        return t.within("part", "disabled")
    return t("crew busy") if ship.crew[part] else t("no crew there")
