"""Work that kills the process again and again is given up, and nothing else is."""

import asyncio

import pytest

from bot.runtime.crash_guard import CrashGuard, KeepsCrashing
from bot.runtime.services import Services
from tests.resilience.mishaps import another_channel, hang
from tests.world import MINUTE


async def test_a_match_whose_ai_kills_the_bot_is_paused_and_the_others_go_on(
    world, logged_errors, monkeypatch
):
    await world.lobby(1, time="2 min")
    await world.moderator.tap("add_ai")
    await world.moderator.tap("start")
    sky = world.channel
    another_channel(world)
    others = await world.started()
    notes, at_death = world.settings.database.with_suffix(".crashes"), []

    async def die(*_):
        at_death.append(notes.read_bytes())
        await hang(world)

    with monkeypatch.context() as broken:
        broken.setattr(Services, "think", die)
        for _ in range(3):
            await world.wait(2 * MINUTE)
            await world.stop_and_start(MINUTE, lambda _: notes.write_bytes(at_death.pop()))
        await world.wait(2 * MINUTE)
    assert await world.pause() == "fault"
    assert ["died 3 times" in error for error in logged_errors.take()] == [True]
    await world.all_ready(others)
    assert await world.round(2) == 1

    await world.moderator.run("battle resume", sky)  # The host has mended the cause.
    await world.wait(3 * MINUTE)
    assert await world.progress() == ("running", 1)


async def test_work_that_ran_beside_the_killer_is_not_blamed(tmp_path):
    notes, done = tmp_path / "airship.crashes", []

    async def life(order):
        guard, at_death = CrashGuard(tmp_path / "airship.sqlite3"), []
        guard.take_over()

        async def work(name):
            async with guard.watching(name):
                await asyncio.sleep(0)
                if name == "killer":
                    at_death.append(notes.read_bytes())
                await asyncio.sleep(0)
                done.extend([] if at_death else [name])

        await asyncio.gather(*map(work, order))
        notes.write_bytes(at_death[0])

    for _ in range(3):
        await life(["neighbour", "killer"])
    with pytest.raises(KeepsCrashing, match="killer"):
        await life(["neighbour", "killer"])
    assert "neighbour" in done
