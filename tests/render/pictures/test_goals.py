"""What the pictures show of a melee and of a mission."""

import io
from dataclasses import replace
from functools import cache

import pytest
from pypdf import PdfReader

from bot.ai import play_battle
from bot.ai.review import review
from bot.engine.events import Fell, Returned
from bot.engine.sheet import Sheet
from bot.render import draw_board
from bot.render.pictures.board import paint_board
from bot.render.pictures.preview import paint_preview
from bot.render.pictures.preview.forecast import foresee
from bot.render.pictures.print_kit import draw_print_kit
from bot.render.pictures.replay import paint_replay
from bot.render.pictures.review import paint_review_chart
from bot.render.pictures.scenario_start import paint_scenario_start
from bot.scenarios import MISSIONS, shipped
from bot.text.catalogue import LANGUAGES, words
from bot.text.names import Name
from tests.render.layout import faults, marked
from tests.render.scenes import hard_cases

EN = words("en")
MELEE, ESCORT = hard_cases()["melee"], hard_cases()["escort"]


@cache
def melee():
    return play_battle(["normal"] * 4, "alone", seed=3, scenario="melee")


def test_a_melees_board_has_the_score_and_a_fallen_ship_both_down_and_back():
    canvas = paint_board(EN, MELEE.sky, MELEE.events, {})
    told = {"Round 5 of 10", "5 rounds left", "9", "−7", "13", "Basilisk −5", "Basilisk is back"}
    assert told <= set(marked(canvas, "text"))
    assert "Basilisk returns at 12, 23" in draw_board(EN, MELEE.sky, MELEE.events, {}).alt


@pytest.mark.parametrize(
    ("person", "sign", "task"), [("A", "protected B", "protect"), ("C", "hunted B", "hunt")]
)
def test_a_missions_board_is_drawn_for_the_side_that_people_fly(person, sign, task):
    canvas = paint_board(EN, ESCORT.sky, ESCORT.events, {person: Name(captain="Ola", human=True)})
    assert {sign, "task B", "task harbour"} <= set(marked(canvas, "sign"))
    assert task in marked(canvas, "text") and "harbour" in marked(canvas, "area")


def test_a_harbour_that_too_few_ships_are_left_to_reach_is_no_longer_the_task():
    sky = ESCORT.sky.with_goal(replace(ESCORT.sky.mission, protect=()))
    lost = sky.with_ships([sky.ship("B").changed(aloft=False)])
    for each, is_open in ((sky, True), (lost, False)):
        assert ("task harbour" in marked(paint_board(EN, each, (), {}), "sign")) == is_open
        assert ("Bound for it" in draw_board(EN, each, (), {}).alt) == is_open


def test_a_missions_first_board_tells_of_no_placing_of_crews():
    start = play_battle(["easy"] * 3, scenario="siege").setup
    assert {"The two sides", "10 rounds left"} <= set(marked(paint_board(EN, start, (), {}), "text"))


@pytest.mark.parametrize(("reader", "task"), [("A", "protect"), ("C", "hunt")])
def test_the_panels_picture_is_drawn_for_its_reader(reader, task):
    canvas = paint_preview(EN, foresee(ESCORT.sky, reader, Sheet(), {}), {})
    assert task in marked(canvas, "text") and faults(canvas) == []


def test_the_replay_shows_what_each_fall_costs_and_ends_on_the_final_score():
    record, frames = melee(), list(paint_replay(EN, melee(), {}))
    assert any(isinstance(event, Returned) for _, event in record.events())
    assert any("−5" in marked(frame, "text") for frame in frames)
    score = {str(record.last_sky().points(team)).replace("-", "−") for team in "ABCD"}
    assert {"Final score", *score} <= set(marked(frames[-1], "text"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_melees_review_marks_every_fall_on_the_score(language):
    canvas, _ = paint_review_chart(words(language), review(melee()), melee(), {}, None)
    falls = {f"fall {event.ship} {n}" for n, event in melee().events() if isinstance(event, Fell)}
    assert falls and {sign for sign in marked(canvas, "sign") if sign.startswith("fall")} == falls
    assert faults(canvas) == []


@pytest.mark.parametrize("key", [*MISSIONS, "melee"])
def test_a_scenarios_start_shows_its_goal(key):
    scenario = shipped(key)
    canvas = paint_scenario_start(words("pl"), scenario)
    areas = marked(canvas, "area")
    assert ("harbour" in areas, "berth" in areas) == (bool(scenario.goal.marked), key == "melee")
    assert {area[-1] for area in areas if area.startswith("protected")} == set(scenario.goal.protect)
    assert faults(canvas) == []


@pytest.mark.parametrize(
    ("key", "mats", "rule"),
    [
        ("smuggler", ["Cutter", "Flagship", *["Patrol boat"] * 2, "Smuggler"], "The harbour is the squares"),
        ("melee", ["Frigate", "Cutter", "Ironclad"] * 2, "fallen ships return"),
    ],
)
def test_the_kit_has_the_goals_rules_and_only_the_mats_that_can_be_used(key, mats, rule):
    kit = PdfReader(io.BytesIO(draw_print_kit(EN, shipped(key))))
    texts = [" ".join(page.extract_text().split()) for page in kit.pages]
    printed = [name for name in set(mats) for text in texts if text.startswith(f"Ship mat: {name}")]
    assert sorted(printed) == sorted(mats) and sum(text.startswith("Ship mat") for text in texts) == len(mats)
    assert rule in texts[0]
