"""The numbers that a battle is played with: those of its ships, their classes and the weather cards.

A ruleset changes the game's numbers, never its steps. The defaults in this file are the classic game.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    AfterValidator,
    Field,
    StrictBool,
    StrictInt,
    WrapSerializer,
    model_validator,
)
from pydantic_core import PydanticCustomError

from bot.engine.shapes import Derived, Name, no_unknown_keys, omit_if

if TYPE_CHECKING:
    from bot.engine.parts import Part

WeatherCard = Literal["fair", "calm", "clouds", "rain", "fog", "gale", "storm"]
WEATHER_CARDS: tuple[WeatherCard, ...] = get_args(WeatherCard)

# These limits hold under every ruleset.
LONGEST_RANGE = 25
TOP_SPEED = 10
MAX_CLASSES = 12
MIN_DECK, MAX_DECK = 3, 24

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class FrozenMap(Mapping[_Key, _Value]):
    """A mapping that cannot be changed, and so can be hashed."""

    def __init__(self, entries: Mapping[_Key, _Value]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: _Key) -> _Value:
        return self._entries[key]

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


def _different(faces: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(faces)) < len(faces):
        raise PydanticCustomError("repeated_face", "must name each face of the d6 at most once")
    return tuple(sorted(faces))


_UpTo6 = Annotated[StrictInt, Field(ge=0, le=6)]
_Face = Annotated[StrictInt, Field(ge=1, le=6)]
_SailRow = Annotated[tuple[_UpTo6, ...], Field(min_length=5, max_length=5)]


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class ShipNumbers:
    """One kind of ship. `damage` and `fire_on` are for the hits that it deals, by the d6."""

    crew: Annotated[StrictInt, Field(ge=4, le=9)] = 6
    durability: Annotated[StrictInt, Field(ge=3, le=9)] = 6
    disabled_at: Annotated[StrictInt, Field(ge=1)] = 3
    max_fire: Annotated[StrictInt, Field(ge=1, le=4)] = 3
    crew_to_douse: Annotated[StrictInt, Field(ge=1, le=4)] = 2
    crew_to_repair: Annotated[StrictInt, Field(ge=1, le=4)] = 3
    crew_to_set_sails: Annotated[StrictInt, Field(ge=1, le=3)] = 2
    crew_moves: Annotated[StrictInt, Field(ge=1, le=3)] = 2
    top_furnace: Annotated[StrictInt, Field(ge=1, le=4)] = 3
    top_helm: Annotated[StrictInt, Field(ge=1, le=2)] = 2
    # There is a row for each wind strength from 1, and a column for each 45° between heading and wind.
    sails: Annotated[tuple[_SailRow, ...], Field(min_length=3, max_length=3)] = (
        (2, 2, 1, 0, 0),
        (3, 3, 2, 1, 0),
        (4, 4, 3, 2, 0),
    )
    damage: Annotated[tuple[_UpTo6, ...], Field(min_length=6, max_length=6)] = (1, 1, 2, 2, 3, 3)
    fire_on: Annotated[tuple[_Face, ...], Field(max_length=6), AfterValidator(_different)] = (2, 4, 6)

    def __post_init__(self) -> None:
        if self.disabled_at > self.durability:
            raise PydanticCustomError(
                "disabled_after_falling",
                "disabled_at must be at most the durability, {durability}, not {disabled_at}",
                {"durability": self.durability, "disabled_at": self.disabled_at},
            )

    def settings(self, part: "Part") -> range:
        """Every setting of the part's card."""
        if part == "helm":
            return range(-self.top_helm, self.top_helm + 1)
        return range(self.top_furnace + 1 if part == "furnace" else 3 if part == "sails" else 2)

    def crew_to_turn(self, part: "Part") -> int:
        """How many crew it takes to turn the part's card."""
        return self.crew_to_set_sails if part == "sails" else 1

    def full_sails(self, strength: int) -> tuple[int, ...]:
        """Full sails' speed in a wind of this strength, from running before it to heading into it."""
        return self.sails[strength - 1] if strength else (0, 0, 0, 0, 0)

    def top_speed(self, strength: int) -> int:
        """The speed with a full furnace and full sails, on the best heading in a wind of this strength."""
        return self.top_furnace + max(self.full_sails(strength))


