"""Both sides of the coming exchange of fire: whose guns bear on whom, wherever each enemy may land.

It uses public facts and one's own sheet alone, and leaves collisions out of account.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.engine.choices import landings, legal_settings
from bot.engine.compass import Direction, Square, distance
from bot.engine.crew import ready_crew
from bot.engine.events import Sailed
from bot.engine.gunnery import broadside, hit_chance, in_cover, why_unready
from bot.engine.outlook import fly_alone
from bot.engine.parts import GUNS, NEIGHBOURS, Part, Side
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet


@dataclass(frozen=True)
class Spot:
    """A square where an enemy may land, and how many guns would then fire each way, each with `chance`."""

    square: Square
    chance: float
    my_guns: int
    their_guns: int  # They are counted on the best heading that the enemy can have there.


@dataclass(frozen=True)
class Exchange:
    """The shots that one's own ship and one enemy may fire at each other."""

    enemy: str
    spots: tuple[Spot, ...]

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
        return _mean_chance(self.mine)

    @property
    def their_chance(self) -> float:
        """A gun's mean chance to hit, over `theirs`; 0 if there are none."""
        return _mean_chance(self.theirs)


@dataclass(frozen=True)
class HelmChoice:
    """Where one helm setting takes the ship, and the exchange there with each enemy, in seat order."""

    course: Sailed
    exchanges: tuple[Exchange, ...]


@dataclass(frozen=True)
class _Threat:
    enemy: str
    headings: Mapping[Square, set[Direction]]
    guns: Counter[Side | None]


def exchanges(position: Position, ship_id: str, sheet: Sheet) -> tuple[Exchange, ...]:
    """The exchange with each enemy aloft, in seat order, if the ship plays this legal sheet.

    My guns count if the sheet leaves them loaded and manned, and its `within` lets them fire. An enemy's
    count if some sheet could fire them this round. No gun bears beyond the weather's range, through cover,
    or where it cannot hit.
    """
    return _choice(position, ship_id, sheet, _threats(position, ship_id)).exchanges


def helm_choices(position: Position, ship_id: str, sheet: Sheet) -> dict[int, HelmChoice]:
    """The course and `exchanges` for each helm setting that the sheet could legally have."""
    ship, threats = position.ship(ship_id), _threats(position, ship_id)
    return {
        helm: _choice(position, ship_id, sheet.with_setting(ship, "helm", helm), threats)
        for helm in legal_settings(ship, sheet, "helm")
    }


def could_fire(ship: Ship, gun: Part) -> bool:
    """Whether any sheet can fire this gun this round, with repairs, loading and a neighbouring hand."""
    numbers = ship.numbers
    spare = ship.crew[gun] - ship.repairs_needed(gun) * numbers.crew_to_repair
    spare -= 0 if ship.cards[gun] else numbers.crew_to_turn(gun)
    return spare > 0 or (spare == 0 and any(ship.crew[part] for part in NEIGHBOURS[gun]))


def _mean_chance(spots: list[Spot]) -> float:
    return sum(spot.chance for spot in spots) / len(spots) if spots else 0.0


def _threats(position: Position, ship_id: str) -> list[_Threat]:
    return [
        _Threat(enemy.id, landings(position, enemy), _by_side(gun for gun in GUNS if could_fire(enemy, gun)))
        for enemy in position.enemies(position.ship(ship_id))
    ]


def _by_side(guns: Iterable[Part]) -> Counter[Side | None]:
    return Counter(GUNS[gun] for gun in guns)


def _choice(position: Position, ship_id: str, sheet: Sheet, threats: list[_Threat]) -> HelmChoice:
    before, course, ship = fly_alone(position, ship_id, sheet)
    ready = ready_crew(position.ship(ship_id), sheet)
    my_guns = _by_side(gun for gun in GUNS if not why_unready(ship, gun, ready))

    def spot(threat: _Threat, square: Square) -> Spot:
        squares = distance(ship.at, square)
        chance = hit_chance(squares, before.rules) if squares <= before.conditions.gun_range else 0.0
        if not (ship.aloft and chance) or in_cover(before.board, ship.at, square):
            return Spot(square, 0.0, 0, 0)
        mine = my_guns[broadside(ship.at, ship.heading, square)] if squares <= sheet.within else 0
        theirs = max(threat.guns[broadside(square, heading, ship.at)] for heading in threat.headings[square])
        return Spot(square, chance, mine, theirs)

    return HelmChoice(
        course,
        tuple(
            Exchange(threat.enemy, tuple(spot(threat, square) for square in sorted(threat.headings)))
            for threat in threats
        ),
    )
