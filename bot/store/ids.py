"""Finds where people's and servers' ids stand, and says what stands for one that has been erased.

It goes by the columns' names, and so reads any format.
"""

import hashlib
import sqlite3
from pathlib import Path
from typing import Literal

from bot.store.errors import sqlite_errors
from bot.store.sqlite_file import reader
from bot.store.transaction import Transaction

Kind = Literal["person", "server"]

_PERSON_COLUMNS = ("user", "asker", "maker", "actor", "reader", "attached_by")

_TABLES_WITH = (
    "SELECT t.name FROM sqlite_master AS t, pragma_table_xinfo(t.name) AS c"
    " WHERE t.type = 'table' AND c.name = ?"
)


def fingerprint(kind: Kind, number: int) -> str:
    """Return a digest by which an id is recognised when it is met again."""
    return hashlib.sha256(f"{kind} {number}".encode()).hexdigest()


def alias(user: int) -> int:
    """Return a person's fingerprint as a number. It is negative, so that it is nobody's id."""
    return -int(fingerprint("person", user)[:15], 16)


async def tables_with(tx: Transaction, column: str) -> list[str]:
    return [row[0] for row in await tx.rows(_TABLES_WITH, column)]


def holds(database: Path, user: int) -> bool:
    with sqlite_errors(f"cannot read the database {database}"), reader(database) as connection:
        return user in people_in(connection)


def servers_of(database: Path) -> set[int]:
    with sqlite_errors(f"cannot read the database {database}"), reader(database) as connection:
        return servers_in(connection)


def people_in(connection: sqlite3.Connection) -> set[int]:
    addressed = "SELECT address FROM outbox WHERE place != 'channel'"
    return _ids(connection, _PERSON_COLUMNS, addressed)


def servers_in(connection: sqlite3.Connection) -> set[int]:
    return _ids(connection, ("guild",))


def _ids(connection: sqlite3.Connection, columns: tuple[str, ...], *more: str) -> set[int]:
    queries = [
        f"SELECT DISTINCT {column} FROM {table}"
        for column in columns
        for (table,) in connection.execute(_TABLES_WITH, (column,)).fetchall()
    ]
    return {found for query in (*queries, *more) for (found,) in connection.execute(query) if found}
