"""What one control of the panel does to a draft. Each carries an absolute value, so a repeat does nothing."""

from dataclasses import dataclass, replace

from bot.engine.parts import Part, PerPart
from bot.engine.position import Ship
from bot.engine.sheet import Move, Sheet, job_fault


@dataclass(frozen=True)
class PlaceCrew:
    crew: PerPart


@dataclass(frozen=True)
class SetCard:
    part: Part
    setting: int


@dataclass(frozen=True)
class Douse:
    part: Part
    markers: int


@dataclass(frozen=True)
class Repair:
    part: Part
    markers: int


@dataclass(frozen=True)
class MoveCrew:
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class FireWithin:
    squares: int


@dataclass(frozen=True)
class Target:
    ship: str | None


@dataclass(frozen=True)
class Reset:
    pass


SheetChange = SetCard | Douse | Repair | MoveCrew | FireWithin | Target
Change = PlaceCrew | SheetChange | Reset | Sheet


def changed(ship: Ship, sheet: Sheet, change: SheetChange) -> Sheet:
    """Return the sheet with one change made. It may be illegal: the caller asks the engine."""
    match change:
        case SetCard(part, setting):
            return sheet.with_setting(ship, part, setting)
        case Douse(part, markers):
            doused = sheet.with_douses(part, markers)
            return _make_room(ship, part, doused, doused.with_repairs(part, 0))
        case Repair(part, markers):
            repaired = sheet.with_repairs(part, markers)
            return _make_room(ship, part, repaired, repaired.with_douses(part, 0))
        case MoveCrew(moves):
            return replace(sheet, moves=moves)
        case FireWithin(squares):
            return replace(sheet, within=squares)
        case Target(target):
            return replace(sheet, target=target)


def _make_room(ship: Ship, part: Part, *sheets: Sheet) -> Sheet:
    """Return the first legal sheet, dropping the part's other jobs to free hands: the card's job first."""
    tries = [kept for sheet in sheets for kept in (sheet, sheet.with_setting(ship, part, ship.cards[part]))]
    return next((sheet for sheet in tries if not job_fault(ship, sheet)), tries[-1])
