import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations

import pytest
from PIL import ImageChops, ImageStat

from bot.engine.compass import DIRECTIONS
from bot.engine.events import Collided, HitRock, Sailed, Shot
from bot.render import draw_board
from bot.render.pictures.aftermath import in_sight, returned
from bot.render.pictures.board import CHART, paint_board
from bot.render.toolkit.canvas import Box
from bot.text.catalogue import LANGUAGES, words
from bot.text.names import Name
from bot.text.terms import weather_name
from tests.render.layout import faults, marked, opened
from tests.render.scenes import LOADED, ODD_NAMES, fleet, hard_cases, played, position, ship

EN, PL = words("en"), words("pl")
CASES = hard_cases()


def paint(case, t=EN):
    scene = CASES[case]
    return paint_board(t, scene.sky, scene.events, scene.names)


def check(canvas, scene):
    assert faults(canvas, may_be_cut=("WWW", "Żółć")) == []
    # A ship that returned is there twice: as a wreck, and at its berth.
    ships = sorted(ship.id for each in (in_sight, returned) for ship in each(scene.sky, scene.events))
    assert sorted(marked(canvas, "ship")) == ships
    hulls = [mark.box for mark in canvas.marks if mark.kind == "ship"]
    # A box also holds the empty corners of a ship on a slant, so boxes may share a little.
    assert all(one.overlap(other) < one.overlap(one) / 4 for one, other in permutations(hulls, 2))
    assert all(CHART.holds(mark.box) for mark in canvas.marks if mark.kind in ("ship", "label"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", CASES)
def test_every_ship_is_whole_and_clear_of_the_others_and_no_text_is_clipped(case, language):
    check(paint(case, words(language)), CASES[case])


@pytest.mark.parametrize("seed", range(16))
def test_random_crowds_anywhere_on_the_board(seed):
    rng = random.Random(seed)
    span = rng.choice((3, 5, 12, 30))
    left, top = rng.choice((0, 40 - span)), rng.choice((0, 30 - span))
    free = [(left + x, top + y) for x in range(span) for y in range(span)]
    places = [(at, rng.choice(DIRECTIONS)) for at in rng.sample(free, 6)]
    before = position(*fleet(places, furnace=rng.randrange(4), sails=rng.randrange(3), **LOADED), rocks=())
    scene = played(before, names=ODD_NAMES)
    check(paint_board(PL, scene.sky, scene.events, scene.names), scene)


def test_the_title_names_the_round_played_and_the_foot_the_coming_one():
    assert {"Round 5", "Next: round 6"} <= set(marked(paint("fair"), "text"))
    assert {"Początek bitwy", "Następna: runda 1"} <= set(marked(paint("far-duel", PL), "text"))


def test_a_last_board_promises_no_further_round():
    scene = CASES["fair"]
    canvas = paint_board(EN, scene.sky, scene.events, scene.names, last=True)
    check(canvas, scene)
    assert [text for text in marked(canvas, "text") if "round" in text.lower()] == ["Round 5"]


def test_a_finished_battle_shows_its_last_round_and_its_winner():
    scene = CASES["victory"]
    texts = marked(paint_board(EN, scene.sky, scene.events, {}), "text")
    assert {"Round 5", "Victory: Albatross"} <= set(texts)
    assert not any("range" in text for text in texts)


def test_round_0_has_no_weather():
    assert "Fair, range 25" in marked(paint("fair"), "text")
    assert not any("range" in text for text in marked(paint("round-0"), "text"))


def test_the_range_is_the_rulesets():
    sky = CASES["largest"].sky
    sky = replace(sky, weather=replace(sky.weather, active="fog"))
    assert "Fog, range 0" in marked(paint_board(EN, sky, (), {}), "text")


def test_the_rounds_damage_stands_by_each_ship_as_a_number():
    signs = [text for text in marked(paint("crashes"), "sign") if text.startswith("damage")]
    assert sorted(signs) == ["damage A 3", "damage B 4", "damage C 4", "damage E 3"]


def test_the_beacon_shows_its_area_and_score():
    canvas = paint("beacon")
    [area] = [mark.box for mark in canvas.marks if mark.kind == "area"]
    ships = {mark.text: mark.box.centre for mark in canvas.marks if mark.kind == "ship"}
    assert [ship for ship, at in ships.items() if area.holds(Box.around(at, 0, 0))] == ["A", "B"]
    texts = marked(canvas, "text")
    assert texts[texts.index("first to 8") :][:3] == ["first to 8", "4", "5"]
    assert "Team Sun 4, Team Moon 5" in draw_board(EN, CASES["beacon"].sky, (), {}).alt


def test_a_wreck_shows_only_in_the_round_of_its_fall():
    assert sorted(marked(paint("crashes"), "ship")) == list("ABCDE")
    later = played(CASES["crashes"].sky)
    assert not {"C", "E"} & set(marked(paint_board(EN, later.sky, later.events, {}), "ship"))


@pytest.mark.parametrize("kind", [Shot, Collided, HitRock])
def test_each_kind_of_event_leaves_its_mark_on_the_chart(kind):
    scene = CASES["crashes"]
    without = [event for event in scene.events if not isinstance(event, kind)]
    assert paint_board(EN, scene.sky, without, {}).image.crop(CHART) != paint("crashes").image.crop(CHART)


def test_a_trail_is_drawn():
    scene = CASES["corners"]  # Its view is the whole board, with or without the tracks.
    without = [event for event in scene.events if not isinstance(event, Sailed)]
    assert paint_board(EN, scene.sky, without, {}).image != paint("corners").image


def test_a_move_of_one_square_shows_astern_of_the_ship_in_the_widest_view():
    scene = played(position(ship("A", (3, 3), "E", furnace=1), ship("B", (39, 29), "W")))
    moved, still = (paint_board(EN, scene.sky, events, {}) for events in (scene.events, ()))
    [hull] = [mark.box for mark in moved.marks if mark.kind == "ship" and mark.text == "A"]
    astern = Box(hull.left - 14, hull.centre[1] - 14, hull.left, hull.centre[1] + 6)
    assert ImageStat.Stat(ImageChops.difference(*(c.image.crop(astern) for c in (moved, still)))).mean[2] > 15


@pytest.mark.parametrize("case", ["24-shots", "storm", "round-0", "huge-board"])
def test_size(case):
    picture = draw_board(PL, CASES[case].sky, CASES[case].events, {})
    assert opened(picture).width == 640
    assert len(picture.data) <= 300_000


def test_alt_text_tells_the_round_by_the_captains_names():
    scene = CASES["victory"]
    assert draw_board(EN, scene.sky, scene.events, {"A": Name("Gull", "Marta")}).alt == (
        "Chart of the sky. Round 5. Victory: Marta. Marta is at 17, 13, heading east. "
        "Basilisk goes down at 19, 17. Shots: 2, hits: 2."
    )
    alt = draw_board(PL, CASES["odd-names"].sky, CASES["odd-names"].events, ODD_NAMES).alt
    assert "wiatr wieje na wschód" in alt
    assert "Twin (F) jest na polu" in alt


@pytest.mark.parametrize("case", ["fair", "corners", "round-0"])
def test_every_ship_bears_its_captains_name(case):
    scene = CASES[case]
    names = {each.id: Name("Gull", f"Ann {each.id}") for each in scene.sky.ships}
    texts = marked(paint_board(EN, scene.sky, scene.events, names), "text")
    assert {name.captain for name in names.values()} <= set(texts)


def test_every_weather_has_its_own_sky():
    sky = CASES["fair"].sky
    cards = ("fair", "calm", "clouds", "rain", "fog", "gale", "storm")
    skies = (replace(sky, weather=replace(sky.weather, active=card)) for card in cards)
    assert len({paint_board(EN, each, (), {}).image.crop(CHART).tobytes() for each in skies}) == len(cards)


def test_threads_draw_the_same_pictures_as_one_thread():
    cases = ["heap", "storm", "crashes"]
    alone = [paint(case).image for case in cases]
    with ThreadPoolExecutor(3) as pool:
        assert [canvas.image for canvas in pool.map(paint, cases * 2)] == alone * 2


@pytest.mark.parametrize("t", [EN, PL])
@pytest.mark.parametrize("card", ["fair", "storm"])
def test_a_forecast_like_the_present_weather_does_not_name_it_again(t, card):
    sky = position(ship("A", (5, 5), "E"), ship("B", (9, 5), "W"))
    sky = replace(sky, weather=replace(sky.weather, active=card, next=card))
    canvas = paint_board(t, sky, (), {})
    assert faults(canvas) == []
    assert sum(weather_name(t, card) in text.lower() for text in marked(canvas, "text")) == 1
