"""A round's first two turns: the crew do their jobs, and then move between parts."""

from bot.engine.events import CardTurned, CrewMoved, Doused, Event, Repaired
from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.position import Ship
from bot.engine.sheet import Sheet, crew_at_work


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
