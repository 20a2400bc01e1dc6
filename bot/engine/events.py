"""What happened in a round, in order. Every die rolled is a field of the event that it decided."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.compass import Direction, Square
from bot.engine.parts import Part
from bot.engine.ruleset import WeatherCard
from bot.engine.shapes import no_unknown_keys

Halt = Literal["edge", "rock", "ship"]
Silence = Literal[
    "empty", "disabled", "no_crew", "crew_busy", "holding", "no_target", "out_of_range", "too_far", "cover"
]
Cause = Literal["guns", "fire", "rock", "collision", "conceded"]
Ending = Literal[
    "last_aloft",
    "none_aloft",
    "beacon",
    "harbour",
    "protected_fell",
    "most_points",
    "most_ships",
    "least_damage",
    "level",
    "held_out",
    "out_of_time",
    "agreed",
]


@no_unknown_keys
@dataclass(frozen=True)
class Doused:
    ship: str
    part: Part
    left: int
    kind: Literal["doused"] = "doused"


@no_unknown_keys
@dataclass(frozen=True)
class Repaired:
    ship: str
    part: Part
    left: int
    kind: Literal["repaired"] = "repaired"


@no_unknown_keys
@dataclass(frozen=True)
class CardTurned:
    ship: str
    part: Part
    setting: int
    kind: Literal["card_turned"] = "card_turned"


@no_unknown_keys
@dataclass(frozen=True)
class CrewMoved:
    ship: str
    source: Part
    goal: Part
    kind: Literal["crew_moved"] = "crew_moved"


@no_unknown_keys
@dataclass(frozen=True)
class Sailed:
    """A ship's move. There is one for every ship aloft, also if it stayed put."""

    ship: str
    start: Square
    end: Square
    old_heading: Direction
    heading: Direction
    speed: int
    halt: Halt | None
    kind: Literal["sailed"] = "sailed"


@no_unknown_keys
@dataclass(frozen=True)
class HitRock:
    ship: str
    rock: Square
    damage: int
    kind: Literal["hit_rock"] = "hit_rock"


@no_unknown_keys
@dataclass(frozen=True)
class Collided:
    """Two ships collided.

    Both take `damage`: `ship` in its bow, `other` in `part`. Unless `rammed`, they met bow to bow.
    """

    ship: str
    other: str
    part: Part
    damage: int
    rammed: bool
    kind: Literal["collided"] = "collided"


@no_unknown_keys
@dataclass(frozen=True)
class Hit:
    d8: int
    part: Part
    d6: int
    damage: int
    fire: bool


@no_unknown_keys
@dataclass(frozen=True)
class Shot:
    ship: str
    gun: Part
    target: str
    distance: int
    d20: int
    long_shot_d6: int | None
    hit: Hit | None
    kind: Literal["shot"] = "shot"


@no_unknown_keys
@dataclass(frozen=True)
class GunSilent:
    """A loaded gun that did not fire. `too_far` is beyond the sheet's `within`, though in range."""

    ship: str
    gun: Part
    reason: Silence
    kind: Literal["gun_silent"] = "gun_silent"


@no_unknown_keys
@dataclass(frozen=True)
class Disabled:
    ship: str
    part: Part
    kind: Literal["disabled"] = "disabled"


@no_unknown_keys
@dataclass(frozen=True)
class FireGrew:
    ship: str
    part: Part
    level: int
    kind: Literal["fire_grew"] = "fire_grew"


@no_unknown_keys
@dataclass(frozen=True)
class FireBurned:
    """A fire at its full size did one damage, which brings the part's damage to `total`."""

    ship: str
    part: Part
    total: int
    kind: Literal["fire_burned"] = "fire_burned"


@no_unknown_keys
@dataclass(frozen=True)
class Fell:
    ship: str
    cause: Cause
    part: Part | None = None
    by: str | None = None
    kind: Literal["fell"] = "fell"


@no_unknown_keys
@dataclass(frozen=True)
class WeatherChanged:
    card: WeatherCard
    kind: Literal["weather_changed"] = "weather_changed"


@no_unknown_keys
@dataclass(frozen=True)
class WeatherDieRolled:
    d6: int
    kind: Literal["weather_die_rolled"] = "weather_die_rolled"


@no_unknown_keys
@dataclass(frozen=True)
class WeatherDrawn:
    """A weather card was drawn, with a die of as many `sides` as there were cards, unless it was the last."""

    place: Literal["active", "forecast"]
    card: WeatherCard
    sides: int
    roll: int | None
    kind: Literal["weather_drawn"] = "weather_drawn"


@no_unknown_keys
@dataclass(frozen=True)
class WindRolled:
    d8: int
    wind: Direction
    kind: Literal["wind_rolled"] = "wind_rolled"


@no_unknown_keys
@dataclass(frozen=True)
class InitiativeRolled:
    """Each ship of a group rolled a d6. `rolls` holds (ship, roll) in seat order."""

    rolls: tuple[tuple[str, int], ...]
    tiebreak: bool
    kind: Literal["initiative_rolled"] = "initiative_rolled"


@no_unknown_keys
@dataclass(frozen=True)
class Scored:
    """A team with a ship at the beacon scored one point. It now has `points`, and needs `goal`."""

    team: str
    points: int
    goal: int
    kind: Literal["scored"] = "scored"


@no_unknown_keys
@dataclass(frozen=True)
class Tallied:
    """In a melee, a team `won` points by its hits and `lost` some by its falls. It now has `points`."""

    team: str
    won: int
    lost: int
    points: int
    kind: Literal["tallied"] = "tallied"


@no_unknown_keys
@dataclass(frozen=True)
class Returned:
    """In a melee, a ship that fell in this round is back on a berth, as good as new."""

    ship: str
    at: Square
    heading: Direction
    kind: Literal["returned"] = "returned"


@no_unknown_keys
@dataclass(frozen=True)
class Ended:
    """The battle ended.

    The reasons from `most_points` to `out_of_time` are decided at the round limit.
    """

    winner: str | None
    reason: Ending
    kind: Literal["ended"] = "ended"


Event = Annotated[
    Doused
    | Repaired
    | CardTurned
    | CrewMoved
    | Sailed
    | HitRock
    | Collided
    | Shot
    | GunSilent
    | Disabled
    | FireGrew
    | FireBurned
    | Fell
    | WeatherChanged
    | WeatherDieRolled
    | WeatherDrawn
    | WindRolled
    | InitiativeRolled
    | Scored
    | Tallied
    | Returned
    | Ended,
    Field(discriminator="kind"),
]


def was_fought(events: Iterable[Event]) -> bool:
    """Whether a round with these events was played. A concession or an agreed draw can end all before it."""
    return {type(event) for event in events} - {Fell, Tallied} != {Ended}
