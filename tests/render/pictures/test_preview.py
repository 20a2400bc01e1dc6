from dataclasses import replace

import pytest
from PIL import Image

from bot.engine.choices import opening_sheet
from bot.engine.compass import distance
from bot.engine.exchange import exchanges
from bot.engine.goals import Beacon
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.parts import PARTS
from bot.engine.sheet import Sheet
from bot.render import draw_preview
from bot.render.pictures.broadsides import Arcs
from bot.render.pictures.chart import View, open_sky
from bot.render.pictures.preview import paint_preview
from bot.render.pictures.preview.forecast import foresee
from bot.render.toolkit.canvas import Canvas
from bot.text.catalogue import LANGUAGES, words
from bot.text.names import Name
from tests.render.layout import faults, marked, opened
from tests.render.scenes import LOADED, ODD_NAMES, hard_cases, position, ship

EN = words("en")
CASES = hard_cases()
DUEL = position(ship("A", (12, 12), "E", furnace=3, **LOADED), ship("B", (20, 18), "W", furnace=2))


def paint(t, sky, ship_id, sheet, mates=None, names=None, fight=True):
    return paint_preview(t, foresee(sky, ship_id, sheet, mates or {}, fight=fight), names or {})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", [case for case in CASES if case not in ("round-0", "victory")])
def test_every_ship_is_shown_or_pointed_to_and_nothing_is_covered(case, language):
    sky = CASES[case].sky
    own = sky.aloft()[LANGUAGES.index(language)].id
    canvas = paint(words(language), sky, own, opening_sheet(sky, own), names=ODD_NAMES)
    assert faults(canvas, may_be_cut=("WWW", "Żółć")) == []
    assert not any("%" in text for text in marked(canvas, "text"))
    assert {each.id for each in sky.aloft()} <= {*marked(canvas, "ship"), *marked(canvas, "label")}


def test_the_other_landings_are_named_like_their_buttons():
    canvas = paint(EN, DUEL, "A", Sheet(set={"helm": 1}))
    assert {"90° port", "ahead", "90° stbd"} <= set(marked(canvas, "text"))
    assert marked(canvas, "sign").count("landing") == 4
    assert marked(canvas, "sign").count("rock") == 1


