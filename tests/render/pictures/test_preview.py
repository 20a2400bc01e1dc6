from dataclasses import replace

import pytest

from bot.engine.choices import opening_sheet
from bot.engine.compass import distance
from bot.engine.gunnery import broadside, hit_chance
from bot.engine.outlook import look_ahead
from bot.engine.sheet import Sheet
from bot.render import draw_preview
from bot.render.pictures.broadsides import Arcs
from bot.render.pictures.chart import View, open_sky
from bot.render.pictures.preview import paint_preview
from bot.render.toolkit.canvas import Box
from bot.text.catalogue import LANGUAGES, words
from tests.render.layout import faults, marked, opened
from tests.render.scenes import LOADED, hard_cases, position, ship

EN = words("en")
CASES = hard_cases()
DUEL = position(ship("A", (12, 12), "E", furnace=3, **LOADED), ship("B", (20, 18), "W", furnace=2))


def paint(t, sky, ship_id, sheet):
    return paint_preview(t, sky, sheet, look_ahead(sky, ship_id, sheet))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", [case for case in CASES if case not in ("round-0", "victory")])
def test_every_ship_is_shown_or_pointed_to_and_nothing_is_covered(case, language):
    sky = CASES[case].sky
    own = sky.aloft()[LANGUAGES.index(language)].id
    canvas = paint(words(language), sky, own, opening_sheet(sky, own))
    assert faults(canvas) == []
    assert {each.id for each in sky.aloft()} <= {*marked(canvas, "ship"), *marked(canvas, "label")}


def test_no_ship_is_cut_by_the_edge_of_the_view_at_any_distance():
    for x in range(18, 34):
        sky = position(
            ship("A", (12, 12), "E", furnace=3), ship("B", (x, 14), "E"), ship("C", (12, x - 4), "S")
        )
        canvas = paint(EN, sky, "A", Sheet())
        assert all(Box(14, 14, 606, 690).holds(mark.box) for mark in canvas.marks if mark.kind == "ship")


def test_the_other_landings_are_named_like_their_buttons():
    canvas = paint(EN, DUEL, "A", Sheet(set={"helm": 1}))
    assert {"90° port", "45° port", "ahead", "90° stbd"} <= set(marked(canvas, "text"))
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
    for other in (Sheet(), replace(sheet, moves=(("helm", "furnace"),))):
        assert draw_preview(EN, DUEL, "A", other).data != first.data


@pytest.mark.parametrize("case", ["24-shots", "heap", "storm", "odd-names"])
def test_size(case):
    picture = draw_preview(words("pl"), CASES[case].sky, "A", Sheet())
    image = opened(picture)
    assert image.height <= image.width
    assert len(picture.data) <= 120_000


def test_alt_text_gives_landings_and_chances():
    alt = draw_preview(EN, DUEL, "A", Sheet()).alt
    assert "you land at 15, 12, heading east" in alt
    assert "45° port: 14, 10 (collision)" in alt
    assert "starboard fore gun → B: 70%" in alt
