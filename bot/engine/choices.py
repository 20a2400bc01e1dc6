"""The legal choices that a captain has, and the sheet that a round opens with."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from bot.engine.compass import Square
from bot.engine.crew import work
from bot.engine.damage import burn, ticks_a_round, unheld_fires
from bot.engine.events import Sailed
from bot.engine.movement import sail_alone
from bot.engine.parts import DRIVE, GUNS, NEIGHBOURS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import EMPTY_SHEET, Move, Sheet, crew_at_work, find_fault, job_fault
from bot.engine.steering import steer_clear
from bot.engine.weather import SteadyDice, move_weather_on

FIRST_WITHIN = 15
FIRST_FURNACE = 2


class UnderWay(NamedTuple):
    """A ship on one of its possible courses."""

    ship: Ship  # It has the course's cards, and every repair that its crew could make to them.
    idle: set[Part]  # Of the parts that set the course, these can have a hand to spare.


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


def turn_card(ship: Ship, sheet: Sheet, part: Part, setting: int) -> Sheet:
    """The sheet with this setting, for which hands leave the part's repairs and dousing if they must.

    It is illegal if not even that frees enough of them.
    """
    turned = sheet.with_setting(ship, part, setting)
    fewer = product(range(sheet.douse.count(part), -1, -1), range(sheet.repair.count(part), -1, -1))
    tries = (turned.with_douses(part, douses).with_repairs(part, repairs) for douses, repairs in fewer)
    return next((tried for tried in chain([turned], tries) if not job_fault(ship, tried)), turned)


def card_choices(ship: Ship, sheet: Sheet, part: Part) -> dict[int, Sheet]:
    """Each setting that `turn_card` can give the part's card, with the sheet that it makes."""
    sheets = {setting: turn_card(ship, sheet, part, setting) for setting in ship.numbers.settings(part)}
    return {setting: turned for setting, turned in sheets.items() if not job_fault(ship, turned)}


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
    """The crew's `routine`, with the gun orders of the sheet played last round."""
    ship = position.ship(ship_id)
    sheet = replace(routine(ship, last or EMPTY_SHEET), within=last.within if last else FIRST_WITHIN)
    if last and any(enemy.id == last.target for enemy in position.enemies(ship)):
        sheet = replace(sheet, target=last.target)
    return (
        set_if_legal(ship, sheet, "furnace", min(FIRST_FURNACE, ship.numbers.top_furnace))
        if position.round == 1 or position.goal.has_returned(ship)
        else sheet
    )


def routine(ship: Ship, last: Sheet) -> Sheet:
    """What the crew do unasked after the sheet of last round: douse, centre the helm, and load."""
    sheet = with_dousing(ship, EMPTY_SHEET, [*last.douse, *(goal for _, goal in last.moves)])
    return with_loading(ship, set_if_legal(ship, sheet, "helm", 0))


def with_dousing(ship: Ship, sheet: Sheet, sent_to: Collection[Part]) -> Sheet:
    """The sheet with every fire doused by the free hands there.

    At a loaded gun that could cost its shot, so there they douse only if the gun is in `sent_to`.
    """
    for part in PARTS:
        if ship.fire[part] and (part in sent_to or not (part in GUNS and ship.working(part))):
            sheet = sheet.with_douses(part, max(legal_douses(ship, sheet, part)))
    return sheet


def with_loading(ship: Ship, sheet: Sheet) -> Sheet:
    """The sheet with every empty gun loaded that has a free hand."""
    for gun in GUNS:
        if ship.crew[gun] and not ship.cards[gun]:
            sheet = set_if_legal(ship, sheet, gun, 1)
    return sheet


def reach(position: Position, ship: Ship) -> frozenset[Square]:
    """Every square that some sheet takes the ship to in this wind, if no other ship is in the way."""
    return frozenset(course.end for course in courses(position, ship))


def courses(position: Position, ship: Ship) -> dict[Sailed, UnderWay]:
    """Each heading and speed that some sheet gives the ship."""
    dry = 0
    for _ in range(ticks_a_round(position.rules) - 1):  # These ticks come before the ships move.
        dry += not position.conditions.wet
        position = move_weather_on(position, SteadyDice(position), [])
    takes = {part: _workable(position, ship, part, dry) for part in DRIVE}
    repaired = {
        part: max(0, ship.damage[part] - ship.crew[part] // ship.numbers.crew_to_repair) for part in DRIVE
    }
    mended = ship.changed(damage=ship.damage | repaired)
    found: dict[Sailed, UnderWay] = {}
    for settings in product(*takes.values()):
        cards = dict(zip(DRIVE, settings, strict=True))
        flying = mended.changed(cards=ship.cards | cards)
        way = found.setdefault(sail_alone(position, flying), UnderWay(flying, set()))
        way.idle.update(part for part in DRIVE if ship.crew[part] > takes[part][cards[part]])
    return found


def _workable(position: Position, ship: Ship, part: Part, ticks: int) -> dict[int, int]:
    """The settings that the card can work at after jobs and `ticks` of fire, with the hands each takes."""
    takes: dict[int, int] = {}
    douses = legal_douses(ship, EMPTY_SHEET, part) if ticks else [0]
    for doused, repairs, setting in product(
        douses, legal_repairs(ship, EMPTY_SHEET, part), ship.numbers.settings(part)
    ):
        sheet = Sheet(douse=(part,) * doused, repair=(part,) * repairs).with_setting(ship, part, setting)
        if not job_fault(ship, sheet):
            later = work(ship, sheet, [])
            for _ in range(ticks):
                later = burn(later, {part} & {*unheld_fires(position.rules, later, sheet)}, [])
            hands = crew_at_work(ship, sheet, part)
            takes[later.working(part)] = min(hands, takes.get(later.working(part), hands))
    return takes
