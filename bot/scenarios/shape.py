"""The keys of a scenario file, with the type and range of each. The engine's types check its own numbers."""

import sys
from collections.abc import Callable
from dataclasses import fields
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import PydanticKnownError

from bot.engine.compass import Direction
from bot.engine.goals import Melee
from bot.engine.goals.beacon import MAX_GOAL
from bot.engine.goals.melee import MAX_BERTHS, FallCosts
from bot.engine.parts import Part
from bot.engine.position import HouseRules
from bot.engine.ruleset import Conditions, ShipNumbers, WeatherCard
from bot.engine.shapes import WholeSquare
from bot.scenarios.errors import BadScenario, KeyPath, cut_short, quoted
from bot.scenarios.scenario import AiLevel
from bot.scenarios.stars import Stars
from bot.scenarios.toml import fold
from bot.text.catalogue import Language, later
from bot.text.names import MAX_NAME, tidy

MIN_SIDE, MAX_SIDE = 8, 100
MAX_REEFS = 40
MAX_BLURB = 300

_Value = TypeVar("_Value")


def _spelled(spell: Callable[[str], str]) -> BeforeValidator:
    """Respell a word from a fixed list, or each word in a table, so that letter case does not matter."""

    def respell(value: object) -> object:
        return spell(value.strip()) if isinstance(value, str) else value

    return BeforeValidator(
        lambda given: {k: respell(v) for k, v in given.items()} if isinstance(given, dict) else respell(given)
    )


