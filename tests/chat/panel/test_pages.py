"""What the panel's pages say about a position, and that every one is a message that Discord takes."""

import random
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest
from discord import ui

from bot.chat.panel.pages import PAGES
from bot.chat.panel.values import CHANGES, read_change, sheet_value
from bot.chat.ui.controls import Control
from bot.engine.parts import GUNS
from bot.engine.sheet import Sheet, find_fault
from bot.engine.standing_orders import CrewOrder, Job, Plan, given, possible_orders
from bot.matches.play.draft_changes import OrderCrew, Rewrite, changed_draft
from bot.outbox.message import TEXT_LIMIT
from bot.text.catalogue import LANGUAGES, words
from bot.text.crew_work import order_details
from bot.text.names import MAX_NAME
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


async def menu_lines(sky, page="", menu=0, **state):
    """The label and the description of each line of one menu."""
    menus = [c for c in controls_on(await undrawn(state_of(sky, **state), page)) if isinstance(c, ui.Select)]
    return {option.label: option.description for option in menus[menu].options}


async def test_the_first_page_is_a_report_in_whole_sentences():
    sky = duel(a={"damage": {"furnace": 4, "helm": 1}, "fire": {"furnace": 2}})
    assert (await said(sky)).strip().splitlines()[2:] == [
        "-# The last ship aloft wins.",
        "You do not move, because the furnace is disabled and the sails are furled. You can hit "
        "**Captain B** on all of their courses, and they can hit you on some. You fire first.",
        "⚠️ You cannot set the furnace, because it is disabled.",
        "",
        "🔥 There is a fire at the furnace, and nobody is dousing it. Give the order, and it will be out "
        "within 5 rounds.",
        "⚠️ Without more help, the fire at the furnace can bring your ship down in 3 rounds, counting "
        "this one.",
        "🔧 Another 2 damage at the furnace will bring you down.",
    ]
    assert "Stoisz w miejscu, bo piec nie działa, a żagle są zwinięte." in await said(sky, language="pl")


async def test_exact_odds_and_the_enemys_state_are_one_tap_away():
    more = await said(duel(b={"damage": {"sails": 1, "bow": 2}}), "more")
    assert "**Captain B** has 16 possible courses. You can hit them on 16, with a chance of about 60%" in more
    assert "is 8 squares away, and has loaded port guns. Their worst damage is at the bow: 2 of 6." in more


async def test_each_helm_setting_tells_its_own_exchange_or_its_rock():
    lines = await menu_lines(duel(rocks=[(10, 8)]))
    assert (
        lines["Helm: ahead"] == "You can hit the enemy on all of their courses, and they can hit you on some."
    )
    assert lines["Helm: 90° starboard"].startswith("You can hit the enemy on a few of their courses")
    assert [label for label, told in lines.items() if "rock" in told] == ["Helm: 90° port"]


