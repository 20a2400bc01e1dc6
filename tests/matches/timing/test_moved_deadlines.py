"""Whatever moves a deadline, or the system clock, through the real bot."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from tests.backend import as_bot
from tests.resilience.mishaps import sql
from tests.world import DAY, HOUR, MINUTE, stamp, text

YEAR = 365 * DAY


@pytest.fixture
def step_clock(world, monkeypatch):
    """Steps the system clock alone, as a host's does: timers that are running take no notice."""
    true_time, offset = discord.utils.utcnow, [timedelta()]
    monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() + offset[0])

    def step(seconds):
        offset[0] += timedelta(seconds=seconds)

    return step


async def time_left(world, number=1):
    async def now():
        return world.services.now()

    return (await world.deadline(number) - await as_bot(world, now())).total_seconds()


async def test_whatever_moves_a_fixed_deadline_it_lands_on_the_hour_with_no_less_time(world, slow_pulse):
    await world.battle(deadline_hour=20, time_zone="Warszawa")
    run = world.moderator.run

    async def pause():
        await run("battle pause")
        await world.wait(7 * HOUR + 25 * MINUTE)
        await run("battle resume")

    for move in (
        pause,
        lambda: run("battle extend", time="90 min"),
        lambda: world.restart(down=3 * HOUR),
        lambda: run("battle replace", ship="A", newcomer=world.person("Heir").member),
    ):
        await world.wait(await time_left(world) - 5 * HOUR)
        await move()
        assert f"{(await world.deadline()).astimezone(ZoneInfo('Europe/Warsaw')):%H:%M:%S}" == "20:00:00"
        assert await world.round() == 1 and await time_left(world) >= 5 * HOUR


async def test_an_odd_round_with_a_fixed_hour_lasts_a_day_and_reminds_accordingly(world, slow_pulse):
    a, _ = await world.started(time="26 h", deadline_hour=20, time_zone="UTC")
    assert world.posts("Time per round: 1 day") and world.posts("a round lasts a day")
    await world.wait(await time_left(world) + 1)
    before = len(a.told("Reminder"))
    await world.wait(18 * HOUR - MINUTE)
    assert len(a.told("Reminder")) == before
    await world.wait(2 * MINUTE)
    assert len(a.told("Reminder")) == before + 1


async def test_those_awaited_learn_a_moved_deadline_and_are_reminded_anew(world, slow_pulse):
    a, b = await world.battle()
    await b.tap("ready")
    await world.wait(19 * HOUR)
    await world.moderator.run("battle extend", time="1 week")
    assert stamp(await world.deadline()) in text(a.dms[-1]) and not b.told("Extended")
    await world.wait(7 * DAY)
    assert len(a.told("Reminder")) == 2

    await world.moderator.run("battle pause")
    await world.moderator.run("battle extend", time="1d 2h 45min")
    assert "due" not in text(world.posts("1 day 2 hours 45 minutes more")[0])
    await world.wait(3 * DAY)
    await world.moderator.run("battle resume")
    assert await time_left(world) == pytest.approx(31 * HOUR + 45 * MINUTE, abs=5)
    assert stamp(await world.deadline()) in text(a.dms[-1])
    await world.wait(26 * HOUR)
    assert len(a.told("Reminder")) == 3


@pytest.mark.parametrize("steps", [[-HOUR], [YEAR, -YEAR], [-YEAR, YEAR], [9 * DAY]])
async def test_a_step_of_the_system_clock_freezes_no_round_and_closes_no_lobby(world, step_clock, steps):
    a, b = await world.battle(time="1 h")
    await world.moderator.run("battle new", world.guild.create_text_channel("dock"))
    for number, step in enumerate(steps, 2):
        step_clock(step)
        await world.wait(6 * MINUTE)
        assert await time_left(world) == pytest.approx(HOUR - 6 * MINUTE, abs=6 * MINUTE)
        await world.all_ready([a, b])
        assert await world.round() == number
    assert await world.status(2) == "lobby"
    assert await time_left(world, 2) == pytest.approx(7 * DAY, abs=HOUR)
    await world.wait(HOUR + MINUTE)
    assert await world.round() == len(steps) + 2


@pytest.mark.parametrize("step", [YEAR, -YEAR])
async def test_a_wrong_clock_neither_ends_nor_prolongs_an_absence_or_a_pause(world, step_clock, step):
    a, b = await world.battle()
    for captain in (a, b):
        await captain.run("airship offer", what="pause", time="1 h")
    await a.run("airship away", time="2 h")
    # An open lobby keeps the pulse going.
    await world.moderator.run("battle new", world.guild.create_text_channel("dock"))
    step_clock(step)
    await world.wait(30 * MINUTE)
    assert await world.status() == "paused"
    await world.wait(HOUR)
    assert b.told("GoesOn") and not a.told("GoesOn") and not world.told("CaptainBack")
    await world.wait(HOUR)
    assert world.told("CaptainBack") and "not away" in text(await a.run("airship away", time="off"))


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_clock_that_is_briefly_ahead_ends_no_weeks_absence_or_pause(world, step_clock, restarts):
    a, b = await world.battle()
    for captain in (a, b):
        await captain.run("airship offer", what="pause", time="1 week")
    idle = world.person("Traveller")
    for person in (a, idle):
        await person.run("airship away", time="1 week")

    def ends():
        away = sql(world, "SELECT json_extract(person, '$.away_until') AS x FROM people WHERE x NOT NULL")
        return [datetime.fromisoformat(until).timestamp() for (until,) in away]

    planned = [(await world.match()).timing.paused_until.timestamp(), *ends()]
    for step in (9 * DAY, -9 * DAY):
        step_clock(step)
        if restarts:
            await world.restart()
        await world.wait(6 * MINUTE)
    await b.run("airship board")
    assert await world.pause() == "agreed" and not world.told("CaptainBack") and len(planned) == 3
    assert [(await world.match()).timing.paused_until.timestamp(), *ends()] == pytest.approx(planned, abs=360)


async def test_an_absence_keeps_its_date_through_an_outage(world):
    a, _ = await world.battle()
    await a.run("airship away", time="2 days")
    await world.restart(down=3 * DAY)
    assert world.told("CaptainBack")


async def test_a_long_idle_time_revives_no_absence(world):
    person = world.person("Traveller")
    await person.run("airship away", time="2 days")
    await world.restart(down=40 * DAY)
    assert "not away" in text(await person.run("airship away", time="off"))


async def test_a_sign_up_alone_runs_out_while_the_bot_is_up(world, monkeypatch):
    monkeypatch.setattr("bot.tournaments.entering.SIGN_UP_LIFE", timedelta(hours=1))
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    await world.restart(down=DAY)
    await world.wait(HOUR - 10 * MINUTE)
    assert world.post_with("cup_join")
    await world.wait(20 * MINUTE)
    assert not world.post_with("cup_join")
