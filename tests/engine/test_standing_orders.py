import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.choices import opening_sheet
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, Shot
from bot.engine.parts import GUNS, PARTS, per_part
from bot.engine.placement import default_crew
from bot.engine.round import resolve
from bot.engine.ruleset import CLASSIC
from bot.engine.sheet import Sheet, find_fault
from bot.engine.standing_orders import CrewOrder, carried_on, given, plan, possible_orders, still_open
from tests.engine.skies import CREWS, crowded_rounds, position, ship

USUAL = default_crew(CLASSIC.ship)


def burning(part="sails", level=1, crew=USUAL, damage=0, **options):
    return position(ship("A", (5, 5), crew=crew, fire={part: level}, damage={part: damage}), **options)


def planned(sky, order, draft=None):
    own = sky.ship("A")
    return plan(sky, own, draft or Sheet(), given(own, (), order))


def left_to_it(sky, order):
    """Yield the position and the events after each round in which the captain only taps Ready."""
    orders, sheet = given(sky.ship("A"), (), order), None
    while not sky.outcome and sky.ship("A").aloft:
        orders = still_open(sky.ship("A"), orders)
        sheet = carried_on(sky, sky.ship("A"), opening_sheet(sky, "A", sheet), orders)
        sky, events = resolve(sky, {"A": sheet}, RandomDice(random.Random(0)))
        yield sky, events


@pytest.mark.parametrize(
    ("sky", "expected"),
    [
        (burning(crew={"sails": 2, "helm": 4}), (2, 1)),
        (burning(), (4, 4)),
        (burning(active="rain"), (2, 2)),
        (burning(doused_fire="holds"), (2, 3)),
        (burning(ruleset={"ship": {"crew_to_douse": 1}}), (2, 2)),
        (burning(level=3, damage=5), (2, None)),
    ],
)
def test_hands_are_counted_for_the_fire_that_they_will_find(sky, expected):
    told = planned(sky, CrewOrder("put_out", "sails"))
    assert (told.hands, told.rounds) == expected


def test_help_comes_from_the_guns_and_keeps_the_course_and_the_gun_orders():
    sheet = planned(burning(), CrewOrder("put_out", "sails"), Sheet(set={"helm": 1}, within=9)).sheet
    assert (sheet.set["helm"], sheet.within) == (1, 9)
    assert sheet.moves == (("port_fore", "sails"), ("starboard_fore", "sails"))


@pytest.mark.parametrize("part", PARTS)
def test_whatever_burns_someone_stays_to_steer_and_afterwards_all_go_back_to_the_guns(part):
    sky = replace(burning(part, crew=CREWS["port"]), round=1)
    sky = sky.with_ships([sky.ship("A").changed(cards=per_part(dict.fromkeys(GUNS, 1)))])
    for _, (now, _) in zip(range(14), left_to_it(sky, CrewOrder("put_out", part)), strict=False):
        assert now.ship("A").crew["helm"]
    assert not now.ship("A").fire[part] and now.ship("A").crew == per_part(CREWS["port"])


@pytest.mark.parametrize("crew", [4, 5, 6, 9])
def test_manned_guns_fire_every_round_if_the_crew_is_large_enough(crew):
    own = ship("A", (5, 9), crew={"helm": 1, "bow": crew - 1}, cards={"furnace": 1})
    target = ship("B", (5, 5), cards={"furnace": 1}) | {"class": "hulk"}
    rules = {"ship": {"crew": crew, "damage": [0] * 6, "fire_on": []}, "classes": {"hulk": {"crew": 6}}}
    sky = position(own, target, forecast="fair", ruleset=rules)
    rounds = planned(sky, CrewOrder("port")).rounds
    played = zip(range(8), left_to_it(sky, CrewOrder("port")), strict=False)
    shots = [sum(isinstance(event, Shot) for event in events) for _, (_, events) in played]
    assert rounds is None if crew == 4 else set(shots[rounds - 1 :]) == {2}


def test_every_plan_is_legal_and_once_taken_asks_for_nothing_more():
    for _, sky, orders in crowded_rounds(40, odd=True):
        for order in possible_orders(sky.ship("A")):
            first = planned(sky, order, orders["A"])
            assert find_fault(sky, "A", first.sheet) is None
            assert planned(sky, order, first.sheet) == first


def test_under_any_ruleset_a_fire_goes_out_as_foretold():
    outcomes = Counter()
    for rng, crowd, _ in crowded_rounds(300, odd=True):
        own, part = crowd.ship("A"), rng.choice(PARTS)
        fire = per_part({part: rng.randint(1, own.numbers.max_fire)})
        idle = [replace(each, cards=per_part(), fire=per_part(), at=(-99, -99)) for each in crowd.ships]
        ships = [*idle, replace(own, cards=per_part(), fire=fire)]
        sky = replace(
            crowd.with_ships(ships), rules=replace(crowd.rules, round_limit=99), beacon=None, round=2
        )
        order = CrewOrder("put_out", part)
        rounds = planned(sky, order).rounds
        outcomes[rounds is not None] += 1
        played = zip(range(rounds or 0), left_to_it(sky, order), strict=False)
        assert not rounds or any(not now.ship("A").fire[part] for _, (now, _) in played)
    assert min(outcomes[True], outcomes[False]) > 40


def test_new_sails_do_not_open_a_round_on_a_team_mates_course():
    own = ship("A", (4, 15), crew={"sails": 2, "helm": 2, "furnace": 2}, cards={"furnace": 1}, team="sun")
    sky = position(own, ship("B", (8, 15), team="sun"), ship("C", (39, 29)))
    now, events = next(left_to_it(sky, CrewOrder("set_sails")))
    assert now.ship("A").cards["sails"] == 2 and not any(isinstance(event, Collided) for event in events)
