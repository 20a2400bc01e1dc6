"""Whose picture is drawn first. The drawing is held back by events, so nothing here is timed."""

import asyncio
import queue
import threading

import pytest

from bot.runtime import render_pool
from bot.runtime.render_pool import LANES, QueueFull, RenderPool, drawing_for, give_way


@pytest.fixture
def go():
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(render_pool, "_GIVES_WAY_FOR", 600)
    made = RenderPool()
    yield made
    made.close()


@pytest.fixture
def steps(pool, monkeypatch):
    """What the drawing threads do, in order. A thread adds "waits" as it stops to give way to play."""
    done, signal = queue.Queue(), pool._no_play_waits

    def wait(seconds):
        if seconds > 1 and not signal.is_set():
            done.put("waits")
        return threading.Event.wait(signal, seconds)

    monkeypatch.setattr(signal, "wait", wait)
    return done


async def next_of(steps):
    return await asyncio.to_thread(steps.get, timeout=60)


async def queued(pool, lane, work, person=None):
    with drawing_for(person):
        task = asyncio.create_task(pool.draw(lane, work))
    await asyncio.sleep(0)
    return task


@pytest.mark.parametrize("lane", ["taps", "asked", "asked_replays"])
async def test_one_persons_many_pictures_do_not_precede_anothers_one(pool, go, lane):
    drawn = []
    tasks = [await queued(pool, lane, lambda: go.wait() and drawn.append("spam"), 1) for _ in range(5)]
    tasks.append(await queued(pool, lane, lambda: drawn.append("other"), 2))
    go.set()
    await asyncio.gather(*tasks)
    assert drawn == ["spam", "other", "spam", "spam", "spam", "spam"]


@pytest.mark.parametrize("play", ["taps", "posts", "replays"])
@pytest.mark.parametrize("asked", ["asked", "asked_replays"])
async def test_what_is_asked_for_waits_until_play_is_drawn(pool, go, steps, play, asked):
    playing = await queued(pool, play, go.wait)
    looking = await queued(pool, asked, lambda: steps.put("drawn"))
    assert await next_of(steps) == "waits"
    go.set()
    assert await next_of(steps) == "drawn"
    await asyncio.gather(playing, looking)


async def test_a_replay_that_was_asked_for_pauses_between_frames_while_a_tap_is_answered(pool, go, steps):
    def two_frames():
        steps.put("first frame")
        go.wait()
        give_way()
        steps.put("second frame")

    replay = await queued(pool, "asked_replays", two_frames)
    assert await next_of(steps) == "first frame"
    with pool.answering_tap():
        go.set()
        assert await next_of(steps) == "waits"
    assert await next_of(steps) == "second frame"
    await replay


async def test_endless_taps_hold_a_long_drawing_back_only_once(pool, monkeypatch):
    monkeypatch.setattr(render_pool, "_GIVES_WAY_FOR", 0.05)
    with pool.answering_tap():
        async with asyncio.timeout(60):
            assert len(await pool.draw("asked_replays", lambda: [give_way() for _ in range(5000)])) == 5000


async def test_a_replay_being_drawn_holds_up_neither_taps_nor_posts(pool, go):
    replays = [await queued(pool, lane, go.wait) for lane in ("asked_replays", "replays")]
    assert [await pool.draw(lane, lambda: "drawn") for lane in ("taps", "posts")] == ["drawn", "drawn"]
    assert not any(replay.done() for replay in replays)
    go.set()
    await asyncio.gather(*replays)


async def test_two_of_a_posts_pictures_are_drawn_at_once(pool):
    both = threading.Barrier(2, timeout=30)
    assert set(await asyncio.gather(pool.draw("posts", both.wait), pool.draw("posts", both.wait))) == {0, 1}


@pytest.mark.parametrize("lane", LANES)
async def test_every_queue_is_bounded_and_takes_work_again_once_it_has_emptied(pool, go, lane):
    waiting = [await queued(pool, lane, go.wait) for _ in range(LANES[lane].pictures)]
    if LANES[lane].asked_for:
        with pytest.raises(QueueFull):
            await pool.draw(lane, lambda: "drawn")
    else:
        assert await pool.draw(lane, lambda: "drawn") is None
    go.set()
    assert all(await asyncio.gather(*waiting))
    assert await pool.draw(lane, lambda: "drawn") == "drawn"
