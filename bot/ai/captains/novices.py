"""The two captains who do not plan: `random` and `easy`."""

import random
from dataclasses import replace

from bot.ai.captains.normal import normal
from bot.ai.combat import expected_hits
from bot.ai.crew_orders import ready_guns
from bot.ai.roles import harbour_for, quarries, role_of
from bot.ai.sailing.routes import Routes
from bot.engine.choices import (
    legal_douses,
    legal_moves,
    legal_repairs,
    legal_settings,
    opening_sheet,
    set_if_legal,
)
from bot.engine.compass import ahead, distance
from bot.engine.crew import work
from bot.engine.gunnery import broadside
from bot.engine.movement import sail_alone
from bot.engine.parts import GUNS, PARTS
from bot.engine.position import Position, Ship
from bot.engine.ruleset import LONGEST_RANGE
from bot.engine.sheet import EMPTY_SHEET, Sheet

_EASY_RANGE = 9
_EASY_SHELTER = 16
_EASY_PER_STEP = 3  # Each step that is left to the harbour costs so much.
_EASY_ARRIVAL = 12
_EASY_BERTH = 3
_EASY_STILL = 2
_EASY_IDLE = 50  # Lying still with no shot is worse than anything but a rock.


def haphazard(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """Every choice is drawn evenly from the legal ones."""
    ship = position.ship(ship_id)
    sheet = EMPTY_SHEET
    for part in PARTS:
        sheet = sheet.with_douses(part, rng.choice(legal_douses(ship, sheet, part)))
        sheet = sheet.with_repairs(part, rng.choice(legal_repairs(ship, sheet, part)))
        sheet = sheet.with_setting(ship, part, rng.choice(legal_settings(ship, sheet, part)))
    for _ in range(rng.randint(0, ship.numbers.crew_moves)):
        sheet = replace(sheet, moves=(*sheet.moves, rng.choice(legal_moves(position, ship, sheet))))
    target = rng.choice([None, *(enemy.id for enemy in position.enemies(ship))])
    return replace(sheet, within=rng.randint(0, LONGEST_RANGE), target=target)


def easy(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """A beginner: takes the panel's sheet, steers by where the ships are now, and seldom moves the crew."""
    ship = position.ship(ship_id)
    sheet = set_if_legal(ship, opening_sheet(position, ship_id), "bow", 0)
    hunted = quarries(position, ship)
    foe = min(hunted or position.enemies(ship), key=lambda enemy: distance(ship.at, enemy.at) + rng.random())
    if hunted:
        sheet = replace(sheet, target=foe.id)
    sheets = [
        sheet.with_setting(ship, "helm", helm).with_setting(ship, "furnace", furnace)
        for helm in legal_settings(ship, sheet, "helm")
        for furnace in legal_settings(ship, sheet, "furnace")
    ]
    if all(sail_alone(position, work(ship, option, [])).end == ship.at for option in sheets):
        return normal(position, ship_id, rng)  # The ship is stuck, so the captain asks the first mate.
    return max(sheets, key=lambda option: _looks(position, ship, option, foe) + 3 * rng.random())


def _looks(position: Position, ship: Ship, sheet: Sheet, foe: Ship) -> float:
    """Score the sheet's course by where the other ships are now."""
    sailed = sail_alone(position, work(ship, sheet, []))
    squares = distance(sailed.end, foe.at)
    gun_range = position.conditions.gun_range
    harbour = harbour_for(position, ship)
    if harbour:
        steps = Routes(position.board, harbour.corners).steps(sailed.end)
        score = -_EASY_PER_STEP * steps if steps else _EASY_ARRIVAL
    elif role_of(position, ship) == "shelter":
        score = min(squares, _EASY_SHELTER)
    else:
        score = -abs(squares - max(_EASY_BERTH, min(_EASY_RANGE, gun_range - 1)))
    side = broadside(sailed.end, sailed.heading, foe.at)
    if squares <= min(gun_range, _EASY_RANGE + 5) and not harbour:
        score += 3 * sum(
            sheet.setting(ship, gun) for gun in GUNS if GUNS[gun] == side and not ship.disabled(gun)
        )
    for other in position.aloft():
        if other.id != ship.id:
            gap = min(distance(sailed.end, other.at), distance(sailed.end, sail_alone(position, other).end))
            score -= 6 * max(0, _EASY_BERTH - gap)
    if sailed.end == ship.at and not (harbour and harbour.holds(ship.at)):
        fires = expected_hits(position, ship.changed(heading=sailed.heading), ready_guns(ship, sheet), foe)
        score -= _EASY_STILL if fires else _EASY_IDLE
    if sailed.halt:
        score -= 100 * sailed.speed if sailed.halt == "rock" else 3
    return score - 2 * (ahead(sailed.end, sailed.heading) in position.board.rocks)
