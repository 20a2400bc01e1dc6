"""Writes the panel's changes into a control's id, and reads them back."""

from collections.abc import Iterable
from typing import get_args

from bot.engine.parts import PARTS, Part, PerPart
from bot.engine.sheet import Move, Sheet
from bot.engine.standing_orders import AT_A_PART, CrewOrder, CrewOrders, Job
from bot.matches.play.draft_changes import (
    Change,
    Douse,
    FireWithin,
    MoveCrew,
    OrderCrew,
    PlaceCrew,
    Repair,
    Reset,
    Rewrite,
    SetCard,
    Target,
)

NONE = "none"  # A menu's value cannot be empty.
UNDO = "/undo"  # It follows a whole draft that undoes the last change.
_PART: dict[str, Part] = {part: part for part in PARTS}
_JOBS: dict[str, type[SetCard | Douse | Repair]] = {"set": SetCard, "douse": Douse, "repair": Repair}
CHANGES = (*_JOBS, "place", "moves", "within", "target", "crew", "sheet", "reset")
_CREW_JOBS: tuple[Job, ...] = get_args(Job)


def crew_value(crew: PerPart) -> str:
    return "".join(str(crew[part]) for part in PARTS)


def moves_value(moves: tuple[Move, ...]) -> str:
    return ",".join(f"{source}>{goal}" for source, goal in moves) or NONE


def order_value(order: CrewOrder | None) -> str:
    if order is None:
        return NONE
    return f"{order.job}={order.part}" if order.job in AT_A_PART else order.job


def sheet_value(sheet: Sheet, crew_orders: CrewOrders = ()) -> str:
    """Write a whole draft shortly enough for an id. A part or a job goes by its place in its list."""

    def digits(parts: Iterable[Part]) -> str:
        return "".join(str(PARTS.index(part)) for part in parts)

    cards = ",".join(f"{digits([part])}{setting}" for part, setting in sheet.set.items())
    moves = digits(part for move in sheet.moves for part in move)
    fields = [cards, digits(sheet.douse), digits(sheet.repair), moves, str(sheet.within), sheet.target or ""]
    orders = "".join(f"+{_CREW_JOBS.index(order.job)}{digits([order.part])}" for order in crew_orders)
    return "/".join(fields) + orders


def _read_order(value: str) -> CrewOrder:
    job, _, part = value.partition("=")
    return CrewOrder(_CREW_JOBS[_CREW_JOBS.index(job)], *([_PART[part]] if job in AT_A_PART else []))


def _read_draft(value: str) -> Rewrite:
    sheet, *orders = value.removesuffix(UNDO).split("+")
    crew_orders = tuple(CrewOrder(_CREW_JOBS[int(job)], PARTS[int(part)]) for job, part in map(list, orders))
    return Rewrite(_read_sheet(sheet), crew_orders)


def _read_sheet(value: str) -> Sheet:
    cards, *lists, within, target = value.split("/")
    douse, repair, moves = (tuple(PARTS[int(digit)] for digit in digits) for digits in lists)
    return Sheet(
        set={PARTS[int(card[0])]: int(card[1:]) for card in cards.split(",") if card},
        douse=douse,
        repair=repair,
        moves=tuple(zip(moves[::2], moves[1::2], strict=True)),
        within=int(within),
        target=target or None,
    )


def read_change(action: str, value: str) -> Change | None:
    """Return the change that a control stands for, or None for a value that no panel offers."""
    try:
        if action in _JOBS:
            part, amount = value.split("=")
            return _JOBS[action](_PART[part], int(amount))
        if action == "place":
            return PlaceCrew(dict(zip(PARTS, map(int, value), strict=True)))
        if action == "moves":
            pairs = [move.split(">") for move in value.split(",") if move != NONE]
            return MoveCrew(tuple((_PART[source], _PART[goal]) for source, goal in pairs))
        if action == "within":
            return FireWithin(int(value))
        if action == "sheet":
            return _read_draft(value)
        if action == "crew":
            return OrderCrew(None if value == NONE else _read_order(value))
    except (LookupError, ValueError):
        return None
    return Target(None if value == NONE else value) if action == "target" else Reset()
