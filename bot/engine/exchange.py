"""Both sides of the coming exchange of fire: whose guns bear on whom, wherever each enemy may land.

It uses public facts and one's own sheet alone, and takes each enemy as if no third ship were in the way.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.engine.choices import UnderWay, card_choices, courses
from bot.engine.compass import Direction, Square, distance
from bot.engine.crew import ready_crew
from bot.engine.events import Collided, Event, Sailed
from bot.engine.gunnery import broadside, hit_chance, in_cover, why_unready
from bot.engine.movement import move_ships
from bot.engine.outlook import fly_alone
from bot.engine.parts import DRIVE, GUNS, NEIGHBOURS, Part
from bot.engine.position import Position, Ship
from bot.engine.round import crew_turns
from bot.engine.sheet import Sheet
from bot.engine.weather import SteadyDice


@dataclass(frozen=True)
class Spot:
    """A square where an enemy may land, and how many guns would then fire each way, each with `chance`."""

    square: Square
    chance: float
    my_guns: int
    their_guns: int
    collision: bool = False


@dataclass(frozen=True)
class Exchange:
    """The shots that one's own ship and one enemy may fire at each other."""

    enemy: str
    spots: tuple[Spot, ...]  # One for each square, with the enemy's best heading there, and no collision.
    courses: tuple[Spot, ...] = ()  # One for each heading and speed, with any collision played out.

    @property
    def mine(self) -> list[Spot]:
        """The spots that my guns bear on."""
        return [spot for spot in self.spots if spot.my_guns]

    @property
    def theirs(self) -> list[Spot]:
        """The spots from which its guns bear on me."""
        return [spot for spot in self.spots if spot.their_guns]

    @property
    def my_chance(self) -> float:
        """A gun's mean chance to hit, over `mine`; 0 if there are none."""
        return mean_chance(self.mine)

    @property
    def their_chance(self) -> float:
        """A gun's mean chance to hit, over `theirs`; 0 if there are none."""
        return mean_chance(self.theirs)

    @property
    def my_shots(self) -> list[Spot]:
        """The courses on which my guns can hit."""
        return [course for course in self.courses if course.my_guns]

    @property
    def their_shots(self) -> list[Spot]:
        """The courses on which its guns can hit me."""
        return [course for course in self.courses if course.their_guns]


@dataclass(frozen=True)
class HelmChoice:
    """Where one helm setting takes the ship, and the exchange there with each enemy, in seat order."""

    course: Sailed
    exchanges: tuple[Exchange, ...]


@dataclass(frozen=True)
class _Threat:
    """One course of an enemy, and the guns that it could fire on it."""

    course: Sailed
    ship: Ship
    guns: list[Part]


def exchanges(position: Position, ship_id: str, sheet: Sheet) -> tuple[Exchange, ...]:
    """The exchange with each enemy aloft, in seat order, if the ship plays this legal sheet.

    My guns count if the sheet leaves them loaded and manned, and its `within` lets them fire. An enemy's
    count if some sheet could fire them this round. No gun bears beyond the weather's range, through cover,
    or where it cannot hit.
    """
    return _choice(position, ship_id, sheet, _threats(position, ship_id)).exchanges


def helm_choices(position: Position, ship_id: str, sheet: Sheet) -> dict[int, HelmChoice]:
    """The course and `exchanges` for each helm setting that the crew could give the sheet."""
    ship, threats = position.ship(ship_id), _threats(position, ship_id)
    return {
        helm: _choice(position, ship_id, steered, threats)
        for helm, steered in card_choices(ship, sheet, "helm").items()
    }


def could_fire(ship: Ship, gun: Part, way: UnderWay) -> bool:
    """Whether a ship on this course can fire the gun, with repairs, loading and a neighbouring hand."""
    numbers = ship.numbers
    spare = ship.crew[gun] - ship.repairs_needed(gun) * numbers.crew_to_repair
    spare -= 0 if ship.cards[gun] else numbers.crew_to_turn(gun)
    helpers = (part in way.idle if part in DRIVE else ship.crew[part] for part in NEIGHBOURS[gun])
    return spare > 0 or (spare == 0 and any(helpers))


