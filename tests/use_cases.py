"""Calls the use cases directly, with a real SQLite file and no Discord."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.matches.unit_of_work import load
from bot.model.request import Player
from bot.runtime.services import Services
from bot.store.database import Database
from tests.world import seeds


def player(user):
    return Player(user, f"P{user}")


class UseCases:
    """The bot's services, with a clock that a test moves by setting `now`."""

    def __init__(self, db):
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.services = Services(db, lambda: self.now, lambda: None, seeds(0))

    async def match(self, number):
        async with self.services.db.read() as tx:
            return await load(tx, number)

    async def sql(self, statement, *values):
        async with self.services.db.write() as tx:
            return [tuple(row) for row in await tx.rows(statement, *values)]

    async def everything_stored(self):
        """The rows of every table, as one text to search."""
        tables = await self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return str([await self.sql(f"SELECT * FROM {table}") for (table,) in tables])


@pytest.fixture
async def empty_db(tmp_path, new_database):
    db = Database(Path(shutil.copy(new_database, tmp_path)))
    await db.open()
    yield db
    await db.close()
