"""`airship referee`: one round, as data. docs/referee.md gives the format."""

import json
import random
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile
from pathlib import Path
from typing import Annotated, Any, TextIO

from pydantic import Field, StrictInt, TypeAdapter, ValidationError

from bot.engine.bounds import MAX_DEPTH
from bot.engine.dice import RandomDice, ScriptedDice, WrongDice
from bot.engine.formats import (
    MAX_DIGITS,
    BadJSON,
    ImpossiblePosition,
    adapter,
    check_sky,
    dump_events,
    dump_position,
    explain,
    parse_json,
    shown,
    size_problem,
    without_repeats,
)
from bot.engine.position import Position
from bot.engine.round import BattleOver, check_orders, resolve
from bot.engine.shapes import Name, no_unknown_keys
from bot.engine.sheet import IllegalSheet, Sheet
from bot.shell import fail, open_input, write_line


@no_unknown_keys
@dataclass(frozen=True)
class _Request:
    position: Position
    orders: dict[Name, Sheet] = field(default_factory=dict)
    dice: Annotated[list[tuple[StrictInt, StrictInt]], Field(fail_fast=True)] | None = None


MAX_REQUEST = 1_000_000  # In characters. A six-ship request has about 3,000.

_PIPE_CLOSED = 141  # A shell reports this status for any command whose output pipe was closed.
_REQUEST = TypeAdapter(_Request)
_IGNORED = ("name", "expect")
# People choose the names of ships, teams, classes and rulesets, so those stay as they were typed.
_KEYED_BY_NAME = ("orders", "classes", "points")
_HOLDS_NAMES = ("id", "team", "class", "target", "name", "winner", "initiative", "protect")
_HOLDS_A_DIRECTION = ("heading", "wind", "berths")
_WHOLE = re.compile(rf"([+-]?[0-9]{{1,{MAX_DIGITS}}})(\.0*)?")


class _Refused(ValueError):
    pass


def referee(file: Path, seed: int | None) -> int:
    """Answer every request in the file, and return the exit status."""
    source = None if str(file) == "-" else file
    seed = secrets.randbits(128) if seed is None else seed
    answered = refused = False
    with open_input(source) as text:
        for index, (line, request) in enumerate(_requests(text)):
            reply = _answer(request, f"{seed}:{index}", line)
            answered, refused = True, refused or "error" in reply
            if not write_line(json.dumps(reply)):
                return _PIPE_CLOSED
    if not answered:
        fail(f"cannot read {source or 'standard input'}: there is no request in it", 2)
    return 1 if refused else 0


def _requests(file: TextIO) -> Iterator[tuple[int, str]]:
    """Yield each request's first line number and its text.

    Once one line is a request by itself, the file is JSON Lines, and each is yielded as soon as it arrives.
    Otherwise the whole file is one request.
    """
    lines = dropwhile(lambda numbered: numbered[1].isspace(), enumerate(_lines(file), 1))
    held: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        held.append((number, line))
        if _stands_alone(line, first=len(held) == 1):
            yield from ((number, line) for number, line in chain(held, lines) if line.strip())
            return
        if (size := size + len(line)) > MAX_REQUEST:
            break
    if held:
        yield held[0][0], "".join(line for _, line in held)


def _lines(file: TextIO) -> Iterator[str]:
    """Yield each line. Of one that is too long, only enough is kept to refuse it."""
    while line := file.readline(MAX_REQUEST + 1):
        yield line
        while len(line) > MAX_REQUEST and not line.endswith("\n"):
            line = file.readline(MAX_REQUEST + 1)


def _stands_alone(line: str, first: bool) -> bool:
    """Whether the line cannot be a piece of a request that is laid out over many lines."""
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        return first and len(line) > MAX_REQUEST
    return first or (isinstance(data, dict) and "position" in map(_word, data))


def _answer(text: str, seed: str, line: int) -> dict[str, Any]:
    """The answer to the request that begins at `line`, or its refusal."""
    try:
        return _play(*_read(text, line), seed)
    except (_Refused, BadJSON, ImpossiblePosition) as error:
        return {"error": str(error)}
    except BattleOver as error:
        return {"error": f"position, outcome: {error}"}
    except WrongDice as error:
        return {"error": f"dice: {error}"}
    except IllegalSheet as error:
        return {"error": sheet_refusal(error)}


