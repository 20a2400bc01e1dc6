import random
from collections import Counter

import pytest

from bot.ai import CAPTAINS, advise, play_battle
from bot.ai.captains.first_mate import explain
from bot.engine.choices import set_if_legal
from bot.engine.compass import distance
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, Doused, HitRock, Repaired, Shot
from bot.engine.parts import GUNS
from bot.engine.position import HouseRules
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from bot.scenarios import parse_scenario, shipped
from bot.text.advice import Broadside, DamageControl, Manoeuvre, reason_line
from bot.text.catalogue import words
from tests.engine.skies import crowded, position, ship

ODD = 'name = "Odd"\n[ruleset.ship]\ncrew = 8\ncrew_to_douse = 1\ncrew_moves = 3\ntop_helm = 1\nmax_fire = 2'
SET_UPS = [(), (shipped("beacon"), ["cutter", "ironclad"]), (parse_scenario(ODD),)]
REASONS = [
    *(Broadside(side, guns, "B", 8, 0.6) for side in ("port", "starboard") for guns in (1, 2)),
    *(DamageControl(job, "port_aft") for job in ("put_out", "douse", "repair", "muster")),
    *(
        Manoeuvre(aim, "B", 12, loads)
        for aim in ("clear_rock", "hold_beacon", "to_beacon", "close", "open", "keep")
        for loads in (0, 1, 4)
    ),
]


def test_the_advice_is_what_normal_would_play():
    for seed in range(30):
        sky = crowded(random.Random(seed), odd=seed % 2)
        advice = advise(sky, "A", random.Random(seed))
        assert advice.sheet == CAPTAINS["normal"](sky, "A", random.Random(seed))
        assert reason_line(words("pl"), advice.reason).endswith(".")


def test_the_reason_comes_true_if_the_enemy_holds_course_and_fire():
    seen = Counter()
    for seed in range(25):
        for played in play_battle(["normal", "easy"], "auto", HouseRules(), seed, *SET_UPS[seed % 3]).rounds[
            :-1
        ]:
            sky, rng = played.position, random.Random(seed)
            advice = advise(sky, "A", rng)
            steady = set_if_legal(sky.ship("B"), Sheet(within=0), "helm", 0)
            after, events = resolve(sky, {"A": advice.sheet, "B": steady}, RandomDice(rng))
            if not after.outcome and not any(isinstance(event, Collided) for event in events):
                seen[check(advice.reason, sky, after, events)] += 1
    assert seen.keys() >= {"broadside", "put_out", "douse", "repair", "muster", "close", "open", "keep"}
    assert seen.keys() >= {"hold_beacon", "to_beacon"}


def check(reason, before, after, events):
    match reason:
        case Broadside(side, guns, target, squares, chance):
            shots = [(GUNS[e.gun], e.target, e.distance) for e in events if isinstance(e, Shot)]
            assert shots == [(side, target, squares)] * guns
            assert chance == (20 - squares) / 20
            return "broadside"
        case DamageControl("put_out" | "douse" as job, part):
            left = min(e.left for e in events if isinstance(e, Doused) and e.part == part)
            assert (left == 0) == (job == "put_out")
        case DamageControl("repair" as job, part):
            assert any(isinstance(e, Repaired) and e.part == part for e in events)
        case DamageControl(job, part):
            assert before.ship("A").fire[part]
            assert after.ship("A").crew[part] > before.ship("A").crew[part]
        case Manoeuvre("hold_beacon" | "to_beacon" as job):
            assert (after.points("A") > before.points("A")) == (job == "hold_beacon")
        case Manoeuvre(job, enemy, squares, loads):
            was, now = (distance(sky.ship("A").at, sky.ship(enemy).at) for sky in (before, after))
            assert now == squares
            clear = not any(isinstance(e, HitRock) and e.ship == "A" for e in events)
            assert {"close": now < was, "open": now > was, "keep": now == was, "clear_rock": clear}[job]
            assert loads == sum(e.kind == "card_turned" and e.part in GUNS for e in events)
    return job


def test_a_rock_is_named_only_if_the_sheet_avoids_it():
    sky = position(ship("A", (5, 5), cards={"furnace": 2}), rocks=[(7, 5)])
    assert explain(sky, "A", Sheet(set={"helm": 2})).aim == "clear_rock"
    assert explain(sky, "A", Sheet()).aim == "close"


def test_every_reason_has_a_line_of_its_own_in_each_language():
    lines = [reason_line(words(language), reason) for language in ("en", "pl") for reason in REASONS]
    assert len(set(lines)) == len(lines)
    assert all(len(line) < 140 and "\n" not in line for line in lines)


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "If B holds course, 2 guns fire to port at distance 8: 60% each."),
        (
            "pl",
            "Jeśli B utrzyma kurs, 2 działa strzelą z lewej burty z odległości 8: po 60% szans na trafienie.",
        ),
    ],
)
def test_a_broadside_in_words(language, line):
    assert reason_line(words(language), Broadside("port", 2, "B", 8, 0.6)) == line
