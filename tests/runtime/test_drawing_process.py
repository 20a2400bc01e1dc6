"""The second process is a real one here."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from bot.ai import play_battle
from bot.engine.position import HouseRules
from bot.render import Name, draw_board, draw_preview
from bot.runtime.drawing_process import DrawingProcess
from bot.runtime.render_pool import RenderPool
from bot.text.catalogue import chat_words


@pytest.fixture
def process():
    made = DrawingProcess()
    yield made
    made.close()


async def test_posts_are_drawn_in_another_process_exactly_as_they_would_be_here(caplog):
    t, pool = chat_words("pl", (("airship", 1),)), RenderPool()
    *_, before, played = play_battle(["easy"] * 2, "auto", HouseRules(round_limit=5), 1).rounds
    board = partial(draw_board, t, played.position, played.events, {"A": Name("Żmija", "")})
    preview = partial(draw_preview, t, before.position, "A", played.orders["A"])
    pool.use_second_process()
    try:
        assert await pool.draw("posts", os.getpid) != os.getpid() == await pool.draw("taps", os.getpid)
        assert [await pool.draw("posts", work) for work in (board, preview)] == [board(), preview()]
    finally:
        pool.close()
    assert not caplog.records


def test_a_killed_process_costs_no_picture_and_is_replaced(process, caplog):
    first = process.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert process.run(os.getpid) == os.getpid() and "The drawing process failed" in caplog.text
    assert process.run(os.getpid) not in (first, os.getpid())


@pytest.mark.parametrize("killed_at", [None, 20])
def test_each_thread_gets_its_own_answer_also_if_the_process_dies(process, killed_at, caplog):
    first = process.run(os.getpid)

    def ask(number):
        if number == killed_at:
            os.kill(first, signal.SIGKILL)
        sent = bytes([number]) * 100_000  # This is more than a pipe holds, either way.
        return process.run(partial(bytes, sent)) == sent

    with ThreadPoolExecutor(3) as threads:
        assert all(threads.map(ask, range(60)))
    assert bool(caplog.records) == (killed_at is not None)
    assert process.run(os.getpid) != os.getpid()


def test_a_fault_in_the_work_is_raised_here(process):
    with pytest.raises(ZeroDivisionError):
        process.run(partial(divmod, 1, 0))


def test_it_outlasts_a_stop_signal_but_not_the_bot(process):
    pid = process.run(os.getpid)
    os.kill(pid, signal.SIGTERM)
    assert process.run(os.getpid) == pid
    process._process.stdin.close()  # This is what happens when the bot is killed.
    assert process._process.wait(60) == 0
