"""Orders that the crew carry out over several rounds, turned into each round's jobs and moves.

A plan counts on no new hit, and on dry weather beyond the forecast. It is made anew each round.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.engine.cautions import unmanned
from bot.engine.choices import (
    legal_douses,
    legal_repairs,
    opening_sheet,
    routine,
    set_if_legal,
    with_dousing,
    with_loading,
)
from bot.engine.crew import after_sheet, moves_toward, ready_crew, work
from bot.engine.damage import burn, dry_ticks, unheld_fires
from bot.engine.gunnery import why_unready
from bot.engine.parts import DRIVE, GUNS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet
from bot.engine.steering import steer_clear

# The first three man guns, and stand until they are changed. The others are errands, which end.
Job = Literal["port", "starboard", "both", "set_sails", "furl_sails", "put_out", "repair"]

AT_A_PART: tuple[Job, ...] = ("put_out", "repair")  # These can be ordered in any part.
SAILS: dict[Job, int] = {"set_sails": 2, "furl_sails": 0}  # These turn the sails' card to this setting.
_HORIZON = 16  # So many rounds are enough to walk a whole crew across the ship, and then to do the work.
_HANDS_AT_A_GUN = 2  # One loads while the other fires.


@dataclass(frozen=True)
class CrewOrder:
    job: Job
    part: Part = "sails"  # An errand is done here.

    @property
    def is_errand(self) -> bool:
        return self.job not in ("port", "starboard", "both")


# This is empty, or an order to man guns, or an errand and then such an order.
CrewOrders = tuple[CrewOrder, ...]


@dataclass(frozen=True)
class Plan:
    """How the first of the crew's orders will go. In counts of rounds, this round is 1."""

    order: CrewOrder
    sheet: Sheet  # This is the draft with this round's jobs and moves.
    hands: int  # So many are sent to a fire.
    rounds: int | None  # It is done within so many. None means that the crew cannot do it.
    burns_down: Part | None  # A fire here would bring the ship down by then.
    lasts: int  # The ship stays aloft for at least so many.
    works_in: int | None  # A disabled part that is being repaired works again within so many.
    leaves: Part | None  # Hands leave this fire, or the last one leaves the helm or the furnace, for a time.


def possible_orders(ship: Ship) -> list[CrewOrder]:
    """What the crew could be told to do, the most urgent first."""
    damaged = [part for part in PARTS if ship.damage[part] and not ship.fire[part]]
    orders = [
        *(CrewOrder("put_out", part) for part in ship.fires_by_danger()),
        *map(CrewOrder, ("port", "starboard", "both", *SAILS)),
        *(CrewOrder("repair", part) for part in sorted(damaged, key=lambda part: -ship.damage[part])),
    ]
    return list(still_open(ship, orders))


def given(ship: Ship, orders: CrewOrders, order: CrewOrder) -> CrewOrders:
    """The crew's orders once this one is given. After an errand they go back to the guns that they manned."""
    if not order.is_errand:
        return (order,)
    lead = sum(ship.crew[gun] * (1 if side == "port" else -1) for gun, side in GUNS.items())
    manned = CrewOrder("port" if lead > 2 else "starboard" if lead < -2 else "both")
    return (order, orders[-1] if orders else manned)


def still_open(ship: Ship, orders: Sequence[CrewOrder]) -> CrewOrders:
    """The orders without the errands that are done, or that damage has ruled out."""

    def is_open(order: CrewOrder) -> bool:
        if order.job in SAILS:
            return ship.cards["sails"] != SAILS[order.job] and not ship.disabled("sails")
        markers = ship.fire if order.job == "put_out" else ship.damage
        return not order.is_errand or markers[order.part] > 0

    return tuple(filter(is_open, orders))


def plan(position: Position, ship: Ship, draft: Sheet, orders: CrewOrders) -> Plan:
    """Plan the first order. The draft keeps its course and its gun orders."""
    order, numbers = orders[0], ship.numbers
    if order.job not in AT_A_PART or not ship.fire[order.part]:
        return _attempt(position, ship, draft, orders, 0, _HORIZON)
    # The quickest party wins, and of equals the smallest. Posts are left only if nothing else will do.
    posts = _posts(ship)
    posts_kept = posts and all(ship.crew[post] for post in posts)
    parties = range(numbers.crew_to_douse, numbers.crew + 1, numbers.crew_to_douse)
    tried: list[Plan] = []
    for hands in sorted(parties, key=lambda hands: (hands == numbers.crew, -hands)):
        to_beat = min((each.rounds for each in tried if each.rounds and not each.burns_down), default=None)
        if hands < numbers.crew or not (to_beat and posts_kept):
            tried.append(_attempt(position, ship, draft, orders, hands, to_beat or _HORIZON))
    return min(
        tried,
        key=lambda each: (
            not each.rounds,
            -each.lasts if each.burns_down else -_HORIZON,
            each.rounds or 0,
            each.hands,
        ),
    )


def carried_on(position: Position, ship: Ship, opening: Sheet, orders: CrewOrders) -> Sheet:
    """A round's opening sheet with the crew's orders in it. New sails or a repair may need another course."""
    sheet = plan(position, ship, opening, orders).sheet if orders else opening
    if all(work(ship, sheet, []).working(part) == work(ship, opening, []).working(part) for part in DRIVE):
        return sheet
    mates = {mate.id: opening_sheet(position, mate.id) for mate in position.mates(ship)}
    return steer_clear(position, {ship.id: sheet, **mates})[ship.id]


def guns_of(ship: Ship, order: CrewOrder) -> list[Part]:
    """The working guns that an order mans. The aft ones come first, being nearest to the helm's hands."""
    return [gun for gun in reversed(GUNS) if order.job in ("both", GUNS[gun]) and not ship.disabled(gun)]


