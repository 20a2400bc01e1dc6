"""Damage, and the fall of a ship."""

from bot.engine.events import Cause, Disabled, Event, Fell
from bot.engine.parts import Part
from bot.engine.position import Ship


def damaged(ship: Ship, part: Part, amount: int, log: list[Event]) -> Ship:
    total = min(ship.numbers.durability, ship.damage[part] + amount)
    if ship.damage[part] < ship.numbers.disabled_at <= total < ship.numbers.durability:
        log.append(Disabled(ship.id, part))
    return ship.changed(damage={**ship.damage, part: total})


def fall_if_broken(ship: Ship, cause: Cause, by: str | None, log: list[Event]) -> Ship:
    part = ship.broken_part()
    if part is None:
        return ship
    log.append(Fell(ship.id, cause, part, by))
    return ship.changed(aloft=False)
