"""Everything on the table. A position holds no secret.

The annotations are checked only when JSON is read (see `formats`), so play itself stays quick.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, ConfigDict, Field, PlainSerializer, StrictBool, StrictInt, with_config

from bot.engine.compass import Direction, Square
from bot.engine.parts import DISABLED_AT, DURABILITY, Part, PerPart, per_part

WeatherCard = Literal["fair", "calm", "clouds", "rain", "fog", "gale", "storm"]
WEATHER_CARDS: tuple[WeatherCard, ...] = get_args(WeatherCard)

MIN_SHIPS, MAX_SHIPS = 2, 6
MIN_ROUND_LIMIT, MAX_ROUND_LIMIT = 5, 200
MAX_SIDE = 200
MAX_RANGE = 25

no_unknown_keys = with_config(ConfigDict(extra="forbid"))


def _without_zeros(table: PerPart) -> dict[Part, int]:
    return {part: count for part, count in table.items() if count}


Name = Annotated[str, Field(min_length=1, max_length=100)]
Table = Annotated[dict[Part, StrictInt], AfterValidator(per_part), PlainSerializer(_without_zeros)]
_Square = tuple[StrictInt, StrictInt]
_Side = Annotated[StrictInt, Field(ge=2, le=MAX_SIDE)]


@no_unknown_keys
@dataclass(frozen=True)
class HouseRules:
    clock: Literal["round", "turn"] = "round"
    damage: Literal["half", "full"] = "half"
    doused_fire: Literal["grows", "holds"] = "grows"
    long_shot: StrictBool = False
    round_limit: Annotated[StrictInt, Field(ge=MIN_ROUND_LIMIT, le=MAX_ROUND_LIMIT)] = 30


@no_unknown_keys
@dataclass(frozen=True)
class Board:
    width: _Side = 40
    height: _Side = 30
    rocks: Annotated[frozenset[_Square], PlainSerializer(sorted, return_type=list[Square])] = frozenset()

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Weather:
    active: WeatherCard
    die: Annotated[StrictInt, Field(ge=1, le=6)]
    next: WeatherCard
    deck: Annotated[
        tuple[WeatherCard, ...],
        Field(max_length=12),
        AfterValidator(lambda deck: tuple(sorted(deck, key=WEATHER_CARDS.index))),
    ]


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Ship:
    """Each table has all eight parts, and is never changed in place."""

    id: Name
    team: Name = ""  # its own id, if left out
    at: _Square
    heading: Direction
    aloft: StrictBool = True
    crew: Table
    cards: Table = field(default_factory=per_part)
    damage: Table = field(default_factory=per_part)
    fire: Table = field(default_factory=per_part)

    def __post_init__(self) -> None:
        if not self.team:
            object.__setattr__(self, "team", self.id)

    def disabled(self, part: Part) -> bool:
        return self.damage[part] >= DISABLED_AT

    def working(self, part: Part) -> int:
        """The setting that counts: a disabled card counts as 0."""
        return 0 if self.disabled(part) else self.cards[part]

    def broken_part(self) -> Part | None:
        """A part that has lost all its durability."""
        return next((part for part, damage in self.damage.items() if damage >= DURABILITY), None)

    def with_card(self, part: Part, setting: int) -> Self:
        return replace(self, cards={**self.cards, part: setting})


@no_unknown_keys
@dataclass(frozen=True)
class Outcome:
    winner: Name | None  # a team; None is a draw


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Sky:
    """Ships and rocks: all there is in round 0, before the first dice."""

    rules: HouseRules = HouseRules()
    board: Board = Board()
    ships: Annotated[tuple[Ship, ...], Field(min_length=MIN_SHIPS, max_length=MAX_SHIPS)]
    outcome: Outcome | None = None

    def ship(self, ship_id: str) -> Ship:
        for ship in self.ships:
            if ship.id == ship_id:
                return ship
        raise KeyError(ship_id)

    def aloft(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.aloft]

    def enemies(self, ship: Ship) -> list[Ship]:
        return [other for other in self.ships if other.aloft and other.team != ship.team]

    def with_ships(self, changed: Iterable[Ship]) -> Self:
        by_id = {ship.id: ship for ship in changed}
        if not by_id:
            return self
        return replace(self, ships=tuple([by_id.get(ship.id, ship) for ship in self.ships]))


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Position(Sky):
    round: Annotated[StrictInt, Field(ge=1)] = 1
    wind: Direction  # where it blows toward
    weather: Weather
    initiative: tuple[Name, ...]


def round_number(sky: Sky) -> int:
    return sky.round if isinstance(sky, Position) else 0