async def test_each_crew_order_says_how_many_rounds_it_takes():
    assert await menu_lines(duel(a={"fire": {"bow": 1}, "damage": {"port_aft": 1}}), menu=1) == {
        "Put out the fire at the bow": "It takes 4 hands 4 rounds.",
        "Man the port guns": "It takes 2 rounds. Then they can fire every round.",
        "Man the starboard guns": "It takes 2 rounds. Then they can fire every round.",
        "Set sails": "It takes 2 rounds.",
        "Repair the port aft gun": "It takes 2 rounds. Nobody stays at the furnace.",
        "Move hands myself": None,
        "Choose range and target": None,
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_of_the_crews_menu_has_to_be_cut(language):
    own, parts = duel(a={"fire": {"bow": 1}}).ship("A"), (None, "bow", "furnace", "starboard_fore")
    for job, rounds, burns_down, leaves in product(get_args(Job), (None, 1, 16), parts, parts[:3]):
        plan = Plan(CrewOrder(job), Sheet(moves=(("bow", "sails"),)), 9, rounds, burns_down, 16, 15, leaves)
        assert len(order_details(words(language), own, plan)) <= 100


async def test_an_order_for_one_fire_hides_no_danger_of_another():
    crew = {"sails": 2, "starboard_fore": 2, "port_aft": 1, "helm": 1}
    sky = duel(a={"crew": crew, "fire": {"sails": 3, "starboard_fore": 2}, "damage": {"sails": 5}})
    told = (await menu_lines(sky, menu=1))["Put out the fire at the starboard fore gun"]
    assert told == "The fire at the sails can bring you down first."
    state = state_of(sky)
    draft = changed_draft(sky, sky.ship("A"), state.draft, OrderCrew(CrewOrder("put_out", "starboard_fore")))
    page = words_on(await undrawn(replace(state, draft=draft)))
    assert "the fire at the sails can bring your ship down in 2 rounds" in page


async def test_guns_that_hold_fire_are_not_said_to_have_no_shot():
    page = await said(duel(), sheet=Sheet(within=0))
    assert "You are holding fire. **Captain B** can hit you on some of their courses." in page


async def test_a_ship_at_the_edge_or_without_a_helmsman_is_told_so():
    page = await said(duel(a={"crew": {"bow": 6}}), sheet=Sheet())
    assert "Nobody is at the helm" in page and "Nobody is at the furnace" in page
    sky = duel()
    page = await said(sky.with_ships([replace(sky.ship("A"), at=(39, 10))]))
    assert "You get no further." in page and "You are at the edge of the sky" in page


async def test_the_guns_page_offers_three_ranges_and_the_next_all_with_their_chances():
    sky = duel(active="storm")
    ranges = [value for action, value in offered(await undrawn(state_of(sky), "guns")) if action == "within"]
    assert ranges == ["10", "15", "19", "0"]
    lines = list(await menu_lines(sky, "loading"))
    assert lines[8] == "Fire within 9 (55% that far)" and lines[14] == "Fire within 15 (range is 9 now)"


@pytest.mark.parametrize(
    ("round", "hurt", "line"),
    [
        (25, "a", None),
        (26, "a", "There are 5 rounds left. **Captain B** leads, with the least damage."),
        (30, "b", "This is the last round. You lead"),
    ],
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
    goal = (
        "It takes 7 points at the beacon to win. You have 0, and **Captain B** has 3. This course ends at the"
    )
    assert goal in words_on(page)
    more = await said(sky, "more")
    assert "class is Cutter" in more and "**Captain B** (Frigate)" in more
    assert "4" in [getattr(control, "label", "") for control in controls_on(page)]
    assert len(await menu_lines(sky)) == 3


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_crowded_battle_of_long_names_drops_nothing_and_fits_discords_limits(language):
    for state in list(battle_states(6, "skirmish"))[::7]:
        for seat in state.match.seats:
            seat.captain = seat.ship + "_" * (MAX_NAME - 1)
        for page in ("", "more"):
            message = await undrawn(state, page, language)
            check_limits(message)
            assert page or {"en": "aloft wins", "pl": "Wygrywa"}[language] in words_on(message)


def check_limits(message):
    controls = controls_on(message)
    assert message.view().total_children_count < 40 and len(words_on(message)) <= TEXT_LIMIT
    assert len({c.custom_id for c in controls}) == len(controls)
    for control in controls:
        options = getattr(control, "options", ())
        assert len(control.custom_id) <= 100 and len(options) <= 25
        assert all(max(map(len, (o.label, o.value, o.description or ""))) <= 100 for o in options)
        assert not any((o.description or "").endswith("…") for o in options)


def offered(message):
    """The action and value of every tap that the message allows."""
    for control in controls_on(message):
        tap = Control.parse(control.custom_id)
        if not control.disabled:
            values = [option.value for option in getattr(control, "options", ())] or [tap.value]
            taps = (
                map(Control.parse, values)
                if tap.action == "pick"
                else (tap.to(tap.action, v) for v in values)
            )
            yield from ((each.action, each.value) for each in taps)


@pytest.mark.parametrize("seed", range(30))
async def test_under_any_ruleset_every_page_keeps_discords_limits_and_offers_only_legal_orders(seed):
    rng = random.Random(seed)
    sky = crowded(rng, odd=True)
    own = sky.ship("A")
    sheet = any_sheet(rng, sky, own)
    crew_orders = given(own, (), rng.choice(possible_orders(own)))
    assert read_change("sheet", sheet_value(sheet, crew_orders)) == Rewrite(sheet, crew_orders)
    state = state_of(sky, sheet)
    if seed % 3:
        state = replace(state, draft=changed_draft(sky, own, state.draft, OrderCrew(crew_orders[0])))
    for page in ("", *PAGES):
        message = await undrawn(state, page, LANGUAGES[seed % 2])
        check_limits(message)
        for action, value in offered(message):
            if action in CHANGES:  # An illegal change would be refused.
                draft = changed_draft(sky, own, state.draft, read_change(action, value))
                assert find_fault(sky, "A", draft.sheet) is None, (page, action, value)


@pytest.mark.parametrize(
    "value", ["", "9/////", "71/8///15/", "///1/15/", "////x/", "////15//more", "////15/+9"]
)
def test_a_sheet_that_no_panel_wrote_is_not_read(value):
    assert read_change("sheet", value) is None
