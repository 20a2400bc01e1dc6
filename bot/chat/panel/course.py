"""The first page's controls: the helm, the speed and the crew's orders, each under the words about it."""

from collections.abc import Iterator

from bot.chat.panel.page import Page
from bot.chat.panel.values import order_value
from bot.chat.ui.controls import described_menu
from bot.engine.compass import Square
from bot.engine.parts import Part
from bot.engine.standing_orders import AT_A_PART, CrewOrder, Plan, guns_of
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

    def order(given: CrewOrder | None) -> str:
        return here.to("crew", order_value(given)).custom_id

    # Each line of a "pick" menu is a whole control.
    lines = [
        *(
            (
                crew_work.order_name(t, plan.order),
                crew_work.order_details(t, page.ship, plan),
                order(plan.order),
            )
            for plan in _worth_offering(page)
        ),
        *([(t("Call off the crew's orders"), "", order(None))] if ongoing else []),
        (t("Move hands myself"), "", here.to("page", "crew").custom_id),
        (t("Choose range and target"), "", here.to("page", "guns").custom_id),
    ]
    return described_menu(
        t("Crew and guns…"), here.to("pick"), lines, order(ongoing.order) if ongoing else None
    )


def _worth_offering(page: Page) -> Iterator[Plan]:
    """Yield the plans that would come to something. Even a fire that cannot be put out can be slowed."""
    for plan in page.plans.values():
        if plan.order.job == "both":
            useful = bool(plan.rounds and plan.sheet.moves)
        else:
            useful = bool(plan.rounds or plan.order.job in AT_A_PART or guns_of(page.ship, plan.order))
        if useful or plan is page.ongoing:
            yield plan


def _helm(page: Page) -> Item:
    """Build the helm as a menu, whose lines have room for what each setting would lead to."""
    t, sheet = page.t, page.sheet

    def label(helm: int, landing: Square) -> str:
        named = f"{t('Helm')}: {setting_name(t, 'helm', helm)}"
        return " · ".join(filter(None, [named, page.goal.helm_note(page.ship, landing)]))

    lines = [
        (
            label(helm, choice.course.end),
            prospects.helm_text(t, page.outlook, helm, choice, sheet.target, page.goal),
            f"helm={helm}",
        )
        for helm, choice in page.helm_choices.items()
    ]
    chosen = f"helm={sheet.setting(page.ship, 'helm')}"
    return described_menu(
        t("Helm"), page.here.to("set", "helm"), lines, chosen, disabled=not page.can_turn("helm")
    )
