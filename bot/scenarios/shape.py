"""The type and range of each value in a scenario file. The engine's own types hold those of the rules."""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from bot.engine.compass import Direction
from bot.engine.parts import Part
from bot.engine.position import HouseRules
from bot.engine.ruleset import WeatherCard
from bot.scenarios.errors import BadScenario, KeyPath, cut_short
from bot.scenarios.toml import fold
from bot.text.catalogue import later

MIN_SIDE, MAX_SIDE = 8, 100
MAX_REEFS = 40

_Value = TypeVar("_Value")

_TABLE = later("must be a [section] with keys of its own, not {found}")
_LIST = later("must be a list in [brackets], not {found}")
# By pydantic's kind of error.
_CAUSES = {
    "missing": later("this key is missing"),
    "dataclass_type": _TABLE,
    "model_type": _TABLE,
    "dict_type": _TABLE,
    "list_type": _LIST,
    "tuple_type": _LIST,
    "int_type": later("must be a whole number without quotes, not {found}"),
    "bool_type": later("must be true or false, without quotes, not {found}"),
    "string_type": later("must be text in quotes, not {found}"),
    "literal_error": later("must be one of {expected}, not {found}"),
    "greater_than_equal": later("must be at least {ge}, not {found}"),
    "less_than_equal": later("must be at most {le}, not {found}"),
    "too_short": later("has too few entries: {actual_length} instead of {min_length}"),
    "too_long": later("has too many entries: the limit is {max_length}"),
    "start": later('a start is written [x, y, "heading"], not {found}'),
    "repeated_face": later("must name each face of the d6 at most once"),
    "disabled_after_falling": later("disabled_at ({disabled_at}) must not exceed durability ({durability})"),
    "deck_size": later("the weather deck must hold {least} to {most} cards, not {cards}"),
}


def _spelled(spell: Callable[[str], str]) -> BeforeValidator:
    """Letter case does not matter in a word from a fixed list, or in a table of such words."""

    def respell(value: object) -> object:
        if isinstance(value, dict):
            return {key: respell(item) for key, item in value.items()}
        return spell(value.strip()) if isinstance(value, str) else value

    return BeforeValidator(respell)


def _three_entries(start: object) -> object:
    if not isinstance(start, list) or len(start) != 3:
        raise PydanticCustomError("start", "not a start")
    return start


_Heading = Annotated[Direction, _spelled(str.upper)]
_Card = Annotated[WeatherCard, _spelled(fold)]
_Side = Annotated[StrictInt, Field(ge=MIN_SIDE, le=MAX_SIDE)]
_Start = Annotated[tuple[StrictInt, StrictInt, _Heading], BeforeValidator(_three_entries)]
_Pair = Field(min_length=2, max_length=2)


class BoardSection(BaseModel):
    width: _Side | None = None
    height: _Side | None = None
    rocks: (
        Annotated[list[str], BeforeValidator(lambda v: v.split("\n") if isinstance(v, str) else v)] | None
    ) = None
    reefs: Annotated[StrictInt, Field(ge=0, le=MAX_REEFS)] | None = None


class BeaconSection(BaseModel):
    area: Annotated[list[Annotated[list[StrictInt], _Pair]], _Pair]
    goal: StrictInt


class ShipSection(BaseModel):
    ship_class: Annotated[str | None, _spelled(fold), Field(alias="class")] = None
    crew: dict[Part, StrictInt] | None = None
    cards: dict[Part, StrictInt] = {}
    damage: dict[Part, StrictInt] = {}
    fire: dict[Part, StrictInt] = {}


class OpeningSection(BaseModel):
    wind: _Heading | None = None
    weather: _Card | None = None
    forecast: _Card | None = None
    lasts: Annotated[StrictInt, Field(ge=1, le=6)] | None = None


class RulesetSection(BaseModel):
    ship: dict[str, Any] = {}
    classes: dict[str, dict[str, Any]] = {}
    weather: dict[str, dict[str, Any]] = {}


class File(BaseModel):
    rules: Annotated[HouseRules, _spelled(fold)] = HouseRules()
    board: BoardSection = BoardSection()
    starts: dict[str, list[_Start]] = {}
    beacon: BeaconSection | None = None
    ruleset: RulesetSection = RulesetSection()
    opening: OpeningSection = OpeningSection()


def checked(kind: TypeAdapter[_Value], data: object, path: KeyPath = ()) -> _Value:
    """Read the value that stands at `path`, or raise BadScenario for the first thing wrong with it."""
    try:
        return kind.validate_python(data)
    except ValidationError as error:
        raise _refusal(error.errors()[0], path) from None


def quoted(value: object) -> str:
    """A value much as it stood in the file."""
    if isinstance(value, Decimal):
        return cut_short(str(value))
    return cut_short(json.dumps(value, ensure_ascii=False, default=_jsonable))


def _jsonable(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


def _refusal(problem: ErrorDetails, path: KeyPath) -> BadScenario:
    values = {**problem.get("ctx", {}), "found": quoted(problem["input"])}
    if "expected" in values:
        values["expected"] = values["expected"].replace(" or ", ", ").replace("'", '"')
    if problem["type"] == "deck_size":
        path = (*path, "weather")
    cause = _CAUSES.get(problem["type"], later("cannot be {found}"))
    return BadScenario(cause, path=(*path, *problem["loc"]), **values)
