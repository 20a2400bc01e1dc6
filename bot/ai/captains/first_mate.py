"""The first mate, who suggests the sheet that `normal` would play, and gives the main reason for it."""

import random
from dataclasses import dataclass

from bot.ai.captains import CAPTAINS
from bot.ai.captains.reasons import amend
from bot.ai.roles import harbour_for
from bot.ai.sailing.routes import Routes
from bot.engine.compass import distance
from bot.engine.movement import sail_alone
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import GUNS, PARTS
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet
from bot.text.advice import Alteration, Broadside, DamageControl, Manoeuvre, Reason


@dataclass(frozen=True)
class Advice:
    """A legal sheet, and the main thing that it does."""

    sheet: Sheet
    reason: Reason


def advise(position: Position, ship_id: str, rng: random.Random) -> Advice:
    """The first mate's sheet for the ship, with the reason for it."""
    sheet = CAPTAINS["normal"](position, ship_id, rng)
    return Advice(sheet, explain(position, ship_id, sheet))


def advise_on(
    position: Position, ship_id: str, draft: Sheet, rng: random.Random
) -> tuple[Advice, list[Alteration]]:
    """What the first mate makes of a captain's draft, with the reason for each change."""
    sheet, changes = amend(position, ship_id, draft, CAPTAINS["normal"](position, ship_id, rng))
    return Advice(sheet, explain(position, ship_id, sheet)), changes


def explain(position: Position, ship_id: str, sheet: Sheet) -> Reason:
    """The main thing that the sheet does. It is read off the panel's outlook, so that the two agree."""
    ship = position.ship(ship_id)
    outlook = look_ahead(position, ship_id, sheet)
    return (
        _dousing(ship, sheet)
        or _broadside(outlook)
        or _other_damage_control(ship, sheet, outlook)
        or _manoeuvre(position, ship, sheet, outlook)
    )


def _dousing(ship: Ship, sheet: Sheet) -> DamageControl | None:
    if not sheet.douse:
        return None
    part = max(sheet.douse, key=lambda part: ship.damage[part] + ship.fire[part])
    return DamageControl("put_out" if sheet.douse.count(part) == ship.fire[part] else "douse", part)


def _broadside(outlook: Outlook) -> Broadside | None:
    firing = {gun: shot for gun, shot in outlook.guns.items() if shot.chance}
    if not firing:
        return None
    best = max(firing, key=lambda gun: firing[gun].chance)
    guns = sum(GUNS[gun] == GUNS[best] for gun in firing)
    shot = firing[best]
    return Broadside(GUNS[best], guns, str(shot.target), shot.distance, shot.chance)


def _other_damage_control(ship: Ship, sheet: Sheet, outlook: Outlook) -> DamageControl | None:
    if sheet.repair:
        return DamageControl("repair", sheet.repair[0])
    for part in PARTS:
        if ship.fire[part] and outlook.ship.crew[part] > ship.crew[part]:
            return DamageControl("muster", part)
    return None


def _manoeuvre(position: Position, ship: Ship, sheet: Sheet, outlook: Outlook) -> Manoeuvre:
    gaps = {
        enemy.id: distance(outlook.course.end, outlook.after_moving.ship(enemy.id).at)
        for enemy in position.enemies(ship)
    }
    enemy = min(gaps, key=gaps.__getitem__)
    loads = sum(sheet.setting(ship, gun) > ship.cards[gun] for gun in GUNS)
    if sail_alone(position, ship).halt == "rock" != outlook.course.halt:
        return Manoeuvre("clear_rock", enemy, gaps[enemy], loads)
    harbour = harbour_for(position, ship)
    if area := harbour or position.beacon:
        steps = Routes(position.board, area.corners).steps
        if area.holds(outlook.course.end):
            return Manoeuvre("in_harbour" if harbour else "hold_beacon", enemy, gaps[enemy], loads)
        if steps(outlook.course.end) < steps(ship.at):
            return Manoeuvre("to_harbour" if harbour else "to_beacon", enemy, gaps[enemy], loads)
    change = gaps[enemy] - distance(ship.at, position.ship(enemy).at)
    return Manoeuvre("close" if change < 0 else "open" if change else "keep", enemy, gaps[enemy], loads)
