"""The panel's changes as they are written in a control's id, and read back."""

from bot.engine.parts import PARTS, Part, PerPart
from bot.engine.sheet import Move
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

NONE = "none"  # a menu's value cannot be empty
_PART: dict[str, Part] = {part: part for part in PARTS}
_JOBS: dict[str, type[SetCard | Douse | Repair]] = {"set": SetCard, "douse": Douse, "repair": Repair}
CHANGES = (*_JOBS, "place", "moves", "within", "target", "reset")


def crew_value(crew: PerPart) -> str:
    return "".join(str(crew[part]) for part in PARTS)


def moves_value(moves: tuple[Move, ...]) -> str:
    return ",".join(f"{source}>{goal}" for source, goal in moves) or NONE


def read_change(action: str, value: str) -> Change | None:
    """None for a value that no panel of this release offers."""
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
    except (KeyError, ValueError):
        return None
    return Target(None if value == NONE else value) if action == "target" else Reset()
