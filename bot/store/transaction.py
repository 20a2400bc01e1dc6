"""What a query is given: the connection, while its lock is held."""

import sqlite3

import aiosqlite

Value = int | float | str | bytes | None


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: Value) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: Value) -> sqlite3.Row | None:
        rows = await self.rows(sql, *values)
        return rows[0] if rows else None

    async def run(self, sql: str, *values: Value) -> None:
        await self._connection.execute_fetchall(sql, values)

    async def insert(self, sql: str, *values: Value) -> int:
        """Run an INSERT, and return the new row's id."""
        row = await self._connection.execute_insert(sql, values)
        assert row is not None
        return int(row[0])
