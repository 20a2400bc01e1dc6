import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine import events as e
from bot.engine.goals import Beacon
from bot.engine.parts import PARTS
from bot.engine.record import play_round
from bot.text.catalogue import words
from bot.text.headlines import headlines
from bot.text.names import Name
from bot.text.terms import part_name
from tests.text.battles import position, random_battle, ship

EN, PL = words("en"), words("pl")
NAMES = {"A": Name("Star", "Ola"), "B": Name(captain="Jan"), "C": Name(captain="AI, easy", human=False)}
HIT = e.Shot("A", "port_fore", "B", 5, 14, None, e.Hit(8, "helm", 6, 3, True))
MISS = replace(HIT, ship="B", target="A", d20=2, hit=None)


def lines(t, events, sky):
    return [line.replace("**", "") for line in headlines(t, events, sky, NAMES)]


def test_falls_come_first_then_hits_and_misses_then_crashes():
    sky = position(
        ship("A", (0, 0), "E"),
        ship("B", (0, 5), "E", damage={"helm": 4, "sails": 1}, fire={"helm": 1}),
        replace(ship("C", (9, 9), "E", damage={"bow": 6}), aloft=False),
    )
    second = replace(HIT, hit=e.Hit(3, "sails", 1, 1, False))
    events = [
        e.HitRock("C", (9, 8), 4),
        e.Fell("C", "rock", "bow"),
        MISS,
        HIT,
        e.Disabled("B", "helm"),
        second,
    ]
    assert lines(EN, events, sky) == [
        "☠️ Cyclone falls when a rock destroys the bow.",
        "💥 Ola hits Jan twice, for 3 damage to the helm and 1 damage to the sails. "
        "That disables the helm and starts a fire at the helm.",
        "💨 Jan fires and misses.",
        "🪨 Cyclone hits a rock and takes 4 damage to the bow.",
    ]


def test_two_captains_who_hit_the_same_part_each_get_their_own_hit():
    sky = position(
        ship("A", (0, 0), "E"),
        ship("B", (0, 5), "E", damage={"helm": 5}, fire={"helm": 2}),
        ship("C", (0, 9), "E"),
    )
    events = [replace(HIT, hit=e.Hit(8, "helm", 4, 2, True)), replace(HIT, ship="C"), e.Disabled("B", "helm")]
    assert lines(EN, events, sky) == [
        "💥 Ola hits Jan for 2 damage to the helm. That starts a fire there.",
        "💥 Cyclone hits Jan for 3 damage to the helm. That disables it and feeds the fire there.",
    ]
    assert lines(PL, events, sky)[0] == (
        "💥 Ola trafia, a Jan obrywa w ster (2 uszkodzenia). To wznieca pożar w tym miejscu."
    )


def test_a_rock_a_ram_and_a_fire_get_no_blame_for_a_shot():
    sky = position(ship("A", (0, 0), "E"), ship("B", (0, 5), "E", damage={"bow": 5}, fire={"bow": 3}))
    shot = replace(HIT, hit=e.Hit(1, "bow", 1, 1, False))
    crashes = [e.HitRock("B", (1, 5), 1), e.Collided("A", "B", "bow", 1, True)]
    assert lines(EN, [*crashes, shot, e.Disabled("B", "bow"), e.FireBurned("B", "bow", 4)], sky) == [
        "💥 Ola hits Jan for 1 damage to the bow. That disables it.",
        "🪨 Jan hits a rock and takes 1 damage to the bow.",
        "💢 Ola rams Jan in the bow, and each takes 1 damage.",
        "🔥 Jan is still on fire at the bow. The flames do 1 damage to the bow.",
    ]


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([MISS, MISS, replace(HIT, hit=None)], "💨 Jan and Ola fire and miss."),
        ([e.Sailed("A", (0, 0), (1, 0), "E", "E", 1, None)], "No gun fires. The ships are 5 squares apart."),
        ([e.Doused("A", "helm", 1), e.Doused("A", "helm", 0)], "💧 Ola puts out the fire at the helm."),
        ([e.Repaired("A", "bow", 2), e.Repaired("A", "bow", 1)], "🔧 Ola makes repairs to the bow."),
        (
            [e.Collided("A", "B", "bow", 3, False), e.Disabled("B", "bow")],
            "💢 Ola and Jan collide bow to bow, and each takes 3 damage. That disables Jan's bow.",
        ),
    ],
)
def test_other_news(events, line):
    assert lines(EN, events, position(ship("A", (0, 0), "E"), ship("B", (0, 5), "E"))) == [line]


