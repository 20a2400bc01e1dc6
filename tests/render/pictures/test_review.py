"""The review's chart, and the picture of a costly round."""

import re
from dataclasses import replace

import pytest

from bot.ai.review import review
from bot.engine.record import falls
from bot.render import Name, draw_mistake, draw_review_chart, review_chart_file
from bot.render.pictures.review import paint_review_chart
from bot.render.pictures.review.mistake import paint_mistake
from bot.text.catalogue import LANGUAGES, words
from tests.render.layout import faults, marked, opened
from tests.render.reviews import charts, duel, mistakes
from tests.render.scenes import ODD_NAMES, battle

EN = words("en")
CUT = ("WWW", "Żółć")


def sum_at_the_foot(canvas):
    [line] = [text for text in marked(canvas, "text") if "=" in text]
    return [int(number) for number in re.findall(r"-?\d+", line.replace("− ", "-"))]


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_or_covered(language):
    t = words(language)
    painted = {name: paint_review_chart(t, *case, ODD_NAMES) for name, case in charts().items()}
    painted |= {name: paint_mistake(t, sky, "A", each, ODD_NAMES) for name, (sky, each) in mistakes().items()}
    for name, (canvas, alt) in painted.items():
        assert faults(canvas, CUT) == [], name
        assert 20 < len(alt) <= 1024, name


@pytest.mark.parametrize("case", ["one round", "mid-fight", "conceded", "200 rounds"])
@pytest.mark.parametrize("ship", ["A", "B"])
def test_the_totals_lead_from_the_first_chance_to_the_last(case, ship):
    found, record = charts()[case]
    canvas, alt = paint_review_chart(EN, found, record, {}, ship)
    start, orders, guess, dice, end = sum_at_the_foot(canvas)
    assert start + orders + guess + dice == end == round(100 * found.last_chance[ship])
    swings = [each.swing[ship] for each in found.rounds]
    assert orders == round(100 * sum(swing.orders for swing in swings))
    assert dice == round(100 * sum(swing.dice for swing in swings))
    assert f"{end}% after round {found.rounds[-1].round}" in alt
    assert marked(canvas, "label") == [f"marked {each.round}" for each in found.captains[ship].mistakes]


def test_a_real_duel_ends_at_its_result():
    record = battle(2, 3)
    record = replace(record, rounds=record.rounds[-3:])
    winner = record.last_sky().outcome.winner
    assert sum_at_the_foot(paint_review_chart(EN, review(record), record, {}, winner)[0])[-1] == 100


def test_a_duel_that_is_not_over_is_never_certain():
    found, record = duel(2)
    found.last_chance = {"A": 0.999, "B": 0.001}
    assert [sum_at_the_foot(paint_review_chart(EN, found, record, {}, s)[0])[-1] for s in "AB"] == [99, 1]


@pytest.mark.parametrize(
    ("case", "line"),
    [
        ("no round", "No round was fought."),
        ("no round", "Albatross conceded."),
        ("conceded", "Albatross conceded."),
        ("cancelled", "The match was cancelled."),
        ("200 rounds", "The captains agreed to a draw."),
    ],
)
def test_an_end_outside_the_fighting_is_told(case, line):
    canvas, alt = paint_review_chart(EN, *charts()[case], {})
    assert line in marked(canvas, "text")
    assert line in alt


def test_rounds_keep_their_own_numbers():
    texts = marked(paint_review_chart(EN, *charts()["mid-fight"], {})[0], "text")
    assert sorted(int(text) for text in texts if text.isdigit()) == [9, 10, 11, 12]


def test_a_larger_battle_has_falls_and_turning_points_but_no_chances():
    found, record = charts()["six ships"]
    canvas, alt = paint_review_chart(EN, found, record, {ship: Name(ship) for ship in "ABCDEF"})
    assert not re.search("%|chance", " ".join([alt, *marked(canvas, "text")]))
    assert marked(canvas, "label") == [f"marked {number}" for number in found.turning_points] != []
    told = set(re.findall(r"(\w) falls in round (\d+)", alt))
    assert told == {(ship, str(number)) for ship, (number, _) in falls(record).items()} != set()
    assert (
        "Basilisk concedes in round 10." in paint_review_chart(EN, *charts()["one of three concedes"], {})[1]
    )


@pytest.mark.parametrize("format", ["png", "webp"])
def test_the_chart_is_saved_in_the_format_asked_for(format):
    picture = review_chart_file(EN, *charts()["mid-fight"], {}, format=format)
    assert opened(picture).format == format.upper()


@pytest.mark.parametrize(
    ("case", "parts", "told"),
    [
        ("course", {"helm", "furnace"}, "Better: 45° port"),
        ("crew", {"furnace", "sails", "port_aft"}, "douse: furnace; repair: port aft gun; move: none"),
        ("guns", set(), "hold fire"),
    ],
)
def test_only_what_differs_is_framed_and_told(case, parts, told):
    sky, mistake = mistakes()[case]
    canvas, alt = paint_mistake(EN, sky, "A", mistake, {})
    assert {text.split()[1] for text in marked(canvas, "area") if text.startswith("differs")} == parts
    assert told in alt
    assert "from 10% to 60%" in alt


def test_both_halves_share_one_view_and_show_no_shot():
    sky, mistake = mistakes()["course"]
    canvas, _ = paint_mistake(EN, sky, "A", mistake, {})
    squares = [mark for mark in canvas.marks if re.match(r"(move|threat) \(", mark.text)]
    left, right = (
        {mark.text.partition(" ")[2]: mark.box for mark in squares if (mark.box.left > 320) == side}
        for side in (False, True)
    )
    assert len(left) > 5
    assert {(right[at].left - box.left, right[at].top - box.top) for at, box in left.items()} == {(316, 0)}
    assert "aim A" not in marked(canvas, "area")


def test_a_costly_round_names_who_flew_it():
    sky, mistake = mistakes()["course"]
    names = {"A": Name(captain="Bob", earlier=((Name(captain="Ada"), sky.round + 1),))}
    assert "the orders of Ada" in draw_mistake(EN, sky, "A", mistake, names).alt


def test_the_same_input_gives_the_same_picture():
    sky, mistake = mistakes()["crew"]

    def pictures():
        drawn = [draw_review_chart(EN, *charts()[case], {}) for case in ("mid-fight", "six ships")]
        return [*drawn, draw_mistake(EN, sky, "A", mistake, {})]

    first = pictures()
    assert first == pictures()
    assert {opened(picture).format for picture in first} == {"WEBP"}
