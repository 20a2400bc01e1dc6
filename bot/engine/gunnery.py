"""Broadsides: who can fire at whom, and what a hit does."""

from collections.abc import Mapping

from bot.engine.compass import STEP, Direction, Square, distance
from bot.engine.damage import damaged, fall_if_broken
from bot.engine.dice import Dice
from bot.engine.events import Event, GunSilent, Hit, Shot, Silence
from bot.engine.parts import GUNS, PARTS, Part, PerPart, Side
from bot.engine.position import Board, HouseRules, Position, Ship
from bot.engine.ruleset import ShipNumbers
from bot.engine.sheet import EMPTY_SHEET, Orders, Sheet

D20 = 20


def broadside(at: Square, heading: Direction, target: Square) -> Side | None:
    """The side whose guns bear on the square, if either does."""
    hx, hy = STEP[heading]
    dx, dy = target[0] - at[0], target[1] - at[1]
    abeam = hx * dy - hy * dx
    if abeam == 0 or abs(abeam) < abs(hx * dx + hy * dy):
        return None
    return "starboard" if abeam > 0 else "port"


def in_cover(board: Board, at: Square, target: Square) -> bool:
    """Whether the line between the two centres passes through the inside of a rock."""
    (x, y), (tx, ty) = at, target
    dx, dy = tx - x, ty - y
    left, right, top, bottom = min(x, tx), max(x, tx), min(y, ty), max(y, ty)
    width = abs(dx) + abs(dy)  # This is a square's width, measured across the line.
    for rx, ry in board.rocks:
        if left <= rx <= right and top <= ry <= bottom and 2 * abs(dx * (ry - y) - dy * (rx - x)) < width:
            return True
    return False


def hit_chance(squares: int, rules: HouseRules) -> float:
    """The chance that one gun hits at this distance, if the weather lets it fire."""
    if squares < D20:
        return (D20 - squares) / D20
    return max(0, D20 + 6 - squares) / (D20 * 6) if rules.long_shot else 0.0


def harm(d6: int, rules: HouseRules, numbers: ShipNumbers) -> tuple[int, bool]:
    """The damage that a hit by a ship with these numbers does, and whether it adds a fire marker."""
    return d6 if rules.damage == "full" else numbers.damage[d6 - 1], d6 in numbers.fire_on


def why_unready(ship: Ship, gun: Part, ready: PerPart) -> Silence | None:
    """Why the gun cannot fire at anything, or None if it can. `ready` is from `ready_crew`."""
    if ship.disabled(gun):
        return "disabled"
    if not ship.cards[gun]:
        return "empty"
    if not ready[gun]:
        return "crew_busy" if ship.crew[gun] else "no_crew"
    return None


def aim(position: Position, ship: Ship, side: Side, sheet: Sheet) -> Ship | Silence:
    """The ship that a ready gun on this side fires at, or why there is none."""
    if sheet.within == 0:
        return "holding"
    away = {
        enemy.id: distance(ship.at, enemy.at)
        for enemy in position.enemies(ship)
        if broadside(ship.at, ship.heading, enemy.at) == side
    }
    if not away:
        return "no_target"
    gun_range = position.conditions.gun_range
    if not (targets := [enemy for enemy in away if away[enemy] <= gun_range]):
        return "out_of_range"
    if not (targets := [enemy for enemy in targets if away[enemy] <= sheet.within]):
        return "too_far"
    for enemy in sorted(targets, key=lambda enemy: (enemy != sheet.target, away[enemy])):
        target = position.ship(enemy)
        if not in_cover(position.board, ship.at, target.at):
            return target
    return "cover"


def fire_guns(
    position: Position, orders: Orders, ready: Mapping[str, PerPart], dice: Dice, log: list[Event]
) -> Position:
    """Fire every ship's guns, in initiative order."""
    for ship_id in position.initiative:
        ship = position.ship(ship_id)
        for gun, side in GUNS.items():
            if not (ship.aloft and ship.cards[gun]):
                continue
            sheet = orders.get(ship_id, EMPTY_SHEET)
            target = why_unready(ship, gun, ready[ship_id]) or aim(position, ship, side, sheet)
            if isinstance(target, Ship):
                ship = ship.with_card(gun, 0)
                position = position.with_ships([ship, _shoot(ship, gun, target, position.rules, dice, log)])
            else:
                log.append(GunSilent(ship_id, gun, target))
    return position


def _shoot(ship: Ship, gun: Part, target: Ship, rules: HouseRules, dice: Dice, log: list[Event]) -> Ship:
    squares = distance(ship.at, target.at)
    d20 = dice.roll(D20)
    extra = dice.roll(6) if rules.long_shot and d20 == D20 and squares >= D20 else None
    hit = None
    if d20 + (extra or 0) > squares:
        d8, d6 = dice.roll(8), dice.roll(6)
        hit = Hit(d8, PARTS[d8 - 1], d6, *harm(d6, rules, ship.numbers))
    log.append(Shot(ship.id, gun, target.id, squares, d20, extra, hit))
    if hit is None:
        return target
    if hit.fire:
        level = min(target.numbers.max_fire, target.fire[hit.part] + 1)
        target = target.changed(fire={**target.fire, hit.part: level})
    return fall_if_broken(damaged(target, hit.part, hit.damage, log), "guns", ship.id, log)
