"""The legal choices that a captain has, and the sheet that a round opens with."""

from dataclasses import replace
from itertools import product

from bot.engine.compass import Direction, Square
from bot.engine.crew import work
from bot.engine.damage import burn, ticks_a_round
from bot.engine.movement import sail_alone
from bot.engine.parts import DRIVE, GUNS, NEIGHBOURS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import Move, Sheet, find_fault, job_fault
from bot.engine.steering import steer_clear
from bot.engine.weather import SteadyDice, move_weather_on

FIRST_WITHIN = 15
FIRST_FURNACE = 2


def legal_settings(ship: Ship, sheet: Sheet, part: Part) -> list[int]:
    """The settings that the sheet could give the part's card."""
    return [s for s in ship.numbers.settings(part) if not job_fault(ship, sheet.with_setting(ship, part, s))]


def legal_douses(ship: Ship, sheet: Sheet, part: Part) -> list[int]:
    """How many fire markers the sheet could remove from the part."""
    return [n for n in range(ship.fire[part] + 1) if not job_fault(ship, sheet.with_douses(part, n))]


def legal_repairs(ship: Ship, sheet: Sheet, part: Part) -> list[int]:
    """How many damage markers the sheet could remove from the part."""
    return [n for n in range(ship.damage[part] + 1) if not job_fault(ship, sheet.with_repairs(part, n))]


def legal_moves(position: Position, ship: Ship, sheet: Sheet) -> list[Move]:
    """The moves that could be added to the sheet."""
    return [
        (source, goal)
        for source in PARTS
        if ship.crew[source]
        for goal in NEIGHBOURS[source]
        if not find_fault(position, ship.id, replace(sheet, moves=(*sheet.moves, (source, goal))))
    ]


def set_if_legal(ship: Ship, sheet: Sheet, part: Part, setting: int) -> Sheet:
    """The sheet with this setting, or unchanged if the crew cannot do it."""
    changed = sheet.with_setting(ship, part, setting)
    return sheet if job_fault(ship, changed) else changed


def opening_sheet(position: Position, ship_id: str, last: Sheet | None = None) -> Sheet:
    """The sheet that a captain's round opens with: `plain_sheet`, steered clear of rocks and team-mates."""
    team = position.ship(ship_id).team
    plain = {
        ship.id: plain_sheet(position, ship.id, last if ship.id == ship_id else None)
        for ship in position.ships
        if ship.id == ship_id or (ship.aloft and ship.team == team)
    }
    return steer_clear(position, plain)[ship_id]


def plain_sheet(position: Position, ship_id: str, last: Sheet | None = None) -> Sheet:
    """Centre the helm, load, douse, and keep the gun orders of the sheet played last round."""
    ship = position.ship(ship_id)
    sheet = Sheet(within=FIRST_WITHIN)
    if last:
        still_aloft = any(enemy.id == last.target for enemy in position.enemies(ship))
        sheet = Sheet(within=last.within, target=last.target if still_aloft else None)
    for part in PARTS:
        # Starting to douse at a loaded gun could cost its shot, so the captain has to ask for that.
        if ship.fire[part] and (part in (last or sheet).douse or not (part in GUNS and ship.working(part))):
            sheet = sheet.with_douses(part, max(legal_douses(ship, sheet, part)))
    sheet = set_if_legal(ship, sheet, "helm", 0)
    for gun in GUNS:  # An empty gun has no shot to lose.
        sheet = set_if_legal(ship, sheet, gun, 1)
    return (
        set_if_legal(ship, sheet, "furnace", min(FIRST_FURNACE, ship.numbers.top_furnace))
        if position.round == 1
        else sheet
    )


def reach(position: Position, ship: Ship) -> frozenset[Square]:
    """Every square that some sheet takes the ship to in this wind, if no other ship is in the way."""
    return frozenset(landings(position, ship))


def landings(position: Position, ship: Ship) -> dict[Square, set[Direction]]:
    """The squares of `reach`, each with the headings that the ship can have there."""
    ticks = ticks_a_round(position.rules) - 1  # These come before the ships move.
    for _ in range(ticks):
        position = move_weather_on(position, SteadyDice(position), [])
    sound = replace(ship, damage=dict.fromkeys(PARTS, 0))
    found: dict[Square, set[Direction]] = {}
    for cards in product(*(_workable(ship, part, ticks) for part in DRIVE)):
        sailed = sail_alone(position, sound.changed(cards=dict(zip(DRIVE, cards, strict=True))))
        found.setdefault(sailed.end, set()).add(sailed.heading)
    return found


def _workable(ship: Ship, part: Part, ticks: int) -> set[int]:
    """The settings that the card can work at when the ships move, after repairs and `ticks` of fire."""
    most_repairs = ship.crew[part] // ship.numbers.crew_to_repair if ship.disabled(part) else 0
    sheets = (
        Sheet(set={} if setting == ship.cards[part] else {part: setting}, repair=(part,) * repairs)
        for repairs in range(most_repairs + 1)
        for setting in ship.numbers.settings(part)
    )
    settings = {work(ship, sheet, []).working(part) for sheet in sheets if not job_fault(ship, sheet)}
    for _ in range(ticks if ship.fire[part] else 0):
        ship = burn(ship, [part], [])
    return settings | {ship.working(part)}