def _tidied(limit: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(text := tidy(text, sys.maxsize)) > limit:
            raise PydanticKnownError("string_too_long", {"max_length": limit})
        return text

    return AfterValidator(check)


_BY_LANGUAGE = BeforeValidator(lambda text: text if isinstance(text, dict) else {"en": text})
_ROWS = BeforeValidator(lambda rocks: rocks.split("\n") if isinstance(rocks, str) else rocks)
_Name = Annotated[dict[Language, Annotated[str, _tidied(MAX_NAME)]], _BY_LANGUAGE]
_Blurb = Annotated[dict[Language, Annotated[str, _tidied(MAX_BLURB)]], _BY_LANGUAGE]
_Heading = Annotated[Direction, _spelled(str.upper)]
_Card = Annotated[WeatherCard, _spelled(fold)]
_Side = Annotated[StrictInt, Field(ge=MIN_SIDE, le=MAX_SIDE)]
_Start = tuple[StrictInt, StrictInt, _Heading]
_Letter = Annotated[Literal["A", "B", "C", "D", "E", "F"], _spelled(str.upper)]
_Letters = Annotated[list[_Letter], Field(min_length=1)]
_Team = Annotated[Literal["sun", "moon", "star"], _spelled(fold)]


class BoardSection(BaseModel, extra="forbid"):
    width: _Side | None = None
    height: _Side | None = None
    rocks: Annotated[list[str], _ROWS] | None = None
    reefs: Annotated[StrictInt, Field(ge=0, le=MAX_REEFS)] | None = None


class BeaconSection(BaseModel, extra="forbid"):
    area: tuple[WholeSquare, WholeSquare]
    goal: Annotated[StrictInt, Field(ge=1, le=MAX_GOAL)]


class MeleeSection(BaseModel, extra="forbid"):
    berths: Annotated[list[_Start], Field(max_length=MAX_BERTHS)] | None = None
    fall_costs: FallCosts = Melee.fall_costs


class HarbourSection(BaseModel, extra="forbid"):
    ships: _Letters
    area: tuple[WholeSquare, WholeSquare]
    needed: Annotated[StrictInt, Field(ge=1)] | None = None


class MissionSection(BaseModel, extra="forbid"):
    team: _Team
    protect: list[_Letter] = []
    harbour: HarbourSection | None = None
    holds_out: StrictBool = False


class ShipSection(BaseModel, extra="forbid"):
    ship_class: Annotated[str | None, _spelled(fold), Field(alias="class")] = None
    crew: dict[Part, StrictInt] | None = None
    cards: dict[Part, StrictInt] = {}
    damage: dict[Part, StrictInt] = {}
    fire: dict[Part, StrictInt] = {}


class OpeningSection(BaseModel, extra="forbid"):
    wind: _Heading | None = None
    weather: _Card | None = None
    forecast: _Card | None = None
    lasts: Annotated[StrictInt, Field(ge=1, le=6)] | None = None
    loaded: StrictBool = False
    a: ShipSection | None = None
    b: ShipSection | None = None
    c: ShipSection | None = None
    d: ShipSection | None = None
    e: ShipSection | None = None
    f: ShipSection | None = None


class ClassSection(BaseModel, extra="allow"):
    """Its other keys are a ship's numbers, which `Ruleset` checks."""

    name: _Name = {}
    blurb: _Blurb = {}


class RulesetSection(BaseModel, extra="forbid"):
    ship: dict[str, Any] = {}
    classes: dict[str, ClassSection] = {}
    weather: dict[str, dict[str, Any]] = {}


class File(BaseModel, extra="forbid"):
    name: _Name = {}
    blurb: _Blurb = {}
    rules: Annotated[HouseRules, _spelled(fold)] = HouseRules()
    board: BoardSection = BoardSection()
    starts: dict[Literal["2", "3", "4", "5", "6"], list[_Start]] = {}
    sides: dict[_Team, _Letters] = {}
    ai: dict[_Letter, Annotated[AiLevel, _spelled(fold)]] = {}
    beacon: BeaconSection | None = None
    melee: MeleeSection | None = None
    mission: MissionSection | None = None
    stars: Stars = Stars()
    ruleset: RulesetSection = RulesetSection()
    opening: OpeningSection = OpeningSection()


# The section that each key belongs in. Of two sections that have the same key, the later is suggested.
_SECTION_OF = {
    **{field.alias or key: "opening.A" for key, field in ShipSection.model_fields.items()},
    **dict.fromkeys(RulesetSection.model_fields, "ruleset"),
    **dict.fromkeys(OpeningSection.model_fields, "opening"),
    **{field.name: "ruleset.weather.CARD" for field in fields(Conditions)},
    **{field.name: "ruleset.ship" for field in fields(ShipNumbers)},
    **{field.name: "rules" for field in fields(HouseRules)},
    **dict.fromkeys(BoardSection.model_fields, "board"),
    **{field.name: "stars" for field in fields(Stars)},
    **dict.fromkeys(HarbourSection.model_fields, "mission.harbour"),
    **dict.fromkeys(MissionSection.model_fields, "mission"),
    **dict.fromkeys(MeleeSection.model_fields, "melee"),
    **dict.fromkeys(BeaconSection.model_fields, "beacon"),
    **dict.fromkeys(File.model_fields, ""),
}
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")

# Pydantic words its errors in English only, so the kinds that people meet are worded here for translation.
_CAUSES = {
    "missing": later("something is missing from {found}"),
    **dict.fromkeys(
        ("dataclass_type", "model_type", "dict_type"),
        later("must be a [section] with keys of its own, not {found}"),
    ),
    **dict.fromkeys(("list_type", "tuple_type"), later("must be a list in [brackets], not {found}")),
    "int_type": later("must be a whole number without quotes, not {found}"),
    "bool_type": later("must be true or false, without quotes, not {found}"),
    "string_type": later("must be text in quotes, not {found}"),
    "string_too_long": later("is too long: the limit is {max_length} characters"),
    "literal_error": later("must be one of {expected}, not {found}"),
    "greater_than_equal": later("must be at least {ge}, not {found}"),
    "less_than_equal": later("must be at most {le}, not {found}"),
    "too_short": later("has too few entries: {actual_length} instead of {min_length}"),
    "too_long": later("has too many entries: the limit is {max_length}"),
    "repeated_face": later("must name each face of the d6 at most once"),
    "disabled_after_falling": later("disabled_at ({disabled_at}) must not exceed durability ({durability})"),
    "deck_size": later("the weather deck must hold {least} to {most} cards, not {cards}"),
}


def checked(kind: TypeAdapter[_Value], data: object, path: KeyPath = ()) -> _Value:
    """Read the value that stands at `path`, or raise BadScenario for the first thing wrong with it."""
    try:
        return kind.validate_python(data)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and the misspelling says more.
        problem = min(error.errors(), key=lambda problem: problem["type"] not in _UNKNOWN_KEY)
    path = (*path, *(step for step in problem["loc"] if step != "[key]"))
    if problem["type"] in _UNKNOWN_KEY:
        raise _unknown_key(path)
    if problem["type"] == "missing" and isinstance(path[-1], str):
        raise BadScenario(later("this key is missing"), path=path)
    values = {**problem.get("ctx", {}), "found": quoted(problem["input"])}
    if "expected" in values:
        values["expected"] = values["expected"].replace(" or ", ", ").replace("'", '"')
    raise BadScenario(_CAUSES.get(problem["type"], later("cannot be {found}")), path=path, **values)


def _unknown_key(path: KeyPath) -> BadScenario:
    key = cut_short(str(path[-1]))
    # The beacon has an area too, but not in a mission.
    if section := "mission.harbour" if path == ("mission", "area") else _SECTION_OF.get(key):
        return BadScenario(later("this key belongs under [{section}]"), path=path, section=section)
    if key in _SECTION_OF:
        return BadScenario(later("this key belongs at the top of the file, before any [section]"), path=path)
    if close := get_close_matches(key, _SECTION_OF, 1):
        return BadScenario(later("unknown key; did you mean {key}?"), path=path, key=close[0])
    return BadScenario(
        later("unknown key; the file that `airship scenario new` writes shows the keys"), path=path
    )
