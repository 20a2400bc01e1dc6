"""Plays the lessons in the demo on a phone. Plain `pytest` skips it: run `make browser-test`."""

import re
from contextlib import nullcontext

import pytest

from tests.browser.tab import phone

SURE = "on all of their courses, and nobody|przy każdym kursie wroga, a ciebie nikt"  # This is a helm line.
# For each lesson and round: a helm setting by its place in the menu, an order for the crew by its words,
# and buttons by action and value.
HINTED = [
    [[3], [("set", "furnace=3")]],
    [[("set", "sails=2"), 0], [0], []],
    [[], [0], [], []],
    [["Put out the fire|Ugaś pożar"], [], []],
    [[("mate",)]] * 5,
    [["Man the port guns|Obsadź lewe działa"], [], []],
    [[SURE]] * 3,
]


def pick(tab, line):
    (tab.control("pick") if isinstance(line, str) and line != SURE else tab.control("set", "helm")).click()
    lines = tab.page.locator(".preview-select.is-open").get_by_role("option")
    wanted = lines.filter(has_text=re.compile(line)).first if isinstance(line, str) else lines.nth(line)
    # Picking the line that is already chosen sends nothing.
    with nullcontext() if wanted.get_attribute("aria-selected") == "true" else tab.answered():
        wanted.click()


def play(tab, rounds):
    """Follow the hints to a verdict, yielding at each panel."""
    for taps in rounds:
        yield
        for tap in taps:
            tab.tap(*tap) if isinstance(tap, tuple) else pick(tab, tap)
            yield
        tab.tap("ready")
        if not any(control["custom_id"].startswith("ab:ready:") for control in tab.controls()):
            return


@pytest.mark.parametrize("language", ["English", "Polski"])
def test_every_panel_of_every_lesson_shows_the_picture_and_the_helm_together(language):
    with phone(390) as tab:
        tab.run("/airship settings", language=language)
        tab.tap("learn")
        tab.enter("DM")
        for number, rounds in enumerate(HINTED, 1):
            spans = [tab.picture_to_helm(tab.newest) for _ in play(tab, rounds)]
            assert max(spans) <= tab.room_height(), number
            if number < len(HINTED):
                tab.tap("learn", str(number + 1))
        assert tab.broken_pictures() == [] and tab.problems() == []