def test_the_beacons_score_is_news():
    sky = position(ship("A", (30, 5), "E"), ship("B", (5, 5), "W"))
    played = play_round(replace(sky, beacon=Beacon(area=((4, 4), (6, 6)), goal=8)), b"")
    assert "🚩 Jan scores at the beacon. The score is Jan 1, Ola 0." in lines(
        EN, played.events, played.position
    )


PART = "|".join(part_name(EN, part) for part in PARTS)
BY_NAME = {part_name(EN, part): part for part in PARTS}
LETTERS = {letter: Name(captain=letter) for letter in "ABCDEF"}


def claims(line):
    """What one headline says was done to each part: damage, and whether it was disabled or set on fire."""
    ships = re.findall(r"\*\*(\w)\*\*", line)
    victim = ships[1] if line[0] == "💥" else ships[0]
    harm = Counter(
        {(victim, BY_NAME[part]): int(n) for n, part in re.findall(rf"(\d+) damage to the ({PART})", line)}
    )
    if line[0] == "💢":
        each, rammed = int(re.search(r"each takes (\d+)", line)[1]), re.search(rf"in the ({PART})", line)
        harm = Counter({(victim, "bow"): each, (ships[1], BY_NAME[rammed[1]] if rammed else "bow"): each})

    def spots(verb):
        found = re.search(rf"{verb} (it|there|(?:(?: and |, )?(?:at )?(?:the )?(?:{PART}))+)", line)
        named = re.findall(PART, found[1]) if found else ()
        return {(victim, BY_NAME[part]) for part in named} or (set(harm) if found else set())

    rammed = {(who, BY_NAME[part]) for who, part in re.findall(rf"disables \*\*(\w)\*\*'s ({PART})", line)}
    return harm, spots("disables") | rammed, spots("starts a fire"), spots("feeds the fire")


@pytest.mark.parametrize("number", range(12))
def test_in_real_battles_the_headlines_add_up_to_what_changed_on_the_decks(number):
    rounds = random_battle(number).rounds
    for before, played in zip((x.position for x in rounds), rounds[1:], strict=False):
        sky, told = played.position, headlines(EN, played.events, played.position, LETTERS)
        damage = Counter({(one.id, part): one.damage[part] for one in before.ships for part in PARTS})
        fire = {(one.id, part): one.fire[part] for one in before.ships for part in PARTS}
        for event in played.events:
            if isinstance(event, e.Repaired | e.Doused):
                (damage if isinstance(event, e.Repaired) else fire)[event.ship, event.part] = event.left
        mended, disabled = damage.copy(), Counter()
        for line in (line for line in told if line[0] in "💥🪨💢🔥"):
            harm, disables, starts, feeds = claims(line)
            assert disables | starts | feeds <= harm.keys(), line
            assert not any(fire[spot] for spot in starts) and all(fire[spot] for spot in feeds), line
            fire |= dict.fromkeys(starts, 1)
            damage.update(harm)
            disabled.update(disables)
        for one in sky.aloft():
            for part in PARTS:
                spot = one.id, part
                assert (damage[spot], bool(fire[spot])) == (one.damage[part], bool(one.fire[part])), told
                assert disabled[spot] == (mended[spot] < one.numbers.disabled_at <= one.damage[part]), told
