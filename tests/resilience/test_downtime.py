"""Time in which captains could not play is given back, and held against nobody."""

import asyncio
from datetime import timedelta

import pytest

from bot.store.downtime import PULSE
from tests.backend import as_bot, skip_time
from tests.resilience.mishaps import another_channel, full_disk, hang, hear_heartbeat, intercept, sql
from tests.world import DAY, HOUR, MINUTE, World, stamp, text

crash, clean_stop = World.restart, World.stop_and_start


async def disconnect(world, seconds):
    shard = world.bot.get_shard(0)
    await hear_heartbeat(world)
    await as_bot(world, shard.disconnect())
    await world.wait(seconds)
    await as_bot(world, shard.connect())


async def sleep(world, seconds):
    skip_time(world, seconds)
    await world.env.settle()


async def fill_disk(world, seconds):
    async with full_disk(world):
        assert "not saved" in text(await world.moderator.run("battle extend"))
        await world.wait(seconds)
    await world.wait(10)  # The bot tries again by then.


async def check_untouched(world):
    assert await world.progress() == ("running", 1) and not (await world.match()).timing.silent_rounds
    assert not any(await world.missed_rounds()) and not await world.absent_ships()
    assert world.told_rounds() == [0]


@pytest.mark.parametrize(
    ("outage", "slack"),
    [(crash, PULSE), (sleep, PULSE), (clean_stop, timedelta()), (disconnect, timedelta())],
)
async def test_an_outage_of_many_rounds_is_given_back_and_announced(world, outage, slack):
    await world.battle(time="1 h")
    await world.wait(23 * MINUTE)
    await outage(world, 2 * DAY)

    await check_untouched(world)
    left = await world.time_left()
    assert 37 * MINUTE <= left <= 37 * MINUTE + slack.total_seconds()
    [notice] = world.told("DowntimeCredited")
    due = stamp(await world.deadline())
    assert "2 days" in text(notice) and due in text(notice)
    assert due in text(world.round_post(0))

    await world.wait(left - 1)
    await check_untouched(world)
    await world.wait(2)
    assert world.told_rounds() == [0, 1]
    assert await world.time_left() > 59 * MINUTE


@pytest.mark.parametrize("outage", [crash, clean_stop, disconnect, fill_disk])
@pytest.mark.parametrize("minutes", [2, 15])
async def test_a_short_outage_does_not_eat_a_short_round(world, outage, minutes):
    await world.battle(time="2 min")
    await world.wait(MINUTE)
    await outage(world, minutes * MINUTE)
    await check_untouched(world)
    assert 50 <= await world.time_left() <= 2 * MINUTE
    assert len(world.told("DowntimeCredited")) == 1


@pytest.mark.parametrize(("lingers", "left"), [(False, 30), (True, 2 * MINUTE)])
async def test_a_silent_cut_counts_from_when_discord_was_last_heard(world, lingers, left):
    """A request that `lingers` hangs on after the line is back, and keeps the captains from being told."""
    await world.battle(time="2 min")
    await world.wait(90)
    await hear_heartbeat(world)
    shard, mended = world.bot.get_shard(0), asyncio.Event()

    async def cut(route, send):
        if not mended.is_set():
            await hang(world, None if lingers else mended)
        return await send()

    intercept(world, cut)
    await world.wait(MINUTE)  # The deadline passes before discord.py notices.
    await as_bot(world, shard.disconnect())
    await world.wait(19 * MINUTE)
    mended.set()
    await as_bot(world, shard.connect())
    for _ in range(10):
        if not world.told("DowntimeCredited"):
            await world.wait(MINUTE)
    await check_untouched(world)
    assert left - lingers * MINUTE <= await world.time_left() <= left


async def test_outages_add_up_but_none_counts_twice(world):
    await world.battle()
    for outage in (clean_stop, disconnect, clean_stop):
        await outage(world, HOUR)
    await clean_stop(world, 0)
    assert await world.time_left() == DAY
    assert len(world.told("DowntimeCredited")) == 3


async def test_a_quick_restart_is_given_back_without_a_post(world):
    a, _ = await world.battle()
    await clean_stop(world, 30)
    await a.tap("ready")
    assert await world.time_left() == DAY
    assert not world.told("DowntimeCredited")


async def test_quiet_days_with_no_match_running_are_not_taken_for_an_outage(world):
    await world.wait(3 * DAY)
    await world.battle()
    await world.restart()
    await world.wait(HOUR)
    assert await world.time_left() == 23 * HOUR
    assert not world.told("DowntimeCredited")


async def test_a_paused_match_gets_nothing_back(world):
    await world.battle()
    await world.wait(HOUR)
    await world.moderator.run("battle pause")
    await crash(world, DAY)
    await world.moderator.run("battle resume")
    assert await world.time_left() == 23 * HOUR
    assert not world.told("DowntimeCredited")


@pytest.mark.parametrize("outage", [clean_stop, disconnect])
async def test_a_lobby_does_not_expire_during_an_outage(world, slow_pulse, outage):
    await world.lobby()
    await world.wait(6 * DAY)
    await outage(world, 2 * DAY)
    assert await world.time_left() == DAY
    await world.wait(DAY)
    assert await world.status() == "cancelled"


async def test_no_reminder_falls_due_because_of_an_outage(world):
    a, _ = await world.battle(time="4 h")
    await crash(world, DAY)
    assert not a.told("Reminder")
    await world.wait(3 * HOUR)
    assert len(a.told("Reminder")) == 1


async def test_a_tap_that_gets_through_during_an_outage_costs_the_others_nothing(world):
    """As it does by DM, while the server's own shard is down."""
    a, _ = await world.battle(time="1 h")
    await as_bot(world, world.bot.on_shard_disconnect(1))
    await world.wait(2 * HOUR)
    await a.tap("ready")
    await as_bot(world, world.bot.on_shard_resumed(1))
    await check_untouched(world)
    assert await world.time_left() == HOUR


@pytest.mark.parametrize("down", [50 * MINUTE, 5 * HOUR])
async def test_a_round_whose_post_discord_took_late_still_gets_its_whole_time(world, down):
    captains = await world.started(time="1 h")
    world.env.inject_error("*", "/channels/*", status=503, times=None)
    await world.all_ready(captains)
    await world.wait(down)
    world.end_faults()
    await world.wait(5 * MINUTE)
    await check_untouched(world)
    assert await world.time_left() >= 49 * MINUTE  # A few minutes are not worth telling, and may be lost.


async def test_a_spoilt_note_of_the_last_pulse_stops_nothing(world):
    await world.battle()
    spoil = "UPDATE facts SET value = 'yesterday' WHERE name = 'pulse'"
    await world.stop_and_start(meanwhile=lambda _: sql(world, spoil))
    another_channel(world)
    await world.battle()
    assert world.told_rounds() == [0]