def _read(text: str, line: int) -> tuple[_Request, dict[str, str]]:
    """The request, and the AI levels that it names. Those ships have empty sheets for now."""
    if len(text) > MAX_REQUEST:
        raise _Refused(f"the request at line {line} is too large: the limit is {MAX_REQUEST:,} characters")
    data = parse_json(text.removeprefix("\ufeff"), line)  # Joined files keep their byte-order marks.
    if not isinstance(data, dict):
        raise _Refused('a request must be an object with a "position"; for many, put each on its own line')
    data = _respelled({key: value for key, value in data.items() if _word(key) not in _IGNORED})
    if problem := size_problem(data):
        raise _Refused(problem)
    levels = {}
    if isinstance(orders := data.get("orders"), dict):
        levels = {ship_id: level for ship_id, level in orders.items() if isinstance(level, str)}
        orders.update({ship_id: {} for ship_id in levels})
    try:
        request = _REQUEST.validate_json(json.dumps(data))
    except ValidationError as error:
        raise _Refused(explain(error, data)) from None
    check_sky(request.position)
    return request, levels


def _respelled(data: object, under: str = "", depth: int = 0) -> Any:
    """Return parsed JSON with the game's own names in their usual spelling, and `10.0` or `"10"` as 10."""
    match data:
        case _ if under in _HOLDS_NAMES or depth > MAX_DEPTH:
            return data
        case str() if under == "ships":  # A harbour lists its ships by name.
            return data
        case dict() if under in _KEYED_BY_NAME:
            return {name: _respelled(value, "", depth + 1) for name, value in data.items()}
        case dict():
            table = without_repeats((_word(key), value) for key, value in data.items())
            return {key: _respelled(value, key, depth + 1) for key, value in table.items()}
        case list():
            return [_respelled(item, under, depth + 1) for item in data]
        case float() if data.is_integer() and abs(data) < 10**MAX_DIGITS:
            return int(data)
        case str() if number := _WHOLE.fullmatch(data.strip().replace("−", "-")):
            return int(number[1])
        case str():
            return "".join(data.split()).upper() if under in _HOLDS_A_DIRECTION else _word(data)
    return data


def _word(typed: str) -> str:
    return re.sub(r"\s*_\s*|\s+", "_", " ".join(typed.lower().split()))


def _play(request: _Request, levels: dict[str, str], seed: str) -> dict[str, Any]:
    position = request.position
    # This comes first, so that the AI is never asked to fly a ship that is not there.
    check_orders(position, request.orders)
    # The round is part of the seed, so that one --seed gives other dice in each round.
    seed = f"{seed}:{position.round}"
    orders = request.orders | {
        ship_id: _ask_captain(level, position, ship_id, random.Random(f"{seed}:captain:{ship_id}"))
        for ship_id, level in levels.items()
    }
    dice = RandomDice(random.Random(f"{seed}:dice")) if request.dice is None else ScriptedDice(request.dice)
    after, events = resolve(position, orders, dice)
    reply = {"position": dump_position(after), "events": dump_events(events)}
    if levels:
        reply["orders"] = {
            ship: adapter(Sheet).dump_python(sheet, mode="json") for ship, sheet in orders.items()
        }
    return reply


def _ask_captain(level: str, position: Position, ship_id: str, rng: random.Random) -> Sheet:
    from bot.ai import CAPTAINS

    for name, captain in CAPTAINS.items():
        if name == level:
            return captain(position, ship_id, rng)
    raise _Refused(
        f"ship {ship_id}, orders: must be a sheet or an AI level ({', '.join(CAPTAINS)}), not {shown(level)}"
    )


def sheet_refusal(error: IllegalSheet) -> str:
    from bot.text.catalogue import words
    from bot.text.illegal_orders import fault_line

    fault = error.fault
    where = dict.fromkeys(filter(None, ("orders", fault.field, fault.part)))
    return f"ship {error.ship}, {', '.join(where)}: {fault_line(words('en'), fault)}"
