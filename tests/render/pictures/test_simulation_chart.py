"""The chart of simulated battles."""

import io
from itertools import combinations

import pytest
from PIL import Image

from bot.render.pictures.simulation_chart import Batch, draw_simulation_chart, paint_simulation_chart
from bot.text.catalogue import LANGUAGES, words

SHORT = Batch("Skirmish", [1, 1, 2, 9], [("A", 3), ("B", 1)], [("First shot", 1.5, ""), ("Quiet", 20, "%")])
LONG = Batch("W" * 32, [200] * 9 + [3], [("B", 10)], [("First shot", None, ""), ("Quiet", 100, "%")])


def test_two_batches_are_matched_by_label():
    texts = [mark.text for mark in paint_simulation_chart(words("en"), [SHORT, LONG]).marks]
    assert {"median 1.5", "median 200", "4 simulated battles"} <= set(texts)
    for row in (
        ["A", "75%", "–"],
        ["B", "25%", "100%"],
        ["First shot", "1.5", "–"],
        ["Quiet", "20%", "100%"],
    ):
        assert texts[texts.index(row[0]) :][:3] == row


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("batches", [[SHORT], [LONG, SHORT], [Batch("", [1], [])]])
def test_no_text_meets_another_or_the_edge(language, batches):
    canvas = paint_simulation_chart(words(language), batches)
    assert all(canvas.bounds.holds(mark.box) for mark in canvas.marks)
    assert [(a.text, b.text) for a, b in combinations(canvas.marks, 2) if a.box.meets(b.box)] == []


@pytest.mark.parametrize("format", ["png", "webp"])
def test_it_is_saved_in_the_format_asked_for(format):
    picture = draw_simulation_chart(words("en"), [SHORT], format)
    assert Image.open(io.BytesIO(picture.data)).format == format.upper()
    assert picture.alt == "Skirmish: 4 simulated battles, median 1.5."
