import pytest

from bot.engine.weather import WEATHER
from bot.render import draw_guide
from bot.render.pictures.guide import paint_guide
from bot.text.catalogue import LANGUAGES, words
from bot.text.guide import TOPICS
from tests.render.layout import faults, marked, opened

EN = words("en")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", TOPICS)
def test_no_text_is_clipped(topic, language):
    assert faults(paint_guide(words(language), topic)) == []


def test_every_topic_has_its_own_alt_text():
    pictures = [draw_guide(words("pl"), topic) for topic in TOPICS]
    assert all(opened(picture).width == 1200 for picture in pictures)
    assert len({picture.alt for picture in pictures}) == len(TOPICS)


def test_the_scenes_show_what_they_are_about():
    assert marked(paint_guide(EN, "basics"), "sign") == ["shot", "shot"]
    assert marked(paint_guide(EN, "guns"), "die") == ["d20 5", "d20 14", "d8 8", "d6 6"]
    ranges = [text for text in marked(paint_guide(EN, "weather"), "text") if text.startswith("range")]
    assert ranges == [f"range {conditions.gun_range}" for conditions in WEATHER.values()]


def test_an_unknown_topic_is_named():
    with pytest.raises(ValueError, match=r"'cooking'.*basics"):
        draw_guide(EN, "cooking")
