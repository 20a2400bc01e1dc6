"""The shipped missions keep their promises. How often each way of playing wins is in docs/missions.md."""

import re

import pytest

from bot.scenarios import MISSIONS, shipped
from scripts.missions import play

each_mission = pytest.mark.parametrize("key", MISSIONS)


@each_mission
def test_it_seats_three_friends_for_a_short_battle_with_a_story_and_three_stars(key):
    mission = shipped(key)
    assert (tuple(mission.open_ships), mission.open_sides) == (("A", "B", "C"), ("sun",))
    assert 6 <= mission.rules.round_limit <= 12 and mission.stars.most == 3
    assert [len(re.findall(r"(?<!\d)\.|\.$", story)) for story in (mission.blurb.en, mission.blurb.pl)] == [
        2,
        2,
    ]


def test_there_is_an_escort_a_blockade_run_a_siege_and_a_hunt():
    def kind(mission):
        goal = mission.goal
        if goal.team not in mission.open_sides:
            return "hunt"
        return "siege" if goal.holds_out else "escort" if set(goal.protect) & set(mission.ai) else "run"

    assert {kind(shipped(key)) for key in MISSIONS} == {"escort", "run", "siege", "hunt"}


@each_mission
def test_only_tapping_ready_loses_it(key):
    assert play(shipped(key), "ready", seed=1).last_sky().outcome.winner == "moon"
