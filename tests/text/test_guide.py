import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.engine.position import HouseRules
from bot.engine.ruleset import CLASSIC
from bot.text.catalogue import LANGUAGES, words
from bot.text.guide import TOPICS, topic_text, topic_title
from bot.text.terms import capital, weather_name

STANDARD = HouseRules()
ALL_CHANGED = HouseRules("turn", "full", "holds", True, 200)
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("rules", [STANDARD, ALL_CHANGED])
@pytest.mark.parametrize("topic", TOPICS)
def test_topics_are_short_and_give_the_same_numbers_in_both_languages(topic, rules):
    english, polish = (topic_text(words(language), topic, rules) for language in LANGUAGES)
    assert max(len(english), len(polish)) < 1000
    assert not set(english.splitlines()) & set(polish.splitlines())
    assert sorted(re.findall(r"\d+", english)) == sorted(re.findall(r"\d+", polish))


def test_titles_differ():
    assert len({topic_title(words(x), topic) for x in LANGUAGES for topic in TOPICS}) == 2 * len(TOPICS)


@pytest.mark.parametrize(
    ("change", "topic", "standard", "changed"),
    [
        ({"round_limit": 12}, "basics", "After round 30", "After round 12"),
        ({"long_shot": True}, "guns", "cannot hit", "adds a d6"),
        ({"damage": "full"}, "damage", "5 → 3, 6 → 3", "5 → 5, 6 → 6"),
        ({"doused_fire": "holds"}, "damage", "grows again", "does nothing more"),
        ({"clock": "turn"}, "damage", "1 damage a round", "1 damage a turn"),
        ({"clock": "turn"}, "weather", "one every round", "one every turn"),
    ],
)
def test_the_guide_follows_the_house_rules(change, topic, standard, changed):
    before, after = (topic_text(words("en"), topic, x) for x in (STANDARD, replace(STANDARD, **change)))
    assert (standard in before, changed in before) == (True, False)
    assert (standard in after, changed in after) == (False, True)


@pytest.mark.parametrize(("language", "file"), [("en", "rules.md"), ("pl", "rules.pl.md")])
def test_the_rulebooks_tables_are_the_engines(language, file):
    book = (DOCS / file).read_text("utf-8")
    rows = [
        (capital(weather_name(words(language), card)), x.copies, x.gun_range, x.wind_strength)
        for card, x in CLASSIC.weather.items()
    ]
    rows += [(strength, *CLASSIC.ship.full_sails(strength)) for strength in range(4)]
    assert [row for row in rows if f"| {' | '.join(map(str, row))} |" not in book] == []
