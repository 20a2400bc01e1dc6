"""Discord refuses, fails, resets the connection or does not answer."""

import asyncio
import random
from collections import Counter

import aiohttp
import pytest

from tests.backend import as_bot
from tests.resilience.mishaps import (
    another_channel,
    hang,
    http_error,
    intercept,
    is_post,
    many_duels,
    ready_tap,
    requests_to,
    sql,
    visit,
)
from tests.world import HOUR, MINUTE, actions

FAILURES = [
    lambda: http_error(429),
    lambda: http_error(500),
    lambda: http_error(503),
    lambda: ConnectionResetError(104, "Connection reset by peer"),
    aiohttp.ServerDisconnectedError,
    TimeoutError,
]


async def test_fifty_deadlines_in_a_storm_of_errors_are_each_told_once_and_in_order(world):
    tables = await many_duels(world, 50)
    rng, seen, probed = random.Random(3), Counter(), set()

    async def storm(route, send):
        if route.channel_id not in probed:  # A round whose probe fails would wait, and so post nothing.
            probed.add(route.channel_id)
            if route.method == "GET":
                return await send()
        fate = rng.choices(["passes", "refused", "arrives unconfirmed"], [6, 2, 2])[0]
        seen[fate] += is_post(route)
        answer = None if fate == "refused" else await send()
        if fate != "passes":
            raise rng.choice(FAILURES)()
        return answer

    async def all_ready():
        for number, (_, captains) in enumerate(tables, 1):
            for ship, captain in zip("AB", captains, strict=True):
                confirm = await ready_tap(world, captain, ship, number)
                await confirm()

    await world.wait(HOUR - 1)
    intercept(world, storm)
    await world.wait(1)
    assert sql(world, "SELECT count(*) FROM rounds") == [(50,)]
    assert await world.unsent("Post") > 10
    await as_bot(world, all_ready())  # A second post now queues behind the first.
    await world.wait(40 * MINUTE)

    assert min(seen.values()) > 30
    assert not await world.unsent()
    assert sql(world, "SELECT DISTINCT status, round FROM matches") == [("running", 2)]
    for channel, captains in tables:
        assert world.told_rounds(channel) == [0, 1]
        for captain in captains:
            assert len(captain.panels(2)) == 1
            assert len(captain.panels(1)) <= 1  # A panel that is out of date is not sent.


async def test_every_try_carries_the_same_nonce_and_waits_longer(world):
    a, b = await world.battle()
    before = len(requests_to(world, world.channel))
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503, times=None)
    await world.all_ready([a, b])
    await world.wait(HOUR)
    tries = [request.json for request in requests_to(world, world.channel)[before:]]
    assert 10 < len(tries) < 25
    [(nonce, enforced)] = {(body["nonce"], body["enforce_nonce"]) for body in tries}
    assert enforced and len(nonce) <= 25
    assert nonce not in [request.json["nonce"] for request in requests_to(world, world.channel)[:before]]


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_channel_that_hangs_holds_up_no_other_and_is_tried_again(world, arrives):
    slow, stuck = world.channel, await world.battle()
    another_channel(world)
    others = await world.battle()
    hangs = [True]

    async def meddle(route, send):
        if is_post(route, slow) and hangs and hangs.pop():
            if arrives:
                await send()
            await hang(world)
        return await send()

    intercept(world, meddle)
    await world.all_ready(stuck + others)
    await world.wait(2)  # The panels wait that long for their post.
    await world.all_ready(stuck)
    assert world.told_rounds() == [0, 1]
    assert world.told_rounds(slow) == ([0, 1] if arrives else [0])
    await world.wait(2 * MINUTE)
    assert world.told_rounds(slow) == [0, 1, 2]


async def test_more_hanging_channels_than_the_courier_has_hands_only_delay_the_rest(world):
    *slow, (last, _) = await many_duels(world, 14)

    async def meddle(route, send):
        if any(is_post(route, channel) for channel, _ in slow):
            await hang(world)
        return await send()

    intercept(world, meddle)
    await world.wait(HOUR + 3 * MINUTE)
    assert world.told_rounds(last) == [0]


async def test_a_late_refusal_from_the_old_channel_does_not_stop_a_match_that_has_moved(world):
    old, captains = world.channel, await world.battle()
    answered = asyncio.Event()

    async def meddle(route, send):
        if is_post(route, old):
            await hang(world, answered)
            raise http_error(403, 50013)
        return await send()

    intercept(world, meddle)
    await world.all_ready(captains)
    await world.moderator.run("battle pause")
    another_channel(world)
    await world.moderator.run("battle resume", match=1)
    answered.set()
    await world.env.settle()
    assert await world.status() == "running"
    assert world.told_rounds() == [1]
    visit(world, old)
    assert world.told_rounds() == [0]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_are_tried_once_and_not_in_a_loop(world, code):
    a, b = await world.battle(time="1 h")
    inbox = a.user.dm_channel
    before = len(requests_to(world, inbox))
    world.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=code, times=None)
    for _ in range(3):
        await a.tap("ready", await a.run("airship orders"))
        await b.tap("ready")
    await world.restart()
    await world.wait(50 * MINUTE)
    assert len(requests_to(world, inbox)) == before + 1
    assert world.told_rounds() == [0, 1, 2, 3]
    assert len(world.posts(f"<@{a.id}>")) == 1  # That is the reminder.
    assert not await world.unsent()


@pytest.mark.parametrize(("status", "code"), [(403, 40003), (404, 10008), (500, 0)])
async def test_a_passing_refusal_does_not_count_as_closed_dms(world, status, code):
    a, b = await world.battle()
    world.env.inject_error("POST", f"/channels/{a.user.dm_channel.id}/messages", status=status, code=code)
    await world.all_ready([a, b])
    await world.wait(10)
    assert len(a.panels(2)) == 1


async def test_an_order_is_kept_and_answered_when_the_panel_cannot_be_edited(world):
    a, _ = await world.battle()
    world.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert actions(await a.tap("ready")) == ["page", "board"]  # These are the buttons of Ready's receipt.
    assert await world.ready_ships() == "A"
