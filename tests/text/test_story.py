import re
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from bot.engine import events as e
from bot.engine.dice import SeededDice
from bot.engine.layout import SHIP_IDS
from bot.engine.parts import GUNS, PARTS
from bot.engine.record import play_round
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from bot.text.catalogue import LANGUAGES, words
from bot.text.narration import event_line
from bot.text.story import tell_round
from tests.text.battles import position, random_battle, ship, units

EN, PL = words("en"), words("pl")
SHOT = e.Shot("A", "port_fore", "B", 11, 14, None, e.Hit(8, "helm", 6, 3, True))
LINES = [
    (
        SHOT,
        "A → B, distance 11: d20 14, hit. d8 8, helm. d6 6, 3 damage and fire",
        "A → B, odległość 11: k20 14, trafienie. k8 8, ster. k6 6, 3 uszkodzenia i pożar",
    ),
    (
        replace(SHOT, distance=24, d20=20, long_shot_d6=3, hit=None),
        "A → B, distance 24: d20 20 + d6 3, miss",
        "A → B, odległość 24: k20 20 + k6 3, pudło",
    ),
    (e.Doused("A", "helm", 0), "A: fire at the helm put out", "A: pożar przy sterze ugaszony"),
    (e.Repaired("A", "bow", 2), "A: bow repaired (damage now 2)", "A: naprawa: dziób (uszkodzenia: 2)"),
    (e.CardTurned("A", "sails", 1), "A: sails half", "A: żagle zrefowane"),
    (e.CrewMoved("A", "furnace", "helm"), "A: crew furnace → helm", "A: załoga: piec → ster"),
    (
        e.Sailed("A", (0, 5), (2, 3), "N", "NE", 3, "rock"),
        "A: turns to NE, flies 2 squares, stops at a rock",
        "A: skręca na północny wschód, leci 2 pola, zatrzymuje się na skale",
    ),
    (
        e.HitRock("A", (3, 2), 5),
        "A hits a rock: 5 damage to the bow",
        "A uderza w skałę: dziób otrzymuje 5 uszkodzeń",
    ),
    (
        e.Collided("A", "B", "sails", 1, True),
        "A rams B in the sails: 1 damage to each",
        "A taranuje B, uderzając w żagle: każdy otrzymuje 1 uszkodzenie",
    ),
    (
        e.GunSilent("A", "port_aft", "cover"),
        "A, silent: port aft gun (a rock in the way)",
        "A, bez strzału: lewe działo rufowe (skała na linii strzału)",
    ),
    (e.Disabled("B", "furnace"), "B: furnace disabled", "B: część wyłączona z użytku – piec"),
    (e.FireGrew("B", "bow", 2), "B: fire at the bow grows to 2/3", "B: pożar na dziobie rośnie do 2/3"),
    (
        e.FireBurned("B", "bow", 4),
        "B: fire at the bow burns, damage now 4/6",
        "B: pożar na dziobie szaleje, uszkodzenia 4/6",
    ),
    (
        e.Fell("B", "guns", "helm", "A"),
        "B falls: A's guns destroy its helm",
        "B spada: działa statku A niszczą mu ster",
    ),
    (e.WeatherChanged("fog"), "New weather card: fog", "Nowa karta pogody: mgła"),
    (e.WeatherDieRolled(4), "How long it lasts: d6 4", "Jak długo potrwa: k6 4"),
    (
        e.WeatherDrawn("forecast", "gale", 1, None),
        "Forecast: the last card, gale",
        "Prognoza: ostatnia karta, wichura",
    ),
    (e.WindRolled(3, "E"), "Wind: d8 3, toward east", "Wiatr: k8 3, wieje na wschód"),
    (e.InitiativeRolled((("A", 2), ("B", 5)), True), "tie-break: A 2, B 5", "dogrywka: A 2, B 5"),
    (e.Scored("A", 2, 8), "A scores at the beacon: 2/8", "A zdobywa punkt przy latarni: 2/8"),
    (
        e.Ended("sun", "least_damage"),
        "Team Sun wins at the round limit, with the least damage",
        "Po ostatniej rundzie wygrywa Drużyna Słońca: ma najmniej uszkodzeń",
    ),
]


@pytest.mark.parametrize(("event", "english", "polish"), LINES, ids=[line[0].kind for line in LINES])
def test_event_line(event, english, polish):
    assert (event_line(EN, event), event_line(PL, event)) == (english, polish)


def test_every_kind_of_event_is_among_those_lines():
    assert {type(line[0]) for line in LINES} == set(get_args(get_args(e.Event)[0]))


def test_every_reason_has_its_own_words_in_each_language():
    events = [
        *(e.GunSilent("A", "port_aft", reason) for reason in get_args(e.Silence)),
        *(e.Fell("A", cause, "bow", "B") for cause in get_args(e.Cause)),
        *(e.Sailed("A", (0, 0), (0, 0), "N", "N", 1, halt) for halt in (None, *get_args(e.Halt))),
        *(e.Ended("A", reason) for reason in get_args(e.Ended.__annotations__["reason"])),
        *(e.Collided("A", "B", "bow", 2, rammed) for rammed in (True, False)),
    ]
    assert len({event_line(t, event) for event in events for t in (EN, PL)}) == 2 * len(events)


