import random
from dataclasses import replace

import pytest

from bot.engine.crew import ready_crew
from bot.engine.dice import RandomDice
from bot.engine.parts import PARTS, per_part
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from bot.render import draw_decks
from bot.render.pictures.aftermath import ready_after
from bot.render.pictures.deck_plan import Plan, draw_small_deck
from bot.render.pictures.decks import paint_decks
from bot.render.pictures.page import page
from bot.render.toolkit.canvas import Box
from bot.text.catalogue import LANGUAGES, words
from tests.render.layout import faults, marked, opened
from tests.render.scenes import CLASSES, LARGEST, ODD_NAMES, battle, hard_cases, position, ship

EN = words("en")
CASES = hard_cases()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "case", ["round-0", "crashes", "odd-names", "victory", "huge-board", "beacon", "largest"]
)
def test_no_text_is_clipped(case, language):
    scene = CASES[case]
    assert faults(paint_decks(words(language), scene.sky, scene.names, scene.events), ("WWW", "Żółć")) == []


@pytest.mark.parametrize("ships", [3, 4])
def test_other_fleets_fit(ships):
    sky = CASES["heap"].sky
    canvas = paint_decks(EN, replace(sky, ships=sky.ships[:ships]), ODD_NAMES)
    assert faults(canvas, ("WWW", "Żółć")) == []
    assert "Cyclone" in marked(canvas, "text")


def test_busy_crew_are_found_from_the_events_alone():
    record = battle(4, seed=3)
    busy = 0
    for before, played in zip(record.rounds, record.rounds[1:], strict=False):
        for ship_id, sheet in played.orders.items():
            ready = ready_crew(before.position.ship(ship_id), sheet)
            assert ready_after(played.position.ship(ship_id), played.events) == ready
            busy += 6 - sum(ready.values())
    assert busy > 20


def test_dousing_and_repairing_make_crew_busy():
    own = replace(
        ship("A", (1, 1), "E", damage={"helm": 1}, fire={"bow": 1}), crew=per_part({"helm": 4, "bow": 2})
    )
    sheet = Sheet(douse=("bow",), repair=("helm",), moves=(("helm", "port_aft"),))
    after, events = resolve(position(own, ship("B", (9, 9), "E")), {"A": sheet}, RandomDice(random.Random(1)))
    assert ready_after(after.ship("A"), events) == per_part({"port_aft": 1})


@pytest.mark.parametrize("size", [(204, 330), (312, 184)])  # No deck is drawn narrower, or lower.
@pytest.mark.parametrize("part", PARTS)
def test_every_state_of_a_part_looks_different_even_in_greyscale(part, size):
    bare = replace(ship("A", (0, 0), "N"), crew=per_part(), numbers=LARGEST.ship)
    states = [(bare.with_card(part, setting), 0) for setting in bare.numbers.settings(part)]
    for field, most in (("damage", 9), ("fire", 4), ("crew", 9)):
        states += [(replace(bare, **{field: per_part({part: n})}), 0) for n in range(1, most + 1)]
    states.append((replace(bare, crew=per_part({part: 1})), 1))
    looks = set()
    for state, ready in states:
        canvas, plan = page(size), Plan(Box(0, 0, *size))
        draw_small_deck(canvas, plan, state, per_part({part: ready}), {})
        looks.add(canvas.image.crop(plan.tile(part).grown(6)).convert("L").tobytes())
    assert len(looks) == len(states)


def test_alt_text_gives_each_ships_state():
    scene = CASES["crashes"]
    picture = draw_decks(EN, scene.sky, ODD_NAMES, scene.events)
    assert opened(picture).width == 640
    assert "WWW: damage 3, fire 0; disabled: bow." in picture.alt
    assert "Twin (E): fallen." in picture.alt


def test_damage_and_fire_are_numbers_out_of_the_ships_own_durability():
    sky = position(
        ship("A", (1, 1), "E", damage={"helm": 4}, fire={"sails": 2}, kind="cutter"),
        ship("B", (9, 9), "E", damage={"bow": 7}, kind="ironclad"),
        ruleset=CLASSES,
    )
    assert marked(paint_decks(EN, sky, {}), "sign") == ["A sails fire 2", "A helm 4/5", "B bow 7/8"]


def test_a_wreck_has_a_deck_only_in_the_round_of_its_fall():
    scene = CASES["crashes"]
    assert {"Cyclone", "FALLEN"} <= set(marked(paint_decks(EN, scene.sky, {}, scene.events), "text"))
    assert not {"Cyclone", "FALLEN"} & set(marked(paint_decks(EN, scene.sky, {}), "text"))
