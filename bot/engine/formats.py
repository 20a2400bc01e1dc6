"""Positions, sheets, events and records as JSON, and the checks that they must pass coming from outside."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.engine.bounds import oversized
from bot.engine.events import Event
from bot.engine.goals import GOAL_KEYS
from bot.engine.parts import PARTS
from bot.engine.placement import is_full_crew
from bot.engine.position import Position, Ship, Sky
from bot.engine.record import NEWEST_VERSION, UNCHANGING, PlayedRound, Record
from bot.engine.ruleset import CLASSIC, Ruleset

_Kind = TypeVar("_Kind")
_built: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

MAX_DIGITS = 20
_MOST_REPEATED = 1_000_000  # A record whose rounds would repeat more characters is written as version 3.


def adapter(kind: type[_Kind]) -> TypeAdapter[_Kind]:
    """What reads and writes this type. Each is large, so it is built only in a process that needs it."""
    return _built(kind)


class BadJSON(ValueError):
    """Text that is not valid JSON. The message gives the cause."""


class ImpossiblePosition(ValueError):
    """A position that no battle can come to. The message names the ship and the field."""


class BadRecord(ValueError):
    """Not a record that this release can read. The message says why."""


def load_position(data: object) -> Position:
    """Read a position. Raises ValidationError for a wrong shape, ImpossiblePosition for wrong content."""
    position = adapter(Position).validate_python(data)
    check_sky(position)
    return position


def load_ruleset(data: object) -> Ruleset:
    """Read a ruleset that gives only the numbers which are not classic. Raises ValidationError."""
    return adapter(Ruleset).validate_python(data)


def dump_position(position: Position) -> Any:
    """The position as plain data for `json.dumps`, in the referee's format."""
    return adapter(Position).dump_python(position, mode="json")


def dump_sky(sky: Sky) -> Any:
    return dump_position(sky) if isinstance(sky, Position) else adapter(Sky).dump_python(sky, mode="json")


def dump_events(events: Iterable[Event]) -> Any:
    """The events as plain data for `json.dumps`, in the referee's format."""
    return adapter(list[Event]).dump_python(list(events), mode="json")


def dump_round(played: PlayedRound, *, whole: bool) -> Any:
    """The round as plain data. Unless it is `whole`, its position lacks what is UNCHANGING."""
    return adapter(PlayedRound).dump_python(
        played, mode="json", exclude=None if whole else {"position": set(UNCHANGING)}
    )


def dump_record(record: Record) -> str:
    """The record as JSON text, with a line for each field and each round, so that it is easy to compare."""
    setup = dump_sky(record.setup)
    if len(json.dumps([setup.get(key) for key in UNCHANGING])) * len(record.rounds) > _MOST_REPEATED:
        record = replace(record, version=3)
    if record.version > 1:  # From version 2, a record spells out even the classic ruleset.
        rounds_played = tuple(replace(each, position=_spelled_out(each.position)) for each in record.rounds)
        record = replace(record, setup=_spelled_out(record.setup), rounds=rounds_played)
    fields = adapter(Record).dump_python(record, mode="json", exclude={"rounds"})
    # One call for all rounds would keep the interpreter from other threads until it returned.
    rounds = ",\n".join(
        f"  {json.dumps(dump_round(played, whole=record.version < 3))}" for played in record.rounds
    )
    head = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in fields.items())
    return f'{{\n{head} "rounds": [\n{rounds}\n ]\n}}\n'


def _spelled_out(sky: Sky) -> Sky:
    return replace(sky, ruleset=replace(sky.ruleset, stated=True))


def parse_json(text: str, first_line: int = 1) -> object:
    """Parse JSON that begins at this line of its file. Raises BadJSON."""
    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_int=_short_int)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        if rest := text[error.pos : error.pos + 20].partition("\n")[0]:
            where += f" (found {rest!r})"
        raise BadJSON(f"not JSON: {error.msg}: {where}") from None
    except RecursionError:
        raise BadJSON("lists and objects are nested too deep") from None


