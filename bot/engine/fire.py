"""Fires grow, and then burn."""

from collections.abc import Collection

from bot.engine.events import Event, FireBurned, FireGrew
from bot.engine.harm import damaged, fall_if_broken
from bot.engine.parts import Part
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.sheet import Sheet


def live_fires(position: Position, ship: Ship, sheet: Sheet) -> list[Part]:
    """The ship's fires that will grow or burn in the coming rounds."""
    if position.conditions.wet:
        return []
    held = sheet.douse if position.rules.doused_fire == "holds" else ()
    return [part for part, level in ship.fire.items() if level and part not in held]


def ticks_a_round(rules: HouseRules) -> int:
    """How often the clock runs in a round."""
    return 3 if rules.clock == "turn" else 1


def dry_ticks(position: Position, rounds: int) -> int:
    """How often fires burn in a coming round (1 is this one), if weather beyond the forecast is dry."""
    ticks, die = ticks_a_round(position.rules), position.weather.die
    return sum(
        not (position.conditions.wet if tick < die else tick == die and position.forecast.wet)
        for tick in range((rounds - 1) * ticks, rounds * ticks)
    )


def burn(ship: Ship, parts: Collection[Part], log: list[Event]) -> Ship:
    """Let the fires in these parts grow by a marker, or do one damage where they are full."""
    for part in parts:
        if ship.fire[part] < ship.numbers.max_fire:
            ship = ship.changed(fire={**ship.fire, part: ship.fire[part] + 1})
            log.append(FireGrew(ship.id, part, ship.fire[part]))
        else:
            log.append(FireBurned(ship.id, part, ship.damage[part] + 1))
            ship = damaged(ship, part, 1, log)
    return fall_if_broken(ship, "fire", None, log) if parts else ship
