"""A ship's next rounds on paper: its crew follows a bill, its fires burn, and nobody shoots at it."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.ai.crew import crew_orders
from bot.ai.crew.crew_orders import SIDES, Bill
from bot.engine.choices import set_if_legal
from bot.engine.crew import walk
from bot.engine.dice import ScriptedDice
from bot.engine.fire import burn, live_fires
from bot.engine.fire import ticks_a_round as ticks_a_round
from bot.engine.parts import GUNS, PARTS, Part, PerPart, per_part
from bot.engine.position import HouseRules, Position, Ship, Weather, WeatherCard
from bot.engine.round import crew_turns
from bot.engine.ruleset import CLASSIC, Ruleset, ShipNumbers
from bot.engine.sheet import Sheet, job_fault

Handling = Literal["free", "no_stoker", "no_furnace", "no_steering"]

_LASTING = 6
# Keeps the battle going. No real ship has an empty name.
_BYSTANDER = Ship(id="", at=(1, 1), heading="N", crew=per_part())


class Deck(NamedTuple):
    """A ship without its name and place, so that what was worked out for it can be looked up again."""

    crew: tuple[int, ...]
    cards: tuple[int, ...]
    damage: tuple[int, ...]
    fire: tuple[int, ...]
    numbers: ShipNumbers = CLASSIC.ship

    @classmethod
    def of(cls, ship: Ship) -> "Deck":
        cards = {**ship.cards, "helm": 0, "furnace": min(ship.cards["furnace"], 1)}
        tables: tuple[PerPart, ...] = (ship.crew, cards, ship.damage, ship.fire)
        crew, set_to, damage, fire = (tuple([table[part] for part in PARTS]) for table in tables)
        return cls(crew, set_to, damage, fire, ship.numbers)

    def ship(self) -> Ship:
        crew, cards, damage, fire = (dict(zip(PARTS, table, strict=True)) for table in self[:4])
        return Ship(
            id="ship",
            at=(0, 0),
            heading="N",
            crew=crew,
            cards=cards,
            damage=damage,
            fire=fire,
            numbers=self.numbers,
        )

    def fired(self, guns: list[Part]) -> "Deck":
        cards = [0 if part in guns else card for part, card in zip(PARTS, self.cards, strict=True)]
        return self._replace(cards=tuple(cards))


class Climate(NamedTuple):
    """All that a fire depends on. `weather` is a classic card that is as wet or dry as the real one."""

    rules: HouseRules
    weather: WeatherCard

    @classmethod
    def of(cls, rules: HouseRules, weather: WeatherCard, ruleset: Ruleset = CLASSIC) -> "Climate":
        return cls(rules, "rain" if ruleset.weather[weather].wet else "fair")


class Drilled(NamedTuple):
    deck: Deck  # after the round
    guns: tuple[int, ...]  # ready, by side
    fired: int  # the side that was fired, as an index
    handling: Handling


@lru_cache(maxsize=16)
def _ruleset(numbers: ShipNumbers) -> Ruleset:
    return Ruleset(ship=numbers)


def _table(ship: Ship, climate: Climate) -> Position:
    """A position for the engine to work on. Its weather lasts, so that no die is rolled."""
    weather = Weather(active=climate.weather, die=_LASTING, next=climate.weather, deck=())
    return Position(
        rules=climate.rules,
        ships=(ship, _BYSTANDER),
        wind="N",
        weather=weather,
        initiative=(),
        ruleset=_ruleset(ship.numbers),
    )


def after_jobs(ship: Ship, sheet: Sheet, climate: Climate) -> Ship:
    """The ship as the sheet's jobs and a round of fire leave it. Nobody has walked yet."""
    position = crew_turns(_table(ship, climate), {ship.id: _under_way(ship, sheet)}, ScriptedDice(()), [])
    ship = position.ships[0]
    return burn(ship, live_fires(position, ship, sheet), [])


def _under_way(ship: Ship, sheet: Sheet) -> Sheet:
    """Stands in for the choice of a course: a cold furnace is lit, and a ship adrift drops anchor."""
    if not ship.cards["furnace"]:
        sheet = set_if_legal(ship, sheet, "furnace", 1)
    return set_if_legal(ship, sheet, "bow", 1) if crew_orders.adrift(ship) else sheet


def follow(ship: Ship, bill: Bill, climate: Climate) -> tuple[Sheet, Ship]:
    """The sheet that the bill asks for this round, without a course, and the ship after it."""
    sheet = crew_orders.jobs(ship, bill)
    later = after_jobs(ship, sheet, climate)
    sheet = replace(sheet, moves=crew_orders.moves(later, bill))
    return sheet, walk(later, sheet, [])


@lru_cache(maxsize=4096)
def drill(deck: Deck, bill: Bill, climate: Climate) -> Drilled:
    """One round, in which the side with more guns ready is fired."""
    ship = deck.ship()
    sheet, later = follow(ship, bill, climate)
    ready = crew_orders.ready_guns(ship, sheet)
    guns = [[gun for gun in ready if GUNS[gun] == side] for side in SIDES]
    side = max((0, 1), key=lambda side: (len(guns[side]), SIDES[side] == bill.side))
    return Drilled(Deck.of(later).fired(guns[side]), tuple(map(len, guns)), side, _handling(ship, sheet))


def _handling(ship: Ship, sheet: Sheet) -> Handling:
    steered = not job_fault(ship, sheet.with_setting(ship, "helm", 1))
    if not steered or (crew_orders.adrift(ship) and not ship.crew["bow"]):
        return "no_steering"
    if ship.disabled("furnace"):
        return "no_furnace"
    return "free" if ship.crew["furnace"] else "no_stoker"
