"""How the store fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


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
        raise  # a fault of ours, not of the machine
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{doing}: {error}") from error


@contextmanager
def parsing(match_id: int, what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError):
        raise CorruptMatch(match_id, what) from None