def that_matter(exchanges: Sequence[Exchange], target: str | None) -> tuple[Exchange | None, Exchange | None]:
    """The exchanges in which one's own guns, and an enemy's, can expect most hits. A `target` goes first."""

    def hits(x: Exchange, *, mine: bool) -> float:
        return sum(each.chance * (each.my_guns if mine else each.their_guns) for each in x.courses) / len(
            x.courses
        )

    return (
        max(
            (x for x in exchanges if x.my_shots),
            key=lambda x: (x.enemy == target, hits(x, mine=True)),
            default=None,
        ),
        max((x for x in exchanges if x.their_shots), key=lambda x: hits(x, mine=False), default=None),
    )


def mean_chance(spots: Sequence[Spot]) -> float:
    """A gun's mean chance to hit over these spots; 0 if there are none."""
    return sum(spot.chance for spot in spots) / len(spots) if spots else 0.0


def _threats(position: Position, ship_id: str) -> dict[str, list[_Threat]]:
    untended = crew_turns(position, {}, SteadyDice(position), [])
    threats = {}
    for enemy in position.enemies(position.ship(ship_id)):
        # If fires burn every turn, one that nobody can douse may disable a gun before it fires.
        burnt = untended.ship(enemy.id)
        fewest = min(enemy.numbers.crew_to_douse, enemy.numbers.crew_to_repair)
        guns = [gun for gun in GUNS if enemy.crew[gun] >= fewest or not burnt.disabled(gun)]
        threats[enemy.id] = [
            _Threat(course, way.ship, [gun for gun in guns if could_fire(enemy, gun, way)])
            for course, way in courses(position, enemy).items()
        ]
    return threats


def _choice(
    position: Position, ship_id: str, sheet: Sheet, threats: Mapping[str, list[_Threat]]
) -> HelmChoice:
    before, course, landed = fly_alone(position, ship_id, sheet)
    ready = ready_crew(position.ship(ship_id), sheet)

    @cache
    def chance(at: Square, square: Square) -> float:
        squares = distance(at, square)
        clear = squares <= before.conditions.gun_range and not in_cover(before.board, at, square)
        return hit_chance(squares, before.rules) if clear else 0.0

    def spot(ship: Ship, square: Square, heading: Direction, their_guns: Iterable[Part]) -> Spot:
        if not (ship.aloft and chance(ship.at, square)):
            return Spot(square, 0.0, 0, 0)
        my_side = (
            broadside(ship.at, ship.heading, square) if distance(ship.at, square) <= sheet.within else None
        )
        their_side = broadside(square, heading, ship.at)
        mine = sum(side == my_side and not why_unready(ship, gun, ready) for gun, side in GUNS.items())
        return Spot(square, chance(ship.at, square), mine, sum(GUNS[gun] == their_side for gun in their_guns))

    def played_out(threat: _Threat) -> Spot:
        """Move both ships, since a crash halts them, and may disable a gun or bring one down."""
        log: list[Event] = []
        enemy = threat.ship
        ship, foe = move_ships(replace(before, ships=(before.ship(ship_id), enemy)), log).ships
        guns = [gun for gun in threat.guns if foe.damage[gun] == enemy.damage[gun] or not foe.disabled(gun)]
        found = spot(ship, foe.at, foe.heading, guns) if foe.aloft else Spot(foe.at, 0.0, 0, 0)
        return replace(found, collision=any(isinstance(event, Collided) for event in log))

    def exchange(enemy: str, ways: list[_Threat]) -> Exchange:
        apart = [spot(landed, way.course.end, way.course.heading, way.guns) for way in ways]
        best = {each.square: each for each in sorted(apart, key=lambda each: each.their_guns)}
        each_course = (
            played_out(way) if way.course.halt == "rock" or _may_meet(course, way.course) else found
            for way, found in zip(ways, apart, strict=True)
        )
        return Exchange(enemy, tuple(best[square] for square in sorted(best)), tuple(each_course))

    return HelmChoice(course, tuple(exchange(enemy, ways) for enemy, ways in threats.items()))


def _may_meet(one: Sailed, other: Sailed) -> bool:
    """Whether the rectangles round two courses overlap, without which the ships cannot collide."""
    return all(
        min(a.start[axis], a.end[axis]) <= max(b.start[axis], b.end[axis])
        for a, b in ((one, other), (other, one))
        for axis in (0, 1)
    )
