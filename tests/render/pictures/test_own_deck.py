from dataclasses import replace

import pytest

from bot.engine.parts import NEIGHBOURS, PARTS
from bot.engine.sheet import Sheet, find_fault
from bot.render import draw_own_deck, draw_placement
from bot.render.pictures.own_deck import draw_early_placement, paint_own_deck, paint_placement
from bot.text.catalogue import LANGUAGES, words
from tests.render.layout import faults, marked, opened
from tests.render.scenes import LARGEST, hard_cases, position, ship

EN = words("en")
CASES = hard_cases()
HURT = position(
    ship(
        "A", (1, 1), "E", damage={"helm": 2}, fire={"sails": 2}, crew={"helm": 3, "sails": 2, "port_aft": 1}
    ),
    ship("B", (9, 9), "E"),
)
BUSY = Sheet(douse=("sails",), repair=("helm",), moves=(("helm", "port_aft"),))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_deck_shows_what_the_draft_will_leave(language):
    idle, busy = (paint_own_deck(words(language), HURT, "A", sheet) for sheet in (Sheet(), BUSY))
    assert faults(idle) == faults(busy) == []
    assert marked(idle, "sign") == ["A sails fire 2", "A helm 2/6"]
    assert marked(busy, "sign") == ["A sails fire 1", "A helm 1/6", "move helm port_aft"]


def test_alt_text_gives_the_crew_after_their_moves():
    alt = draw_own_deck(EN, HURT, "A", BUSY).alt
    assert "crew: sails 2, port aft gun 2, helm 2" in alt
    assert "Crew moves: helm → port aft gun." in alt


@pytest.mark.parametrize("source", PARTS)
def test_no_arrow_covers_a_name_or_another_arrow(source):
    for goal in NEIGHBOURS[source]:
        sky = position(
            ship("A", (1, 1), "E", crew={source: 7, goal: 2}), ship("B", (9, 9), "E"), ruleset=LARGEST
        )
        sheet = Sheet(moves=((source, goal), (source, goal), (goal, source)))
        assert not find_fault(sky, "A", sheet)
        canvas = paint_own_deck(words("pl"), sky, "A", sheet)
        arrows = [mark.box for mark in canvas.marks if mark.text.startswith("move ")]
        names = [mark.box for mark in canvas.marks if mark.kind == "text"]
        assert len(set(arrows)) == 3
        assert not any(arrow.meets(name) for arrow in arrows for name in names), goal


def test_placement_warns_of_an_empty_helm_or_furnace():
    sky = CASES["round-0"].sky
    assert marked(paint_placement(EN, sky, "C", {"helm": 6}), "sign") == ["empty furnace"]
    assert marked(paint_placement(EN, sky, "C", {"helm": 5, "furnace": 1}), "sign") == []


def test_placement_counts_the_ships_own_crew():
    sky = CASES["round-0"].sky
    assert "Crew placed: 6 of 6" in marked(paint_placement(EN, sky, "C", {"helm": 6}), "text")
    assert "Still to place" in marked(
        paint_placement(EN, replace(sky, ruleset=LARGEST), "C", {"helm": 6}), "text"
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("crew", [{}, {"helm": 1, "sails": 2}, {"bow": 6}])
def test_placement_with_any_number_placed(crew, language):
    assert faults(paint_placement(words(language), CASES["round-0"].sky, "C", crew)) == []


def test_placement_shows_the_draft_and_not_the_ships_own_crew():
    picture = draw_placement(EN, CASES["round-0"].sky, "C", {"sails": 2})
    assert opened(picture).height < 640
    assert picture.alt == "Deck plan; crew: sails 2."
    assert picture.data != draw_placement(EN, CASES["round-0"].sky, "C", {"helm": 2}).data


def test_a_deck_drawn_in_the_lobby_has_no_letter():
    sky = position(ship("A", (5, 5), "E"), ship("B", (9, 9), "W"))
    own = sky.ship("A")
    early = draw_early_placement(EN, "frigate", own.numbers, own.crew)
    lettered = draw_placement(EN, sky, "A", own.crew)
    assert early.alt == lettered.alt.replace(" of ship A", "") and early.data != lettered.data
