from dataclasses import replace

from bot.engine.choices import legal_douses, legal_moves, legal_repairs, legal_settings, opening_sheet, reach
from bot.engine.outlook import look_ahead
from bot.engine.parts import GUNS, PARTS
from bot.engine.sheet import Sheet, find_fault
from tests.engine.skies import CREWS, any_sheet, crowded_rounds, position, ship


def test_a_choice_is_offered_exactly_if_it_is_accepted():
    for _, sky, orders in crowded_rounds(250, odd=True):
        own, sheet = sky.ship("A"), orders["A"]

        def accepted(changed, sky=sky):
            return find_fault(sky, "A", changed) is None

        for part in PARTS:
            settings = [n for n in range(-3, 6) if accepted(sheet.with_setting(own, part, n))]
            assert legal_settings(own, sheet, part) == settings
            douses = [n for n in range(6) if accepted(sheet.with_douses(part, n))]
            assert legal_douses(own, sheet, part) == douses
            repairs = [n for n in range(10) if accepted(sheet.with_repairs(part, n))]
            assert legal_repairs(own, sheet, part) == repairs
        moves = {
            (a, b) for a in PARTS for b in PARTS if accepted(replace(sheet, moves=(*sheet.moves, (a, b))))
        }
        assert set(legal_moves(sky, own, sheet)) == moves


def test_the_opening_sheet_is_legal_whatever_came_before():
    for _, sky, orders in crowded_rounds(150, odd=True):
        for own in sky.aloft():
            for last in (None, orders[own.id]):
                assert find_fault(sky, own.id, opening_sheet(sky, own.id, last)) is None


def test_reach_covers_the_landing_of_every_legal_sheet():
    for rng, sky, _ in crowded_rounds(400, odd=True):
        own = sky.ship("A")
        squares = reach(sky, own)
        for _ in range(4):
            outlook = look_ahead(sky, "A", any_sheet(rng, sky, own))
            assert outlook.course.end in squares or not outlook.ship.aloft


def test_reach_holds_only_what_the_crew_can_do():
    stokers = position(ship("A", (10, 10), crew={"furnace": 6}))
    assert reach(stokers, stokers.ship("A")) == {(10, 10), (11, 10), (12, 10), (13, 10)}
    steersmen = position(ship("A", (10, 10), cards={"furnace": 1}))
    assert reach(steersmen, steersmen.ship("A")) == {(10, 9), (11, 9), (11, 10), (11, 11), (10, 11)}


def test_reach_counts_on_a_repair():
    sky = position(
        ship("A", (10, 10), crew={"furnace": 3, "sails": 3}, cards={"furnace": 2}, damage={"furnace": 3})
    )
    assert {(10, 10), (12, 10), (15, 10)} <= reach(sky, sky.ship("A"))


def test_reach_knows_that_the_clock_can_run_before_the_ships_move():
    adrift = {"crew": {"port_fore": 6}}
    becalmed = position(
        ship("A", (10, 10), cards={"sails": 2}, **adrift), clock="turn", die=2, forecast="calm"
    )
    assert reach(becalmed, becalmed.ship("A")) == {(10, 10)}
    alight = ship("A", (10, 10), cards={"furnace": 2}, damage={"furnace": 2}, fire={"furnace": 3}, **adrift)
    burning = position(alight, clock="turn")
    assert (10, 10) in reach(burning, burning.ship("A"))


def test_round_one_opens_with_the_furnace_lit_and_the_guns_loaded():
    sky = position(ship("A", (10, 10), crew=CREWS["balanced"]), round=1)
    assert opening_sheet(sky, "A") == Sheet(set={"furnace": 2, **dict.fromkeys(GUNS, 1)}, within=15)


def test_the_helm_is_centred_only_if_it_is_crewed():
    assert opening_sheet(position(ship("A", (9, 9), cards={"helm": 2})), "A").set == {"helm": 0}
    assert opening_sheet(position(ship("A", (9, 9), cards={"helm": 2}, crew={"bow": 6})), "A").set == {}


def test_gun_orders_carry_over_while_the_target_is_aloft():
    sky = position(ship("A", (1, 1)), ship("B", (5, 5)), ship("C", (9, 9), aloft=False))
    assert opening_sheet(sky, "A", Sheet(within=7, target="B")) == Sheet(within=7, target="B")
    assert opening_sheet(sky, "A", Sheet(within=7, target="C")) == Sheet(within=7)


def test_dousing_costs_a_shot_only_if_the_captain_began_it_or_sent_hands_there():
    fires = {"port_fore": 2, "sails": 3}
    sky = position(ship("A", (1, 1), crew={"port_fore": 2, "sails": 4}, cards={"port_fore": 1}, fire=fires))
    assert opening_sheet(sky, "A", Sheet()).douse == ("sails", "sails")
    for last in (Sheet(douse=("port_fore",)), Sheet(moves=(("bow", "port_fore"),))):
        assert opening_sheet(sky, "A", last).douse == ("port_fore", "sails", "sails")
