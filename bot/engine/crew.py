"""A round's first two turns: the crew do their jobs, and then move between parts."""

from collections.abc import Sequence

from bot.engine.events import CardTurned, CrewMoved, Doused, Event, Repaired
from bot.engine.parts import GUNS, MOVES_TO, NEIGHBOURS, PARTS, Part
from bot.engine.position import Ship
from bot.engine.sheet import Move, Sheet, crew_at_work


def work(ship: Ship, sheet: Sheet, log: list[Event]) -> Ship:
    """Turn 1: douse, repair and turn cards as the sheet says."""
    if not (sheet.set or sheet.douse or sheet.repair):
        return ship
    fire, damage, cards = dict(ship.fire), dict(ship.damage), dict(ship.cards)
    for part in sheet.douse:
        fire[part] -= 1
        log.append(Doused(ship.id, part, fire[part]))
    for part in sheet.repair:
        damage[part] -= 1
        log.append(Repaired(ship.id, part, damage[part]))
    for part in PARTS:  # The sheet's own order is not used, because JSON does not keep it.
        if (setting := sheet.setting(ship, part)) != cards[part]:
            cards[part] = setting
            log.append(CardTurned(ship.id, part, setting))
    return ship.changed(fire=fire, damage=damage, cards=cards)


def walk(ship: Ship, sheet: Sheet, log: list[Event]) -> Ship:
    """Turn 2: make the sheet's crew moves."""
    if not sheet.moves:
        return ship
    crew = dict(ship.crew)
    for source, goal in sheet.moves:
        crew[source] -= 1
        crew[goal] += 1
        log.append(CrewMoved(ship.id, source, goal))
    return ship.changed(crew=crew)


def after_sheet(ship: Ship, sheet: Sheet) -> Ship:
    """The ship once its crew have done a legal sheet's jobs and moves."""
    return walk(work(ship, sheet, []), sheet, [])


def ready_crew(ship: Ship, sheet: Sheet) -> dict[Part, int]:
    """Where the crew who did no job stand after turn 2. `ship` is as the round began."""
    busy = {part: crew_at_work(ship, sheet, part) for part in (*sheet.set, *sheet.douse, *sheet.repair)}
    ready = {part: hands - busy.get(part, 0) for part, hands in ship.crew.items()}
    arrivals = []
    for source, goal in sheet.moves:
        if ready[source] and (goal in GUNS or not busy.get(source)):
            ready[source] -= 1
            arrivals.append(goal)
        else:
            busy[source] -= 1
    for goal in arrivals:  # They are added last, so that nobody moves twice.
        ready[goal] += 1
    return ready


def moves_toward(ship: Ship, stations: Sequence[Part]) -> tuple[Move, ...]:
    """This round's moves toward having a hand at each station. Each in turn gets the nearest free hand."""
    stations, free = stations[: sum(ship.crew.values())], dict(ship.crew)
    chosen: list[Move] = []
    for filled, station in enumerate(stations):
        if free[station]:
            free[station] -= 1
            continue
        steps, later = MOVES_TO[station], stations[filled + 1 :]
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
