import pytest

from bot.chat.outbox import courier
from bot.runtime.render_pool import RenderPool


@pytest.fixture
def pictures():
    """Ask for this to have pictures drawn. They are most of a test's time, and few faults touch them."""


@pytest.fixture(autouse=True)
def _short_head_start(monkeypatch):
    """A panel waits for a post that hangs in real time, which simcord sits out."""
    monkeypatch.setattr(courier, "_HEAD_START", 0.05)


@pytest.fixture(autouse=True)
def _no_pictures(request, monkeypatch):
    async def draw_nothing(self, lane, work):
        return None

    if "pictures" not in request.fixturenames:
        monkeypatch.setattr(RenderPool, "draw", draw_nothing)
