import random
from dataclasses import replace

import pytest

from bot.engine.events import Fell, InitiativeRolled, Shot
from bot.engine.layout import lay_out
from bot.engine.parts import PARTS
from bot.engine.position import HouseRules
from bot.engine.setup import begin
from bot.render import draw_dice
from bot.render.pictures.dice import paint_dice
from bot.text.catalogue import LANGUAGES, words
from bot.text.names import Name
from tests.render.layout import faults, marked, opened
from tests.render.scenes import ODD_NAMES, LoadedDice, hard_cases

EN = words("en")
CASES = hard_cases()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "case", ["24-shots", "ties", "long-shot", "far-duel", "heap", "storm", "victory", "largest"]
)
def test_every_die_but_a_tie_break_is_drawn_and_nothing_is_clipped(case, language):
    scene = CASES[case]
    canvas = paint_dice(words(language), scene.events)
    assert faults(canvas) == []
    again = [event for event in scene.events if isinstance(event, InitiativeRolled) and event.tiebreak]
    ties = [f"d6 {roll}" for event in again for _, roll in event.rolls]
    assert sorted(marked(canvas, "die") + ties) == sorted(scene.rolls)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("face", range(1, 9))
def test_every_part_and_wind_has_room_for_its_name(face, language):
    _, events = begin(
        lay_out(2, "auto", HouseRules(), random.Random(1)), {}, LoadedDice(d8=[face], d12=[face])
    )
    hit = next(event for event in CASES["victory"].events if isinstance(event, Shot))
    part = replace(hit, hit=replace(hit.hit, d8=face, part=PARTS[face - 1]))
    assert faults(paint_dice(words(language), [part, *events])) == []


def test_long_shots_fit_in_two_columns():
    shots = [event for event in CASES["long-shot"].events if isinstance(event, Shot)]
    assert faults(paint_dice(EN, shots * 6)) == []


def test_hits_come_first_and_initiative_last():
    events = (*CASES["fair"].events, *(e for e in CASES["ties"].events if isinstance(e, InitiativeRolled)))
    canvas = paint_dice(EN, events)
    tops = {mark.text: mark.box.top for mark in canvas.marks if mark.kind == "text"}
    headings = ["Hits: the d20 beat the distance", "Misses", "Initiative"]
    assert sorted(headings, key=tops.get) == headings


def test_the_captains_are_named_above_their_dice():
    canvas = paint_dice(EN, CASES["24-shots"].events, {**ODD_NAMES, "C": Name("Gull", "Marta")})
    assert faults(canvas, may_be_cut=("WWW", "Żółć")) == []
    assert {"Basilisk", "Marta", "Twin (E)", "Twin (F)"} < set(marked(canvas, "text")[:6])


def test_no_dice_no_picture():
    assert draw_dice(EN, []) is None
    assert draw_dice(EN, [Fell("A", "conceded")]) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_round(language):
    events = CASES["24-shots"].events
    assert sum(isinstance(event, Shot) for event in events) == 24
    picture = draw_dice(words(language), events)
    assert opened(picture).height <= 1100
    assert "24" in picture.alt


def test_alt_text():
    assert draw_dice(EN, CASES["victory"].events, {"A": Name("Gull", "Marta")}).alt == (
        "The round's dice. Shots: 2, hits: 2. "
        "Marta → Basilisk: d20 20, furnace, 3 damage. Marta → Basilisk: d20 20, furnace, 3 damage."
    )
