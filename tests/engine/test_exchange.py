import random

import pytest

from bot.engine.choices import reach
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, Sailed, Shot
from bot.engine.exchange import exchanges, helm_choices
from bot.engine.gunnery import hit_chance
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from tests.engine.skies import crowded_rounds, position, ship

GUNNER = {"crew": {"starboard_fore": 1, "helm": 5}, "cards": {"starboard_fore": 1, "furnace": 1}}
STOKER = {"crew": {"furnace": 5, "port_fore": 1}, "cards": {"port_fore": 1}}


def duel(**options):
    """A lands on (11, 10), and B on any of (16..19, 17)."""
    return position(ship("A", (10, 10), **GUNNER), ship("B", (16, 17), **STOKER), **options)


def counted(sky, **sheet):
    [exchange] = exchanges(sky, "A", Sheet(**sheet))
    return len(exchange.spots), len(exchange.mine), len(exchange.theirs)


def test_both_sides_are_counted_over_the_enemy_s_squares():
    [exchange] = exchanges(duel(), "A", Sheet())
    assert [(spot.square, spot.my_guns, spot.their_guns) for spot in exchange.spots] == [
        ((16, 17), 1, 1),
        ((17, 17), 1, 1),
        ((18, 17), 1, 1),
        ((19, 17), 0, 0),
    ]
    assert exchange.my_chance == exchange.their_chance == pytest.approx(0.65)


def test_weather_cover_and_the_sheet_silence_guns():
    assert counted(duel(active="fog", forecast="fair")) == (4, 0, 0)
    assert counted(duel(rocks=[(17, 16)])) == (4, 1, 1)
    assert counted(duel(), within=6) == (4, 0, 3)
    assert counted(duel(), moves=(("starboard_fore", "bow"),)) == (4, 0, 3)


def test_each_legal_helm_setting_gets_the_exchange_of_its_own_sheet():
    sky = duel(ruleset={"ship": {"top_helm": 1}})
    choices = helm_choices(sky, "A", Sheet())
    assert {helm: choice.course.end for helm, choice in choices.items()} == {
        -1: (11, 9),
        0: (11, 10),
        1: (11, 11),
    }
    for helm, choice in choices.items():
        assert choice.exchanges == exchanges(sky, "A", Sheet(set={"helm": helm}))


def test_every_real_shot_was_foreseen_by_both_sides():
    shots = 0
    for _, sky, orders in crowded_rounds(500, odd=True):
        _, events = resolve(sky, orders, RandomDice(random.Random(0)))
        if sky.rules.clock == "turn" or any(isinstance(event, Collided) for event in events):
            continue
        ends = {event.ship: event.end for event in events if isinstance(event, Sailed)}

        def spot(own, enemy, sky=sky, orders=orders, ends=ends):
            [found] = [each for each in exchanges(sky, own, orders[own]) if each.enemy == enemy]
            assert {each.square for each in found.spots} == reach(sky, sky.ship(enemy))
            return next(each for each in found.spots if each.square == ends[enemy])

        for shot in events:
            if isinstance(shot, Shot) and (chance := hit_chance(shot.distance, sky.rules)):
                shots += 1
                mine, theirs = spot(shot.ship, shot.target), spot(shot.target, shot.ship)
                assert (mine.chance, bool(mine.my_guns), bool(theirs.their_guns)) == (chance, True, True)
    assert shots > 50
