"""The first page's controls: the helm, the speed and the crew's orders, each under the words about it."""

from collections.abc import Iterator

import discord
from discord import ui

from bot.chat.panel.page import Page
from bot.chat.panel.values import order_value
from bot.chat.ui.controls import Control
from bot.engine.parts import Part
from bot.engine.standing_orders import Plan, guns_of
from bot.outbox.message import Item
from bot.text import crew_work, prospects
from bot.text.terms import capital, card_name, setting_name


def steering_rows(page: Page) -> list[Item]:
    """Return the helm's menu, and a row for each other card that drives the ship and can be turned."""
    t, ship = page.t, page.ship
    labels: dict[Part, list[str]] = {
        "furnace": [t("Furnace 0"), *map(str, ship.numbers.settings("furnace")[1:])],
        "sails": [capital(card_name(t, "sails", 0)), *(capital(setting_name(t, "sails", n)) for n in (1, 2))],
    }
    return [_helm(page), *(page.card(part, labels[part]) for part in labels if page.can_turn(part))]


def crew_menu(page: Page) -> Item:
    """Build the menu of the crew's orders, which ends with the ways to the pages for finer work."""
    t, here, ongoing = page.t, page.here, page.ongoing
    options = [
        discord.SelectOption(
            label=crew_work.order_name(t, plan.order),
            value=here.to("crew", order_value(plan.order)).custom_id,
            description=crew_work.order_details(t, page.ship, plan),
            default=plan is ongoing,
        )
        for plan in _worth_offering(page)
    ]
    ways = [
        *([(t("Call off the crew's orders"), here.to("crew", order_value(None)))] if ongoing else []),
        (t("Move hands myself"), here.to("page", "crew")),
        (t("Choose range and target"), here.to("page", "guns")),
    ]
    options += [discord.SelectOption(label=label, value=control.custom_id) for label, control in ways]
    # Each line of a "pick" menu is a whole control.
    return ui.ActionRow(_select(here.to("pick"), t("Crew and guns…"), options))


def _worth_offering(page: Page) -> Iterator[Plan]:
    """Yield the plans that would come to something. Even a fire that cannot be put out can be slowed."""
    for plan in page.plans.values():
        if plan.order.job == "both":
            useful = bool(plan.rounds and plan.sheet.moves)
        else:
            useful = bool(plan.rounds or plan.order.job == "put_out" or guns_of(page.ship, plan.order))
        if useful or plan is page.ongoing:
            yield plan


def _helm(page: Page) -> Item:
    """Build the helm as a menu, whose lines have room for what each setting would lead to."""
    t, sheet = page.t, page.sheet
    options = [
        discord.SelectOption(
            label=f"{t('Helm')}: {setting_name(t, 'helm', helm)}",
            value=f"helm={helm}",
            description=prospects.helm_text(t, page.outlook, helm, choice, sheet.target),
            default=helm == sheet.setting(page.ship, "helm"),
        )
        for helm, choice in page.helm_choices.items()
    ]
    return ui.ActionRow(
        _select(page.here.to("set", "helm"), t("Helm"), options, disabled=not page.can_turn("helm"))
    )


def _select(
    control: Control, placeholder: str, options: list[discord.SelectOption], *, disabled: bool = False
) -> ui.Select[ui.LayoutView]:
    return ui.Select(custom_id=control.custom_id, placeholder=placeholder, options=options, disabled=disabled)
