"""The pieces that every picture shares: fonts, the cache of sprites, and the layout check itself."""

import font_source_sans_pro
import pytest
from PIL import Image

from bot.render import check_fonts
from bot.render.pictures.page import page
from bot.render.toolkit import fonts
from bot.render.toolkit.cache import ART, cached
from bot.render.toolkit.canvas import MAX_ALT, Box, Mark, within_alt_limit
from bot.text.catalogue import words
from bot.text.names import Name
from tests.render.layout import faults


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Żółć Ёж Ωμέγα", "Żółć Ёж Ωμέγα"),
        ("Ｗｉｄｅ", "Wide"),
        ("Sky 🔥 King", "Sky King"),
        ("a\u202eb\nc", "ab c"),
        ("o" + "\u0308" * 20 + "l", "öl"),
        ("🔥🚀", "Albatross"),
        ("سفينة!", "Albatross"),
    ],
)
def test_names_keep_what_the_font_can_print(typed, printed):
    assert fonts.printed_name(words("en"), {"A": Name(typed)}, "A") == printed


@pytest.mark.parametrize(
    ("captain", "human", "printed"),
    [
        ("Żaneta 🔥", True, "Żaneta"),
        ("李伟", True, "Gull"),
        ("مريم", True, "Gull"),
        ("AI, easy", False, "Gull"),
    ],
)
def test_a_ship_is_printed_by_its_captain_where_the_font_allows(captain, human, printed):
    assert fonts.printed_name(words("en"), {"A": Name("Gull", captain, human)}, "A") == printed


def test_alt_text_counts_an_emoji_as_two():
    assert len(within_alt_limit("🔥🔥🔥 fell. " * 100).encode("utf-16-le")) <= 2 * MAX_ALT


def test_check_fonts(monkeypatch, tmp_path):
    assert check_fonts() is None
    monkeypatch.setitem(font_source_sans_pro.font_files_ttf, "SourceSansProBlack", str(tmp_path / "gone.ttf"))
    fonts.font.cache_clear()
    fonts._has_glyph.cache_clear()
    assert "reinstall font-source-sans-pro" in check_fonts()


def test_the_cache_is_bounded_in_bytes_and_keeps_functions_apart():
    drawn = []

    @cached
    def large(number):
        drawn.append(number)
        return Image.new("RGBA", (500, 1000))

    for number in range(1, 10):  # These come to 18 MB.
        large(0), large(number)
    large(1)
    assert drawn == [*range(10), 1]
    assert cached(lambda number: Image.new("L", (1, 1)))(0).size == (1, 1)
    ART.clear()


def test_long_alt_text_ends_at_a_sentence():
    alt = within_alt_limit("A fires at B. " * 100)
    assert MAX_ALT - 20 < len(alt) <= MAX_ALT
    assert alt.endswith("at B.…")


def test_the_layout_check_notices_each_fault():
    canvas = page((400, 200))
    canvas.text((380, 30), "Overboard", 32)
    canvas.text((20, 80), "Far too long for its room", 32, room=100)
    canvas.text((20, 150), "Tag", 32)
    canvas.marks.append(Mark("ship", Box(0, 140, 50, 190), "A"))
    off, cut, covered = faults(canvas)
    assert "Overboard" in off
    assert cut.startswith("cut short: Far")
    assert "Tag" in covered
