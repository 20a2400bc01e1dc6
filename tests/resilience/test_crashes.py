"""A crash at any point leaves exactly one post, and every confirmed order."""

import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from bot.runtime.services import Services
from tests.resilience.mishaps import hang, intercept, is_post, requests_to
from tests.world import ENDING, HOUR, MINUTE, files, open_world, shown_ready

CRASH_TEST = Path(__file__).parents[2] / "scripts" / "crash_test.py"
BROKEN_BOTS = Path(__file__).with_name("broken_bots.py")
needs_fork = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")


@needs_fork
def test_a_real_process_killed_at_random_moments_loses_nothing():
    run = subprocess.run([sys.executable, CRASH_TEST, "--kills", "8"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    counts = dict(line.split(": ") for line in run.stdout.splitlines())
    assert int(counts["kills"]) == 8 and int(counts["matches finished"]) >= 3
    assert int(counts["panels, each sent once"]) and int(counts["results, each counted once"])


@needs_fork
def test_the_crash_test_fails_on_a_broken_bot_and_without_kills():
    run = subprocess.run([sys.executable, BROKEN_BOTS, CRASH_TEST.parent], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    verdicts = json.loads(run.stdout)
    assert "no panel for round 0" in verdicts["no panels"]
    assert "the stats are wrong" in verdicts["no stats"]
    assert "ran out in the downtime" in verdicts["no downtime given back"]
    assert "nothing was shown" in verdicts["no kills"]


def die_at(world, point):
    """The bot gets no further with any message than this, until it is restarted."""

    async def meddle(route, send):
        if not is_post(route) or point == "after recording":
            return await send()
        if point == "after sending":
            await send()
        return await hang(world)

    intercept(world, meddle)


@pytest.mark.parametrize("down", [0, 3 * HOUR])
@pytest.mark.parametrize("point", ["before sending", "after sending", "after recording"])
async def test_a_crash_leaves_one_post_and_one_panel(world, point, down):
    a, b = await world.battle()
    die_at(world, point)
    await world.all_ready([a, b])
    assert world.told_rounds() == ([0] if point == "before sending" else [0, 1])
    assert bool(await world.unsent("Post")) == (point != "after recording")

    await world.restart(down)
    await world.wait(5)

    assert world.told_rounds() == [0, 1]
    assert [len(captain.panels(2)) for captain in (a, b)] == [1, 1]
    assert not await world.unsent()
    await a.tap("ready")
    assert shown_ready(world.round_post(1)) == 1


async def test_a_crash_repeats_no_post_when_the_hosts_clock_is_ahead(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "bot.app.Services", lambda db, now, wake: Services(db, lambda: now() + timedelta(hours=1), wake)
    )
    async with open_world(tmp_path, pictures=False) as world:
        a, b = await world.battle()
        die_at(world, "after sending")
        await world.all_ready([a, b])
        await world.restart()
        assert world.told_rounds() == [0, 1]
        assert [len(captain.panels(2)) for captain in (a, b)] == [1, 1]


async def test_a_post_found_after_a_crash_keeps_its_pictures_when_edited(world, pictures):
    a, b = await world.started()
    die_at(world, "after sending")
    await world.all_ready([a, b])
    sent = set(files(world.post))
    await world.restart()
    await a.tap("ready")
    edit = requests_to(world, world.channel, "PATCH")[-1].json
    shown = {
        part["items"][0]["media"]["url"] for part in edit["components"][0]["components"] if "items" in part
    }
    assert shown_ready(world.post) == 1
    assert shown == {f"attachment://{name}" for name in sent}


async def test_a_crash_after_sending_the_last_post_does_not_repeat_it(world):
    a, _ = await world.battle()
    die_at(world, "after sending")
    await a.concede()
    await world.restart(10 * MINUTE)
    assert len(world.posts(ENDING)) == 1


async def test_a_deleted_post_is_sent_again_once_despite_a_crash_and_a_later_change(world):
    a, b, _ = await world.battle(3)
    world.delete(world.round_post(0))
    die_at(world, "after sending")
    await world.all_ready([a, b])
    await world.restart()
    post = world.round_post(0)
    assert shown_ready(post) == 2


async def test_a_crash_between_the_last_ready_and_the_dice_plays_the_round_at_the_start(world):
    a, b = await world.battle()
    world.services.uptime.online = False  # The bot's scheduler now stands still.
    await world.all_ready([a, b])
    assert world.told_rounds() == [0]
    await world.restart(HOUR)
    assert world.told_rounds() == [0, 1]
    assert not world.told("DowntimeCredited")
