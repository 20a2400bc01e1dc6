"""How a round left the ships, worked out from its events for the pictures of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.crew import ready_crew
from bot.engine.events import CardTurned, CrewMoved, Doused, Event, Fell, Repaired, Returned, Sailed
from bot.engine.parts import PerPart
from bot.engine.position import Ship, Sky
from bot.engine.sheet import Sheet


def in_sight(sky: Sky, events: Sequence[Event]) -> list[Ship]:
    """The ships to draw: those aloft or just going down, the farthest north first so that it lies behind."""
    falling = {event.ship for event in events if isinstance(event, Fell)}
    ships = [ship for ship in sky.ships if ship.aloft or ship.id in falling]
    return sorted(ships, key=lambda ship: (ship.aloft, ship.at[1]))


def returned(sky: Sky, events: Sequence[Event]) -> list[Ship]:
    """The ships that fell in the round of these events, and are back in the `sky` after it."""
    return [sky.ship(event.ship) for event in events if isinstance(event, Returned)]


def as_fought(sky: Sky, events: Sequence[Event], before: Sky | None = None) -> Sky:
    """The sky after a round but before its returns, with each fallen ship as a wreck where it went down.

    No event tells where a ship burnt down before it could move. Without `before`, it gets no wreck.
    """
    wrecks = {ship.id: (before or sky).ship(ship.id) for ship in returned(sky, events)}
    placed = set(wrecks) if before else set()
    for event in events if wrecks else ():
        if isinstance(event, CardTurned) and event.ship in wrecks:
            wrecks[event.ship] = wrecks[event.ship].with_card(event.part, event.setting)
        elif isinstance(event, Sailed) and event.ship in wrecks:
            wrecks[event.ship] = wrecks[event.ship].changed(at=event.end, heading=event.heading)
            placed.add(event.ship)
    return sky.with_ships(wrecks[ship].changed(aloft=False) for ship in placed)


def fought(sky: Sky, events: Sequence[Event]) -> list[Ship]:
    """The ships in sight as the round left them, before any returned."""
    back = returned(sky, events)
    return [ship for ship in in_sight(as_fought(sky, events), events) if ship not in back]


def ready_after(ship: Ship, events: Sequence[Event]) -> PerPart:
    """Count the crew who did no job in the round, by working back from its events to the ship's sheet."""
    crew, cards = dict(ship.crew), dict(ship.cards)
    sheet = Sheet()
    for event in events:
        if isinstance(event, CardTurned) and event.ship == ship.id:
            settings = ship.numbers.settings(event.part)
            cards[event.part] = next(other for other in settings if other != event.setting)
            sheet = replace(sheet, set={**sheet.set, event.part: event.setting})
        elif isinstance(event, Doused) and event.ship == ship.id:
            sheet = replace(sheet, douse=(*sheet.douse, event.part))
        elif isinstance(event, Repaired) and event.ship == ship.id:
            sheet = replace(sheet, repair=(*sheet.repair, event.part))
        elif isinstance(event, CrewMoved) and event.ship == ship.id:
            crew[event.source] += 1
            crew[event.goal] -= 1
            sheet = replace(sheet, moves=(*sheet.moves, (event.source, event.goal)))
    return ready_crew(replace(ship, crew=crew, cards=cards), sheet)