@no_unknown_keys
@dataclass(frozen=True)
class Conditions:
    """What is printed on a weather card, and how many of it the deck holds."""

    copies: _UpTo6
    gun_range: Annotated[StrictInt, Field(ge=0, le=LONGEST_RANGE)]
    wind_strength: Annotated[StrictInt, Field(ge=0, le=3)]
    shifts_wind: StrictBool = False
    wet: StrictBool = False


_CLASSIC_WEATHER: Mapping[WeatherCard, Conditions] = FrozenMap(
    {
        "fair": Conditions(4, 25, 2),
        "calm": Conditions(1, 25, 0),
        "clouds": Conditions(2, 15, 2),
        "rain": Conditions(2, 12, 1, wet=True),
        "fog": Conditions(1, 6, 1),
        "gale": Conditions(1, 18, 3, shifts_wind=True),
        "storm": Conditions(1, 9, 3, shifts_wind=True, wet=True),
    }
)
_AS_OBJECT = WrapSerializer(lambda entries, write: write(dict(entries)))


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """All the numbers of every class and weather card. Its JSON may give only those that differ."""

    name: Annotated[Name, omit_if("")] = ""
    ship: ShipNumbers = ShipNumbers()
    classes: Annotated[Mapping[Name, ShipNumbers], Field(max_length=MAX_CLASSES), _AS_OBJECT] = field(
        default_factory=dict
    )
    weather: Annotated[Mapping[WeatherCard, Conditions], _AS_OBJECT] = _CLASSIC_WEATHER
    # The position's JSON had a "ruleset", so it is written back even if its numbers are the classic ones.
    stated: Derived[bool] = field(default=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "classes", FrozenMap(self.classes))
        object.__setattr__(self, "weather", FrozenMap({**_CLASSIC_WEATHER, **self.weather}))
        if not MIN_DECK <= (cards := len(self.deck)) <= MAX_DECK:
            raise PydanticCustomError(
                "deck_size",
                "the weather's copies must come to {least} to {most} cards, not {cards}",
                {"least": MIN_DECK, "most": MAX_DECK, "cards": cards},
            )

    @model_validator(mode="before")
    @classmethod
    def _overlay(cls, data: Any) -> Any:
        """Fill each class in from `ship`, and each card from the classic one. Bad values fail later."""
        if not isinstance(data, dict):
            return data
        data = dict(data)
        if isinstance(classes := data.get("classes"), dict):
            data["classes"] = {name: _over(data.get("ship"), given) for name, given in classes.items()}
        if isinstance(weather := data.get("weather"), dict):
            classic = {card: asdict(conditions) for card, conditions in _CLASSIC_WEATHER.items()}
            data["weather"] = {card: _over(classic.get(card), given) for card, given in weather.items()}
        return data

    @property
    def deck(self) -> tuple[WeatherCard, ...]:
        """The whole weather deck, in the order in which it is laid out for a draw."""
        return tuple(card for card, conditions in self.weather.items() for _ in range(conditions.copies))

    @property
    def implied(self) -> bool:
        """Whether JSON leaves this ruleset out: it is the classic one, and nobody spelled it out."""
        return self is CLASSIC or (not self.stated and self == CLASSIC)

    def numbers(self, ship_class: str | None = None) -> ShipNumbers:
        """The numbers of a ship of this class, or of one without a class."""
        return self.ship if ship_class is None else self.classes.get(ship_class, self.ship)


def _over(below: object, above: object) -> object:
    return below | above if isinstance(below, dict) and isinstance(above, dict) else above


CLASSIC = Ruleset()
