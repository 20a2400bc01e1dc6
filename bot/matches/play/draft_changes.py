"""What one control of the panel does to a draft. Each carries an absolute value, so a repeat does nothing."""

from dataclasses import dataclass, replace

from bot.engine.choices import turn_card
from bot.engine.parts import DRIVE, Part, PerPart
from bot.engine.position import Position, Ship
from bot.engine.sheet import Move, Sheet, find_fault, job_fault
from bot.engine.standing_orders import SAILS, CrewOrder, CrewOrders, Plan, given, plan, still_open
from bot.model.request import Refusal
from bot.store.drafts import Draft
from bot.text.illegal_orders import fault_line


@dataclass(frozen=True)
class PlaceCrew:
    crew: PerPart


@dataclass(frozen=True)
class SetCard:
    part: Part
    setting: int


@dataclass(frozen=True)
class Douse:
    part: Part
    markers: int


@dataclass(frozen=True)
class Repair:
    part: Part
    markers: int


@dataclass(frozen=True)
class MoveCrew:
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class FireWithin:
    squares: int


@dataclass(frozen=True)
class Target:
    ship: str | None


@dataclass(frozen=True)
class OrderCrew:
    order: CrewOrder | None  # With None, the hands stay where they are.


@dataclass(frozen=True)
class Rewrite:
    """A whole draft: the first mate's, or the one before it."""

    sheet: Sheet
    crew_orders: CrewOrders = ()


@dataclass(frozen=True)
class Reset:
    pass


SheetChange = SetCard | Douse | Repair | MoveCrew | FireWithin | Target
DraftChange = SheetChange | OrderCrew | Rewrite | Reset
Change = PlaceCrew | DraftChange


def changed_draft(position: Position, ship: Ship, draft: Draft, change: DraftChange) -> Draft:
    """Return the draft with one change made, or refuse it with the rule that it breaks."""
    match change:
        case Reset():
            sheet, orders = draft.opening, draft.opening_crew_orders
        case Rewrite(sheet, orders):
            pass
        case OrderCrew(order):
            sheet, orders = _ordered(ship, draft, order)
        case _:
            sheet, orders = _changed(ship, draft.sheet, change), _kept(draft.crew_orders, change)
    if fault := find_fault(position, ship.id, sheet):
        raise Refusal(lambda t: fault_line(t, fault))
    orders = still_open(ship, orders)
    if orders and isinstance(change, OrderCrew | SetCard):
        sheet = plan(position, ship, sheet, orders).sheet
    return draft.model_copy(update={"sheet": sheet, "crew_orders": orders})


def plan_if_ordered(position: Position, ship: Ship, draft: Draft, order: CrewOrder) -> Plan:
    """Return how an order would go, if it were given now."""
    return plan(position, ship, *_ordered(ship, draft, order))


def _ordered(ship: Ship, draft: Draft, order: CrewOrder | None) -> tuple[Sheet, CrewOrders]:
    """Return the sheet without what the old order put on it, and the crew's new orders."""
    sheet = replace(draft.sheet, moves=())
    for old in draft.crew_orders:
        if old.job in SAILS:
            sheet = sheet.with_setting(ship, "sails", ship.cards["sails"])
        elif old.job == "repair" and old.part not in sheet.set:  # A card that is turned may need the repair.
            sheet = sheet.with_repairs(old.part, 0)
    return sheet, given(ship, draft.crew_orders, order) if order else ()


def _kept(orders: CrewOrders, change: SheetChange) -> CrewOrders:
    """Return the crew's orders that outlast a change. Directing single hands ends them all."""
    if isinstance(change, SetCard) and change.part == "sails":
        return tuple(order for order in orders if order.job not in SAILS)
    steers = isinstance(change, SetCard) and change.part in DRIVE
    return orders if steers or isinstance(change, FireWithin | Target) else ()


def _changed(ship: Ship, sheet: Sheet, change: SheetChange) -> Sheet:
    match change:
        case SetCard(part, setting):
            return turn_card(ship, sheet, part, setting)
        case Douse(part, markers):
            doused = sheet.with_douses(part, markers)
            return _make_room(ship, part, doused, doused.with_repairs(part, 0))
        case Repair(part, markers):
            repaired = sheet.with_repairs(part, markers)
            return _make_room(ship, part, repaired, repaired.with_douses(part, 0))
        case MoveCrew(moves):
            return replace(sheet, moves=moves)
        case FireWithin(squares):
            return replace(sheet, within=squares)
        case Target(target):
            return replace(sheet, target=target)


def can_order(ship: Ship, sheet: Sheet, job: Douse | Repair) -> bool:
    """Whether enough hands stand in the part for this job, if they leave its others undone."""
    return not job_fault(ship, _changed(ship, sheet, job))


def _make_room(ship: Ship, part: Part, *sheets: Sheet) -> Sheet:
    """Return the first legal sheet, dropping the part's other jobs to free hands: the card's job first."""
    tries = [kept for sheet in sheets for kept in (sheet, sheet.with_setting(ship, part, ship.cards[part]))]
    return next((sheet for sheet in tries if not job_fault(ship, sheet)), tries[-1])
