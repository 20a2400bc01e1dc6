"""Finds the smallest change that mends costly orders."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ai.learned.appraisal import Appraisal
from bot.ai.review.differences import differences
from bot.engine.parts import DRIVE, GUNS, PARTS
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet, find_fault
from bot.model.review import Mistake

SLACK = 0.2  # The advice may leave this share of the cost unmended, if it then changes less.


def mistake_in(appraisal: Appraisal, position: Position, ship_id: str, played: Sheet, cost: float) -> Mistake:
    """Start from the best sheet, and give the captain back each of their own orders that does no harm."""
    ship, better = position.ship(ship_id), appraisal.best[ship_id]
    enough = appraisal.worths(ship_id, [better])[0] - SLACK * cost
    while nearer := [
        sheet
        for sheet in _one_order_back(ship, better, played)
        if sheet != better and not find_fault(position, ship_id, sheet)
    ]:
        worths = appraisal.worths(ship_id, nearer)
        if max(worths) < enough:
            break
        better = nearer[worths.index(max(worths))]
    (foe,) = position.enemies(ship)
    replies = [(option.sheet, chance) for option, chance in appraisal.expected[foe.id].items()]
    found = differences(position, ship_id, played, better, replies)
    return Mistake(round=position.round, cost=cost, played=played, better=better, differences=found)


def _one_order_back(ship: Ship, better: Sheet, played: Sheet) -> Iterator[Sheet]:
    """The better sheet with one thing as it was played: some part's jobs, the moves or the gun orders."""
    for parts in (DRIVE, tuple(GUNS), *((part,) for part in PARTS)):
        sheet = better
        for part in parts:
            sheet = sheet.with_setting(ship, part, played.setting(ship, part))
            if sheet.douse.count(part) != (douses := played.douse.count(part)):
                sheet = sheet.with_douses(part, douses)
            if sheet.repair.count(part) != (repairs := played.repair.count(part)):
                sheet = sheet.with_repairs(part, repairs)
        yield sheet
    yield replace(better, moves=played.moves)
    for move in sorted({*better.moves} - {*played.moves}):
        yield replace(better, moves=tuple(other for other in better.moves if other != move))
    yield replace(better, within=played.within)
    yield replace(better, target=played.target)
