"""Messages that are queued at an upgrade still go out, once.

The unsent-N snapshots hold every kind of message that their release could queue. Some are held for a paused
match, and some had reached Discord just before a crash, so they are still in the outbox.
"""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.chat.ui.controls import Control
from bot.store.maintenance import migrate
from bot.store.schema import APPLICATION_ID, MIGRATIONS
from tests.fixtures.databases.make import FOLDER
from tests.fixtures.databases.snapshot import unpack


def without_wording(places, stage):
    """What was sent where, but for the things in which the releases are meant to differ."""

    def gist(place, sent):
        controls = [replace(Control.parse(custom_id), ship="") for custom_id in sent["controls"]]
        # Block, Details and Review are new, a cup's duel has no Rematch, and a panel has other ways on.
        differ = ("block_", "details", "review", *(["rematch"] if place[1:].startswith("cup") else []))
        if any(control.action == "ready" for control in controls):
            differ = ("page", "pick", "board", "extend")
        kept = [control for control in controls if not control.action.startswith(differ)]
        # Accept has a checksum of the terms now.
        kept = [replace(x, value="") if x.action == "accept_seat" else x for x in kept]
        return sent["edit of"], kept, sent["mentions"], sent["pings"]

    def differs(place, sent):
        # A resume redraws the panels now, and a captain who has left the server gets none.
        redrawn = stage == "on resuming" and place.startswith("@") and sent["edit of"]
        return sent["controls"] and (redrawn or place == "@gone B")

    found = {place: [gist(place, x) for x in sent if not differs(place, x)] for place, sent in places.items()}
    # A duel's line waits for its thread now, and holds up nothing else in the tournament's channel.
    return {
        place: sorted(sent, key=repr) if re.fullmatch(r"#cup \w+", place) else sent
        for place, sent in found.items()
        if sent
    }


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
async def test_queued_messages_go_to_the_same_places_once(world, path):
    recorded = json.loads(gzip.decompress(path.with_suffix(".sent.json.gz").read_bytes()))
    old = await unpack(world, path)
    for stage, sent in (await old.send_queued()).items():
        assert sent and without_wording(sent, stage) == without_wording(recorded[stage], stage), stage

    delivered = old.messages()
    await world.bot.close()
    await old.start()
    assert old.changes_since(delivered) == {}


def test_the_numbers_of_messages_already_sent_are_not_given_out_again(tmp_path):
    """A message is found in Discord by its number, so a new one with an old number would count as sent."""
    path = tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            f"""{MIGRATIONS[0]}
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;
            INSERT INTO sqlite_sequence VALUES ('outbox', 40);"""
        )
    migrate(path)
    with closing(sqlite3.connect(path)) as new:
        assert new.execute("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'").fetchall() == [(40,)]
