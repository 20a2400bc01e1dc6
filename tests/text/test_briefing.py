from itertools import pairwise
from typing import get_args

import pytest

from bot.engine.cautions import Caution, cautions
from bot.engine.choices import opening_sheet
from bot.engine.outlook import look_ahead
from bot.engine.position import HouseRules
from bot.engine.sheet import Sheet
from bot.text import briefing
from bot.text.catalogue import words
from bot.text.warnings import caution_lines
from bot.text.weather import weather_line
from tests.engine.skies import CREWS
from tests.text.battles import position, random_battle, ship

EN, PL = words("en"), words("pl")
LOADED = {"furnace": 3, "starboard_fore": 1, "starboard_aft": 1}
DUEL = position(ship("A", (5, 5), "E", cards=LOADED), ship("B", (8, 12), "W"))


def test_weather_line():
    assert weather_line(EN, DUEL) == (
        "The wind blows east at strength 2. In this weather guns reach 25 squares. "
        "The forecast is fair for 2 more rounds, then fog."
    )
    assert weather_line(PL, DUEL) == (
        "Wiatr wieje na wschód z siłą 2. Przy tej pogodzie działa niosą na 25 pól. "
        "W prognozie ładna pogoda jeszcze przez 2 rundy, a potem mgła."
    )


@pytest.mark.parametrize("die", range(1, 7))
def test_with_the_turn_clock_the_line_says_if_the_weather_turns_before_the_ships_move(die):
    sky = position(*DUEL.ships, rules=HouseRules(clock="turn"), die=die)
    turned = look_ahead(sky, "A", Sheet()).before_moving.weather.active == "fog"
    line = weather_line(EN, sky)
    assert ("the weather turns to fog, with wind strength 1 and gun range 6" in line) == turned
    assert (f"fair for {die} more turns" in line) != turned


def test_the_first_sheet_in_plain_sight():
    assert briefing.sheet_lines(EN, DUEL.ship("B"), opening_sheet(DUEL, "B")) == [
        "**Set:** furnace 2 · **Load:** all guns",
        "**Guns:** fire within 15 squares, at the nearest enemy",
    ]


def test_a_full_sheet_takes_four_lines_and_leaves_out_cards_that_stay():
    sheet = Sheet(
        set={"helm": -1, "furnace": 3, "bow": 1, "starboard_aft": 0},
        douse=("sails", "sails"),
        repair=("helm",),
        moves=(("furnace", "helm"),),
        within=1,
        target="B",
    )
    assert briefing.sheet_lines(PL, DUEL.ship("A"), sheet) == [
        "**Ustaw:** kotwica rzucona, ster 45° w lewo · **Rozładuj:** prawe działo rufowe",
        "**Gaś pożar:** żagle ×2 · **Napraw:** ster",
        "**Ruch załogi:** piec → ster",
        "**Działa:** ogień na odległość do 1 pola, w miarę możliwości w B",
    ]


def test_every_caution_has_its_own_words_in_each_language():
    kinds = get_args(Caution.__annotations__["kind"])
    each = [Caution(kind, "port_fore", "B", 2, "cover") for kind in kinds]
    each += [Caution("helm_abandoned"), Caution("fire_fells", "bow", amount=1)]
    lines = {line for t in (EN, PL) for line in caution_lines(t, each, str)}
    assert len(lines) == 2 * len(each)


def test_alike_cautions_are_merged():
    found = [
        Caution("douse_holds", "bow"),
        Caution("douse_holds", "helm"),
        Caution("gun_silent", "port_fore", reason="cover"),
        Caution("gun_silent", "starboard_fore", reason="no_crew"),
        Caution("gun_silent", "port_aft", reason="cover"),
    ]
    assert caution_lines(PL, found, str) == [
        "Gaszenie nie zmniejszy pożaru na dziobie i przy sterze, bo ogień znów urośnie.",
        "Jeśli wróg utrzyma kurs, lewe działa nie wystrzelą, bo na linii strzału jest skała.",
        "Twoje prawe działo dziobowe nie wystrzeli, bo nikogo tam nie ma.",
    ]


@pytest.mark.parametrize("number", range(4))
def test_briefings_of_real_rounds_are_whole_and_short(number):
    rounds = random_battle(number).rounds
    for before, played in pairwise(rounds):
        sky = before.position
        for ship_id, sheet in played.orders.items():
            outlook = look_ahead(sky, ship_id, sheet)
            for t in (EN, PL):
                text = "\n".join(
                    [
                        weather_line(t, sky),
                        *briefing.sheet_lines(t, sky.ship(ship_id), sheet),
                        *caution_lines(t, cautions(sky, sheet, outlook), str),
                    ]
                )
                assert len(text) < 1500
                assert "None" not in text
                assert "_" not in text


def test_house_rules_line_names_only_what_differs():
    assert briefing.house_rules_line(EN, HouseRules()) == "Standard rules."
    assert briefing.house_rules_line(EN, HouseRules(long_shot=True, round_limit=12)) == (
        "House rules: long shots can hit; at most 12 rounds."
    )
    assert briefing.house_rules_line(PL, HouseRules("turn", "full", "holds", True, 22)).count(";") == 4


def test_crew_line():
    assert briefing.crew_line(EN, CREWS["port"]) == "port fore gun ×2, port aft gun ×2, furnace, helm"


def test_every_change_between_two_sheets_is_named():
    own = DUEL.ship("A")
    before = Sheet(douse=("bow",), moves=(("furnace", "helm"),))
    after = Sheet(set={"helm": 1, "port_fore": 1, "starboard_aft": 0}, repair=("helm",), within=4, target="B")
    assert briefing.changes_text(EN, own, before, after).split("; ") == [
        "helm 45° starboard",
        "port fore gun loaded",
        "starboard aft gun empty",
        "no dousing",
        "repair helm",
        "no crew moves",
        "fire within 4",
        "target B",
    ]
    assert briefing.changes_text(EN, own, after, after) == ""
