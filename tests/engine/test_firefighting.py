import random
from collections import Counter
from dataclasses import replace

import pytest
from bot.engine.firefighting import fire_advice, send_help

from bot.engine.dice import RandomDice
from bot.engine.parts import PARTS, per_part
from bot.engine.round import resolve
from bot.engine.ruleset import CLASSIC
from bot.engine.setup import default_crew
from bot.engine.sheet import Sheet, find_fault
from tests.engine.skies import crowded_rounds, position, ship


def burning(part="sails", level=1, crew=None, damage=0, **options):
    crew = crew or default_crew(CLASSIC.ship)
    return position(ship("A", (5, 5), crew=crew, fire={part: level}, damage={part: damage}), **options)


def advice(sky, sheet=None):
    [only] = fire_advice(sky, "A", sheet or Sheet())
    return only


@pytest.mark.parametrize(
    ("sky", "expected"),
    [
        (burning(crew={"sails": 2, "helm": 4}), (2, 2, 0, 1)),
        (burning(), (2, 4, 3, 4)),
        (burning(active="rain"), (2, 2, 1, 2)),
        (burning(doused_fire="holds"), (2, 2, 1, 3)),
        (burning(ruleset={"ship": {"crew_to_douse": 1}}), (1, 2, 1, 2)),
        (burning(level=3, damage=5), (None, None, 0, None)),
    ],
)
def test_hands_are_counted_for_the_fire_that_they_will_find(sky, expected):
    told = advice(sky)
    assert (told.to_hold, told.to_put_out, told.arrives_in, told.out_in) == expected


def test_help_comes_from_the_guns_first_and_keeps_the_rest_of_the_draft():
    draft = Sheet(set={"helm": 1}, within=9)
    sent = send_help(burning(), "A", draft)
    assert sent == replace(draft, moves=(("port_fore", "sails"), ("starboard_fore", "sails")))


def test_advice_is_legal_and_once_taken_asks_for_nothing_more():
    for _, sky, orders in crowded_rounds(150, odd=True):
        for told in fire_advice(sky, "A", orders["A"]):
            assert find_fault(sky, "A", told.sheet) is None
            [again] = [each for each in fire_advice(sky, "A", told.sheet) if each.part == told.part]
            assert again.sheet == told.sheet


def test_followed_each_round_it_puts_the_fire_out_as_foretold():
    outcomes = Counter()
    for rng, crowd, _ in crowded_rounds(400, odd=True):
        own, part = crowd.ship("A"), rng.choice(PARTS)
        fire = per_part({part: rng.randint(1, own.numbers.max_fire)})
        ships = [
            replace(each, cards=per_part(), fire=fire if each is own else per_part()) for each in crowd.ships
        ]
        dry = {card: replace(numbers, wet=False) for card, numbers in crowd.ruleset.weather.items()}
        rules, ruleset = replace(crowd.rules, round_limit=99), replace(crowd.ruleset, weather=dry)
        sky = replace(crowd.with_ships(ships), rules=rules, ruleset=ruleset, beacon=None)
        told = advice(sky)
        outcomes[told.out_in is not None] += 1
        for _ in range(told.out_in or 0):
            assert sky.ship("A").crew[part] <= max(told.hands, told.to_put_out)
            sky, _ = resolve(sky, {"A": advice(sky).sheet}, RandomDice(random.Random(0)))
        assert told.out_in is None or (sky.ship("A").aloft and not sky.ship("A").fire[part])
    assert min(outcomes[True], outcomes[False]) > 50


def test_left_alone_it_fells_the_ship_in_the_round_foretold():
    sky = burning(damage=4, die=6)
    for _ in range(advice(sky).falls_in):
        assert sky.ship("A").aloft
        sky, _ = resolve(sky, {}, RandomDice(random.Random(0)))
    assert not sky.ship("A").aloft
