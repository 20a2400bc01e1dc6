"""Splitting the referee's input into requests: one laid out over many lines, or one on each line."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from bot.files import NOT_UTF8, UnreadableFile, is_garbled, read_lines

MAX_REQUEST = 1_000_000  # characters; a six-ship request has about 3,000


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
