"""Plays the five lessons in the demo on a phone. Plain `pytest` skips it: run `make browser-test`."""

import pytest
from bot.chat.panel.fitting import SCREEN

from tests.browser.tab import phone

# For each lesson and round: a helm setting by its place in the menu, and buttons by action and value.
HINTED = [
    [[3], [("set", "furnace=3")]],
    [[("set", "sails=2"), 0], [0], []],
    [[], [0], [], []],
    [[("sheet",)], [("sheet",)], []],
    [[("mate",)]] * 5,
]


def steer(tab, line):
    tab.control("set", "helm").click()
    with tab.answered():
        tab.page.locator(".preview-select.is-open").get_by_role("option").nth(line).click()


def play(tab, rounds):
    """Follow the hints to a verdict, yielding at each panel."""
    for taps in rounds:
        yield
        for tap in taps:
            steer(tab, tap) if isinstance(tap, int) else tab.tap(*tap)
            yield
        tab.tap("ready")
        if not any(control["custom_id"].startswith("ab:ready:") for control in tab.controls()):
            return


@pytest.mark.parametrize("language", ["English", "Polski"])
def test_every_panel_of_every_lesson_fits_a_phone(language):
    with phone(390) as tab:
        tab.run("/airship settings", language=language)
        tab.tap("learn")
        tab.enter("DM")
        for number, rounds in enumerate(HINTED, 1):
            heights = [tab.height(tab.newest) for _ in play(tab, rounds)]
            assert max(*heights, tab.height(tab.newest)) <= SCREEN, number
            if number < len(HINTED):
                tab.tap("learn", str(number + 1))
        assert tab.broken_pictures() == [] and tab.problems() == []
