"""Plays a melee and a mission for two in the demo at phone width."""

from tests.browser.tab import phone


def test_a_melee_of_four_is_played_from_the_first_message():
    with phone(360) as tab:
        tab.tap("demo", value="melee")
        tab.enter("DM")
        for _ in range(3):
            tab.tap("ready")
        tab.enter("sky")
        assert tab.message("Round 2").count() and not tab.broken_pictures() and not tab.problems()


def test_two_friends_fly_a_mission_in_a_thread():
    with phone(360) as tab:
        tab.tap("missions")
        tab.tap("mission_lobby")
        tab.view_as("Captain B")
        tab.tap("join")
        tab.view_as("Captain A")
        tab.tap("start")
        for captain in ("Captain A", "Captain B"):
            tab.view_as(captain)
            tab.enter("DM")
            tab.tap("ready")
        tab.enter("Captain A")
        assert tab.message("Round 1").count() and not tab.broken_pictures() and not tab.problems()
