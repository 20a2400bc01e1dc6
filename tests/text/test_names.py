import re
import unicodedata

import pytest

from bot.engine.layout import SHIP_IDS
from bot.text.catalogue import LANGUAGES, words
from bot.text.names import MAX_NAME, Name, plain, ship_label, ship_name, who

HOSTILE = [
    *(
        "@everyone",
        "@here",
        "＠everyone",
        "@\u200beveryone",
        "<@123456789012345678>",
        "<@&1>",
        "<#1>",
        "</a:1>",
    ),
    *("**bold**", "_a_ ~~b~~ ||c||", "```py", "# big", "-# small", "> quote", "- list", "1. list", "back\\"),
    *("[x](https://example.com)", "https://example.com", "discord.gg/abc", "example．com"),
    *(
        "<:smile:123456789012345678>",
        "<a:x:1>",
        ":smile:",
        "<t:0:R>",
        "a\n# b",
        "\u202egnirts",
        "a\u2069b\x00",
    ),
]
LIVE = re.compile(r"@\w|:\w+:|://|\w\.\w|<[^\u200b]|^\d+\. |\n")


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_plain_text(name):
    shown = plain(name)
    assert not LIVE.search(shown)
    assert not set(re.sub(r"\\.", "", shown)) & set("\\*_~`|<>[]#-")
    assert {c for c in shown if unicodedata.category(c) in ("Cc", "Cf")} <= {"\u200b"}
    letters = [c for c in unicodedata.normalize("NFKC", name) if c.isalnum()]
    assert [c for c in shown if c.isalnum()] == letters


def test_right_to_left_text_is_isolated_from_the_words_around_it():
    assert plain("\u202bשלום\u2069") == "\u2068שלום\u2069"


def test_ordinary_names_are_left_alone_and_long_ones_cut():
    assert plain("Żółta Łódź 👩\u200d✈") == "Żółta Łódź 👩\u200d✈"
    assert plain("W" * 500) == "W" * MAX_NAME


@pytest.mark.parametrize(
    ("name", "label"),
    [
        (Name(), "**A** Albatross"),
        (Name(captain="Captain A"), "**A** Albatross (Captain A)"),
        (Name("*Star*", "a_b"), r"**A** \*Star\* (a\_b)"),
        (Name("\u200b", "\u202e "), "**A** Albatross"),
    ],
)
def test_ship_label(name, label):
    assert ship_label(words("en"), {"A": name}, "A") == label


def test_a_ship_is_called_by_its_captain_and_by_its_letter_only_if_two_clash():
    names = {"A": Name("Star", "Ola"), "B": Name("", "AI, easy", human=False), "C": Name("", "a_b")}
    assert [who(words("en"), names, ship) for ship in names] == ["**Ola**", "**Basilisk**", r"**a\_b**"]
    names["C"] = Name("", "OLA")
    assert [who(words("en"), names, ship) for ship in "AC"] == ["**Ola (A)**", "**OLA (C)**"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_default_names_start_with_their_letter(language):
    names = [ship_name(words(language), {}, ship_id) for ship_id in SHIP_IDS]
    assert "".join(name[0] for name in names if len(name) > 1) == SHIP_IDS
