from datetime import timedelta

import pytest

from tests.backend import tap_late
from tests.world import DAY, HOUR, MINUTE, round_of, stamp, text


async def test_the_ai_flies_at_once_and_no_dm_comes_until_the_captain_is_back(world, slow_pulse):
    a, b = await world.battle(time="2 days")
    await b.tap("ready")
    assert "the most is 30 days" in text(await a.run("airship away", time="31 days"))
    assert "not away" in text(await a.run("airship away", time="off"))
    seen = len(a.dms)

    until = world.env.now() + timedelta(days=1)
    answer = await a.run_in_dm("airship away", time="1 day")
    assert stamp(until) in text(answer) and world.posts(f"**Captain A** is away until {stamp(until)}")
    assert await world.round() == 2 and world.posts("**Captain A** was away, so the AI flew the ship.")
    await world.moderator.run("battle extend")
    await b.tap("ready")
    await world.restart()
    await world.wait(DAY - MINUTE)
    assert await world.round() == 3
    assert [message.id for message in a.dms[seen:]] == [answer.id]

    await world.wait(2 * MINUTE)
    assert world.told("CaptainBack") and round_of(a.panel) == 3
    await b.tap("ready")
    assert await world.round() == 3 and (await world.missed_rounds())[0] == 0


async def test_orders_made_ready_before_leaving_are_played(world):
    a, b = await world.battle()
    await a.tap("ready")
    await a.run("airship away", time="30 days")
    await b.tap("ready")
    assert await world.round() == 2 and not world.posts("the AI flew")


async def test_the_others_can_pause_until_the_return_which_may_come_early(world, slow_pulse):
    a, b, c = await world.battle(3)
    await a.run("airship away", time="2 weeks")
    away = world.told("GoingAway")[0]
    assert "not a captain" in text(await world.moderator.tap("wait", away))
    assert "Yet to answer: **Captain C**" in text(await b.tap_in_dm("wait"))
    assert "for the other captains" in text(await a.tap("disagree"))
    await c.tap_in_dm("agree")
    await world.wait(10 * DAY)
    assert await world.progress() == ("paused", 1) and b.dms_saying("when everyone is back")

    assert "Welcome back" in text(await a.run("airship away", time="OFF"))
    due = stamp(await world.deadline())
    assert await world.status() == "running" and await world.time_left() > DAY - MINUTE
    assert all(due in text(x.told("GoesOn")[0]) for x in (a, b, c))
    assert "Every captain is back" in text(await tap_late(c, "wait", away))


async def test_a_leave_covers_lobbies_and_practice_and_orders_take_back_one_ship(world, slow_pulse):
    a, b = await world.lobby()
    await a.run("airship practice")
    await a.run("airship away", time="3 days")
    seen = len(a.dms)
    await world.moderator.tap("start")
    await world.all_ready([b])
    assert await world.round() == 1 and await world.pause(2) == "away"
    assert len(a.dms) == seen

    await a.tap("ready", await a.run("airship orders"))
    await b.tap("ready")
    assert round_of(a.dms[-1]) == 2 and await world.pause(2) == "away"
    await b.concede()
    await world.wait(3 * DAY + HOUR)
    assert await world.status(2) == "running"


async def test_a_match_in_which_all_are_away_stops_and_goes_on_when_one_returns(world, slow_pulse):
    a, b = await world.battle(time="1 h")
    await a.run("airship away", time="1 day")
    await b.run("airship away", time="2 days")
    for _ in range(4):
        await world.wait(HOUR + 1)
    assert (await world.pause(), await world.round()) == ("silence", 4)
    await world.wait(20 * HOUR)
    assert await world.status() == "running" and a.told("GoesOn")
    assert not b.told("GoesOn")


@pytest.mark.parametrize("early", [False, True])
async def test_a_result_is_told_once_when_the_captain_is_back(world, early):
    a, b = await world.battle()
    await a.run("airship away", time="1 h")
    await b.concede()
    await a.run("airship away", time="3 h")
    await b.run("airship away", time="1 h")  # B has been told already.
    await world.restart()
    await world.wait(2 * HOUR)
    assert not a.dms_saying("You win")

    if early:
        await a.run("airship away", time="off")
        assert a.dms_saying("You win")
    await world.wait(DAY // 4)
    assert (len(a.dms_saying("You win")), len(b.dms_saying("You lose"))) == (1, 1)