def _attempt(position: Position, ship: Ship, draft: Sheet, orders: CrewOrders, hands: int, most: int) -> Plan:
    """Play the orders forward for at most so many rounds, with so many hands sent to the fire."""
    order, start = orders[0], ship
    sheet = _round_of_work(ship, draft, orders, hands)
    found = Plan(order, sheet, hands, rounds=None, burns_down=None, lasts=0, works_in=None, leaves=None)
    for rounds in range(1, most + 1):
        later = after_sheet(ship, sheet)
        found = replace(found, leaves=found.leaves or _left(start, sheet, later))
        if order.job == "repair" and start.disabled(order.part) and not found.works_in:
            found = replace(
                found, works_in=None if later.disabled(order.part) or later.fire[order.part] else rounds
            )
        done = _is_done(ship, sheet, later, order)
        for _ in range(dry_ticks(position, rounds)):
            later = burn(later, unheld_fires(position.rules, later, sheet), [])
        # The play goes on after a fire elsewhere has felled the ship, so that the right party is still found.
        if not found.burns_down:
            found = replace(found, burns_down=later.broken_part(), lasts=rounds)
        if done:
            return replace(found, rounds=rounds)
        wrecked = order.is_errand and later.damage[order.part] >= later.numbers.durability
        if wrecked or not still_open(later, [order]):
            break
        ship = later if order.is_errand else later.changed(cards=later.cards | dict.fromkeys(GUNS, 0))
        sheet = _round_of_work(ship, routine(ship, sheet), orders, hands)
    return found


def _left(start: Ship, sheet: Sheet, later: Ship) -> Part | None:
    """A fire that the sheet's moves leave with too few hands, or else a helm or furnace left with none."""
    fires = [
        part for part in sheet.douse if later.fire[part] and later.crew[part] < later.numbers.crew_to_douse
    ]
    posts = [part for part in unmanned(later.crew) if start.crew[part] and not start.disabled(part)]
    return next(iter([*fires, *posts]), None)


def _is_done(ship: Ship, sheet: Sheet, later: Ship, order: CrewOrder) -> bool:
    """Whether the order is done by this sheet, which leaves the ship as `later`."""
    if order.is_errand:
        return not still_open(later, [order])
    guns, ready = guns_of(later, order), ready_crew(ship, sheet)
    if order.job == "both":
        return bool(guns) and not moves_toward(later, _stations(later, sheet, (order,), 0))
    return bool(guns) and all(
        later.crew[gun] >= _HANDS_AT_A_GUN and not why_unready(later, gun, ready) for gun in guns
    )


def _round_of_work(ship: Ship, draft: Sheet, orders: CrewOrders, hands: int) -> Sheet:
    """Give the hands their jobs: first the draft's course, then the errand, then dousing and loading."""
    order, part = orders[0], orders[0].part
    cards = {card: setting for card, setting in draft.set.items() if card in DRIVE}
    needed = tuple(
        card for card in cards for _ in range(min(ship.repairs_needed(card), draft.repair.count(card)))
    )
    sheet = replace(draft, set=cards, douse=(), repair=needed, moves=())
    if order.job in SAILS:
        sheet = set_if_legal(ship, sheet, "sails", SAILS[order.job])
    elif order.is_errand:
        sheet = sheet.with_douses(part, max(legal_douses(ship, sheet, part)))
    if order.job == "repair":
        sheet = sheet.with_repairs(part, max(legal_repairs(ship, sheet, part)))
    sheet = with_loading(ship, with_dousing(ship, sheet, draft.douse))
    later = work(ship, sheet, [])
    return replace(
        sheet, moves=moves_toward(later, _stations(later, sheet, still_open(later, orders), hands))
    )


def _stations(ship: Ship, sheet: Sheet, orders: CrewOrders, hands: int) -> list[Part]:
    """List where the orders need a hand, the most urgent first. `ship` is as the sheet's jobs leave it."""
    numbers, order, manning = ship.numbers, orders[0], orders[-1]
    errand = [order.part] * _hands_for(ship, order, hands)
    stations = [*_posts(ship)[: numbers.crew - len(errand)], *errand, *_dousers(ship, sheet, errand)]
    guns = guns_of(ship, manning) * (1 if manning.job == "both" else _HANDS_AT_A_GUN)
    furnace: list[Part] = [] if ship.disabled("furnace") else ["furnace"]
    # A lit furnace burns on unattended, so a small crew can spare its hand to fire every round.
    if len(stations + guns) == numbers.crew and ship.cards["furnace"] and order.job in GUNS.values():
        furnace = []
    sound = guns_of(ship, CrewOrder("both"))
    return [*stations, *furnace, *guns, *(gun for gun in sound if gun not in guns), *sound]


def _posts(ship: Ship) -> list[Part]:
    """Where a hand stays unless an errand takes them all: to steer, and to raise a dropped anchor."""
    helm: list[Part] = [] if ship.disabled("helm") else ["helm"]
    return [*helm, "bow"] if ship.working("bow") else helm


def _hands_for(ship: Ship, order: CrewOrder, at_a_fire: int) -> int:
    if not order.is_errand:
        return 0
    if order.job in SAILS:
        return ship.numbers.crew_to_set_sails
    return at_a_fire if ship.fire[order.part] else ship.numbers.crew_to_repair


def _dousers(ship: Ship, sheet: Sheet, errand: list[Part]) -> Iterator[Part]:
    """Yield a station for each hand at another fire that is not out yet."""
    for part in sheet.douse:
        if ship.fire[part] and part not in errand:
            yield from [part] * ship.numbers.crew_to_douse
