"""Ships that cannot move, and how their crews get them under way again."""

import math
from dataclasses import replace
from itertools import product

from bot.ai.crew import crew_orders
from bot.ai.crew.crew_orders import Bill
from bot.ai.sailing.courses import DRIVE, choices
from bot.engine.crew import walk, work
from bot.engine.fire import burn, dry_ticks
from bot.engine.movement import sail_alone
from bot.engine.position import Position, Ship
from bot.engine.sheet import EMPTY_SHEET, Sheet

PATIENCE = 2  # rounds that ships may all lie still before getting under way comes first
_GIVE_UP = 5


def stranded(position: Position, ship: Ship, sheet: Sheet = EMPTY_SHEET) -> bool:
    """Whether no course that can be added to the sheet takes the ship off its square and clear of rocks."""
    worked = work(ship, sheet, [])
    for settings in product(*choices(ship, sheet)):
        sailed = sail_alone(
            position, worked.changed(cards=worked.cards | dict(zip(DRIVE, settings, strict=True)))
        )
        if sailed.end != ship.at and sailed.halt != "rock":
            return False
    return True


def all_stranded(position: Position) -> bool:
    """Whether no ship aloft can move."""
    return all(stranded(position, ship) for ship in position.aloft())


def bill_to_move_on(position: Position, ship: Ship, wanted: Bill) -> Bill:
    """`wanted`, unless every ship is stranded and that bill would keep this one so for long."""
    if not all_stranded(position):
        return wanted
    if _rounds_stranded(position, ship, wanted) <= PATIENCE:
        return wanted
    others = (Bill(repair=part, set_sails=sails) for sails in (False, True) for part in (None, *DRIVE))
    return min((wanted, *others), key=lambda bill: _rounds_stranded(position, ship, bill))


def _rounds_stranded(position: Position, ship: Ship, bill: Bill) -> float:
    """If the wind holds. A ship that burns down first is stranded for ever."""
    for rounds in range(_GIVE_UP):
        sheet = crew_orders.jobs(ship, bill)
        if not stranded(position, ship, sheet):
            return rounds
        ship = work(ship, sheet, [])
        for _ in range(dry_ticks(position, rounds + 1)):
            ship = burn(ship, [part for part, fire in ship.fire.items() if fire], [])
        if not ship.aloft:
            break
        ship = walk(ship, replace(sheet, moves=crew_orders.moves(ship, bill)), [])
    return math.inf
