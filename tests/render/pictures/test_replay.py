from dataclasses import replace
from itertools import islice, pairwise

import pytest
from PIL import ImageChops, ImageStat

from bot.ai import play_battle
from bot.engine.record import Record, play_round
from bot.render import draw_replay
from bot.render.pictures import replay
from bot.render.pictures.replay import paint_replay
from bot.render.pictures.replay.script import MAX_FRAMES, moments_of
from bot.text.catalogue import LANGUAGES, words
from tests.render.layout import faults, marked, opened
from tests.render.scenes import ODD_NAMES, battle, endless_battle, hard_cases

EN = words("en")
WHOLE = battle(2, seed=1)
SHORT = replace(WHOLE, rounds=WHOLE.rounds[:3])


@pytest.mark.parametrize("format", ["gif", "webp"])
def test_the_file_holds_the_frames_that_were_drawn(format):
    film = opened(draw_replay(EN, SHORT, {}, format))
    assert film.info["loop"] == 0
    assert 15 < film.n_frames <= len(moments_of(SHORT))  # WebP joins equal frames.
    film.seek(film.n_frames - 1)
    *_, last = paint_replay(EN, SHORT, {})
    assert max(ImageStat.Stat(ImageChops.difference(film.convert("RGB"), last.image)).mean) < 4


@pytest.mark.parametrize("scenario", ["melee", "blockade", "skirmish"])
def test_no_frame_keeps_anything_of_the_one_before(scenario, monkeypatch):
    record = play_battle(["easy"] * 3, "alone", seed=1, scenario=scenario)
    film = draw_replay(EN, record, {})
    monkeypatch.setattr(replay, "_stage", lambda canvas: canvas.bounds)
    assert film == draw_replay(EN, record, {})


def test_ships_move_together_in_small_steps():
    frames = list(islice(paint_replay(EN, endless_battle(5), {}), 11))
    tracks = [{mark.text: mark.box.centre for mark in frame.marks if mark.kind == "ship"} for frame in frames]
    for one, other in pairwise(tracks):
        assert len(one) == 6
        for ship_id, (x, y) in one.items():
            assert 0 < abs(other[ship_id][0] - x) + abs(other[ship_id][1] - y) < 16


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_battle_that_has_not_begun(rounds):
    record = replace(WHOLE, rounds=WHOLE.rounds[:rounds])
    assert opened(draw_replay(EN, record, {})).n_frames == len(moments_of(record)) == 1


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rounds", [0, 1])
def test_a_concession_ends_the_film_with_the_winner(rounds, language):
    record = replace(WHOLE, rounds=WHOLE.rounds[:rounds])
    record = replace(
        record, rounds=(*record.rounds, play_round(record.last_sky(), bytes(32), conceded=["B"]))
    )
    *_, last = paint_replay(words(language), record, ODD_NAMES)
    assert faults(last, ("WWW",)) == []
    assert marked(last, "ship") == ["A"]
    assert marked(last, "text")[0].startswith({"en": "Victory: WWW", "pl": "Wygrywa WWW"}[language])


def test_the_beacon_shows_with_the_score_of_each_round():
    sky = hard_cases()["beacon"].sky
    record = Record(seed="", commitment="", setup=sky, rounds=(play_round(sky, bytes(32), orders={}),))
    first, *_, last = paint_replay(EN, record, {})
    for frame, shown in ((first, sky), (last, record.last_sky())):
        assert marked(frame, "area") == ["beacon"]
        assert marked(frame, "text")[:3] == [
            "first to 8",
            str(shown.points("sun")),
            str(shown.points("moon")),
        ]
    assert sky.beacon != record.last_sky().beacon


def test_the_seed_plays_no_part():
    record = replace(WHOLE, rounds=WHOLE.rounds[:2])
    assert draw_replay(EN, replace(record, seed="ab" * 32), {}) == draw_replay(EN, record, {})


@pytest.mark.parametrize("rounds", [40, 200])
def test_the_heaviest_battles_stay_under_8_mb(rounds):
    record = endless_battle(rounds)
    picture = draw_replay(EN, record, ODD_NAMES)
    assert len(picture.data) < 8_000_000
    assert rounds < opened(picture).n_frames == len(moments_of(record)) <= MAX_FRAMES
