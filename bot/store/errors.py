"""How the store fails."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import ValidationError

from bot.model.match import UnreadableMatch

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class StoreError(Exception):
    """The database cannot be used now: a full disk, a lock, a wrong file. Nothing was changed."""


@contextmanager
def sqlite_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # This is a bug of ours, and no failure of the machine.
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{doing}: {error}") from error


@contextmanager
def parsing(match_id: int, what: str) -> Iterator[None]:
    """Report a stored document that fails validation as an unreadable match. Other errors pass through."""
    try:
        yield
    except ValidationError:
        raise UnreadableMatch(match_id, what) from None


def read_document(
    parse: Callable[[str], _T], row: sqlite3.Row | None, column: str, match_id: int, what: str
) -> _T:
    """Parse one column of a row that a match must have. A missing row makes it unreadable too."""
    if row is None:
        raise UnreadableMatch(match_id, what)
    with parsing(match_id, what):
        return parse(row[column])


async def if_readable(loading: Awaitable[_T]) -> _T | None:
    """Load a part of a match that the caller can do without: None if it cannot be read."""
    try:
        return await loading
    except UnreadableMatch as error:
        log.warning("Going without: %s", error)
        return None
