"""Writes the panel's changes into a control's id, and reads them back."""

from collections.abc import Iterable

from bot.engine.parts import PARTS, Part, PerPart
from bot.engine.sheet import Move, Sheet
from bot.matches.play.draft_changes import (
    Change,
    Douse,
    FireWithin,
    MoveCrew,
    PlaceCrew,
    Repair,
    Reset,
    SetCard,
    Target,
)

NONE = "none"  # A menu's value cannot be empty.
UNDO = "/undo"  # It follows a whole sheet that undoes the last change.
_PART: dict[str, Part] = {part: part for part in PARTS}
_JOBS: dict[str, type[SetCard | Douse | Repair]] = {"set": SetCard, "douse": Douse, "repair": Repair}
CHANGES = (*_JOBS, "place", "moves", "within", "target", "sheet", "reset")


def crew_value(crew: PerPart) -> str:
    return "".join(str(crew[part]) for part in PARTS)


def moves_value(moves: tuple[Move, ...]) -> str:
    return ",".join(f"{source}>{goal}" for source, goal in moves) or NONE


def sheet_value(sheet: Sheet) -> str:
    """Write a whole sheet shortly enough for an id. A part goes by its place in PARTS."""

    def digits(parts: Iterable[Part]) -> str:
        return "".join(str(PARTS.index(part)) for part in parts)

    cards = ",".join(f"{digits([part])}{setting}" for part, setting in sheet.set.items())
    moves = digits(part for move in sheet.moves for part in move)
    return "/".join(
        [cards, digits(sheet.douse), digits(sheet.repair), moves, str(sheet.within), sheet.target or ""]
    )


def _read_sheet(value: str) -> Sheet:
    cards, *lists, within, target = value.removesuffix(UNDO).split("/")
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
            return _read_sheet(value)
    except (LookupError, ValueError):
        return None
    return Target(None if value == NONE else value) if action == "target" else Reset()
