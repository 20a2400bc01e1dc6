"""Damage, and the fall of a ship."""

from dataclasses import replace

from bot.engine.events import Cause, Disabled, Event, Fell
from bot.engine.parts import DISABLED_AT, DURABILITY, Part
from bot.engine.position import Ship


def damaged(ship: Ship, part: Part, amount: int, log: list[Event]) -> Ship:
    total = min(DURABILITY, ship.damage[part] + amount)
    if ship.damage[part] < DISABLED_AT <= total < DURABILITY:
        log.append(Disabled(ship.id, part))
    return replace(ship, damage={**ship.damage, part: total})


def fall_if_broken(ship: Ship, cause: Cause, by: str | None, log: list[Event]) -> Ship:
    part = ship.broken_part()
    if part is None:
        return ship
    log.append(Fell(ship.id, cause, part, by))
    return replace(ship, aloft=False)
