import random
from dataclasses import replace

from bot.engine.choices import opening_sheet, plain_sheet
from bot.engine.compass import ahead, turned
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, HitRock
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from tests.engine.skies import any_sheet, crowded_rounds, position, ship

STEAM = {"furnace": 3}


def crashes(sky, orders, ship_id):
    _, events = resolve(sky, orders, RandomDice(random.Random(0)))
    hits = [event for event in events if isinstance(event, HitRock | Collided)]
    return [hit for hit in hits if ship_id in (hit.ship, getattr(hit, "other", None))]


def test_it_turns_from_a_rock_and_slows_only_if_it_cannot_turn():
    both = position(ship("A", (10, 10), cards=STEAM, crew={"helm": 3, "furnace": 3}), rocks=[(13, 10)])
    assert opening_sheet(both, "A").set == {"helm": -1}
    stokers = position(ship("A", (10, 10), cards=STEAM, crew={"furnace": 6}), rocks=[(13, 10)])
    assert opening_sheet(stokers, "A").set == {"furnace": 2}


def test_it_leaves_a_fire_to_steer():
    sky = position(
        ship("A", (10, 10), cards=STEAM, crew={"helm": 2, "sails": 4}, fire={"helm": 1}), rocks=[(11, 10)]
    )
    assert (plain_sheet(sky, "A").douse, opening_sheet(sky, "A").douse) == (("helm",), ())
    assert not crashes(sky, {"A": opening_sheet(sky, "A")}, "A")


def test_team_mates_head_on_do_not_swerve_into_each_other():
    mates = ship("A", (10, 10), cards=STEAM, team="sun"), ship("B", (14, 10), "W", cards=STEAM, team="sun")
    sky = position(*mates, ship("C", (39, 29)))
    assert crashes(sky, {}, "A")
    assert not crashes(sky, {each: opening_sheet(sky, each) for each in "AB"}, "A")


def test_it_crashes_only_if_no_legal_sheet_found_by_trial_avoids_it():
    saved = 0
    for rng, sky, _ in crowded_rounds(300, odd=True):
        own = sky.ship("A")
        # Enemies' moves and the weather's dice are not known, so they are kept out of it.
        away = [replace(enemy, at=(-9, -9 * seat)) for seat, enemy in enumerate(sky.enemies(own))]
        sky = replace(sky.with_ships(away), weather=replace(sky.weather, die=6))
        rocks = {ahead(own.at, turned(own.heading, rng.randint(-1, 1)), rng.randint(1, 3)) for _ in range(4)}
        sky = replace(sky, board=replace(sky.board, rocks=frozenset(rocks - {each.at for each in sky.ships})))
        orders = {each.id: opening_sheet(sky, each.id) for each in (own, *sky.mates(own))}
        if not crashes(sky, orders, "A"):
            saved += bool(crashes(sky, orders | {"A": plain_sheet(sky, "A")}, "A"))
        elif sky.rules.clock == "round":
            for sheet in (Sheet(), *(any_sheet(rng, sky, own) for _ in range(15))):
                assert crashes(sky, orders | {"A": sheet}, "A")
    assert saved > 10
