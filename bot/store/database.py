"""The bot's one connection. One lock covers every use, so that two tasks never share a transaction."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from bot.store import backups, restoring
from bot.store.errors import StoreError, sqlite_errors
from bot.store.maintenance import claim, migrate
from bot.store.sqlite_file import REACH_THE_DISK, lenient_text, make_private
from bot.store.transaction import Transaction

__all__ = ["Database", "StoreError"]

BUSY_SECONDS = 1.0  # After waiting so long for another program's lock, the player is told.


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = asyncio.Lock()
        self._connection: aiosqlite.Connection | None = None
        self._held = AsyncExitStack()
        self._sync: str | None = None

    async def open(self) -> None:
        if self._connection:
            return
        async with AsyncExitStack() as held:
            with sqlite_errors(f"cannot use the data folder {self.path.parent}"):
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.callback(claim(self.path).release)
                await asyncio.to_thread(restoring.note_if_restored, self.path)
                await asyncio.to_thread(migrate, self.path)
                for copy in backups.copies(self.path):
                    make_private(copy)
                connection = await self._connect(held)
            self._connection, self._held, self._sync = connection, held.pop_all(), None
        try:
            await self._count(restoring.count_start)
        except BaseException:
            await self._let_go()
            raise

    @asynccontextmanager
    async def visit(self) -> AsyncIterator["Database"]:
        """Connect to a file without taking it over: a copy, or the database of a bot that is running."""
        try:
            with sqlite_errors(f"cannot open {self.path}"):
                self._connection = await self._connect(self._held)
            yield self
        finally:
            await self._let_go()

    async def _connect(self, held: AsyncExitStack) -> aiosqlite.Connection:
        connection = await held.enter_async_context(
            aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS)
        )
        connection.row_factory = sqlite3.Row
        connection.text_factory = lenient_text
        await connection.executescript(
            f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; {REACH_THE_DISK}"
        )
        return connection

    async def close(self) -> None:
        try:
            with suppress(StoreError):  # The database is closed already, or its disk is full.
                await self._count(restoring.count_generation)
        finally:
            await self._let_go()

    async def _count(self, count: Callable[[Transaction, Path], Awaitable[None]]) -> None:
        """Count a start or a stop in the database, and then in the ledger beside it."""
        async with self.write() as tx:
            await count(tx, self.path)
        async with self.read() as tx:
            await restoring.write_ledger(tx, self.path)

    async def _let_go(self) -> None:
        async with self._lock:
            self._connection = None
            await self._held.aclose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Lend the connection for queries. It is locked meanwhile, so never wait on Discord inside."""
        async with self._lock:
            with sqlite_errors("cannot use the database"):
                yield Transaction(self._open_connection())

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Open a transaction: all or nothing, and on disk when the block has ended."""
        async with self.read() as tx:
            await self._set_sync(tx, "FULL")
            try:
                await tx.run("BEGIN IMMEDIATE")
                yield tx
                await tx.run("COMMIT")
            except BaseException:
                await self._open_connection().rollback()
                raise

    @asynccontextmanager
    async def jot(self) -> AsyncIterator[Transaction]:
        """Lend the connection for one write that does not wait for the disk, so a power cut may lose it."""
        async with self.read() as tx:
            await self._set_sync(tx, "NORMAL")
            yield tx

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted data would linger."""
        async with self.read() as tx:
            [(busy, _, _)] = await tx.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise StoreError("another program is reading it")

    async def _set_sync(self, tx: Transaction, level: str) -> None:
        if self._sync != level:
            self._sync = None  # The setting is unknown if the next line is cancelled.
            await tx.run(f"PRAGMA synchronous = {level}")
            self._sync = level

    def _open_connection(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise StoreError("the database is closed")
        return self._connection
