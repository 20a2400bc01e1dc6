"""`airship referee`: one round, as data. docs/referee.md gives the format."""

import json
import random
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StrictInt, TypeAdapter, ValidationError

from bot.engine.dice import RandomDice, ScriptedDice, WrongDice
from bot.engine.formats import (
    SHEET,
    ImpossiblePosition,
    check_sky,
    dump_events,
    dump_position,
    explain,
    shown,
    size_problem,
)
from bot.engine.position import Position
from bot.engine.round import BattleOver, check_orders, resolve
from bot.engine.shapes import Name, no_unknown_keys
from bot.engine.sheet import IllegalSheet, Sheet
from bot.files import BadJSON, UnreadableFile, open_text, parse_json
from bot.shell import fail, write_line
from bot.shell.requests import MAX_REQUEST, regular, split_requests


@no_unknown_keys
@dataclass(frozen=True)
class _Request:
    position: Position
    orders: dict[Name, Sheet] = field(default_factory=dict)
    dice: Annotated[list[tuple[StrictInt, StrictInt]], Field(fail_fast=True)] | None = None


_IGNORED = ("name", "expect")
_PIPE_CLOSED = 141  # what a shell reports for any command whose reader has gone
_REQUEST = TypeAdapter(_Request)


class _Refused(ValueError):
    pass


def referee(file: Path, seed: int | None) -> int:
    """Answer every request in the file, and return the exit status."""
    source = None if str(file) == "-" else file
    seed = secrets.randbits(128) if seed is None else seed
    refused = False
    try:
        with open_text(source) as text:
            for index, (line, request) in enumerate(split_requests(text)):
                reply = answer(request, f"{seed}:{index}", line)
                refused = refused or "error" in reply
                if not write_line(json.dumps(reply)):
                    return _PIPE_CLOSED
    except UnreadableFile as error:
        fail(f"cannot read {source or 'standard input'}: {error}", 2)
    return 1 if refused else 0


def answer(text: str, seed: str, line: int = 1) -> dict[str, Any]:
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
        return {"error": _sheet_refusal(error)}


def _read(text: str, line: int) -> tuple[_Request, dict[str, str]]:
    """The request, and the AI levels that it names. Those ships have empty sheets for now."""
    if len(text) > MAX_REQUEST:
        raise _Refused(f"the request at line {line} is too large: the limit is {MAX_REQUEST:,} characters")
    data = parse_json(text.removeprefix("\ufeff"), line)  # files joined together keep their marks
    if not isinstance(data, dict):
        raise _Refused('a request must be an object with a "position"; for many, put each on its own line')
    data = regular({key: value for key, value in data.items() if key.strip().lower() not in _IGNORED})
    assert isinstance(data, dict)
    if problem := size_problem(data):
        raise _Refused(problem)
    levels = {}
    if isinstance(orders := data.get("orders"), dict):
        levels = {ship_id: level for ship_id, level in orders.items() if isinstance(level, str)}
        orders.update({ship_id: {} for ship_id in levels})
    try:
        request = _REQUEST.validate_python(data)
    except ValidationError as error:
        raise _Refused(explain(error, data)) from None
    check_sky(request.position)
    return request, levels


def _play(request: _Request, levels: dict[str, str], seed: str) -> dict[str, Any]:
    position = request.position
    check_orders(position, request.orders)  # before a captain is asked to fly a ship that is not there
    seed = f"{seed}:{position.round}"  # so that one --seed serves a whole battle without repeating itself
    orders = request.orders | {
        ship_id: _ask_captain(level, position, ship_id, random.Random(f"{seed}:captain:{ship_id}"))
        for ship_id, level in levels.items()
    }
    dice = RandomDice(random.Random(f"{seed}:dice")) if request.dice is None else ScriptedDice(request.dice)
    after, events = resolve(position, orders, dice)
    reply = {"position": dump_position(after), "events": dump_events(events)}
    if levels:
        reply["orders"] = {ship: SHEET.dump_python(sheet, mode="json") for ship, sheet in orders.items()}
    return reply


def _ask_captain(level: str, position: Position, ship_id: str, rng: random.Random) -> Sheet:
    from bot.ai import CAPTAINS

    for name, captain in CAPTAINS.items():
        if name == level:
            return captain(position, ship_id, rng)
    raise _Refused(
        f"ship {ship_id}, orders: must be a sheet or an AI level ({', '.join(CAPTAINS)}), not {shown(level)}"
    )


def _sheet_refusal(error: IllegalSheet) -> str:
    from bot.text.catalogue import words
    from bot.text.illegal_orders import fault_line

    fault = error.fault
    where = dict.fromkeys(filter(None, ("orders", fault.field, fault.part)))
    return f"ship {error.ship}, {', '.join(where)}: {fault_line(words('en'), fault)}"
