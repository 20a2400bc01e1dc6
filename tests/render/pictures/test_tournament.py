"""Brackets and tables: nothing overlaps, nobody still in is left out, and a phone need not shrink them."""

import pytest

from bot.render.pictures.tournament import paint_bracket, paint_table
from bot.text.catalogue import LANGUAGES, words
from bot.tournaments.pairing import knockout, league
from tests.render.layout import faults, marked
from tests.tournaments.fields import played

TALLEST = 1.5  # A picture is at most so many times as tall as it is wide.
LONG = ("WWW", "@every", "night_")


@pytest.mark.parametrize("captains", [3, 5, 8, 11, 16, 17, 33, 47, 64])
def test_brackets(captains):
    for results, language in zip((0, captains // 8, captains // 2, captains), LANGUAGES * 2, strict=True):
        tournament = played("knockout", captains, results)
        canvas = paint_bracket(words(language), tournament, knockout.bracket(tournament))
        assert faults(canvas, LONG) == [] and canvas.image.height <= TALLEST * canvas.image.width
        still_in = {str(seed) for seed in tournament.seeds if knockout.still_in(tournament, seed)}
        assert still_in <= set(marked(canvas, "text"))


@pytest.mark.parametrize("captains", [3, 12])
def test_tables(captains):
    tournament = played("league", captains, names=[f"Pilot {n}" for n in range(1, 13)])
    table = league.table(tournament)
    canvas = paint_table(words("pl"), tournament, table)
    names = [text for text in marked(canvas, "text") if text.startswith("Pilot")]
    assert faults(canvas) == []
    assert names == [f"Pilot {seed}" for seed in (tournament.champion, *(row.seed for row in table))]
