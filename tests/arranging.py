"""Helpers for tests of time and seats, where pictures are not the subject."""

import pytest

from bot.runtime.render_pool import RenderPool
from tests.world import buttons, text


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """Import this into a test module, and the bot sends its words alone."""

    async def draw(*_, **__):
        return None

    monkeypatch.setattr(RenderPool, "draw", draw)


def dms(person, containing):
    return [message for message in person.dms if containing in text(message)]


def dm_with(person, label):
    return [message for message in person.dms if label in buttons(message)][-1]


def stamp(moment):
    """How a message shows this moment."""
    return f"<t:{int(moment.timestamp())}:f>"


async def concede(person):
    return await person.tap("Concede", await person.run("airship concede"))
