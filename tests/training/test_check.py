"""The trainer's copy of the rules gives the engine's result for the same orders and dice."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.compass import DIRECTIONS, ahead, turned
from bot.engine.events import Collided, Ended, Fell, Shot
from bot.engine.goals import Beacon
from bot.engine.gunnery import hit_chance
from bot.engine.movement import FACING
from bot.engine.parts import GUNS, per_part
from bot.engine.position import Board
from tests.engine.skies import crowded, position, ship
from training import duel
from training.check import check_arena, check_duel
from training.openings import opening
from training.records import pack

LOADED = per_part(dict.fromkeys(GUNS, 1))


def two_ships(rng, rounds):
    """Worn ships with any numbers, under any weather cards and house rules."""
    sky = crowded(rng, odd=True)
    order = tuple(ship_id for ship_id in sky.initiative if ship_id in "AB")
    return replace(sky, ships=sky.ships[:2], initiative=order, rules=replace(sky.rules, round_limit=rounds))


def facing(rng, squares, bearing, rounds):
    """The second ship is that many squares from the first, and that many points to starboard of its bow."""
    sky = two_ships(rng, rounds)
    one, other = (each.changed(fire=per_part()) for each in sky.ships)
    one = one.changed(at=(23, 23))
    other = other.changed(at=ahead(one.at, turned(one.heading, bearing), squares))
    return replace(sky, board=Board(47, 47), ships=(one, other), beacon=None)


def at_the_guns(sky):
    crews = (per_part(Counter([*GUNS, *GUNS, *GUNS][: each.numbers.crew])) for each in sky.ships)
    return sky.with_ships(each.changed(crew=crew) for each, crew in zip(sky.ships, crews, strict=True))


def melee(rng):
    return two_ships(rng, rounds=8)


def ramming(rng):
    """The crews are at the guns, where they cannot steer clear."""
    return at_the_guns(facing(rng, rng.randint(1, 2), 0, rounds=1))


def crossing(rng):
    """The ships' diagonal courses cross between their squares."""
    sky = ramming(rng)
    (one, other), way = sky.ships, rng.choice(DIRECTIONS[::2])
    drive = per_part({"furnace": 1})
    return sky.with_ships(
        [
            one.changed(heading=turned(way, 1), cards=drive),
            other.changed(at=ahead(one.at, turned(way, 2)), heading=turned(way, -1), cards=drive),
        ]
    )


def rocks_ahead(rng):
    sky = at_the_guns(facing(rng, 9, 2, rounds=1))
    sky = sky.with_ships(each.with_card("furnace", each.numbers.top_furnace) for each in sky.ships)
    rocks = frozenset(ahead(each.at, each.heading) for each in sky.ships)
    return replace(sky, board=replace(sky.board, rocks=rocks))


def broadsides(rng):
    sky = at_the_guns(facing(rng, rng.choice([2, 3, 4, 7, 8, 11, 15]), 2, rounds=2))
    return sky.with_ships(each.changed(cards=LOADED, heading=sky.ships[0].heading) for each in sky.ships)


def far_apart(rng):
    guns = {"crew": {"port_fore": 3, "starboard_fore": 3}, "cards": LOADED}
    ships = ship("A", (0, 0), **guns), ship("B", (0, rng.randint(19, 26)), **guns)
    return position(*ships, long_shot=rng.random() < 0.7, round_limit=5)


def race_for_the_beacon(rng):
    sky = facing(rng, 3, rng.randrange(8), rounds=2)
    corners = tuple((rng.randint(19, 27), rng.randint(19, 27)) for _ in range(2))
    points = {each.team: rng.randint(1, 2) for each in sky.ships}
    return replace(sky, beacon=Beacon(area=rng.choice([corners, ((9, 9), (40, 40))]), goal=3, points=points))


def long_calm(rng):
    """The ships cannot meet, so the weather deck runs out and the battle is drawn."""
    return position(ship("A", (0, 0)), ship("B", (39, 29)), clock="turn", round_limit=20)


def happenings(events):
    for event in events:
        yield event.kind
        match event:
            case Ended():
                yield event.reason
            case Fell():
                yield f"fell to {event.cause}"
            case Collided():
                yield f"rammed in {event.part}" if event.rammed else "bow to bow"
            case Shot():
                yield "long shot" if event.distance >= 20 else "hit" if event.hit else "miss"


@pytest.mark.parametrize(
    ("start", "duels", "must_happen"),
    [
        (melee, 60, {"doused", "repaired", "fire_grew", "fell to fire", "fell to rock", "wind_rolled"}),
        (ramming, 100, {"none_aloft", "bow to bow", *(f"rammed in {part}" for part in FACING.values())}),
        (crossing, 4, {"bow to bow"}),
        (rocks_ahead, 15, {"hit_rock"}),
        (broadsides, 70, {"hit", "miss", "disabled", "fell to guns", "least_damage"}),
        (far_apart, 10, {"long shot"}),
        (race_for_the_beacon, 25, {"beacon", "most_points"}),
        (long_calm, 2, {"level"}),
    ],
)
def test_whole_rounds_come_out_as_in_the_engine(start, duels, must_happen):
    rng, happened = random.Random(1), set()
    for _ in range(duels):
        for _, events in check_duel(start(rng), rng):
            happened.update(happenings(events))
    assert happened >= must_happen


@pytest.mark.parametrize("long_shot", [False, True])
def test_a_shot_has_the_engines_chance_at_every_distance(long_shot):
    sky = position(ship("A", (0, 0)), long_shot=long_shot)
    (record,), _ = pack([sky])
    for squares in range(1, 30):
        assert duel.hit_chance(record, squares) == hit_chance(squares, sky.rules)


@pytest.mark.parametrize("start", [opening, melee, broadsides, race_for_the_beacon])
def test_the_networks_are_trained_on_the_picks_and_views_that_the_bot_gives_them(start):
    rng = random.Random(1)
    for _ in range(6):
        check_arena(start(rng), rng)
