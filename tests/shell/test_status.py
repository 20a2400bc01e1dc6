"""`airship status`, beside the real bot."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

from bot.runtime import heartbeat
from bot.shell.status import TICK_LIMIT, UNSENT_LIMIT, look
from tests.resilience.mishaps import sql
from tests.shell.command import airship
from tests.shell.data_folder import database as database

MOMENT = timedelta(seconds=10)


def status():
    code, out, _ = airship("status", "--json")
    return code, json.loads(out)


def test_without_a_bot_it_is_down_and_makes_nothing(database):
    code, out, _ = airship("status")
    assert (code, "down: no bot is running" in out, "there is no database" in out) == (1, True, True)
    assert status()[1]["matches"] is None
    assert not list(database.parent.iterdir())


async def test_it_follows_the_bot_from_start_to_stop(world, database, tmp_path):
    await world.lobby(0)
    code, seen = status()
    assert (code, seen["state"], seen["connected"], seen["oldest_unsent"]) == (0, "ok", True, None)
    assert seen["matches"] == {"lobby": 1, "running": 0, "paused": 0, "finished": 0, "cancelled": 0}
    assert seen["last_tick"] and seen["last_backup_file"].endswith(".daily.sqlite3")
    airship("backup", "mine")
    code, out, _ = airship("status")
    assert (code, "lobby 1, running 0" in out, str(tmp_path / "mine") in out) == (0, True, True)

    await world.bot.on_shard_disconnect(0)
    code, seen = status()
    assert (code, seen["state"], seen["running"], seen["connected"]) == (1, "down", True, False)
    await world.bot.on_shard_resumed(0)
    assert status()[0] == 0

    await world.bot.close()
    code, seen = status()
    assert (code, seen["running"], seen["connected"], seen["matches"]["lobby"]) == (1, False, False, 1)


async def test_it_is_stuck_without_ticks_or_with_a_message_that_does_not_go(world, database):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503, times=None)
    await world.lobby(0)
    now = datetime.now(UTC)
    assert look(database, now).verdict() == ("ok", None)
    assert "stopped ticking" in look(database, now + TICK_LIMIT + MOMENT).verdict()[1]

    beat = heartbeat.Beat(connected_since=now - UNSENT_LIMIT - MOMENT, last_tick=now)
    database.with_suffix(".heartbeat").write_text(beat.model_dump_json())
    sql(world, "UPDATE outbox SET written_at = ?", beat.connected_since.timestamp())
    code, seen = status()
    assert (code, seen["state"], seen["unsent"]) == (1, "stuck", 1)
    # A message that is held for a moderator is not the bot's fault.
    sql(world, "UPDATE outbox SET not_before = NULL")
    code, seen = status()
    assert (code, seen["unsent"], seen["held"]) == (0, 0, 1)


async def test_an_idle_bot_keeps_ticking(world, database, monkeypatch):
    monkeypatch.setattr(heartbeat, "INTERVAL", timedelta(milliseconds=1))
    monkeypatch.setattr(heartbeat, "_WRITE_GAP", timedelta())
    before = heartbeat.read(database).last_tick
    ticking = asyncio.create_task(world.bot.keep_ticking())
    for _ in range(1000):
        await asyncio.sleep(0.01)
        if heartbeat.read(database).last_tick > before:
            break
    ticking.cancel()
    assert heartbeat.read(database).last_tick > before
