"""Turns a plan for the crew into the jobs and moves of a sheet."""

from typing import NamedTuple

from bot.engine.choices import legal_douses, legal_repairs, set_if_legal
from bot.engine.crew import moves_toward, ready_crew, work
from bot.engine.gunnery import why_unready
from bot.engine.parts import GUNS, Part, Side
from bot.engine.position import Ship
from bot.engine.sheet import EMPTY_SHEET, Move, Sheet


class CrewPlan(NamedTuple):
    """What the crew is to do over the next rounds."""

    side: Side | None = None  # This side's guns get two hands each. None mans both sides.
    put_out: tuple[Part, ...] = ()
    repair: Part | None = None
    set_sails: bool = False


_AFT_FIRST = tuple(reversed(GUNS))  # The aft guns can borrow a hand from helm or furnace.


def jobs(ship: Ship, plan: CrewPlan) -> Sheet:
    """Order the plan's dousing and repairs, any more that idle hands can do, and the loading of guns."""
    sheet = EMPTY_SHEET
    for part, hands in ship.crew.items():
        if not hands:
            continue
        idle = ship.disabled(part) or part not in (*GUNS, "helm")
        if ship.fire[part] and hands >= ship.numbers.crew_to_douse and (idle or part in plan.put_out):
            sheet = sheet.with_douses(part, max(legal_douses(ship, sheet, part)))
        if ship.damage[part] and hands >= ship.numbers.crew_to_repair and (idle or part == plan.repair):
            sheet = sheet.with_repairs(part, max(legal_repairs(ship, sheet, part)))
        if part in GUNS and not ship.cards[part]:
            sheet = set_if_legal(ship, sheet, part, 1)
    return sheet


def adrift(ship: Ship) -> bool:
    """Whether only the anchor can still let the ship turn."""
    return ship.disabled("furnace") and not ship.working("sails") and not ship.working("bow")


def moves(ship: Ship, plan: CrewPlan) -> tuple[Move, ...]:
    """Move the crew to where the plan needs them. `ship` is as this round's jobs and fires leave it."""
    return moves_toward(ship, stations(ship, plan))


def stations(ship: Ship, plan: CrewPlan) -> list[Part]:
    """List the parts where the plan needs a hand, the most urgent first."""
    hands = sum(ship.crew.values())
    urgent: list[Part] = []
    for part in plan.put_out:  # Two douses a round outpace any fire.
        urgent += [part] * ship.numbers.crew_to_douse * min(ship.fire[part], 2)
    if plan.set_sails:
        urgent += ["sails"] * (ship.numbers.crew_to_set_sails - urgent.count("sails"))
    if plan.repair and ship.disabled(plan.repair):
        urgent += [plan.repair] * (ship.numbers.crew_to_repair - urgent.count(plan.repair))
    if not ship.disabled("helm"):
        urgent.append("helm")
        if adrift(ship) and not ship.disabled("bow"):
            urgent.append("bow")
    if ship.working("bow") and not ship.disabled("furnace"):
        urgent.append("bow")  # Someone has to raise the anchor.
    sound = [gun for gun in _AFT_FIRST if not ship.disabled(gun)]
    first = [gun for gun in sound if plan.side in (None, GUNS[gun])]
    second = first if plan.side else []
    furnace: list[Part] = [] if ship.disabled("furnace") else ["furnace"]
    if len(urgent) + len(first) + len(second) >= hands and ship.cards["furnace"]:
        furnace = []  # A lit furnace burns on unattended.
    spare = [*sound, *sound]
    return [*urgent, *furnace, *first, *second, *(gun for gun in sound if gun not in first), *spare]


def ready_guns(ship: Ship, sheet: Sheet) -> list[Part]:
    worked, ready = work(ship, sheet, []), ready_crew(ship, sheet)
    return [gun for gun in GUNS if not why_unready(worked, gun, ready)]
