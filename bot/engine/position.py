"""The state of a battle: board, ships and weather. A position holds no secret.

The annotations are checked only when JSON is read (see `formats`), so play itself stays quick.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self, TypedDict, Unpack

from pydantic import AfterValidator, FailFast, Field, PlainSerializer, StrictBool, StrictInt, WrapValidator

from bot.engine.compass import Direction, Square
from bot.engine.goals import LAST_ALOFT, Beacon, Goal, Melee, Mission
from bot.engine.parts import GUNS, PARTS, Part, per_part
from bot.engine.ruleset import CLASSIC, MAX_DECK, WEATHER_CARDS, Conditions, Ruleset, ShipNumbers, WeatherCard
from bot.engine.shapes import NO_ZEROS, Derived, Name, WholeSquare, no_unknown_keys, omit_if

MIN_SHIPS, MAX_SHIPS = 2, 6
MIN_ROUND_LIMIT, MAX_ROUND_LIMIT = 5, 200
MAX_SIDE = 200

Table = Annotated[dict[Part, StrictInt], AfterValidator(per_part), NO_ZEROS]
_Rocks = Annotated[frozenset[WholeSquare], FailFast(), PlainSerializer(sorted, return_type=list[Square])]
_Side = Annotated[StrictInt, Field(ge=2, le=MAX_SIDE)]
_Ruleset = Annotated[
    Ruleset,
    AfterValidator(lambda ruleset: replace(ruleset, stated=True)),
    WrapValidator(lambda data, read: CLASSIC if data is None else read(data)),
    Field(exclude_if=lambda ruleset: ruleset.implied),
]


@no_unknown_keys
@dataclass(frozen=True)
class HouseRules:
    """The other readings of the rules that a match may choose; docs/rules.md explains each."""

    clock: Literal["round", "turn"] = "round"
    damage: Literal["half", "full"] = "half"
    doused_fire: Literal["grows", "holds"] = "grows"
    long_shot: StrictBool = False
    round_limit: Annotated[StrictInt, Field(ge=MIN_ROUND_LIMIT, le=MAX_ROUND_LIMIT)] = 30


@no_unknown_keys
@dataclass(frozen=True)
class Board:
    """The squares, counted eastward and southward from 0, and which of them are rocks."""

    width: _Side = 40
    height: _Side = 30
    rocks: _Rocks = frozenset()

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Weather:
    """The active card with its die, the forecast, and the cards not yet drawn."""

    active: WeatherCard
    die: Annotated[StrictInt, Field(ge=1, le=6)]
    next: WeatherCard
    deck: Annotated[
        tuple[WeatherCard, ...],
        Field(max_length=MAX_DECK),
        AfterValidator(lambda deck: tuple(sorted(deck, key=WEATHER_CARDS.index))),
    ]


class _ShipChanges(TypedDict, total=False):
    at: Square
    heading: Direction
    aloft: bool
    crew: dict[Part, int]
    cards: dict[Part, int]
    damage: dict[Part, int]
    fire: dict[Part, int]


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Ship:
    """One airship. Each table has all eight parts, and is never changed in place.

    `numbers` are those of its class: the sky that holds the ship sets them from its ruleset.
    """

    id: Name
    team: Name = ""  # If it is left out, the ship is a team of its own.
    at: WholeSquare
    heading: Direction
    aloft: StrictBool = True
    crew: Table
    cards: Table = field(default_factory=per_part)
    damage: Table = field(default_factory=per_part)
    fire: Table = field(default_factory=per_part)
    ship_class: Annotated[Name | None, Field(alias="class"), omit_if(None)] = None
    numbers: Derived[ShipNumbers] = field(default=CLASSIC.ship, repr=False)

    def __post_init__(self) -> None:
        if not self.team:
            object.__setattr__(self, "team", self.id)

    @property
    def in_team(self) -> bool:
        """Whether it flies for a named team, and not for itself."""
        return self.team != self.id

    def disabled(self, part: Part) -> bool:
        return self.damage[part] >= self.numbers.disabled_at

    def working(self, part: Part) -> int:
        """The setting that counts: a disabled card counts as 0."""
        return 0 if self.disabled(part) else self.cards[part]

    def broken_part(self) -> Part | None:
        """A part that has lost all its durability."""
        durability = self.numbers.durability
        return next((part for part, damage in self.damage.items() if damage >= durability), None)

    def worst_part(self) -> Part:
        """The part with the most damage."""
        return max(PARTS, key=self.damage.__getitem__)

    def damage_to_fall(self) -> int:
        """How much more damage to its worst part would bring the ship down."""
        return self.numbers.durability - max(self.damage.values())

    def is_hurt(self) -> bool:
        """Whether any part is damaged or burning."""
        return any(self.damage.values()) or any(self.fire.values())

    def loaded_guns(self) -> list[Part]:
        """The guns that are loaded and not disabled."""
        return [gun for gun in GUNS if self.working(gun)]

    def repairs_needed(self, part: Part) -> int:
        """How many repairs the part needs before it works again; 0 if it is not disabled."""
        return max(0, self.damage[part] - self.numbers.disabled_at + 1)

    def fires_by_danger(self) -> list[Part]:
        """The burning parts, from the one that is nearest to bringing the ship down."""
        burning = [part for part in PARTS if self.fire[part]]
        return sorted(burning, key=lambda part: -self.damage[part] - self.fire[part])

    def with_card(self, part: Part, setting: int) -> Self:
        return self.changed(cards={**self.cards, part: setting})

    def changed(self, **changes: Unpack[_ShipChanges]) -> Self:
        """A copy with these fields changed: like `dataclasses.replace`, at a fraction of its cost."""
        ship = object.__new__(type(self))
        ship.__dict__.update(self.__dict__, **changes)
        return ship


@no_unknown_keys
@dataclass(frozen=True)
class Outcome:
    winner: Name | None  # The winner is a team. None is a draw.


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Sky:
    """The board and the ships, which are all that a battle has in round 0, before the first dice."""

    rules: HouseRules = HouseRules()
    board: Board = Board()
    ships: Annotated[tuple[Ship, ...], Field(min_length=MIN_SHIPS, max_length=MAX_SHIPS)]
    outcome: Outcome | None = None
    ruleset: _Ruleset = CLASSIC
    beacon: Annotated[Beacon | None, omit_if(None)] = None
    melee: Annotated[Melee | None, omit_if(None)] = None
    mission: Annotated[Mission | None, omit_if(None)] = None

    def __post_init__(self) -> None:
        numbers = self.ruleset.numbers
        for ship in self.ships:
            if ship.numbers is not numbers(ship.ship_class):
                fitted = tuple(replace(each, numbers=numbers(each.ship_class)) for each in self.ships)
                object.__setattr__(self, "ships", fitted)
                break

    @property
    def goal(self) -> Goal:
        """What the battle is fought for."""
        return self.beacon or self.melee or self.mission or LAST_ALOFT

    def ship(self, ship_id: str) -> Ship:
        for ship in self.ships:
            if ship.id == ship_id:
                return ship
        raise KeyError(ship_id)

    def teams(self) -> list[str]:
        """Each team once, in seat order, fallen ones too."""
        return list(dict.fromkeys(ship.team for ship in self.ships))

    def aloft(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.aloft]

    def enemies(self, ship: Ship) -> list[Ship]:
        return [other for other in self.ships if other.aloft and other.team != ship.team]

    def mates(self, ship: Ship) -> list[Ship]:
        """The other ships aloft on its team."""
        return [other for other in self.aloft() if other.team == ship.team and other.id != ship.id]

    def points(self, team: str) -> int:
        """The team's points; 0 if the goal keeps no score."""
        return self.goal.points.get(team, 0)

    def with_goal(self, goal: Goal) -> Self:
        """The sky with its goal brought up to date, or with its first."""
        changes: dict[str, Any] = {goal.key: goal}
        return self if goal is self.goal else replace(self, **changes)

    def with_ships(self, changed: Iterable[Ship]) -> Self:
        by_id = {ship.id: ship for ship in changed}
        if not by_id:
            return self
        sky = object.__new__(type(self))  # This is much quicker than `dataclasses.replace`.
        sky.__dict__.update(self.__dict__, ships=tuple([by_id.get(ship.id, ship) for ship in self.ships]))
        sky.__post_init__()
        return sky


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Position(Sky):
    """The whole state of a battle as a round begins."""

    round: Annotated[StrictInt, Field(ge=1)] = 1
    wind: Direction  # The wind blows toward this direction.
    weather: Weather
    initiative: tuple[Name, ...]

    @property
    def conditions(self) -> Conditions:
        """The numbers on the active weather card."""
        return self.ruleset.weather[self.weather.active]

    @property
    def forecast(self) -> Conditions:
        """The numbers on the next weather card."""
        return self.ruleset.weather[self.weather.next]


def round_number(sky: Sky) -> int:
    return sky.round if isinstance(sky, Position) else 0


def rounds_left(sky: Sky) -> int:
    """The rounds up to the limit, counting the coming one."""
    return sky.rules.round_limit + 1 - max(1, round_number(sky))
