import pytest

from bot.runtime.render_pool import RenderPool


@pytest.fixture
def pictures():
    """Ask for this to have pictures drawn. They are most of a test's time, and few faults touch them."""


@pytest.fixture(autouse=True)
def _no_pictures(request, monkeypatch):
    async def draw_nothing(self, lane, work):
        return None

    if "pictures" not in request.fixturenames:
        monkeypatch.setattr(RenderPool, "draw", draw_nothing)