def test_each_chance_stands_on_a_square_for_which_it_is_true():
    own, view = DUEL.ship("A"), View((1200, 900), 30, (0, 0))
    chart = open_sky(view, DUEL, flat=True)
    Arcs(view, DUEL, own).draw_chances(chart, 24)
    sides = set()
    for mark in (mark for mark in chart.marks if mark.kind == "label"):
        square = tuple(int(pixel // 30) for pixel in mark.box.centre)
        assert mark.text == f"{hit_chance(distance(own.at, square), DUEL.rules):.0%}"
        sides.add(broadside(own.at, own.heading, square))
    assert sides == {"port", "starboard"}


def test_cover_is_darker_than_open_sky_and_fog_shortens_the_broadsides():
    sky, view = position(*DUEL.ships, rocks={(12, 15)}), View((1200, 900), 30, (0, 0))
    chart = open_sky(view, sky, flat=True)
    Arcs(view, sky, sky.ship("A")).draw(chart, {"starboard"})
    grey = chart.image.convert("L")
    assert grey.getpixel(view.at((12, 18))) < grey.getpixel(view.at((15, 18))) - 30
    fog = position(*DUEL.ships, weather="fog")
    assert max(distance((12, 12), square) for square in Arcs(view, fog, fog.ship("A")).field) == 6


def test_it_depends_only_on_the_position_and_the_own_sheet():
    sheet = Sheet(set={"helm": 1})
    first = draw_preview(EN, DUEL, "A", sheet)
    for secret in (Sheet(set={"helm": -2, "furnace": 0}), Sheet(moves=(("helm", "furnace"),))):
        draw_preview(EN, DUEL, "B", secret)
        assert draw_preview(EN, DUEL, "A", sheet) == first
    for other in (Sheet(), replace(sheet, within=4)):
        assert draw_preview(EN, DUEL, "A", other).data != first.data


@pytest.mark.parametrize("case", ["24-shots", "heap", "storm", "odd-names"])
def test_size(case):
    picture = draw_preview(words("pl"), CASES[case].sky, "A", Sheet())
    image = opened(picture)
    assert image.height <= image.width
    assert len(picture.data) <= 120_000


def test_alt_text_gives_landings_and_targets():
    alt = draw_preview(EN, DUEL, "A", Sheet()).alt
    assert "you land at 15, 12, heading east" in alt
    assert "The crew stand as follows: 1 at each gun, 1 at the furnace and 1 at the helm." in alt
    assert "45° port: 14, 10 (collision)" in alt
    assert "If they hold course, you fire at Basilisk." in alt


def test_every_square_of_the_enemy_shows_and_says_whether_it_threatens():
    [exchange] = exchanges(DUEL, "A", Sheet())
    shown = marked(paint(EN, DUEL, "A", Sheet()), "sign")
    assert 0 < len(exchange.theirs) < len(exchange.spots)
    assert {text for text in shown if text.startswith("threat")} == {
        f"threat {s.square}" for s in exchange.theirs
    }
    assert sum(text.startswith(("threat", "move")) for text in shown) == len(exchange.spots)


def test_gold_ends_where_the_gun_orders_do():
    sky, view = position(*DUEL.ships, rocks=()), View((1200, 900), 30, (0, 0))
    chart = open_sky(view, sky, flat=True)
    Arcs(view, sky, sky.ship("A"), within=5).draw(chart, {"starboard"})
    red_over_blue = {
        y: (pixel := chart.image.getpixel(view.at((12, y))))[0] > pixel[2] + 50 for y in (7, 17, 18)
    }
    assert red_over_blue == {7: False, 17: True, 18: False}


def test_cover_is_drawn_on_just_the_squares_that_the_engine_shields():
    sky, view = (
        position(*DUEL.ships, rocks={(12, 15), (13, 9), (10, 14), (15, 12)}),
        View((1200, 900), 30, (0, 0)),
    )
    for heading in ("E", "N", "SW"):
        chart, arcs = (
            Canvas(Image.new("RGB", view.size)),
            Arcs(view, sky, replace(sky.ship("A"), heading=heading)),
        )
        arcs.draw(chart, {"port", "starboard"})
        dark = {square for square in arcs.field if chart.image.getpixel(view.at(square))[0] < 100}
        assert dark == {square for square in arcs.field if in_cover(sky.board, (12, 12), square)} != set()


TEAMS = position(
    ship("A", (12, 12), "E", "sun", furnace=2),
    ship("B", (13, 16), "E", "sun", furnace=3, **LOADED),
    ship("C", (20, 12), "W", "moon", furnace=2),
)


def test_a_team_mates_course_and_target_show():
    mates = {"B": Sheet(set={"helm": 0})}
    assert {"plan B (16, 16)", "aim B"} <= set(marked(paint(EN, TEAMS, "A", Sheet(), mates), "area"))
    alt = draw_preview(EN, TEAMS, "A", Sheet(), mates, {"B": Name(captain="Marta")}).alt
    assert "Marta plans to land at 16, 16. Marta aims at Cyclone." in alt


def test_an_enemys_sheet_never_shows():
    secret = {"C": Sheet(set={"helm": 2})}
    assert draw_preview(EN, TEAMS, "A", Sheet(), secret) == draw_preview(EN, TEAMS, "A", Sheet())


def test_the_beacon_is_shown_or_pointed_to_with_its_score():
    near, far = (
        paint(EN, CASES[case].sky, own, Sheet()) for case, own in (("beacon", "A"), ("largest", "F"))
    )
    assert "beacon" in marked(near, "area")
    assert {"first to 8", "4", "5"} <= set(marked(near, "text"))
    assert "to the beacon" in marked(far, "label")


NAMES = {"A": Name("Gull", "Marta"), "B": Name("Wasp", "李伟"), "C": Name("Hornet", "AI, easy", human=False)}
HURT = {"damage": {"helm": 3, "port_aft": 1}, "fire": {"sails": 2}, "crew": {"sails": 4, "port_fore": 2}}
THREE = position(
    ship("A", (12, 12), "E", crew={"helm": 2, "furnace": 4}, furnace=1),
    ship("B", (17, 12), "N", port_fore=1, port_aft=1, **HURT),
    ship("C", (20, 18), "W"),
)


def decks(canvas):
    return [text for text in marked(canvas, "area") if " crew " in text]


@pytest.mark.parametrize(
    ("target", "shown", "words_below"),
    [(None, "B", ["Marta", "Wasp", "4 squares"]), ("C", "C", ["Marta", "Hornet", "7 squares"])],
)
def test_the_own_deck_stands_beside_the_targets_or_the_nearest_enemys(target, shown, words_below):
    canvas = paint(EN, THREE, "A", Sheet(target=target), names=NAMES)
    assert [text[0] for text in decks(canvas)] == ["A"] * len(PARTS) + [shown] * len(PARTS)
    assert marked(canvas, "text")[-3:] == words_below


def test_the_decks_show_the_draft_and_the_enemys_crew_guns_and_harm():
    canvas = paint(EN, THREE, "A", Sheet(set={"furnace": 3}, moves=(("helm", "port_aft"),)))
    assert {"A furnace card 3 crew 4", "A helm card 0 crew 1", "A port_aft card 0 crew 1"} < {*decks(canvas)}
    assert {"B sails card 0 crew 4", "B port_fore card 1 crew 2"} < {*decks(canvas)}
    assert marked(canvas, "sign")[-3:] == ["B sails fire 2", "B port_aft 1", "B helm 3"]


@pytest.mark.parametrize(
    ("language", "told"),
    [
        (
            "en",
            "李伟 is at 17, 12, heading north. That is 4 squares from your landing. "
            "This is the enemy’s deck. "
            "The crew stand as follows: 2 at the port fore gun and 4 at the sails. "
            "Only the port guns are loaded. Fire burns with a strength of 2 at the sails. "
            "The damage is 1 at the port aft gun and 3 at the helm. That has disabled the helm. "
            "This is your deck after these orders. The crew stand as follows: 4 at the furnace and 2 at the "
            "helm. No working gun is loaded. Nothing is damaged.",
        ),
        ("pl", "Załadowane są tylko lewe działa. Pożar ma siłę 2 przy żaglach."),
    ],
)
def test_alt_text_tells_both_decks(language, told):
    assert told in draw_preview(words(language), THREE, "A", Sheet(), names=NAMES).alt


def test_without_a_fight_there_is_only_the_own_deck_and_the_far_beacon_is_in_view():
    sky = replace(THREE, beacon=Beacon(area=((36, 26), (38, 28)), goal=1))
    canvas = paint(EN, sky, "A", Sheet(), fight=False)
    assert {text[0] for text in decks(canvas)} == {"A"}
    assert "beacon" in marked(canvas, "area")
    assert not any(mark.text.startswith(("move", "threat", "aim")) for mark in canvas.marks)
    assert "enemy" not in draw_preview(EN, sky, "A", Sheet(), fight=False).alt
