from dataclasses import replace

import pytest

from bot.engine import events as e
from bot.engine.position import Beacon
from bot.engine.record import play_round
from bot.engine.ruleset import Ruleset, ShipNumbers
from bot.text.catalogue import words
from bot.text.epilogue import verdict_of
from bot.text.headlines import headlines
from bot.text.names import Name
from bot.text.story import tell_round
from tests.text.battles import position, random_battle, ship, units

EN, PL = words("en"), words("pl")
HIT = e.Shot("A", "port_fore", "B", 5, 14, None, e.Hit(8, "helm", 6, 3, True))
MISS = replace(HIT, ship="B", target="A", d20=2, hit=None)


def lines(t, events, sky, names=None):
    return headlines(t, events, sky, names or {}, 2000).splitlines()


def test_falls_come_first_then_hits_with_their_totals_then_fires():
    sky = position(
        ship("A", (0, 0), "E"),
        ship("B", (0, 5), "E", damage={"helm": 4, "sails": 1}, fire={"helm": 1}),
        replace(ship("C", (9, 9), "E", damage={"bow": 6}), aloft=False),
    )
    second = replace(HIT, hit=e.Hit(3, "sails", 1, 1, False))
    events = [e.HitRock("C", (9, 8), 6), e.Fell("C", "rock", "bow"), MISS, HIT, second]
    assert lines(EN, events, sky, {"A": Name("Star")}) == [
        "☠️ **C** Cyclone falls: a rock destroys its bow.",
        "💥 **A** Star hits **B** Basilisk: helm 4/6, disabled; sails 1/6.",
        "🪨 **C** Cyclone hits a rock: bow 6/6.",
        "🔥 **B** Basilisk is on fire: helm, fire 1/3.",
    ]
    assert lines(PL, [HIT], sky)[0] == (
        "💥 **A** Albatros trafia statek **B** Bazyliszek: ster 4/6, część wyłączona z użytku."
    )


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([MISS, MISS], "2 shots are fired, and all miss."),
        ([e.Sailed("A", (0, 0), (1, 0), "E", "E", 1, None)], "No gun fires."),
        ([e.Doused("A", "helm", 0)], "💧 **A** Albatross puts out the fire at the helm."),
        (
            [e.Collided("A", "B", "sails", 1, True)],
            "💢 **A** Albatross (bow 1/6) collides with **B** Basilisk (sails 2/6).",
        ),
    ],
)
def test_other_news(events, line):
    sky = position(ship("A", (0, 0), "E", damage={"bow": 1}), ship("B", (0, 5), "E", damage={"sails": 2}))
    assert lines(EN, events, sky) == [line]


def test_totals_follow_the_ships_class():
    barge = replace(ship("B", (0, 5), "E", damage={"helm": 4}, fire={"helm": 2}), ship_class="barge")
    ruleset = Ruleset(classes={"barge": ShipNumbers(durability=8, disabled_at=5, max_fire=2)})
    sky = position(ship("A", (0, 0), "E"), ship("B", (0, 5), "E"))
    sky = replace(sky, ruleset=ruleset, ships=(sky.ship("A"), barge))
    events = [HIT, e.FireBurned("B", "helm", 4), e.FireGrew("A", "bow", 2)]
    assert lines(EN, events, sky) == [
        "💥 **A** Albatross hits **B** Basilisk: helm 4/8.",
        "🔥 **B** Basilisk is on fire: helm 4/8, fire 2/2.",
    ]
    story = tell_round(EN, events, 2000, sky).text
    assert "burns, damage now 4/8" in story and "grows to 2/3" in story


def test_the_beacons_score_is_news():
    sky = position(ship("A", (5, 5), "E"), ship("B", (30, 5), "W"))
    played = play_round(replace(sky, beacon=Beacon(area=((4, 4), (6, 6)), goal=8)), b"")
    assert "🚩 **A** Albatross scores at the beacon: 1/8." in lines(EN, played.events, played.position)


def test_an_agreed_draw_is_told():
    played = play_round(position(ship("A", (5, 5), "E"), ship("B", (30, 5), "W")), b"", agreed_draw=True)
    [ended] = played.events
    assert verdict_of(EN, ended, played.position, played.events, {}) == "A draw, by agreement."


@pytest.mark.parametrize("number", range(4))
def test_any_limit_is_kept_and_names_go_before_news_does(number):
    names = dict.fromkeys("ABCDEF", Name("W" * 32))
    for played in random_battle(number).rounds:
        whole = headlines(PL, played.events, played.position, names, 10_000)
        assert units(headlines(PL, played.events, played.position, names, 80)) <= 80
        if "WWW" in whole:
            shorter = headlines(PL, played.events, played.position, names, units(whole) - 1)
            assert "WWW" not in shorter and shorter.count("\n") == whole.count("\n")
