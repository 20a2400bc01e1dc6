"""A short run of the random player. For a long one: python -m tests.random_player"""

from unittest.mock import AsyncMock

import pytest

from tests.random_player.player import play


async def test_every_promise_holds_in_a_short_run(tmp_path):
    tried, reached = await play(tmp_path, seed=0, steps=250)
    assert reached["round played"] and reached["match finished"]
    assert reached["restored in play"] and len(tried) > 30


@pytest.mark.parametrize(
    ("taken_out", "complaint"),
    [
        ("bot.chat.ui.answering.Answer.say", "without an answer"),
        ("bot.store.matches.next_due", r"match \d+: (due|all are ready)"),
    ],
)
async def test_a_broken_bot_is_caught(tmp_path, monkeypatch, taken_out, complaint):
    monkeypatch.setattr(taken_out, AsyncMock(return_value=None))
    with pytest.raises(AssertionError, match=complaint):
        await play(tmp_path, seed=0, steps=250)
