"""Keeping a team's opening sheets clear of rocks and of each other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from bot.engine.events import Collided, Event, HitRock, Sailed
from bot.engine.movement import move_ships
from bot.engine.parts import Part
from bot.engine.position import Position, Ship
from bot.engine.round import crew_turns
from bot.engine.sheet import Orders, Sheet, job_fault
from bot.engine.weather import SteadyDice

# This is the cost of changing a card by one step. The helm is centred again next round, but the others
# stay as set, and would leave a captain who only taps Ready slowed down or at anchor.
_RELUCTANCE: dict[Part, int] = {"helm": 1, "furnace": 3, "sails": 4, "bow": 20}
_LOST_DOUSING = 10
_PASSES = 3

# Trouble is the damage from crashes, the same if team-mates hold course instead, and the number of halts.
_Trouble = tuple[int, int, int]


def steer_clear(position: Position, plain: Orders) -> dict[str, Sheet]:
    """One team's sheets, each changed as little as it takes to hit neither a rock nor a team-mate.

    The same position always gives the same sheets, so team-mates' sheets agree whenever they are opened.
    """
    sheets = dict(plain)
    for _ in range(_PASSES):
        before = dict(sheets)
        for ship_id in sheets:
            sheets[ship_id] = _safest(position, position.ship(ship_id), sheets, plain)
        if sheets == before or len(sheets) == 1:
            break
    return sheets


def _safest(position: Position, ship: Ship, sheets: Orders, plain: Orders) -> Sheet:
    def trouble(sheet: Sheet) -> _Trouble:
        crashes, mishaps = _fly(position, ship.id, {**sheets, ship.id: sheet})
        if all(sheets[mate] == plain[mate] for mate in sheets if mate != ship.id):
            return crashes, crashes, mishaps
        return crashes, _fly(position, ship.id, {**plain, ship.id: sheet})[0], mishaps

    best, least = sheets[ship.id], trouble(sheets[ship.id])
    if least[:2] == (0, 0):
        return best
    for _, sheet in sorted(_other_courses(ship, plain[ship.id]), key=lambda option: option[0]):
        if (found := trouble(sheet)) < least:
            best, least = sheet, found
            if not any(least):
                break
    return best


def _fly(position: Position, ship_id: str, sheets: Orders) -> tuple[int, int]:
    """Return the ship's damage from rocks and team-mates, and 1 if anything halts it, even an enemy."""
    before = crew_turns(position, sheets, SteadyDice(position), [])
    log: list[Event] = []
    move_ships(replace(before, ships=tuple(map(before.ship, sheets))), log)
    crashes = sum(
        event.damage
        for event in log
        if isinstance(event, HitRock | Collided)
        and (event.ship == ship_id or (isinstance(event, Collided) and event.other == ship_id))
    )
    log = []
    move_ships(before, log)
    return crashes, sum(isinstance(e, Sailed) and e.ship == ship_id and e.halt is not None for e in log)


def _other_courses(ship: Ship, sheet: Sheet) -> Iterator[tuple[int, Sheet]]:
    """Every legal way to work the cards that move the ship, with how far it departs from `sheet`."""
    for choice in product(*(list(_jobs(ship, sheet, part)) for part in _RELUCTANCE)):
        changed = sheet
        for part, (_, douses, repairs, setting) in zip(_RELUCTANCE, choice, strict=True):
            changed = changed.with_douses(part, douses).with_repairs(part, repairs)
            changed = changed.with_setting(ship, part, setting)
        yield sum(cost for cost, *_ in choice), changed


def _jobs(ship: Ship, sheet: Sheet, part: Part) -> Iterator[tuple[int, int, int, int]]:
    """Yield (cost, douses, repairs, setting) for each setting of the card, dousing as much as it can."""
    planned = sheet.douse.count(part)
    for repairs, setting in product(sorted({0, ship.repairs_needed(part)}), ship.numbers.settings(part)):
        for douses in range(planned, -1, -1):
            job = (
                sheet.with_douses(part, douses).with_repairs(part, repairs).with_setting(ship, part, setting)
            )
            if not job_fault(ship, job):
                steps = abs(setting - sheet.setting(ship, part)) + bool(repairs)
                yield steps * _RELUCTANCE[part] + (planned - douses) * _LOST_DOUSING, douses, repairs, setting
                break
