"""A captain's order sheet, and the rules that it must keep."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pydantic import StrictInt

from bot.engine.parts import NEIGHBOURS, Part
from bot.engine.position import Ship, Sky
from bot.engine.ruleset import LONGEST_RANGE
from bot.engine.shapes import Name, no_unknown_keys

Move = tuple[Part, Part]


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Sheet:
    """One ship's orders for a round. `douse` and `repair` name a part once for each marker."""

    set: dict[Part, StrictInt] = field(default_factory=dict)
    douse: tuple[Part, ...] = ()
    repair: tuple[Part, ...] = ()
    moves: tuple[Move, ...] = ()
    within: StrictInt = LONGEST_RANGE
    target: Name | None = None

    def setting(self, ship: Ship, part: Part) -> int:
        """The card as this sheet leaves it."""
        return self.set.get(part, ship.cards[part])

    def with_setting(self, ship: Ship, part: Part, setting: int) -> Self:
        cards = {other: value for other, value in self.set.items() if other != part}
        return replace(self, set=cards if setting == ship.cards[part] else {**cards, part: setting})

    def with_douses(self, part: Part, markers: int) -> Self:
        return replace(self, douse=_repeated(self.douse, part, markers))

    def with_repairs(self, part: Part, markers: int) -> Self:
        return replace(self, repair=_repeated(self.repair, part, markers))


Orders = Mapping[str, Sheet]
EMPTY_SHEET = Sheet()


@dataclass(frozen=True)
class Fault:
    """Why a sheet is refused. `asked` is the number that it asks for, `allowed` what there is.

    For "no_such_setting", `allowed` is the card's top setting; for "disabled", the damage that disables.
    """

    field: Literal["orders", "set", "douse", "repair", "moves", "within", "target"]
    rule: Literal[
        "unknown_ship",
        "fallen_ship",
        "no_such_setting",
        "no_marker",
        "disabled",
        "too_few_crew",
        "too_many_moves",
        "not_neighbours",
        "nobody_to_move",
        "out_of_range",
        "unknown_target",
        "own_team",
    ]
    part: Part | None = None
    asked: int = 0
    allowed: int = 0
    goal: Part | None = None


class IllegalSheet(ValueError):
    def __init__(self, ship: str, fault: Fault) -> None:
        super().__init__(ship, fault)
        self.ship = ship
        self.fault = fault


def crew_at_work(ship: Ship, sheet: Sheet, part: Part) -> int:
    """How many crew the sheet's jobs in this part take."""
    numbers = ship.numbers
    turning = numbers.crew_to_turn(part) if sheet.setting(ship, part) != ship.cards[part] else 0
    return (
        turning
        + numbers.crew_to_douse * sheet.douse.count(part)
        + numbers.crew_to_repair * sheet.repair.count(part)
    )


def find_fault(sky: Sky, ship_id: str, sheet: Sheet) -> Fault | None:
    """The first rule that the sheet breaks, or None if it is legal."""
    try:
        ship = sky.ship(ship_id)
    except KeyError:
        return Fault("orders", "unknown_ship")
    if not ship.aloft:
        return Fault("orders", "fallen_ship")
    return job_fault(ship, sheet) or _move_fault(ship, sheet) or _gun_order_fault(sky, ship, sheet)


def job_fault(ship: Ship, sheet: Sheet) -> Fault | None:
    """The first rule that the sheet's dousing, repairs and settings break, or None."""
    for part in dict.fromkeys((*sheet.douse, *sheet.repair, *sheet.set)):
        douses, repairs = sheet.douse.count(part), sheet.repair.count(part)
        setting = sheet.setting(ship, part)
        turns = setting != ship.cards[part]
        if douses > ship.fire[part]:
            return Fault("douse", "no_marker", part, douses, ship.fire[part])
        if repairs > ship.damage[part]:
            return Fault("repair", "no_marker", part, repairs, ship.damage[part])
        if setting not in ship.numbers.settings(part):
            return Fault("set", "no_such_setting", part, setting, ship.numbers.settings(part)[-1])
        if turns and ship.damage[part] - repairs >= ship.numbers.disabled_at:
            return Fault("set", "disabled", part, allowed=ship.numbers.disabled_at)
        if (needed := crew_at_work(ship, sheet, part)) > ship.crew[part]:
            return Fault(
                "set" if turns else "repair" if repairs else "douse",
                "too_few_crew",
                part,
                needed,
                ship.crew[part],
            )
    return None


def _move_fault(ship: Ship, sheet: Sheet) -> Fault | None:
    if len(sheet.moves) > ship.numbers.crew_moves:
        return Fault("moves", "too_many_moves", None, len(sheet.moves), ship.numbers.crew_moves)
    sources = [source for source, _ in sheet.moves]
    for source, goal in sheet.moves:
        if goal not in NEIGHBOURS[source]:
            return Fault("moves", "not_neighbours", source, goal=goal)
        if sources.count(source) > ship.crew[source]:
            return Fault("moves", "nobody_to_move", source, sources.count(source), ship.crew[source])
    return None


def _gun_order_fault(sky: Sky, ship: Ship, sheet: Sheet) -> Fault | None:
    if not 0 <= sheet.within <= LONGEST_RANGE:
        return Fault("within", "out_of_range", None, sheet.within, LONGEST_RANGE)
    if sheet.target is None:
        return None
    try:
        target = sky.ship(sheet.target)
    except KeyError:
        return Fault("target", "unknown_target")
    return Fault("target", "own_team") if target.team == ship.team else None


def _repeated(parts: tuple[Part, ...], part: Part, times: int) -> tuple[Part, ...]:
    return tuple(other for other in parts if other != part) + (part,) * times
