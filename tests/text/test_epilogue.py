from dataclasses import replace

import pytest

from bot.engine import events as e
from bot.engine.layout import SHIP_IDS
from bot.engine.record import PlayedRound, Record
from bot.text.catalogue import words
from bot.text.epilogue import epilogue_lines, luck_text, verdict
from bot.text.names import Name
from tests.text.battles import position, ship, units

EN, PL = words("en"), words("pl")
HIT = e.Shot("A", "port_fore", "B", 5, 14, None, e.Hit(8, "helm", 6, 3, True))


def record(teams, *events, number=7):
    sky = position(*(ship(SHIP_IDS[seat], (seat, 0), "S", team) for seat, team in enumerate(teams)))
    played = PlayedRound(round=number, events=events, position=sky)
    return Record(seed="", commitment="", setup=sky, rounds=(played,))


def test_a_duel_won_by_gunfire():
    duel = record(
        "AB", HIT, replace(HIT, hit=None), e.Fell("B", "guns", "helm", "A"), e.Ended("A", "last_aloft")
    )
    names = {"A": Name("*Star*", "@here")}
    assert verdict(EN, duel, names) == (
        "**A** \\*Star\\* (@\u200bhere) wins! **B** Basilisk falls: **A** \\*Star\\*'s guns destroy its helm."
    )
    assert epilogue_lines(EN, duel, names) == [
        "Round 7 · B falls: A's guns destroy its helm",
        "**A**: 2 shots, 1 hit (1.5 expected)",
        "**B**: no shots",
    ]


def test_the_cause_is_an_enemys_fall_even_if_a_team_mate_fell_last():
    falls = e.Fell("D", "fire", "bow"), e.Fell("C", "rock", "bow"), e.Fell("A", "rock", "bow")
    battle = record(["sun", "sun", "moon", "moon"], *falls, e.Ended("sun", "last_aloft"))
    assert (
        verdict(EN, battle, {}) == "**Team Sun** (A, B) wins! **C** Cyclone falls: a rock destroys its bow."
    )


@pytest.mark.parametrize(
    ("ended", "line"),
    [
        (e.Ended(None, "none_aloft"), "A draw: no ship is left aloft."),
        (e.Ended(None, "level"), "A draw at the round limit: level on ships and on damage."),
        (e.Ended("B", "least_damage"), "**B** Basilisk wins at the round limit, with the least damage."),
    ],
)
def test_other_endings(ended, line):
    assert verdict(EN, record("AB", ended), {}) == line


def test_a_battle_cancelled_before_any_round():
    cancelled = replace(record("AB"), rounds=(), cancelled=True)
    assert verdict(PL, cancelled, {}) == "Bitwę odwołano, nikt nie wygrywa."
    assert epilogue_lines(PL, cancelled, {}) == ["Nie padł ani jeden strzał."]


def test_a_concession_during_set_up():
    battle = record("AB", e.Fell("A", "conceded"), e.Ended("B", "last_aloft"), number=0)
    assert epilogue_lines(EN, battle, {})[0] == "Set-up · A concedes and falls"


@pytest.mark.parametrize("t", [EN, PL])
def test_six_ships_fit(t):
    events = [replace(HIT, ship=s) for s in SHIP_IDS] * 800
    events += [e.Fell(s, "collision", "starboard_fore", "A") for s in SHIP_IDS]
    lines = epilogue_lines(t, record(SHIP_IDS, *events, number=200), dict.fromkeys(SHIP_IDS, Name("W" * 32)))
    assert len(lines) == 12
    assert units("\n".join(lines)) < 900


def test_polish_luck_has_its_plurals_and_decimal_comma():
    assert luck_text(PL, 22, 5, 7.46) == "22 strzały, 5 trafień (oczekiwano 7,5)"
