import json
import random
from dataclasses import replace

import pytest

from bot.engine.formats import adapter
from bot.engine.position import HouseRules
from bot.engine.ruleset import Ruleset
from bot.render import draw_guide
from bot.render.pictures.guide import paint_guide
from bot.text.catalogue import LANGUAGES, words
from bot.text.guide import TOPICS
from tests.engine.skies import any_ruleset
from tests.render.layout import faults, marked, opened
from tests.render.scenes import hard_cases

EN = words("en")
CASES = hard_cases()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", TOPICS)
def test_no_text_is_clipped(topic, language):
    assert faults(paint_guide(words(language), topic)) == []


def test_every_topic_has_its_own_alt_text():
    pictures = [draw_guide(words("pl"), topic) for topic in TOPICS]
    assert all(opened(picture).width == 640 for picture in pictures)
    assert len({picture.alt for picture in pictures}) == len(TOPICS)


def test_the_scenes_show_what_they_are_about():
    assert marked(paint_guide(EN, "basics"), "sign") == ["shot", "shot", "damage B 2"]
    assert marked(paint_guide(EN, "guns"), "die") == ["d20 5", "d20 14", "d8 8", "d6 4"]


def said(topic, sky=None, ship_class=None):
    return " ".join(marked(paint_guide(EN, topic, sky, ship_class), "text"))


def test_the_numbers_are_the_rulesets():
    sky = CASES["largest"].sky
    assert "Up to 2 crew" in said("basics")
    assert "Up to 3 crew" in said("basics", sky)
    assert "1 crew douse one fire 1 crew repair" in said("crew", sky)
    assert said("sailing", sky).count("+6") == 8
    assert all(words in said("damage", sky) for words in ("At 7 damage", "At 9 damage", "grows to 4"))
    assert marked(paint_guide(EN, "damage", sky), "sign")[:2] == ["1: 0 fire", "2: 0"]
    assert "Calm ×1 25 0" in said("weather")
    assert "Fog ×6 0 3" in said("weather", sky)
    assert "Calm" not in said("weather", sky)


def test_the_numbers_are_those_of_the_readers_class():
    sky = CASES["beacon"].sky
    assert "At 8 damage" in said("damage", sky, "ironclad")
    assert "90° port" in said("sailing", sky, "cutter")
    assert "90° port" not in said("sailing", sky, "ironclad")


def test_house_rules_show():
    sky = replace(CASES["fair"].sky, rules=HouseRules(damage="full", clock="turn"))
    assert marked(paint_guide(EN, "damage", sky), "sign")[-1] == "6: 6 fire"
    assert "every turn" in said("damage", sky)
    assert "the turns" in said("weather", sky)


@pytest.mark.parametrize("seed", range(8))
def test_every_page_holds_up_under_any_ruleset(seed):
    sky = replace(
        CASES["fair"].sky,
        ruleset=adapter(Ruleset).validate_json(json.dumps(any_ruleset(random.Random(seed)))),
    )
    for topic in TOPICS:
        assert faults(paint_guide(words(LANGUAGES[seed % 2]), topic, sky)) == [], topic


def test_an_unknown_topic_is_named():
    with pytest.raises(ValueError, match=r"'cooking'.*basics"):
        draw_guide(EN, "cooking")
