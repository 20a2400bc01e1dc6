"""How the store fails."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import ValidationError

_T = TypeVar("_T")


class StoreError(Exception):
    """The database cannot be used now: a full disk, a lock, a wrong file. Nothing was changed."""


class CorruptMatch(Exception):
    """One match's data cannot be read. The message quotes none of it, since it may hold orders."""

    def __init__(self, match_id: int, what: str) -> None:
        super().__init__(f"match {match_id}: its {what} cannot be read")
        self.match_id = match_id


class CorruptLetter(Exception):
    def __init__(self, letter_id: int) -> None:
        super().__init__(f"letter {letter_id} of the outbox cannot be read")
        self.letter_id = letter_id


@contextmanager
def sqlite_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # a bug of ours, not a failure of the machine
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{doing}: {error}") from error


@contextmanager
def parsing(match_id: int, what: str) -> Iterator[None]:
    """Report a stored document that fails validation as a corrupt match. Our own errors pass through."""
    try:
        yield
    except ValidationError:
        raise CorruptMatch(match_id, what) from None


def read_document(
    parse: Callable[[str], _T], row: sqlite3.Row | None, column: str, match_id: int, what: str
) -> _T:
    """Parse one column of a row that a match must have. A missing row is a corrupt match too."""
    if row is None:
        raise CorruptMatch(match_id, what)
    with parsing(match_id, what):
        return parse(row[column])