def without_repeats(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Make an object of its keys and values. A repeated key raises BadJSON, since either may be meant."""
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise BadJSON(f"the key {shown(key)} stands twice in one object")
        table[key] = value
    return table


def _short_int(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise BadJSON(f"the number {digits[:MAX_DIGITS]}... has more than {MAX_DIGITS} digits")
    return int(digits)


def load_record(text: str) -> Record:
    """Read a record, or raise BadRecord. This checks its shape; `first_difference` checks that it is true."""
    try:
        data = parse_json(text)
    except BadJSON as error:
        cause = "the record is damaged" if Record.format in text else "this is not a battle's record"
        raise BadRecord(f"{cause}: {error}") from None
    if not isinstance(data, dict) or data.get("format") != Record.format:
        raise BadRecord(f'this is not a battle\'s record: it lacks "format": "{Record.format}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise BadRecord("the record is damaged: version: must be a whole number from 1")
    if version > NEWEST_VERSION:
        raise BadRecord(
            f"the record is of version {version}, and this release reads up to version {NEWEST_VERSION}: "
            "install a newer airship-battle"
        )
    if problem := size_problem(data):
        raise BadRecord(f"the record is damaged: {problem}")
    try:
        record = adapter(Record).validate_json(text)
    except ValidationError as error:
        raise BadRecord(f"the record is damaged: {explain(error, data)}") from None
    if record.version > version:
        raise BadRecord(
            f"the record is damaged: version: what it holds needs {record.version}, not {version}"
        )
    if version < 3:
        return record
    for number, played in enumerate(data["rounds"]):
        if key := next((key for key in UNCHANGING if key in played["position"]), None):
            raise BadRecord(f"the record is damaged: round {number}, position, {key}: unknown key")
    return replace(record, rounds=tuple(played.completed_from(record.setup) for played in record.rounds))


def size_problem(data: object) -> str | None:
    """The first list or object in `data` that is too large to be worth validating, worded as by `explain`."""
    if (found := oversized(data)) is None:
        return None
    path, demand = found
    return f"{place(path, data)}: {demand}" if path else demand


def explain(error: ValidationError, data: object) -> str:
    """The first thing wrong with the shape of `data`: its place, pydantic's message, and the value."""
    # A record's position is tried both as a Position and as a Sky, and the first try says more.
    problems = [problem for problem in error.errors() if "Sky" not in problem["loc"]]
    # A misspelt key also leaves the right one missing, and the misspelling says more.
    problem = min(problems, key=lambda problem: problem["type"] != "unexpected_keyword_argument")
    where = place([step for step in problem["loc"] if step not in ("Position", "[key]")], data)
    if problem["type"] == "unexpected_keyword_argument":
        return f"{where}: unknown key"
    found = "" if isinstance(problem["input"], dict | list) else f" (found {shown(problem['input'])})"
    return f"{where}: {problem['msg']}{found}" if where else problem["msg"]


def place(path: Iterable[int | str], data: object) -> str:
    """A path into JSON in the players' words: ships go by id, and entries count from 1."""
    steps: list[str] = []
    for step in path:
        try:
            data = data[step]  # type: ignore[index]
        except (LookupError, TypeError):
            data = None
        ship_id = data.get("id") if isinstance(data, dict) else None
        if steps[-1:] == ["ships"] and ship_id and isinstance(ship_id, str):
            steps[-1] = f"ship {ship_id[:100]}"
        elif steps[-1:] == ["rounds"]:
            steps[-1] = f"round {step}"
        elif steps[-1:] in (["orders"], ["crews"]):
            steps[-1] = f"ship {str(step)[:100]}, {steps[-1]}"
        else:
            steps.append(f"entry {step + 1}" if isinstance(step, int) else step[:100])
    return ", ".join(steps)


def shown(value: object) -> str:
    """A value as it would stand in the file, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else f"{text[:117]}..."


def check_sky(sky: Sky) -> None:
    """Raise ImpossiblePosition if no battle can come to this."""
    for rock in sorted(sky.board.rocks):
        if not sky.board.holds(rock):
            raise ImpossiblePosition(f"board, rocks: {list(rock)} is off the board")
    for seat, ship in enumerate(sky.ships):
        if problem := _ship_problem(sky, ship, sky.ships[:seat]):
            raise ImpossiblePosition(f"ship {ship.id}, {problem}")
    if len(goals := [key for key in GOAL_KEYS if getattr(sky, key)]) > 1:
        raise ImpossiblePosition(f"{goals[1]}: a battle has at most one goal, and this one has a {goals[0]}")
    if problem := next(sky.goal.problems(sky), None):
        raise ImpossiblePosition(f"{sky.goal.key}, {problem}")
    if isinstance(sky, Position) and (problem := _weather_problem(sky)):
        raise ImpossiblePosition(problem)
    if sky.outcome:
        return
    if len({ship.team for ship in sky.aloft()}) < 2:
        raise ImpossiblePosition("ships: the battle is already over, since fewer than two teams are aloft")
    if isinstance(sky, Position):
        aloft = [ship.id for ship in sky.aloft()]
        if sorted(sky.initiative) != sorted(aloft):
            raise ImpossiblePosition(f"initiative: must list each ship aloft once ({', '.join(aloft)})")
        if sky.round > sky.rules.round_limit:
            raise ImpossiblePosition(f"round: {sky.round} is past the round_limit of {sky.rules.round_limit}")


def _weather_problem(position: Position) -> str | None:
    weather = position.weather
    if position.ruleset.implied:  # A position that gives no ruleset may hold any mix of cards.
        most = len(CLASSIC.deck)
        return (
            f"position, weather, deck: must have at most {most} entries" if len(weather.deck) > most else None
        )
    for card, count in Counter((weather.active, weather.next, *weather.deck)).items():
        if count > (copies := position.ruleset.weather[card].copies):
            return f"weather: active, next and deck hold {count} of {card}, but its copies are {copies}"
    return None


def _ship_problem(sky: Sky, ship: Ship, earlier: tuple[Ship, ...]) -> str | None:
    numbers, classes = ship.numbers, sky.ruleset.classes
    if ship.ship_class is not None and ship.ship_class not in classes:
        known = ", ".join(classes) or "none"
        return f"class: the ruleset has no class {shown(ship.ship_class)} (it has {known})"
    if not sky.board.holds(ship.at):
        return f"at: {list(ship.at)} is off the board"
    if ship.at in sky.board.rocks:
        return f"at: {list(ship.at)} is a rock"
    for other in earlier:
        if other.id == ship.id:
            return "id: two ships have this id"
        if other.aloft and ship.aloft and other.at == ship.at:
            return f"at: ship {other.id} is on the same square, {list(ship.at)}"
    for part in PARTS:
        for name, value, allowed in (
            ("crew", ship.crew[part], range(numbers.crew + 1)),
            ("cards", ship.cards[part], numbers.settings(part)),
            ("damage", ship.damage[part], range(numbers.durability + 1)),
            ("fire", ship.fire[part], range(numbers.max_fire + 1)),
        ):
            if value not in allowed:
                return f"{name}: {part} must be from {allowed[0]} to {allowed[-1]}, not {value}"
    if not is_full_crew(ship.crew, numbers):
        return f"crew: a ship has {numbers.crew} crew, not {sum(ship.crew.values())}"
    if ship.aloft and (part_lost := ship.broken_part()):
        return f"damage: with {numbers.durability} damage to {part_lost} a ship is not aloft"
    return None
