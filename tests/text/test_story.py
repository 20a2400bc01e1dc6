import re
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from bot.engine import events as e
from bot.engine.dice import SeededDice
from bot.engine.record import play_round
from bot.engine.round import resolve
from bot.engine.ruleset import Ruleset, ShipNumbers
from bot.engine.sheet import Sheet
from bot.text.catalogue import words
from bot.text.names import Name
from bot.text.narration import event_line
from bot.text.story import fitting, round_log
from tests.text.battles import position, random_battle, ship

EN, PL = words("en"), words("pl")
NAMES = {"A": Name("Star", "Ola"), "B": Name(captain="Jan")}
SKY = position(
    ship("A", (0, 0), "E"),
    ship("B", (0, 5), "E"),
    ship("C", (5, 0), "E", "sun"),
    ship("D", (5, 5), "E", "sun"),
)
SHOT = e.Shot("A", "port_fore", "B", 11, 14, None, e.Hit(8, "helm", 6, 3, True))
LINES = [
    (
        SHOT,
        "Ola → Jan, distance 11: d20 14, hit. d8 8, helm. d6 6, 3 damage and fire",
        "Ola → Jan, odległość 11: k20 14, trafienie. k8 8, ster. k6 6, 3 uszkodzenia i pożar",
    ),
    (
        replace(SHOT, distance=24, d20=20, long_shot_d6=3, hit=None),
        "Ola → Jan, distance 24: d20 20 + d6 3, miss",
        "Ola → Jan, odległość 24: k20 20 + k6 3, pudło",
    ),
    (e.Doused("A", "helm", 0), "Ola: fire at the helm put out", "Ola: pożar przy sterze ugaszony"),
    (e.Repaired("A", "bow", 2), "Ola: bow repaired (damage now 2)", "Ola: naprawa: dziób (uszkodzenia: 2)"),
    (e.CardTurned("A", "sails", 1), "Ola: sails half", "Ola: żagle zrefowane"),
    (e.CrewMoved("A", "furnace", "helm"), "Ola: crew furnace → helm", "Ola: załoga: piec → ster"),
    (
        e.Sailed("A", (0, 5), (2, 3), "N", "NE", 3, "rock"),
        "Ola turns north-east, flies 2 squares and stops at a rock",
        "Ola skręca na północny wschód, leci 2 pola i zatrzymuje się na skale",
    ),
    (
        e.HitRock("A", (3, 2), 5),
        "Ola hits a rock and takes 5 damage to the bow",
        "Ola uderza dziobem w skałę i otrzymuje 5 uszkodzeń",
    ),
    (
        e.Collided("A", "B", "sails", 1, True),
        "Ola rams Jan in the sails, and each takes 1 damage",
        "Ola taranuje, a Jan obrywa w żagle. Każdy statek otrzymuje 1 uszkodzenie",
    ),
    (
        e.GunSilent("A", "port_aft", "cover"),
        "Ola's port aft gun does not fire, because a rock blocks the shot",
        "Ola: lewe działo rufowe nie strzela, bo skała zasłania cel",
    ),
    (e.Disabled("B", "furnace"), "Jan: furnace disabled", "Jan: część wyłączona z użytku – piec"),
    (e.FireGrew("B", "bow", 2), "Jan: fire at the bow grows to 2/3", "Jan: pożar na dziobie rośnie do 2/3"),
    (
        e.FireBurned("B", "bow", 4),
        "Jan: fire at the bow burns, damage now 4/6",
        "Jan: pożar na dziobie szaleje, uszkodzenia 4/6",
    ),
    (
        e.Fell("B", "guns", "helm", "A"),
        "Jan falls when Ola's guns destroy the helm",
        "Jan spada, bo Ola celnym strzałem niszczy ster",
    ),
    (e.WeatherChanged("fog"), "New weather card: fog", "Nowa karta pogody: mgła"),
    (e.WeatherDieRolled(4), "How long it lasts: d6 4", "Jak długo potrwa: k6 4"),
    (
        e.WeatherDrawn("forecast", "gale", 1, None),
        "Forecast: the last card, gale",
        "Prognoza: ostatnia karta, wichura",
    ),
    (e.WindRolled(3, "E"), "Wind: d8 3, toward east", "Wiatr: k8 3, wieje na wschód"),
    (
        e.InitiativeRolled((("A", 2), ("C", 5)), True),
        "Tie-break, d6: Ola 2, Cyclone 5",
        "Dogrywka, k6: Ola 2, Cyklon 5",
    ),
    (
        e.Scored("A", 2, 8),
        "Ola scores at the beacon and now has 2 points",
        "Ola punktuje przy latarni i ma teraz 2 punkty",
    ),
    (
        e.Tallied("A", 2, 5, -3),
        "Ola scores 2 points, loses 5 points by falling and now has −3 points",
        "Ola zdobywa 2 punkty, traci 5 punktów za upadek i ma teraz −3 punkty",
    ),
    (
        e.Returned("B", (3, 2), "W"),
        "Jan returns at a berth, repaired and loaded, heading west",
        "Jan wraca do bitwy z przystani, bez uszkodzeń i z załadowanymi działami, kursem na zachód",
    ),
    (
        e.Ended("sun", "least_damage"),
        "Team Sun wins at the round limit, with the least damage",
        "Po ostatniej rundzie wygrywa Drużyna Słońca: ma najmniej uszkodzeń",
    ),
]