def test_work_and_silence_take_one_line_a_ship():
    sky = position(
        ship("A", (5, 5), "E"), ship("B", (30, 5), "W", cards={"port_fore": 1, "starboard_aft": 1})
    )
    orders = {
        "A": Sheet(moves=(("furnace", "helm"),)),
        "B": Sheet(set={"furnace": 2, "port_aft": 1, "starboard_fore": 1}, moves=(("furnace", "sails"),)),
    }
    story = tell_round(EN, resolve(sky, orders, SeededDice(b"", 1))[1], 2000)
    lines = story.text.splitlines()
    assert story.full is None and lines[-1].startswith("-# Initiative, d6: ")
    assert lines[:-1] == [
        "**Crew**",
        "A: crew furnace → helm",
        "B: furnace 2; port aft gun and starboard fore gun loaded; crew furnace → sails",
        "**Movement**",
        "A: heading E, stays put",
        "B: heading W, flies 2 squares",
        "-# B, silent: port fore gun and starboard aft gun (no enemy on that broadside); "
        "port aft gun and starboard fore gun (crew busy)",
    ]


def test_a_lone_concession():
    played = play_round(position(ship("A", (5, 5), "E"), ship("B", (30, 5), "W")), b"", conceded=["B"])
    assert tell_round(EN, played.events, 2000).text == (
        "**B concedes and falls**\n**A wins: no enemy is left aloft**"
    )


def dice_told(text):
    dice = Counter((int(sides), int(roll)) for sides, roll in re.findall(r"\b[dk](\d+) (\d+)", text))
    for rolls in re.findall(r"\b[dk]6: (.*)", text):
        dice.update((6, int(roll)) for roll in re.findall(r"\d", rolls))
    return dice


@pytest.mark.parametrize("number", range(12))
def test_every_die_that_was_rolled_is_told(number, monkeypatch):
    rolled, roll = Counter(), SeededDice.roll

    def noted(dice, sides):
        result = roll(dice, sides)
        rolled[sides, result] += 1
        return result

    monkeypatch.setattr(SeededDice, "roll", noted)
    record = random_battle(number)
    for t in (EN, PL):
        stories = [tell_round(t, played.events, 600) for played in record.rounds]
        assert all(0 < units(story.text) <= 600 for story in stories)
        assert dice_told("\n".join(story.full or story.text for story in stories)) == rolled


def longest_round():
    """More than the rules allow in one round: everything at once, with the longest words."""
    hit = e.Hit(4, "starboard_fore", 6, 6, True)
    per_ship = [
        lambda s: (
            [e.Doused(s, gun, 2) for gun in GUNS] + [e.CrewMoved(s, "starboard_fore", "starboard_aft")] * 2
        ),
        lambda s: [e.FireBurned(s, part, 3) for part in PARTS],
        lambda s: [
            e.Sailed(s, (0, 0), (6, 6), "NE", "SE", 7, "ship"),
            e.Collided(s, "A", hit.part, 14, True),
        ],
        lambda s: [x for gun in GUNS for x in (e.Shot(s, gun, "A", 25, 20, 6, hit), e.Disabled(s, gun))],
        lambda s: [e.Fell(s, "collision", "starboard_fore", "A")],
        lambda s: [e.InitiativeRolled(tuple((x, 6) for x in SHIP_IDS), True)] * 5,
    ]
    return [event for step in per_ship for s in SHIP_IDS for event in step(s)] + [
        e.Ended("moon", "most_ships")
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("limit", [1800, 2400, 3000, 4000])
def test_the_longest_round_keeps_every_shot_and_fall(language, limit):
    t, events = words(language), longest_round()
    story = tell_round(t, events, limit)
    assert units(story.text) <= limit
    assert dice_told(story.text) >= Counter({(20, 20): 24, (8, 4): 24, (6, 6): 48})
    assert all(event_line(t, x) in story.text for x in events if isinstance(x, e.Fell | e.Ended))
    assert story.full.count(event_line(t, next(x for x in events if isinstance(x, e.Shot)))) == 4
    assert "**" not in story.full


@pytest.mark.parametrize("limit", [0, 10, 60, 200, 900])
def test_any_limit_is_kept(limit):
    story = tell_round(PL, longest_round(), limit)
    assert units(story.text) <= limit
    assert story.full.count("k20") == 24


def test_tie_breaks_share_the_initiative_line():
    rolls = [e.InitiativeRolled((("A", 4), ("B", 4)), False), e.InitiativeRolled((("A", 2), ("B", 5)), True)]
    assert tell_round(EN, rolls, 2000).text == "-# Initiative, d6: A 4, B 4; tie-break: A 2, B 5"
