"""Ships that cannot move, and how their crews get them under way again."""

import math
from dataclasses import replace

from bot.ai import crew_orders
from bot.ai.crew_orders import CrewPlan
from bot.ai.sailing.courses import courses
from bot.engine.crew import walk, work
from bot.engine.damage import burn, dry_ticks
from bot.engine.parts import DRIVE
from bot.engine.position import Position, Ship
from bot.engine.sheet import EMPTY_SHEET, Sheet

PATIENCE = 2  # Once all ships would lie still for more rounds than this, getting under way comes first.
_GIVE_UP = 5


def stranded(position: Position, ship: Ship, sheet: Sheet = EMPTY_SHEET) -> bool:
    """Whether no course that can be added to the sheet takes the ship off its square and clear of rocks."""
    ways = (course.sailed for course in courses(position, ship, sheet))
    return all(way.end == ship.at or way.halt == "rock" for way in ways)


def all_stranded(position: Position) -> bool:
    """Whether no ship aloft can move."""
    return all(stranded(position, ship) for ship in position.aloft())


def plan_to_move_on(position: Position, ship: Ship, wanted: CrewPlan) -> CrewPlan:
    """Return `wanted`, or a quicker way to get moving if all ships are stranded and it would take long."""
    if not all_stranded(position) or _rounds_stranded(position, ship, wanted) <= PATIENCE:
        return wanted
    others = (CrewPlan(repair=part, set_sails=sails) for sails in (False, True) for part in (None, *DRIVE))
    return min((wanted, *others), key=lambda plan: _rounds_stranded(position, ship, plan))


def _rounds_stranded(position: Position, ship: Ship, plan: CrewPlan) -> float:
    """Count the rounds until the ship can move, if the wind holds. It is infinite if the ship burns first."""
    for rounds in range(_GIVE_UP):
        sheet = crew_orders.jobs(ship, plan)
        if not stranded(position, ship, sheet):
            return rounds
        ship = work(ship, sheet, [])
        for _ in range(dry_ticks(position, rounds + 1)):
            ship = burn(ship, [part for part, fire in ship.fire.items() if fire], [])
        if not ship.aloft:
            break
        ship = walk(ship, replace(sheet, moves=crew_orders.moves(ship, plan)), [])
    return math.inf
