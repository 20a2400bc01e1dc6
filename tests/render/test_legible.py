"""No text is under 11 px on a phone, which shows a picture 260 px wide."""

from dataclasses import replace

import pytest

from bot.engine.choices import opening_sheet
from bot.engine.position import Position
from bot.engine.record import Record, play_round
from bot.render import (
    draw_board,
    draw_bracket,
    draw_decks,
    draw_dice,
    draw_guide,
    draw_mistake,
    draw_own_deck,
    draw_placement,
    draw_preview,
    draw_replay,
    draw_review_chart,
    draw_table,
)
from bot.render.toolkit import canvas, pen
from bot.render.toolkit.cache import ART
from bot.text.catalogue import LANGUAGES, words
from bot.text.guide import TOPICS
from bot.tournaments.pairing import knockout, league
from tests.render.layout import opened
from tests.render.reviews import charts, mistakes
from tests.render.scenes import ODD_NAMES, hard_cases
from tests.tournaments.fields import played

PHONE, LEAST = 260, 11
CASES = hard_cases()
SCENES = (
    "24-shots",
    "odd-names",
    "beacon",
    "largest",
    "six-return",
    "convoy",
    "round-0",
    "far-duel",
    "victory",
    "huge-board",
    "ties",
)


@pytest.fixture
def written(monkeypatch):
    """Every text drawn from now on, with its size in pixels: on a canvas, or as part of a sprite."""
    texts = set()
    stencil, sprite_text = canvas.stencil, pen.Pen.text

    def on_canvas(text, size, *more):
        texts.add((text, size))
        return stencil(text, size, *more)

    def on_sprite(self, centre, text, size, *more):
        texts.add((text, size * self._unit / self._zoom))
        sprite_text(self, centre, text, size, *more)

    monkeypatch.setattr(canvas, "stencil", on_canvas)
    monkeypatch.setattr(pen.Pen, "text", on_sprite)
    # Sprites that were drawn before would be used again unseen.
    ART.clear()
    return texts


def too_small(written, pictures):
    [width] = {opened(picture).width for picture in pictures if picture}
    return {(text, size) for text, size in written if size * PHONE / width < LEAST}


def stills(t):
    for scene in (CASES[name] for name in SCENES):
        sky, own = scene.sky, scene.sky.aloft()[0].id
        yield draw_board(t, sky, scene.events, scene.names)
        yield draw_decks(t, sky, scene.names, scene.events)
        yield draw_dice(t, scene.events, scene.names)
        if not isinstance(sky, Position):
            yield draw_placement(t, sky, own, {"helm": 2})
        elif not sky.outcome:
            sheets = {ship.id: opening_sheet(sky, ship.id) for ship in sky.aloft()}
            yield draw_preview(t, sky, own, sheets[own], sheets, scene.names)
            yield draw_own_deck(t, sky, own, sheets[own])
    for topic in TOPICS:
        yield draw_guide(t, topic)
        yield draw_guide(t, topic, CASES["largest"].sky)


def test_still_pictures(written):
    assert (
        too_small(written, [picture for language in LANGUAGES for picture in stills(words(language))])
        == set()
    )
    assert {"F", "20", "8/9", "prawe dziobowe"} <= {text for text, _ in written}


def test_brackets_and_tables(written):
    cups = [played("knockout", captains, results) for captains in (3, 16, 64) for results in (1, 99)]
    pictures = [draw_bracket(words(language), x, knockout.bracket(x)) for language in LANGUAGES for x in cups]
    pictures += [
        draw_table(words("pl"), x, league.table(x)) for x in (played("league", 3), played("league", 12))
    ]
    assert too_small(written, pictures) == set()
    assert {"64", "wolny los", "Pkt"} <= {text for text, _ in written}


def test_reviews(written):
    t = words("pl")
    pictures = [draw_review_chart(t, *case, ODD_NAMES) for case in charts().values()]
    pictures += [draw_mistake(t, sky, "A", mistake, ODD_NAMES) for sky, mistake in mistakes().values()]
    assert too_small(written, pictures) == set()
    assert {"?", "100%", "punkt zwrotny", "Lepsze"} <= {text for text, _ in written}


def test_the_replay(written):
    def record(sky):
        return Record(seed="", commitment="", setup=sky, rounds=(play_round(sky, bytes(32), orders={}),))

    skies = [CASES[name].sky for name in ("odd-names", "largest", "six-return", "convoy")]
    skies.append(replace(CASES["fair"].sky, round=30))
    pictures = [
        draw_replay(words(language), record(sky), ODD_NAMES) for language in LANGUAGES for sky in skies
    ]
    assert too_small(written, pictures) == set()
    assert {"F", "48", "Twin (E)"} <= {text for text, _ in written}
