"""A scenario as a value: everything that is settled before the captains take their seats."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.compass import Direction
from bot.engine.goals import LAST_ALOFT, Beacon, Goal, Melee, Mission
from bot.engine.layout import SHIP_IDS, STARTS, Start
from bot.engine.parts import PerPart
from bot.engine.position import MIN_SHIPS, Board, HouseRules
from bot.engine.ruleset import Ruleset, WeatherCard
from bot.scenarios.stars import Stars
from bot.scenarios.toml import fold
from bot.text.catalogue import Words

DEFAULT_CLASS = "frigate"
AiLevel = Literal["easy", "normal", "hard"]
AI_LEVELS: tuple[AiLevel, ...] = get_args(AiLevel)


@dataclass(frozen=True)
class Text:
    """A name or a blurb in both languages. It is as its author typed it, so escape it for Discord."""

    en: str = ""
    pl: str = ""

    def __call__(self, t: Words) -> str:
        return (self.pl if t.language == "pl" else self.en) or self.en or self.pl


@dataclass(frozen=True)
class ShipClass:
    """What a class is called. Its numbers are in the ruleset."""

    name: Text
    blurb: Text


@dataclass(frozen=True, kw_only=True)
class ShipOpening:
    """How one ship starts. With no `crew` it has the default placement."""

    ship_class: str | None = None
    crew: PerPart | None = None
    cards: PerPart = field(default_factory=dict)
    damage: PerPart = field(default_factory=dict)
    fire: PerPart = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Opening:
    """What is fixed as round 1 begins. The dice decide whatever is None."""

    wind: Direction | None = None
    weather: WeatherCard | None = None
    forecast: WeatherCard | None = None
    lasts: int | None = None  # This is the number on the weather die.
    loaded: bool = False  # Every ship starts with its guns loaded.
    ships: Mapping[str, ShipOpening] = field(default_factory=dict)  # The keys are the ships' letters.

    @property
    def fixes_dice(self) -> bool:
        """Whether it fixes anything that the opening rolls would decide."""
        return any((self.wind, self.weather, self.forecast, self.lasts))


class Scenario(BaseModel):
    """A scenario as plain data, which is how a match stores it. `parse_scenario` checks a file's limits."""

    model_config = ConfigDict(frozen=True)

    name: Text
    blurb: Text
    rules: HouseRules
    ruleset: Ruleset  # It has every class that is on offer.
    classes: Mapping[str, ShipClass]
    board: Board  # It has the rocks that the file draws.
    reefs: int  # So many are placed by lot, each with its twin across the centre.
    starts: Mapping[int, tuple[Start, ...]]  # The key is the number of ships.
    beacon: Beacon | None
    melee: Melee | None = None
    mission: Mission | None = None
    stars: Stars = Stars()
    sides: tuple[str, ...] = ()  # This is each ship's team, if the scenario fixes them.
    ai: Mapping[str, AiLevel] = {}  # The AI always flies these ships.
    opening: Opening
    source: str = Field(repr=False)  # This is the file as it was typed. It is never parsed again.

    def __eq__(self, other: object) -> bool:
        """Two scenarios are equal if they mean the same, however they were typed."""
        return isinstance(other, Scenario) and dict(self, source="") == dict(other, source="")

    def __hash__(self) -> int:
        return hash((self.name, self.ruleset, self.board))

    @property
    def goal(self) -> Goal:
        return self.beacon or self.melee or self.mission or LAST_ALOFT

    @property
    def berths(self) -> tuple[Start, ...]:
        """Where fallen ships return, if they do."""
        return tuple(((x, y), heading) for x, y, heading in self.melee.berths) if self.melee else ()

    @property
    def open_ships(self) -> tuple[str, ...]:
        """The letters of the ships that a person may fly."""
        return tuple(ship for ship in SHIP_IDS[: max(self.starts)] if ship not in self.ai)

    @property
    def open_sides(self) -> tuple[str, ...]:
        """The sides that a person may fly on, if the scenario fixes them."""
        return tuple(dict.fromkeys(map(self.side_of, self.open_ships))) if self.sides else ()

    def side_of(self, ship: str) -> str:
        return self.sides[SHIP_IDS.index(ship)]

    def class_key(self, typed: str) -> str | None:
        """Return the key of the class that is named by its key, or in either language."""
        spellings = {key: (each.name.en, each.name.pl, key) for key, each in self.classes.items()}
        known = {fold(name): key for key, names in spellings.items() for name in names if name}
        return known.get(fold(typed))

    @property
    def captains_place_crews(self) -> bool:
        """Whether the battle has a round 0. A mission opens in round 1, as its scenario lays it out."""
        return self.mission is None

    @property
    def for_duel(self) -> bool:
        """Whether two people can fight each other in it, with no third."""
        return len(self.open_sides) > 1 if self.sides else MIN_SHIPS in self.starts

    @property
    def ship_counts(self) -> tuple[int, ...]:
        """The numbers of ships that can play it, from the smallest."""
        return tuple(sorted(self.starts))

    @property
    def has_standard_starts(self) -> bool:
        """Whether ships start as in the classic game, where team-mates fly abreast from one spot.

        They do not if any ship has an opening of its own, since ships then take the starts in order.
        """
        return self.starts == STARTS and self.board == Board() and not self.opening.ships
