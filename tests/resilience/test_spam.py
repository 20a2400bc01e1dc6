"""One person cannot stall the rest."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from bot.matches.play import orders
from bot.model.request import Refusal
from bot.outbox import courier
from bot.runtime.allowance import AT_ONCE, RATES, Allowance
from tests.backend import as_bot
from tests.resilience.mishaps import another_channel, hang, many_duels
from tests.world import MINUTE, files, text


def count_drawing(world):
    lanes = []

    async def draw(lane, work):
        lanes.append(lane)

    world.bot.render_pool.draw = draw
    return lanes


@pytest.mark.parametrize(("command", "what"), [("board", "board"), ("replay", "replay"), ("rules", "guide")])
async def test_a_costly_request_has_a_stated_rate_for_each_person(world, command, what):
    a, b = await world.played()
    lanes = count_drawing(world)
    for _ in range(RATES[what].most):
        assert "a minute" not in text(await a.run(f"airship {command}"))
    assert lanes and all(lane.startswith("asked") for lane in lanes)
    await world.wait(15)
    lanes.clear()
    refusal = text(await a.run(f"airship {command}"))
    assert f"up to {RATES[what].most} of these a minute" in refusal and "again in 45 s" in refusal
    assert not lanes

    assert "a minute" not in text(await b.run(f"airship {command}"))
    await a.ready()
    assert await world.ready_ships() == "A"
    await world.wait(45)
    assert "a minute" not in text(await a.run(f"airship {command}"))


def test_a_clock_set_back_locks_nobody_out():
    allowance, now = Allowance(), datetime(2026, 1, 1, tzinfo=UTC)
    for _ in range(RATES["replay"].most):
        allowance.spend(1, "replay", now)
    with pytest.raises(Refusal):
        allowance.spend(1, "replay", now)
    allowance.spend(1, "replay", now - timedelta(hours=1))


async def test_someone_with_too_many_requests_waiting_is_turned_away_at_once_and_nobody_else(world):
    a, b = await world.started()
    with ExitStack() as waiting:
        for _ in range(AT_ONCE):
            waiting.enter_context(world.services.allowance.serving(a.id))
        assert "hands full" in text(await a.run("airship board"))
        assert "hands full" in text(await a.tap("ready"))
        await b.ready()
    assert await world.ready_ships() == "B"
    await a.ready()
    assert world.told_rounds() == [0]


async def test_last_posts_that_wait_for_replays_hold_no_slot_and_go_without_in_the_end(world, monkeypatch):
    monkeypatch.setattr(courier, "_AT_ONCE", 2)
    tables = await many_duels(world, 3)
    another_channel(world)
    captains = await world.started()

    async def draw(lane, work):
        if lane == "replays":
            await hang(world)

    async def concede_all():
        for number, (_, (captain, _)) in enumerate(tables, 1):
            await orders.concede(world.services, number, captain.player)

    world.bot.render_pool.draw = draw
    await as_bot(world, concede_all())
    await world.all_ready(captains)
    assert world.told_rounds() == [0]
    assert await world.unsent("LastPost") == 3

    await world.wait(MINUTE)
    for number, (channel, _) in enumerate(tables, 1):
        last = world.ending(channel)
        assert list(files(last)) == [f"airship-battle-{number}.json"]
