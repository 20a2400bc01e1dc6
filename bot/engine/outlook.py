"""What a sheet will probably do, from public facts and that sheet alone."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.engine.choices import set_if_legal
from bot.engine.compass import distance
from bot.engine.crew import ready_crew
from bot.engine.events import Collided, Event, Sailed, Silence
from bot.engine.gunnery import aim, hit_chance, why_unready
from bot.engine.movement import move_ships, sail_alone
from bot.engine.parts import GUNS, Part, PerPart, per_part
from bot.engine.position import Position, Ship
from bot.engine.round import crew_turns
from bot.engine.sheet import EMPTY_SHEET, Orders, Sheet, find_fault
from bot.engine.weather import SteadyDice


@dataclass(frozen=True)
class GunOutlook:
    """What one gun will do. `silence` is None if it fires at `target`, should that ship hold its course."""

    ready: bool
    silence: Silence | None
    target: str | None = None
    distance: int = 0
    chance: float = 0.0


@dataclass(frozen=True)
class Outlook:
    before_moving: Position  # This is the position after turn 2.
    after_moving: Position  # Here all ships have landed, if nobody collides and the others hold course.
    ship: Ship  # This is the ship as the sheet leaves it, before it moves.
    ready: PerPart
    course: Sailed
    landings: dict[int, Sailed]  # Each helm setting has an entry.
    collisions: tuple[Collided, ...]  # The ship has these collisions if the others hold course.
    rammed_down: bool  # Those collisions would bring it down.
    guns: dict[Part, GunOutlook]
    falls: bool  # A fire or a rock brings it down before it can fire, so its guns count as disabled.
    certain: bool  # It is False if dice may change wind or weather before the ships move.
    landed: Ship | None = None  # This is the ship after moving, with any damage from a rock.
    planned: frozenset[str] = frozenset()  # These team-mates follow their own sheets here.


def look_ahead(position: Position, ship_id: str, sheet: Sheet, mates: Orders | None = None) -> Outlook:
    """Play the sheet forward while the other ships hold course, or follow their sheets in `mates`.

    Only legal sheets of team-mates are taken from `mates`, so an enemy's can never show.
    """
    planned = {
        mate.id: mates[mate.id]
        for mate in position.mates(position.ship(ship_id))
        if mates and mate.id in mates and not find_fault(position, mate.id, mates[mate.id])
    }
    others = [other for other in position.aloft() if other.id != ship_id]
    orders = {other.id: set_if_legal(other, EMPTY_SHEET, "helm", 0) for other in others} | planned
    before = _before_moving(position, ship_id, {**orders, ship_id: sheet}, planned)
    ship = before.ship(ship_id)
    ready = ready_crew(position.ship(ship_id), sheet)

    courses = {other.id: _course(before, other) for other in before.ships}
    after = before.with_ships(
        replace(other, at=courses[other.id].end, heading=courses[other.id].heading)
        for other in before.aloft()
    )
    among_others, collisions = _move_among_others(before, ship_id)
    alone = move_ships(replace(before, ships=(ship,)), []).ship(ship_id)
    weather = position.weather
    may_turn = weather.die == 1 or (weather.die == 2 and position.forecast.shifts_wind)
    return Outlook(
        before_moving=before,
        after_moving=after,
        ship=ship,
        ready=ready,
        course=courses[ship_id],
        landings={
            helm: _course(before, ship.with_card("helm", helm)) for helm in ship.numbers.settings("helm")
        },
        collisions=collisions,
        rammed_down=bool(collisions) and not among_others.aloft,
        guns={gun: _gun(after, alone, gun, ready, sheet) for gun in GUNS},
        falls=not alone.aloft,
        certain=not (position.rules.clock == "turn" and may_turn),
        landed=alone,
        planned=frozenset(planned),
    )


def collisions_with_helm(outlook: Outlook, helm: int) -> tuple[Collided, ...]:
    """The collisions that the outlook would have with this helm setting."""
    turned = outlook.before_moving.with_ships([outlook.ship.with_card("helm", helm)])
    return _move_among_others(turned, outlook.ship.id)[1]


def after_crew_turns(position: Position, ship_id: str, sheet: Sheet) -> Position:
    """The position as the ships move, if only this ship's sheet is played."""
    return _before_moving(position, ship_id, {ship_id: sheet}, ())


def fly_alone(position: Position, ship_id: str, sheet: Sheet) -> tuple[Position, Sailed, Ship]:
    """The position as the ships move, the ship's course, and the ship after it, if no other is in the way."""
    before = after_crew_turns(position, ship_id, sheet)
    ship = before.ship(ship_id)
    return before, _course(before, ship), move_ships(replace(before, ships=(ship,)), []).ship(ship_id)


def _move_among_others(before: Position, ship_id: str) -> tuple[Ship, tuple[Collided, ...]]:
    log: list[Event] = []
    moved = move_ships(before, log).ship(ship_id)
    return moved, tuple(e for e in log if isinstance(e, Collided) and ship_id in (e.ship, e.other))


def _before_moving(position: Position, ship_id: str, orders: Orders, known: Collection[str]) -> Position:
    # Ships whose sheets are not known may yet douse their fires, so the outlook does not count on those.
    unknown = (other for other in position.aloft() if other.id != ship_id and other.id not in known)
    unburnt = position.with_ships(
        replace(other, fire=per_part()) for other in unknown if any(other.fire.values())
    )
    return crew_turns(unburnt, orders, SteadyDice(position), [])


def _course(position: Position, ship: Ship) -> Sailed:
    if ship.aloft:
        return sail_alone(position, ship)
    return Sailed(ship.id, ship.at, ship.at, ship.heading, ship.heading, 0, None)


def _gun(position: Position, ship: Ship, gun: Part, ready: PerPart, sheet: Sheet) -> GunOutlook:
    if unready := why_unready(ship, gun, ready) if ship.aloft else "disabled":
        return GunOutlook(False, unready)
    target = aim(position, ship, GUNS[gun], sheet)
    if not isinstance(target, Ship):
        return GunOutlook(True, target)
    squares = distance(ship.at, target.at)
    return GunOutlook(True, None, target.id, squares, hit_chance(squares, position.rules))
