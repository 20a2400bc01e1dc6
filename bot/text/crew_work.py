"""Tells what the crew are doing: their standing orders, and each fire on board."""

from collections.abc import Collection, Iterator, Mapping

from bot.engine.parts import PARTS, Part
from bot.engine.position import Ship
from bot.engine.sheet import Sheet
from bot.engine.standing_orders import SAILS, CrewOrder, Plan
from bot.text.catalogue import Words
from bot.text.terms import at_part, guns_name, listed, part_name, to_part, your_parts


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


def time_text(t: Words, plan: Plan) -> str:
    """Say how many rounds an order takes, counting this one."""
    order, rounds = plan.order, plan.rounds
    if rounds is None:
        if order.job == "put_out":
            return t("Without rain, your crew cannot put it out.")
        return (
            t("The crew cannot do that as things stand.")
            if order.is_errand
            else t("As things stand, those guns cannot fire every round.")
        )
    when = _within(t, rounds)
    if order.job == "put_out":
        if rounds == 1:
            return t("The fire goes out this round.")
        return t.plural(
            "With {n} hand the fire will be out {when}.",
            "With {n} hands the fire will be out {when}.",
            plan.hands,
            when=when,
        )
    if order.job == "repair":
        if plan.works_in and plan.works_in < rounds:
            return t(
                "The part works again {soon}, and is whole {when}.", soon=_within(t, plan.works_in), when=when
            )
        return t("The repair will be done {when}.", when=when)
    if order.job in SAILS:
        return (
            t("The sails will be set {when}.", when=when)
            if SAILS[order.job]
            else t("The sails will be furled {when}.", when=when)
        )
    if rounds == 1 and not plan.sheet.moves:
        return t("The hands are there already.")
    if order.job == "both":
        return t("The hands will be spread over the guns {when}.", when=when)
    return t("The guns will be manned {when}, to fire every round.", when=when)


def order_details(t: Words, plan: Plan) -> str:
    """Say how long an order takes, and if it takes the last hand from the helm or the furnace."""
    told = time_text(t, plan)
    if plan.leaves:
        told += " " + t("Nobody stays {at}.", at=at_part(t, plan.leaves))
    return told


def fire_lines(
    t: Words, ship: Ship, sheet: Sheet, plans: Mapping[Part, Plan], ordered: Part | None
) -> Iterator[str]:
    """Say of each fire whether anyone is dousing it. The crew are ordered to put out the one at `ordered`."""
    untended = [part for part in plans if part not in sheet.douse and part != ordered]
    for part in [part for part in plans if part not in untended[1:]]:
        if part in untended and len(untended) > 1:
            at = listed(t, [at_part(t, each) for each in untended])
            yield t("There are fires {at}, and nobody is dousing them.", at=at)
        else:
            yield _fire(t, ship, sheet, plans[part], ordered=part == ordered)


def _fire(t: Words, ship: Ship, sheet: Sheet, plan: Plan, *, ordered: bool) -> str:
    part = plan.order.part
    at, markers = at_part(t, part), sheet.douse.count(part)
    hands = markers * ship.numbers.crew_to_douse
    if markers == ship.fire[part]:
        return t("Your crew put out the fire {at} this round.", at=at)
    if hands:
        told = t.plural(
            "You have {n} hand dousing the fire {at}.",
            "You have {n} hands dousing the fire {at}.",
            hands,
            at=at,
        )
    elif ordered and sheet.moves:
        told = t("Nobody is dousing the fire {at} yet, but help is on its way.", at=at)
    else:
        told = t("There is a fire {at}, and nobody is dousing it.", at=at)
    if ordered or not plan.rounds:
        return f"{told} {time_text(t, plan)}"
    return f"{told} {t('Give the order, and it will be out {when}.', when=_within(t, plan.rounds))}"


def loading_text(t: Words, guns: Collection[Part]) -> str:
    return t.plural(
        "Your {guns} is being loaded.", "Your {guns} are being loaded.", len(guns), guns=guns_name(t, guns)
    )


def by_hand_lines(t: Words, sheet: Sheet) -> Iterator[str]:
    """Tell the repairs and moves that a captain has ordered one by one."""
    if parts := [part for part in PARTS if part in sheet.repair]:
        yield t("The crew repair {parts}.", parts=your_parts(t, parts))
    if goals := list(dict.fromkeys(to_part(t, goal) for _, goal in sheet.moves)):
        yield t.plural("A hand walks {to}.", "Hands walk {to}.", len(sheet.moves), to=listed(t, goals))


def _within(t: Words, rounds: int) -> str:
    return t.plural("this round", "within {n} rounds", rounds)
