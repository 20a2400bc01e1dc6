"""Pictures are most of a test's time. Import `no_pictures` into a module or a conftest to go without."""

import pytest

from bot.runtime.render_pool import RenderPool


@pytest.fixture
def pictures():
    """Ask for this in one test to have its pictures drawn all the same."""


@pytest.fixture(autouse=True)
def no_pictures(request, monkeypatch):
    async def draw_nothing(*_, **__):
        return None

    if "pictures" not in request.fixturenames:
        monkeypatch.setattr(RenderPool, "draw", draw_nothing)
