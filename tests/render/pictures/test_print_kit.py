"""The print kit, read back from its PDF."""

import io
import re
from functools import cache

import pytest
from pypdf import PdfReader

from bot.render.pictures.print_kit import draw_print_kit
from bot.scenarios import parse_scenario
from bot.text.catalogue import words

MM = 72 / 25.4
ODD = """
name = "<b>Odd</b> & 空"
blurb = "Mind <font size=90>the</font> & **rocks**"
rules = { clock = "turn", long_shot = true, doused_fire = "holds", round_limit = 17 }
board = { width = 25, height = 16, reefs = 2 }
starts.2 = [[1, 1, "E"], [23, 14, "W"]]
beacon = { area = [[11, 7], [13, 8]], goal = 50 }
opening = { wind = "NE", weather = "fog", A = { class = "frigate", fire = { sails = 2 } } }
[ruleset]
ship = { durability = 9, disabled_at = 4, crew = 9, damage = [0, 6, 5, 4, 3, 2], fire_on = [1] }
weather = { fog = { copies = 6, gun_range = 7 }, calm.copies = 0 }
"""


@cache
def kit(language="en", paper="a4"):
    data = draw_print_kit(words(language), parse_scenario(ODD), paper, ["frigate"])
    return PdfReader(io.BytesIO(data))


def text_of(heading, language="en"):
    """The words on every page with this heading."""
    texts = [" ".join(page.extract_text().split()) for page in kit(language).pages]
    return " ".join(text for text in texts if text.startswith(heading))


def test_it_has_every_part_and_the_rules_take_one_page():
    assert [entry.title for entry in kit().outline] == [
        "Airship Battle: the rules",
        *(f"Board: row {row}, column {column}" for row in (1, 2) for column in (1, 2, 3)),
        "Ship mat: Frigate",
        "Weather cards",
        "Weather cards",
        "Tokens",
        "Range ruler",
        "Order sheets",
    ]
    assert len(kit().pages) == len(kit().outline)


def test_it_shows_the_scenarios_own_numbers():
    rules = text_of("Airship Battle")
    for phrase in (
        "with 4 damage",
        "At 9 damage",
        "at least 50",
        "After round 17",
        "adds a d6",
        "fire (sails 2)",
    ):
        assert phrase in rules
    assert "Damage 0 6 5 4 3 2 Fire +1 – – – – –" in text_of("Ship mat")
    cards = text_of("Weather cards")
    assert cards.count("Fog Gun range 7") == 6 and "Calm" not in cards
    assert "7 d20: 8+ fog" in text_of("Range ruler") and "25 20, d6: 6+ fair" in text_of("Range ruler")


def test_its_texts_stay_text():
    rules = text_of("Airship Battle")
    assert "<b>Odd</b> &" in rules and "Mind <font size=90>the</font> & **rocks**" in rules


@pytest.mark.parametrize(
    ("language", "paper", "size"), [("en", "a4", (210, 297)), ("pl", "letter", (216, 279))]
)
def test_on_either_paper_squares_are_15_mm_and_every_page_credits_the_author(language, paper, size):
    pages = kit(language, paper).pages
    assert {(round(page.mediabox.width / MM), round(page.mediabox.height / MM)) for page in pages} == {size}
    assert all("armisch" in page.extract_text() for page in pages)
    ends = re.findall(rb"([\d.]+) -?0 m\s+\1 -[\d.]+ l", pages[1].get_contents().get_data())
    assert [round(float(x) / MM, 2) for x in ends] == [15 * line for line in range(9)]


def test_polish_letters_are_printed():
    assert "Żagle" in text_of("Planszetka", "pl") and "Mgła Zasięg dział 7" in text_of("Karty pogody", "pl")