def told(t, event):
    return event_line(t, event, SKY, NAMES).replace("**", "")


@pytest.mark.parametrize(("event", "english", "polish"), LINES, ids=[line[0].kind for line in LINES])
def test_event_line(event, english, polish):
    assert (told(EN, event), told(PL, event)) == (english, polish)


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
    assert len({told(t, event) for event in events for t in (EN, PL)}) == 2 * len(events)


def test_work_and_silence_take_one_line_a_ship():
    sky = position(
        ship("A", (5, 5), "E"), ship("B", (30, 5), "W", cards={"port_fore": 1, "starboard_aft": 1})
    )
    orders = {
        "A": Sheet(moves=(("furnace", "helm"),)),
        "B": Sheet(set={"furnace": 2, "port_aft": 1, "starboard_fore": 1}, moves=(("furnace", "sails"),)),
    }
    *lines, initiative = round_log(EN, resolve(sky, orders, SeededDice(b"", 1))[1], sky, NAMES)
    assert initiative.startswith("Initiative, d6: **Ola** ")
    assert lines == [
        "### Crew",
        "**Jan**: furnace 2; port aft gun and starboard fore gun loaded; crew furnace → sails",
        "**Ola**: crew furnace → helm",
        "### Movement",
        "**Ola** heads east and stays put",
        "**Jan** heads west and flies 2 squares",
        "### Guns",
        "**Jan**'s port fore gun and starboard aft gun do not fire, because no enemy is in the line of fire. "
        "**Jan**'s port aft gun and starboard fore gun do not fire, because the crew is busy",
        "### Who fires first",
    ]


def test_a_lone_concession():
    played = play_round(position(ship("A", (5, 5), "E"), ship("B", (30, 5), "W")), b"", conceded=["B"])
    assert round_log(EN, played.events, played.position, NAMES) == [
        "**Jan** concedes and falls",
        "**Ola** wins: no enemy is left aloft",
    ]


def test_a_fire_is_told_with_its_ships_numbers():
    ruleset = Ruleset(classes={"barge": ShipNumbers(durability=8, disabled_at=5, max_fire=2)})
    sky = replace(SKY, ruleset=ruleset, ships=(SKY.ship("A"), replace(SKY.ship("B"), ship_class="barge")))
    log = "\n".join(round_log(EN, [e.FireBurned("B", "helm", 4), e.FireGrew("A", "bow", 2)], sky, NAMES))
    assert "burns, damage now 4/8" in log and "grows to 2/3" in log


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
        log = [line for played in record.rounds for line in round_log(t, played.events, played.position, {})]
        assert dice_told("\n".join(log)) == rolled


@pytest.mark.parametrize(("room", "kept"), [(-5, 0), (2, 0), (3, 1), (6, 1), (7, 2), (9, 3)])
def test_lines_are_fitted_by_utf_16_units_with_their_breaks(room, kept):
    lines = ["ab", "🔥c", "d"]
    assert fitting(lines, room) == lines[:kept]
