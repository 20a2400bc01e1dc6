"""Starting and stopping the bot."""

import asyncio
import logging
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import simcord

from bot.app import create_bot
from bot.chat.ui.permissions import NEEDED
from bot.cogs.airship import Airship
from bot.settings import Settings
from bot.store.errors import StoreError
from bot.store.maintenance import examine, in_use
from tests.backend import as_bot, clear_commands
from tests.captaining import PRESET
from tests.resilience.loopback import TOKEN, WITHDRAWN, loopback_discord
from tests.world import DAY, HOUR, MINUTE, World, open_world


async def last_words(process):
    output, _ = await process.communicate()
    assert process.returncode != 0
    assert b"secret-token" not in output
    [line] = output.decode().splitlines()
    return line


async def test_a_missing_or_rejected_token_gives_one_line(tmp_path):
    async with loopback_discord(tmp_path) as server:
        missing, *rejected = [
            await server.run(token, AIRSHIP_DATA_DIR=str(tmp_path / str(n)))
            for n, token in enumerate((None, "a-wrong.secret-token", WITHDRAWN))
        ]
        assert "DISCORD_TOKEN is not set" in await last_words(missing)
        for process in rejected:
            assert "Discord rejected DISCORD_TOKEN" in await last_words(process)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
async def test_a_real_process_connects_refuses_a_second_and_stops_cleanly_on_sigterm(tmp_path):
    database = Settings(data_dir=tmp_path / "data").database
    async with loopback_discord(tmp_path) as server:
        bot = await server.run(TOKEN, AIRSHIP_LOG_LEVEL="DEBUG")
        first = (await bot.stdout.readline()).decode()
        assert "client_id=99" in first and f"permissions={NEEDED.value}" in first

        logins = server.paths.count("/users/@me")
        assert "another bot is already running" in await last_words(await server.run(TOKEN))
        assert server.paths.count("/users/@me") == logins == 1

        bot.send_signal(signal.SIGTERM)
        rest = (await bot.communicate())[0].decode()
    assert bot.returncode == 0
    assert rest.strip().endswith("Stopping") and TOKEN not in first + rest
    assert server.closing_codes == [1000]
    check_released(database)
    assert not examine(database).problems


def check_released(database, threads_before=None):
    assert not in_use(database)
    assert not Path(f"{database}-wal").exists()  # The last connection to close removes it.
    for thread in set(threading.enumerate()) - threads_before if threads_before else ():
        if not thread.name.startswith("asyncio"):  # Those are the event loop's own.
            thread.join(10)
            assert not thread.is_alive(), thread


@pytest.mark.parametrize("opened", [False, True])
async def test_close_releases_everything_in_a_bot_that_never_started(tmp_path, opened):
    settings, threads = Settings(data_dir=tmp_path / "data"), set(threading.enumerate())
    bot = create_bot(settings)
    assert not settings.data_dir.exists()
    if opened:
        await bot.services.db.open()
    await bot.close()
    await bot.close()
    check_released(settings.database, threads)


@pytest.mark.parametrize("closer", ["test", "bot", "nobody"])
async def test_everything_is_released_after_play(tmp_path, closer):
    threads = set(threading.enumerate())
    async with open_world(tmp_path) as world:
        await world.moderator.run("airship practice", level="easy")
        await world.moderator.tap("place", value=PRESET["port"])
        await world.moderator.tap("ready")
        assert {"ai_0", "draw-posts_0", "draw-taps_0"} <= {t.name for t in threading.enumerate()}
        if closer != "nobody":
            close = world.bot.close
            await (as_bot(world, close()) if closer == "bot" else asyncio.gather(close(), close()))
            check_released(world.settings.database, threads)
            await close()
    check_released(world.settings.database, threads)


