"""The referee's input as people type it: split into requests, with their spelling made regular."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from bot.files import MAX_DIGITS, NOT_UTF8, BadJSON, UnreadableFile, is_garbled, read_lines

MAX_REQUEST = 1_000_000  # characters; a six-ship request has about 3,000

# People choose the names of ships, teams, classes and rulesets, so those stay as they were typed.
_KEYED_BY_NAME = ("orders", "classes", "points")
_HOLDS_NAMES = ("id", "team", "class", "target", "name", "winner", "initiative")
_HOLDS_A_DIRECTION = ("heading", "wind")
_WHOLE = re.compile(rf"([+-]?[0-9]{{1,{MAX_DIGITS}}})(\.0*)?")


def split_requests(file: TextIO) -> Iterator[tuple[int, str]]:
    """Each request's first line number and text.

    JSON Lines are handed on as they arrive, so another program can hold a conversation through pipes.
    """
    lines = enumerate(read_lines(file, MAX_REQUEST), 1)
    head: list[tuple[int, str]] = []  # read before the layout is known
    size = 0
    for number, line in lines:
        if not head and not line.strip():
            continue
        head.append((number, line))
        size += len(line)
        if _stands_alone(line, first=len(head) == 1):
            break
        if size > MAX_REQUEST:
            yield head[0][0], "".join(line for _, line in head)
            return
    else:
        if not head:
            raise UnreadableFile("there is no request in it")
        whole = "".join(line for _, line in head)
        if is_garbled(whole):
            raise UnreadableFile(NOT_UTF8)
        # Lines that all open an object are JSON Lines, though every one of them is broken.
        if not all(line.startswith(("{", "\n")) for _, line in head):
            yield head[0][0], whole
            return
    yield from ((number, line) for number, line in chain(head, lines) if line.strip())


def _stands_alone(line: str, first: bool) -> bool:
    """Whether this cannot be a piece of a request that is laid out over many lines."""
    if len(line) > MAX_REQUEST:
        return first
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return first or (isinstance(data, dict) and "position" in data)


def regular(data: object, under: str = "") -> object:
    """Parsed JSON with the game's own names in their usual spelling, and `10.0` or `"10"` as 10."""
    match data:
        case _ if under in _HOLDS_NAMES:
            return data
        case dict() if under in _KEYED_BY_NAME:
            return {name: regular(value) for name, value in data.items()}
        case dict():
            table: dict[str, object] = {}
            for typed, value in data.items():
                if (key := _word(typed)) in table:
                    raise BadJSON(f"the key {json.dumps(key[:100])} stands twice in one object")
                table[key] = regular(value, key)
            return table
        case list():
            return [regular(item, under) for item in data]
        case float() if data.is_integer() and abs(data) < 10**MAX_DIGITS:
            return int(data)
        case str() if number := _WHOLE.fullmatch(data.strip().replace("−", "-")):
            return int(number[1])
        case str():
            return "".join(data.split()).upper() if under in _HOLDS_A_DIRECTION else _word(data)
    return data


def _word(typed: str) -> str:
    return re.sub(r"\s*_\s*|\s+", "_", " ".join(typed.lower().split()))
