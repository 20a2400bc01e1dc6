"""Plays the daily battle in tests, on a duel that is quick to make."""

from functools import cache

import pytest

from bot import scenarios
from bot.ai.battle import play_battle
from bot.ai.daily_duel import DailyDuel
from tests.world import controls


@cache
def _quick_duel():
    scenario = scenarios.shipped()
    record = play_battle(["normal", "normal"], "auto", scenario.rules, 1, scenario)
    return DailyDuel("classic", record.setup, record.rounds[5], "B")


@pytest.fixture(autouse=True)
def quick_duels(monkeypatch):
    """A date's real duel takes seconds to make, so every date gets the same quick one."""
    monkeypatch.setattr("bot.ai.daily_duel.daily_duel", lambda day: _quick_duel())


async def finish(person, panel=None):
    """Tap Ready to the end, and return the last message."""
    panel = panel or person.panel
    while controls(panel, "ready"):
        panel = await person.tap("ready", panel)
    return panel


async def play_daily(person, channel=None):
    await person.run("airship daily", channel)
    return await finish(person)
