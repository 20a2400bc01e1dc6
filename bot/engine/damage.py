"""Damage to a ship's parts, the fires that add to it, and the ship's fall."""

from collections import Counter
from collections.abc import Collection, Sequence

from bot.engine.events import Cause, Collided, Disabled, Event, Fell, FireBurned, FireGrew, HitRock, Shot
from bot.engine.parts import Part
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.sheet import Sheet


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


def live_fires(position: Position, ship: Ship, sheet: Sheet) -> list[Part]:
    """The parts whose fires will grow or burn at the next tick."""
    return [] if position.conditions.wet else unheld_fires(position.rules, ship, sheet)


def unheld_fires(rules: HouseRules, ship: Ship, sheet: Sheet) -> list[Part]:
    """The parts whose fires grow or burn in dry weather."""
    held = sheet.douse if rules.doused_fire == "holds" else ()
    return [part for part, level in ship.fire.items() if level and part not in held]


def ticks_a_round(rules: HouseRules) -> int:
    """How many times in a round the fires burn and the weather die counts down. Each time is a tick."""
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


def damage_taken(events: Sequence[Event]) -> Counter[tuple[str, Part]]:
    """The damage that these events did, by ship and part."""
    taken: Counter[tuple[str, Part]] = Counter()
    for event in events:
        if isinstance(event, Shot) and event.hit:
            taken[event.target, event.hit.part] += event.hit.damage
        elif isinstance(event, FireBurned):
            taken[event.ship, event.part] += 1
        elif isinstance(event, HitRock | Collided):
            taken[event.ship, "bow"] += event.damage
            if isinstance(event, Collided):
                taken[event.other, event.part] += event.damage
    return taken
