"""Tells what the crew are doing: their standing orders, and each fire on board."""

from collections.abc import Collection, Iterator, Mapping

from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.position import Ship
from bot.engine.sheet import Sheet
from bot.engine.standing_orders import CrewOrder, Plan, guns_of
from bot.text.catalogue import Words
from bot.text.terms import at_part, listed, own_guns, part_name, to_part, your_parts


def order_name(t: Words, order: CrewOrder) -> str:
    """Word an order as a captain would give it."""
    return {
        "port": t("Man the port guns"),
        "starboard": t("Man the starboard guns"),
        "both": t("Man both sides"),
        "set_sails": t("Set sails"),
        "furl_sails": t("Furl the sails"),
        "put_out": t("Put out the fire {at}", at=at_part(t, order.part)),
        "repair": t("Repair the {part}", part=part_name(t, order.part)),
    }[order.job]


def order_details(t: Words, ship: Ship, plan: Plan) -> str:
    """Say in a menu's line how many rounds an order takes, and what it leaves unattended."""
    if plan.burns_down or not plan.rounds:
        return _obstacle(t, ship, plan)
    told = [t.plural("It is done this round.", "It takes {n} rounds.", plan.rounds)]
    if plan.order.job == "put_out" and plan.rounds > 1:
        hands = t.plural("{n} hand", "{n} hands", plan.hands)
        told = [
            t.plural("It takes {hands} {n} round.", "It takes {hands} {n} rounds.", plan.rounds, hands=hands)
        ]
    elif not plan.order.is_errand and plan.rounds == 1 and not plan.sheet.moves:
        return t("The hands are there already.")
    if plan.leaves and ship.fire[plan.leaves]:
        told.append(t("That takes hands from another fire."))
    elif plan.leaves:
        told.append(t("Nobody stays {at}.", at=at_part(t, plan.leaves)))
    elif plan.order.job in GUNS.values():
        told.append(t("Then they can fire every round."))
    return " ".join(told)


def progress_text(t: Words, ship: Ship, plan: Plan) -> str:
    """Say when the order under way will be done. Empty if the guns are manned as well as they can be."""
    order = plan.order
    if order.job == "both" and not (plan.rounds and plan.sheet.moves):
        return ""
    if plan.burns_down or not plan.rounds:
        return _obstacle(t, ship, plan)
    when, at = _within(t, plan.rounds), at_part(t, order.part)
    match order.job:
        case "put_out":
            return t("It will be out {when}.", when=when)
        case "repair" if plan.works_in and plan.works_in < plan.rounds:
            soon = _within(t, plan.works_in)
            return t(
                "The repair {at} will be done {when}, and the part works again {soon}.",
                at=at,
                when=when,
                soon=soon,
            )
        case "repair":
            return t("The repair {at} will be done {when}.", at=at, when=when)
        case "set_sails":
            return t("The sails will be set {when}.", when=when)
        case "furl_sails":
            return t("The sails will be furled {when}.", when=when)
        case "both":
            return t("The hands will be spread over the guns {when}.", when=when)
    manned = plan.rounds == 1 and not plan.sheet.moves
    return "" if manned else t("The guns will be manned {when}, to fire every round.", when=when)


def _obstacle(t: Words, ship: Ship, plan: Plan) -> str:
    """Say why the crew will not get an order done."""
    order = plan.order
    if order.job == "put_out" and not plan.rounds:
        return t("Without rain, your crew can only slow it.")
    if plan.burns_down:
        return t("The fire {at} can bring you down first.", at=at_part(t, plan.burns_down))
    if not (order.is_errand or guns_of(ship, order)):
        return t("Those guns are disabled, so the crew man the others.")
    if any(ship.fire.values()):
        return t("The crew cannot do that while a fire is burning.")
    return t("The crew is too small for that.")


def fire_lines(
    t: Words, ship: Ship, sheet: Sheet, plans: Mapping[Part, Plan], ordered: Part | None
) -> Iterator[str]:
    """Say of each fire whether anyone is dousing it. The crew are ordered to put out the one at `ordered`."""
    untended = [part for part in plans if part not in sheet.douse and part != ordered]
    together = untended if len(untended) > 1 else []
    yield from (
        _fire(t, ship, sheet, plans[part], ordered=part == ordered) for part in plans if part not in together
    )
    if together:
        at = listed(t, [at_part(t, part) for part in together])
        yield t("There are fires {at}, and nobody is dousing them.", at=at)


def _fire(t: Words, ship: Ship, sheet: Sheet, plan: Plan, *, ordered: bool) -> str:
    part = plan.order.part
    at, markers = at_part(t, part), sheet.douse.count(part)
    if markers == ship.fire[part]:
        return t("Your crew put out the fire {at} this round.", at=at)
    told = [t("There is a fire {at}, and nobody is dousing it.", at=at)]
    if hands := markers * ship.numbers.crew_to_douse:
        told = [
            t.plural(
                "You have {n} hand dousing the fire {at}.",
                "You have {n} hands dousing the fire {at}.",
                hands,
                at=at,
            )
        ]
    if ordered and ship.crew[part] < plan.hands and sheet.moves:
        told.append(t("Help is on its way."))
    if ordered or not plan.rounds:
        told.append(progress_text(t, ship, plan))
    elif not plan.burns_down:
        told.append(t("Give the order, and it will be out {when}.", when=_within(t, plan.rounds)))
    return " ".join(told)


def loading_text(t: Words, guns: Collection[Part]) -> str:
    return t.plural(
        "Your {guns} is being loaded.", "Your {guns} are being loaded.", len(guns), guns=own_guns(t, guns)
    )


def by_hand_lines(t: Words, sheet: Sheet) -> Iterator[str]:
    """Tell the repairs and moves that a captain has ordered one by one."""
    if parts := [part for part in PARTS if part in sheet.repair]:
        yield t("The crew repair {parts}.", parts=your_parts(t, parts))
    if goals := list(dict.fromkeys(to_part(t, goal) for _, goal in sheet.moves)):
        yield t.plural("A hand walks {to}.", "Hands walk {to}.", len(sheet.moves), to=listed(t, goals))


def _within(t: Words, rounds: int) -> str:
    return t.plural("this round", "within {n} rounds", rounds)
