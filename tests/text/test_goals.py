"""A melee and each side of a mission, in words."""

import re
from dataclasses import replace

import pytest

from bot.ai import play_battle
from bot.engine.events import Returned, Tallied
from bot.engine.goals import Harbour, Mission
from bot.scenarios import MISSIONS
from bot.text.catalogue import LANGUAGES, words
from bot.text.epilogue import epilogue_lines, standing_lines, verdict
from bot.text.goals import goal_wording, task_of
from bot.text.headlines import headlines
from bot.text.names import Name
from tests.text.battles import position, ship

EN = words("en")
NAMES = {
    letter: Name(captain=name) for letter, name in zip("ABCD", ("Ola", "Jan", "Iza", "Tom"), strict=True)
}
PORT = Harbour(area=((30, 10), (33, 13)), ships=("B",))
TASKS = {
    "escort": Mission(team="sun", protect=("B",), harbour=PORT),
    "run": Mission(team="sun", harbour=replace(PORT, ships=("A", "B"), needed=1)),
    "siege": Mission(team="sun", holds_out=True),
    "hunt": Mission(team="sun", protect=("A", "B"), holds_out=True),
}


def sky_with(task):
    ships = ship("A", (5, 5), "E", "sun"), ship("B", (20, 11), "E", "sun"), ship("C", (30, 25), "W", "moon")
    return replace(position(*ships), mission=TASKS[task])


@pytest.mark.parametrize(
    ("task", "sun", "moon"),
    [
        (
            "escort",
            "Team Sun must bring B into the harbour by round 9.",
            "Team Moon must bring down B or hold out to the end of round 9. "
            "You lose if B reaches the harbour.",
        ),
        (
            "run",
            "Team Sun must bring A or B into the harbour by round 9.",
            "Team Moon must hold out to the end of round 9. You lose if A or B reaches the harbour.",
        ),
        (
            "siege",
            "Team Sun must hold out to the end of round 9.",
            "Team Moon must bring down every enemy by round 9.",
        ),
        (
            "hunt",
            "Team Sun must keep A and B aloft and hold out to the end of round 9.",
            "Team Moon must bring down A or B by round 9.",
        ),
    ],
)
def test_a_lobby_tells_the_task_of_the_side_that_people_fly(task, sun, moon):
    told = [task_of(EN, TASKS[task], 9, sides) for sides in (["sun"], ["moon"], ["moon", "sun"])]
    assert told == [sun, moon, sun]


@pytest.mark.parametrize(
    ("task", "reader", "told"),
    [
        ("escort", "A", "Bring **Jan** into the harbour. You lose if **Jan** falls."),
        (
            "escort",
            "B",
            "Bring your ship into the harbour. You lose if your ship falls. "
            "This course ends 10 squares from the harbour.",
        ),
        (
            "escort",
            "C",
            "Bring down **Jan** to win. You lose if **Jan** reaches the harbour. "
            "You also win when time runs out.",
        ),
        ("siege", "A", "Hold out to the end."),
        ("siege", "C", "Bring down every enemy."),
        ("hunt", "C", "Bring down **Ola** or **Jan** to win."),
    ],
)
def test_the_panel_gives_each_captain_their_own_task(task, reader, told):
    sky = sky_with(task)
    assert goal_wording(EN, sky, NAMES).task(sky.ship(reader), sky.ship(reader).at) == told


def test_a_harbour_that_can_no_longer_win_is_not_asked_for():
    sky = replace(sky_with("escort"), mission=Mission(team="sun", harbour=PORT))
    sky = sky.with_ships([sky.ship("B").changed(aloft=False)])
    assert goal_wording(EN, sky, NAMES).task(sky.ship("A"), (5, 5)) == (
        "Too few ships are left to win at the harbour. Bring down every enemy."
    )


def test_a_melees_posts_give_the_engines_score_and_every_return():
    record, returns = play_battle(["normal"] * 4, "alone", seed=3, scenario="melee"), 0
    for played in record.rounds[1:-1]:
        sky, goal = played.position, goal_wording(EN, played.position, NAMES)
        told = " ".join(goal.news(played.events))
        if any(isinstance(event, Tallied) for event in played.events):
            score = re.findall(r"\*\*(\w+)\*\* (−?\d+)", told.partition("The score is")[2])
            assert {name: int(n.replace("−", "-")) for name, n in score} == {
                NAMES[each.id].captain: sky.points(each.team) for each in sky.ships
            }
        back = {event.ship for event in played.events if isinstance(event, Returned)}
        assert {s for s in NAMES if NAMES[s].captain in told.partition("🔄")[2]} == back
        assert {each.id for each in sky.ships if goal.own_return(each, played.events)} == back
        returns += len(back)
    assert returns
    last = record.rounds[-1]
    winner = last.position.outcome.winner
    assert verdict(EN, last.events, last.position, NAMES) == (
        f"**{NAMES[winner].captain}** wins with {last.position.points(winner)} points"
    )
    assert epilogue_lines(EN, record, NAMES)[0].startswith(f"1st · **{NAMES[winner].captain}**")


@pytest.mark.parametrize("key", [*MISSIONS, "melee"])
def test_a_whole_battle_is_told_in_both_languages_with_no_gap_in_a_sentence(key):
    record = play_battle(["easy"] * 3, "alone", seed=2, scenario=key)
    told = {}
    for language in LANGUAGES:
        t, lines = words(language), []
        for played in record.rounds:
            goal = goal_wording(t, played.position, NAMES)
            lines += headlines(t, played.events, played.position, NAMES)
            lines += [goal.task(each, each.at) for each in played.position.aloft()]
        last = record.rounds[-1]
        lines += [goal.opening(), *standing_lines(t, last.events, last.position, NAMES)]
        told[language] = [str(line) for line in lines]
        assert [line for line in told[language] if re.search(r"[{}]|  | \.|\bNone\b", line)] == []
    assert not set(told["en"]) & set(told["pl"])
