from dataclasses import replace
from typing import get_args

import pytest

from bot.engine import events as e
from bot.engine.goals import Beacon
from bot.engine.layout import SHIP_IDS
from bot.engine.position import Outcome
from bot.engine.record import PlayedRound, Record
from bot.text.catalogue import words
from bot.text.epilogue import epilogue_lines, luck_text, standing_lines, verdict
from bot.text.names import Name
from tests.text.battles import position, ship

EN, PL = words("en"), words("pl")
HIT = e.Shot("A", "port_fore", "B", 5, 14, None, e.Hit(8, "helm", 6, 3, True))


def record(teams, *events, number=7):
    sky = position(*(ship(SHIP_IDS[seat], (seat, 0), "S", team) for seat, team in enumerate(teams)))
    played = PlayedRound(round=number, events=events, position=sky)
    return Record(seed="", commitment="", setup=sky, rounds=(played,))


def last_words(t, battle, names):
    return verdict(t, battle.rounds[-1].events, battle.setup, names)


def test_a_duel_won_by_gunfire():
    duel = record(
        "AB", HIT, replace(HIT, hit=None), e.Fell("B", "guns", "helm", "A"), e.Ended("A", "last_aloft")
    )
    names = {"A": Name("Star", "*@here*")}
    assert last_words(EN, duel, names) == "**\\*@\u200bhere\\*** shoots **Basilisk** down and wins"
    assert epilogue_lines(EN, duel, {"A": Name("Star", "Ola")}) == [
        "**Ola** (Star): 2 shots, 1 hit (1.5 expected)",
        "**Basilisk**: no shots",
    ]


def test_each_cause_has_its_own_verdict():
    duels = [
        record("AB", e.Fell("B", cause, "bow"), e.Ended("A", "last_aloft")) for cause in get_args(e.Cause)
    ]
    assert len({last_words(t, duel, {}) for duel in duels for t in (EN, PL)}) == 2 * len(duels)


def test_the_cause_is_an_enemys_fall_even_if_a_team_mate_fell_last():
    falls = e.Fell("D", "fire", "bow"), e.Fell("C", "rock", "bow"), e.Fell("A", "rock", "bow")
    battle = record(["sun", "sun", "moon", "moon"], *falls, e.Ended("sun", "last_aloft"))
    assert last_words(EN, battle, {}) == "**Team Sun** wins as **Cyclone** is wrecked on a rock"


def test_a_teams_captains_are_named_and_a_beacon_gives_the_score():
    beacon = Beacon(area=((4, 4), (6, 6)), goal=8, points={"sun": 8, "A": 5})
    sky = replace(record(["A", "sun", "sun"]).setup, beacon=beacon, outcome=Outcome("sun"))
    assert standing_lines(EN, (), sky, {"A": Name(captain="Ola"), "B": Name(captain="Jan")}) == [
        "The winners are **Jan** and **Cyclone**.",
        "🚩 The final score is **Team Sun** 8, **Ola** 5.",
    ]


def test_a_winner_with_fewer_points_is_explained():
    beacon = Beacon(area=((4, 4), (6, 6)), goal=8, points={"A": 5, "B": 4})
    sky = record("AB").setup
    sky = replace(sky.with_ships([replace(sky.ship("A"), aloft=False)]), beacon=beacon, outcome=Outcome("B"))
    assert standing_lines(EN, (), sky, {}) == [
        "🚩 The final score is **Albatross** 5, **Basilisk** 4. "
        "Only a side that is still aloft can win, whatever its points."
    ]


@pytest.mark.parametrize(
    ("ended", "line"),
    [
        (e.Ended(None, "none_aloft"), "A draw: no ship is left aloft"),
        (e.Ended(None, "agreed"), "A draw, by agreement"),
        (e.Ended(None, "level"), "A draw at the round limit: level on ships and on damage"),
        (e.Ended("B", "beacon"), "**Basilisk** wins by holding the beacon"),
        (e.Ended("B", "least_damage"), "**Basilisk** wins at the round limit, with the least damage"),
    ],
)
def test_other_endings(ended, line):
    assert last_words(EN, record("AB", ended), {}) == line


def test_a_battle_cancelled_before_any_round():
    cancelled = replace(record("AB"), rounds=(), cancelled=True)
    assert epilogue_lines(PL, cancelled, {}) == ["Nie padł ani jeden strzał."]


def test_an_earlier_fall_is_recalled():
    battle = record("ABC", e.Fell("A", "conceded"), number=0)
    assert epilogue_lines(EN, battle, {})[-1] == "Set-up · **Albatross** concedes and falls."


def test_a_fall_is_credited_to_whoever_flew_the_ship_then():
    names = {"A": Name(captain="Cleo", earlier=((Name(captain="Ada"), 8),))}
    lines = epilogue_lines(EN, record("ABC", HIT, e.Fell("B", "guns", "helm", "A")), names)
    assert lines[0].startswith("**Ada**, then **Cleo**: 1 shot") and "when **Ada**'s guns" in lines[-1]


def test_polish_luck_has_its_plurals_and_decimal_comma():
    assert luck_text(PL, 22, 5, 7.46) == "22 strzały, 5 trafień (oczekiwano 7,5)"