async def test_a_stop_lets_an_answer_under_way_finish(world, pictures):
    a, _ = await world.started()
    draw, closing = world.bot.render_pool.draw, []

    async def stop_while_drawing(lane, work):
        closing.append(asyncio.create_task(world.bot.close()))
        await asyncio.to_thread(time.sleep, 0.1)
        return await draw(lane, work)

    world.bot.render_pool.draw = stop_while_drawing
    panel = await a.tap("place", value=PRESET["port"])
    assert panel.attachments and closing[0].done()


SCRIPT = """
import asyncio, sys, simcord
from bot.app import create_bot

async def main(close):
    bot = create_bot()
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        channel, member = guild.create_text_channel("sky"), guild.add_member(env.create_user("Captain A"))
        assert (await member.slash(channel, "airship settings")).acknowledged
        if close == "inside":
            await bot.close()
    if close == "after":
        await bot.close()

for close in ("inside", "after", "never"):
    asyncio.run(main(close))
"""


def test_a_plain_simcord_script_exits_with_or_without_close(tmp_path, monkeypatch):
    monkeypatch.setenv("AIRSHIP_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    run = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize("restart", [World.restart, World.stop_and_start])
async def test_restart_with_or_without_closing_the_old_bot(world, restart):
    a, b = await world.started()
    await a.tap("ready")
    await restart(world)
    await b.tap("ready")
    assert world.told_rounds() == [0]


async def test_a_second_bot_in_the_same_process_is_refused_and_harms_nothing(world):
    second = create_bot(world.settings)
    with pytest.raises(StoreError, match="another bot is already running"):
        await second.setup_hook()
    await second.close()
    assert in_use(world.settings.database)
    await world.check_a_lobby_opens()


def syncs(world):
    return sum(request.method == "PUT" for request in world.env.http_requests)


async def test_commands_are_synced_only_when_they_change(world, monkeypatch):
    await world.restart()
    assert syncs(world) == 1
    monkeypatch.setattr(Airship.orders, "description", "Open your orders")
    await world.restart()
    await world.restart()
    assert syncs(world) == 2


async def test_commands_that_discord_has_lost_are_synced_again(world):
    await clear_commands(world)
    await world.restart()
    await world.check_a_lobby_opens()


async def test_a_failed_sync_stops_no_match_and_is_made_up_for(world, monkeypatch):
    monkeypatch.setattr(Airship.orders, "description", "Open your orders")
    world.env.inject_error("PUT", "/applications/*", status=503)
    await world.restart()
    await world.check_a_lobby_opens()
    await world.restart()
    assert syncs(world) == 3


async def test_the_invite_link_is_logged_once(world, caplog):
    caplog.set_level(logging.INFO, "bot")
    await world.restart()
    shard = world.bot.get_shard(0)
    await as_bot(world, shard.reconnect())
    [line] = caplog.messages
    assert f"client_id={world.bot.application_id}" in line and f"permissions={NEEDED.value}" in line


async def test_with_two_shards_the_clock_runs_only_while_both_are_connected(tmp_path):
    world = World(Settings(data_dir=tmp_path, shards=2), seed=0)
    async with simcord.run(world.new_bot(), settle_timeout=120) as world.env:
        world.furnish(shard_id=1)
        await world.started(time="1 h")
        shards = world.bot.shards
        for shard in shards.values():
            await as_bot(world, shard.disconnect())
        await as_bot(world, shards[0].connect())
        await world.wait(2 * HOUR)
        await as_bot(world, shards[1].connect())
        assert await world.time_left() == HOUR
        await world.wait(HOUR)
        assert world.told_rounds() == [0]


async def test_an_idle_day_costs_one_statement_a_pulse(world):
    await world.started(time="14d")
    statements = []
    async with world.services.db.read() as tx:
        await tx._connection.set_trace_callback(statements.append)
    requests = len(world.env.http_requests)
    await world.wait(DAY - MINUTE)  # The daily job comes at midnight.
    assert 287 <= len(statements) <= 289 and len(world.env.http_requests) == requests
