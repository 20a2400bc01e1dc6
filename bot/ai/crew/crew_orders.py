"""The crew's side of a sheet: the jobs and moves that carry out a plan for the crew, its bill."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.engine.choices import legal_douses, legal_repairs, set_if_legal
from bot.engine.crew import ready_crew, work
from bot.engine.gunnery import why_unready
from bot.engine.parts import GUNS, NEIGHBOURS, PARTS, Part, Side
from bot.engine.position import Ship
from bot.engine.sheet import EMPTY_SHEET, Move, Sheet

SIDES: tuple[Side, ...] = ("port", "starboard")


class Bill(NamedTuple):
    """What the crew is to do over the next rounds."""

    side: Side | None = None  # whose guns get two hands each; None mans both sides
    put_out: tuple[Part, ...] = ()
    hold: tuple[Part, ...] = ()  # fires that are only kept from doing damage
    repair: Part | None = None
    set_sails: bool = False


def _steps_from(start: Part) -> dict[Part, int]:
    steps = {start: 0}
    for part in (reached := [start]):
        for neighbour in NEIGHBOURS[part]:
            if neighbour not in steps:
                steps[neighbour] = steps[part] + 1
                reached.append(neighbour)
    return steps


_STEPS = {part: _steps_from(part) for part in PARTS}
_AFT_FIRST = tuple(reversed(GUNS))  # the aft guns can borrow a hand from helm or furnace


def fires_by_danger(ship: Ship) -> list[Part]:
    burning = [part for part in PARTS if ship.fire[part]]
    return sorted(burning, key=lambda part: -ship.damage[part] - ship.fire[part])


def jobs(ship: Ship, bill: Bill) -> Sheet:
    """The bill's damage control, any more that idle hands can do, and every gun loaded that can be."""
    sheet = EMPTY_SHEET
    for part, hands in ship.crew.items():
        if not hands:
            continue
        idle = ship.disabled(part) or part not in (*GUNS, "helm")
        if (
            ship.fire[part]
            and hands >= ship.numbers.crew_to_douse
            and (idle or part in bill.put_out + bill.hold)
        ):
            sheet = sheet.with_douses(part, max(legal_douses(ship, sheet, part)))
        if ship.damage[part] and hands >= ship.numbers.crew_to_repair and (idle or part == bill.repair):
            sheet = sheet.with_repairs(part, max(legal_repairs(ship, sheet, part)))
        if part in GUNS and not ship.cards[part]:
            sheet = set_if_legal(ship, sheet, part, 1)
    return sheet


def adrift(ship: Ship) -> bool:
    """Whether only the anchor can still let the ship turn."""
    return ship.disabled("furnace") and not ship.working("sails") and not ship.working("bow")


def moves(ship: Ship, bill: Bill) -> tuple[Move, ...]:
    """Toward the bill's stations. `ship` is as this round's jobs and fires will leave it."""
    stations = _stations(ship, bill)
    free = dict(ship.crew)
    chosen: list[Move] = []
    for filled, station in enumerate(stations):
        if free[station]:
            free[station] -= 1
            continue
        steps, later = _STEPS[station], stations[filled + 1 :]
        source = min(
            (part for part in PARTS if free[part]),
            key=lambda part: (steps[part], later.count(part) - free[part], part == "helm"),
        )
        free[source] -= 1
        onward = [part for part in NEIGHBOURS[source] if steps[part] < steps[source]]
        chosen.append((source, min(onward, key=lambda part: part == "bow")))
        if len(chosen) == ship.numbers.crew_moves:
            break
    return tuple(chosen)


def _stations(ship: Ship, bill: Bill) -> list[Part]:
    """One for each hand at most, the most urgent first."""
    hands = sum(ship.crew.values())
    urgent: list[Part] = []
    for part in bill.put_out:  # two douses outpace any fire
        urgent += [part] * ship.numbers.crew_to_douse * min(ship.fire[part], 2)
    for part in bill.hold:
        urgent += [part] * ship.numbers.crew_to_douse * min(ship.fire[part], 1)
    if bill.set_sails:
        urgent += ["sails"] * (ship.numbers.crew_to_set_sails - urgent.count("sails"))
    if bill.repair and ship.disabled(bill.repair):
        urgent += [bill.repair] * (ship.numbers.crew_to_repair - urgent.count(bill.repair))
    if not ship.disabled("helm"):
        urgent.append("helm")
        if adrift(ship) and not ship.disabled("bow"):
            urgent.append("bow")
    if ship.working("bow") and not ship.disabled("furnace"):
        urgent.append("bow")  # to raise the anchor
    sound = [gun for gun in _AFT_FIRST if not ship.disabled(gun)]
    first = [gun for gun in sound if bill.side in (None, GUNS[gun])]
    second = first if bill.side else []
    furnace: list[Part] = [] if ship.disabled("furnace") else ["furnace"]
    if len(urgent) + len(first) + len(second) >= hands and ship.cards["furnace"]:
        furnace = []  # a lit furnace burns on unattended
    spare = [*sound, *sound]
    return [*urgent, *furnace, *first, *second, *(gun for gun in sound if gun not in first), *spare][:hands]


def ready_guns(ship: Ship, sheet: Sheet) -> list[Part]:
    worked, ready = work(ship, sheet, []), ready_crew(ship, sheet)
    return [gun for gun in GUNS if not why_unready(worked, gun, ready)]


def volleys(ship: Ship, sheet: Sheet, side: Side) -> Iterator[Sheet]:
    """The sheet with ready hands sent from next door to the side's loaded guns that lack one."""
    worked, ready = work(ship, sheet, []), ready_crew(ship, sheet)
    calls = [
        [(source, gun) for source in NEIGHBOURS[gun] if ready[source] > (GUNS.get(source) == side)]
        for gun in GUNS
        if GUNS[gun] == side and why_unready(worked, gun, ready) in ("no_crew", "crew_busy")
    ]
    for chosen in product(*filter(None, calls)):
        sources = [source for source, _ in chosen]
        if 0 < len(chosen) <= ship.numbers.crew_moves and all(
            sources.count(source) <= ready[source] for source in sources
        ):
            yield replace(sheet, moves=chosen)
