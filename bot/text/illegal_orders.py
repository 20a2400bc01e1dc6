"""Why an order is refused: one plain sentence for each rule."""

from typing import assert_never

from bot.engine.parts import NEIGHBOURS, Part
from bot.engine.sheet import Fault
from bot.text.catalogue import Words
from bot.text.terms import at_part, listed, part_name


def greyed_line(t: Words, fault: Fault) -> str:
    """Why a control cannot be used. The captain has done nothing wrong, so it does not read as an error."""
    if fault.rule == "too_few_crew" and fault.part:
        return t(
            "Greyed out: that takes {asked} crew {at}, and you have {allowed}.",
            asked=fault.asked,
            at=at_part(t, fault.part),
            allowed=fault.allowed,
        )
    return fault_line(t, fault)


def fault_line(t: Words, fault: Fault) -> str:
    numbers = {"asked": fault.asked, "allowed": fault.allowed}
    part: Part = fault.part or "bow"  # Only the rules that name a part read it.
    name, at = part_name(t, part), at_part(t, part)
    match fault.rule:
        case "unknown_ship":
            return t("There is no such ship in this battle.")
        case "fallen_ship":
            return t("A fallen ship takes no orders.")
        case "no_such_setting":
            return t(
                "The {part} card has settings from {low} to {high}, not {asked}.",
                part=name,
                low=-fault.allowed if part == "helm" else 0,
                high=fault.allowed,
                asked=fault.asked,
            )
        case "no_marker" if fault.field == "douse":
            return t("Too few fire markers {at}: {asked} to douse, but {allowed} there.", at=at, **numbers)
        case "no_marker":
            return t("Too few damage markers {at}: {asked} to repair, but {allowed} there.", at=at, **numbers)
        case "disabled":
            return t(
                "The {part} card is disabled, and cannot be turned until its damage is below {limit}.",
                part=name,
                limit=fault.allowed,
            )
        case "too_few_crew":
            return t("Too few crew {at}: {asked} needed, but {allowed} there.", at=at, **numbers)
        case "too_many_moves":
            return t("At most {allowed} crew may move in a round, not {asked}.", **numbers)
        case "not_neighbours":
            return t(
                "Crew {at} can move only to a neighbouring part ({neighbours}), not to the {goal}.",
                at=at,
                neighbours=listed(t, [part_name(t, other) for other in NEIGHBOURS[part]]),
                goal=part_name(t, fault.goal or part),
            )
        case "nobody_to_move":
            return t(
                "Too few crew {at}: {asked} to move, but {allowed} there when the round began.",
                at=at,
                **numbers,
            )
        case "out_of_range":
            return t("Guns can be told to fire within 0 to {allowed} squares, not {asked}.", **numbers)
        case "unknown_target":
            return t("The target is not a ship in this battle.")
        case "own_team":
            return t("Guns never fire at their own ship or at a team-mate.")
    assert_never(fault.rule)
