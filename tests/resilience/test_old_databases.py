"""Every release opens the databases of earlier ones, and their matches play on from the buttons already sent.

Each test finishes a scene that tests/fixtures/databases/make.py left half played.
"""

import csv
import re

import pytest

from bot.engine.audit import first_difference
from bot.engine.formats import load_record
from bot.store import schema
from bot.store.maintenance import back_up, examine
from tests.fixtures.databases.make import FOLDER
from tests.fixtures.databases.snapshot import unpack
from tests.world import DAY, HOUR, controls, files, newest, text


def since_format(first):
    return pytest.mark.parametrize("version", range(first, len(schema.MIGRATIONS) + 1))


@pytest.fixture
async def old(world, version):
    """The bot has been upgraded: stopped, and started again half a minute later on the same data."""
    snapshot = await unpack(world, FOLDER / f"format-{version}.zip")
    await snapshot.start()
    yield snapshot
    assert not examine(world.settings.database).problems


async def record_in(channel):
    """The record on the last post of the channel's match, checked against the rules. None until that post."""
    for message in reversed(channel.history()):
        for name, file in files(message).items():
            if name.endswith(".json"):
                record = load_record((await file.read()).decode())
                assert first_difference(record) is None
                return record
    return None


async def finish(channel, captains):
    """Tap Ready until the match has ended, and return its record."""
    for captain in captains * 6:
        if await record_in(channel):
            break
        await captain.ready()
    record = await record_in(channel)
    assert record.rounds[-1].position.outcome
    return record


async def old_ready(old, *captains):
    """Tap Ready on the panel that each captain already had, and insist if the bot asks."""
    for captain in captains:
        answer = await old.tap_old(captain, "ready")
        if any(control.round == old.round_of(captain) for control in controls(answer, "ready")):
            await captain.tap("ready", answer)


async def concede(captain, channel=None):
    await captain.tap("concede_now", await captain.run("airship concede", channel))


async def results(world, *columns):
    """Each captain's rows in the server's export."""
    [file] = files(await world.moderator.run("battle export")).values()
    found = {}
    for row in csv.DictReader((await file.read()).decode("utf-8-sig").splitlines()):
        found.setdefault(row["captain"], []).append(tuple(row[column] for column in columns))
    return found
