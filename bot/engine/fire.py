"""Fires grow, and then burn."""

from collections.abc import Collection
from dataclasses import replace

from bot.engine.events import Event, FireBurned, FireGrew
from bot.engine.harm import damaged, fall_if_broken
from bot.engine.parts import Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet


def live_fires(position: Position, ship: Ship, sheet: Sheet) -> list[Part]:
    """The ship's fires that the clock will feed."""
    if position.conditions.wet:
        return []
    held = sheet.douse if position.rules.doused_fire == "holds" else ()
    return [part for part, level in ship.fire.items() if level and part not in held]


def burn(ship: Ship, parts: Collection[Part], log: list[Event]) -> Ship:
    for part in parts:
        if ship.fire[part] < ship.numbers.max_fire:
            ship = replace(ship, fire={**ship.fire, part: ship.fire[part] + 1})
            log.append(FireGrew(ship.id, part, ship.fire[part]))
        else:
            log.append(FireBurned(ship.id, part, ship.damage[part] + 1))
            ship = damaged(ship, part, 1, log)
    return fall_if_broken(ship, "fire", None, log) if parts else ship
