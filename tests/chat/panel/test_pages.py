"""What the panel's pages say about a position, and that every one is a message that Discord takes."""

import random
from dataclasses import replace

import pytest
from discord import ui

from bot.chat.panel import fitting
from bot.chat.panel.pages import PAGES
from bot.chat.panel.values import CHANGES, read_change, sheet_value
from bot.chat.ui.controls import Control
from bot.engine.choices import landings
from bot.engine.parts import GUNS
from bot.engine.sheet import Sheet, find_fault
from bot.matches.play.draft_changes import Reset, changed
from bot.outbox.message import TEXT_LIMIT
from bot.text.catalogue import LANGUAGES
from tests.chat.panel.scenes import battle_states, controls_on, state_of, undrawn, words_on
from tests.engine.skies import any_sheet, crowded, position, ship

CREW = {"helm": 1, "furnace": 1, **dict.fromkeys(GUNS, 1)}
LOADED = dict.fromkeys(GUNS, 1)


def duel(a=(), b=(), **sky):
    mine = {"crew": CREW, "cards": LOADED | {"furnace": 2}} | dict(a)
    theirs = {"crew": CREW, "cards": {"port_fore": 1, "port_aft": 1, "furnace": 2}} | dict(b)
    return position(ship("A", (10, 10), **mine), ship("B", (10, 18), **theirs), **sky)


async def said(sky, page="", language="en", **state):
    return words_on(await undrawn(state_of(sky, **state), page, language))


async def menu_lines(sky, page=""):
    menu = next(c for c in controls_on(await undrawn(state_of(sky), page)) if isinstance(c, ui.Select))
    return [option.label for option in menu.options]


async def test_the_first_page_tells_each_hurt_part_and_the_enemys_state():
    sky = duel(
        b={"damage": {"sails": 1, "bow": 2}}, a={"damage": {"furnace": 4, "helm": 1}, "fire": {"furnace": 2}}
    )
    english = await said(sky)
    assert "furnace 4/6, disabled, fire 2 · helm 1/6" in english
    assert "8 away · port guns loaded · bow 2/6" in english
    assert "piec 4/6, nie działa, pożar 2 · ster 1/6" in await said(sky, language="pl")


async def test_both_sides_of_the_exchange_are_told_and_each_helm_setting_has_its_own():
    sky = duel()
    squares = len(landings(sky, sky.ship("B")))
    assert f"Your guns bear on {squares} of B's {squares} squares" in await said(sky)
    assert "B's bear on you from" in await said(sky)
    lines = await menu_lines(sky)
    assert lines[2].startswith(f"Ahead · {squares} of {squares}, against ")
    assert lines[4].startswith(f"90° stbd · 1 of {squares}, against ")


async def test_a_helm_setting_that_hits_a_rock_says_so_before_it_is_picked():
    lines = await menu_lines(duel(rocks=[(10, 8)]))
    assert [line for line in lines if "rock" in line] == ["90° port · ⚠️ rock"]


async def test_fire_advice_counts_the_hands_for_the_fire_as_it_will_be():
    assert "when help arrives, it takes 2 hands to hold and 4 to put out" in await said(
        duel(a={"fire": {"sails": 1}})
    )


@pytest.mark.parametrize(
    ("active", "coming", "language", "advice"),
    [
        ("fair", "rain", "en", "2 hands to put out. That counts on the rain."),
        ("storm", "fair", "en", "2 hands to put out. That counts on the storm."),
        ("fair", "rain", "pl", "trzeba 2 osób. Pomoże w tym deszcz."),
        ("fair", "fog", "en", "2 hands to hold and 4 to put out.\n"),
    ],
)
async def test_fire_advice_names_the_wet_weather_that_it_counts_on(active, coming, language, advice):
    sky = duel(a={"fire": {"sails": 1}})
    sky = replace(sky, weather=replace(sky.weather, active=active, next=coming, die=6))
    assert advice in await said(sky, "damage", language)


async def test_no_chance_is_given_beyond_the_weathers_range():
    lines = await menu_lines(duel(active="storm"), "guns")
    assert lines[8] == "Fire within 9 (55% that far)" and lines[14] == "Fire within 15 (range is 9 now)"


@pytest.mark.parametrize(
    ("round", "hurt", "line"),
    [(25, "a", None), (26, "a", "5 rounds left. B leads: least damage."), (30, "b", "Last round! You lead")],
)
async def test_near_the_round_limit_it_says_who_leads(round, hurt, line):
    page = await said(duel(round=round, **{hurt: {"damage": {"bow": 1}}}))
    assert line in page if line else "lead" not in page


async def test_a_match_shows_its_own_numbers_classes_and_beacon():
    sky = duel(
        a={"class": "cutter", "damage": {"bow": 2}},
        ruleset={"name": "Odd", "classes": {"cutter": {"durability": 4, "top_furnace": 4, "top_helm": 1}}},
        beacon={"area": [(11, 9), (13, 11)], "goal": 7, "points": {"B": 3}},
    )
    page = await undrawn(state_of(sky))
    for fact in ("(Cutter): bow 2/4", "(Frigate)", "first to 7: you 0, B 3. You end inside it."):
        assert fact in words_on(page)
    assert "4" in [getattr(control, "label", "") for control in controls_on(page)]
    assert len(await menu_lines(sky)) == 3


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_duels_first_page_always_fits_and_still_names_every_hurt_part(language):
    for state in battle_states(2, "skirmish"):
        message = await undrawn(state, language=language)
        lines, own = words_on(message).strip().splitlines(), state.match.sky.ship(state.seat.ship)
        rows = [item for item in message.items if isinstance(item, ui.ActionRow)]
        assert fitting.height(lines, rows) <= fitting.SCREEN
        assert words_on(message).count("/6") >= sum(map(bool, own.damage.values()))


def offered(message):
    """The action and value of every tap that the message allows."""
    for control in controls_on(message):
        tap = Control.parse(control.custom_id)
        if not control.disabled:
            values = [option.value for option in getattr(control, "options", ())] or [tap.value]
            yield from ((tap.action, value) for value in values)


@pytest.mark.parametrize("seed", range(30))
async def test_under_any_ruleset_every_page_keeps_discords_limits_and_offers_only_legal_orders(seed):
    rng = random.Random(seed)
    sky = crowded(rng, odd=True)
    own = sky.ship("A")
    sheet = any_sheet(rng, sky, own)
    assert read_change("sheet", sheet_value(sheet)) == sheet
    for page in PAGES:
        message = await undrawn(state_of(sky, sheet), page, LANGUAGES[seed % 2])
        controls = controls_on(message)
        assert message.view().total_children_count < 40 and len(words_on(message)) <= TEXT_LIMIT
        assert len({c.custom_id for c in controls}) == len(controls)
        for control in controls:
            options = getattr(control, "options", ())
            assert len(control.custom_id) <= 100 and len(options) <= 25
            assert all(max(map(len, (o.label, o.value, o.description or ""))) <= 100 for o in options)
        for action, value in offered(message):
            change = read_change(action, value) if action in CHANGES else Reset()
            if change != Reset():
                new = change if isinstance(change, Sheet) else changed(own, sheet, change)
                assert find_fault(sky, "A", new) is None, (page, action, value)


@pytest.mark.parametrize("value", ["", "9/////", "71/8///15/", "///1/15/", "////x/", "////15//more"])
def test_a_sheet_that_no_panel_wrote_is_not_read(value):
    assert read_change("sheet", value) is None
