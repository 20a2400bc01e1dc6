"""Reviews a duel in the demo, and plays on from it. Plain `pytest` skips it: run `make browser-test`."""

import pytest

from tests.browser.tab import phone


def has(tab, action):
    return any(control["custom_id"].startswith(f"ab:{action}:") for control in tab.controls())


def play(tab, rounds, last):
    """Tap Ready so often and concede, unless the battle ends first with a button for the action `last`."""
    for _ in range(rounds):
        tab.tap("ready")
        if has(tab, last):
            return
    tab.run("/airship concede")
    tab.tap("concede_now")
    if not has(tab, last):
        tab.tap("ready")


def walk(tab, language):
    """Yield the name of each message as it is shown, with the action of a control on it."""
    tab.run("/airship settings", language=language)
    tab.run("/airship practice", scenario="kirmish")
    tab.enter("DM")
    play(tab, 6, "review")
    yield "result", "review"
    tab.tap("review")
    yield "review", "review_page"
    tab.tap("review_page")
    yield "costly", "play_from"
    tab.tap("play_from")
    yield "retry", "ready"
    play(tab, 6, "retry")
    yield "end", "retry"


@pytest.mark.parametrize("language", ["English", "Polski"])
def test_a_review_leads_to_another_try_and_each_page_is_at_most_two_screens(language):
    with phone(390) as tab:
        for name, action in walk(tab, language):
            assert name == "result" or tab.height(tab.message_with(action)) <= 2 * tab.room_height(), name
        assert tab.broken_pictures() == [] and tab.problems() == []
