"""Plays the daily battle in the demo on a phone. Plain `pytest` skips it: run `make browser-test`."""

import pytest

from tests.browser.tab import phone


@pytest.mark.parametrize("language", ["English", "Polski"])
def test_it_is_played_from_the_card_and_shared(language, tmp_path):
    with phone(390) as tab:
        tab.run("/airship settings", language=language)
        tab.run("/airship play")
        tab.screenshot(tmp_path / "card.png")
        tab.tap("daily")
        tab.enter("DM")
        tab.screenshot(tmp_path / "panel.png")
        assert tab.picture_to_helm(tab.newest) <= tab.room_height()
        while any(control["custom_id"].startswith("ab:ready:") for control in tab.controls()):
            tab.tap("ready")
        tab.screenshot(tmp_path / "end.png")
        tab.tap("daily_share")
        tab.tap("daily_tables")
        tab.screenshot(tmp_path / "tables.png")
        tab.enter("sky")
        assert "/100" in tab.newest.inner_text()
        tab.screenshot(tmp_path / "shared.png")
        assert tab.broken_pictures() == [] and tab.problems() == []
