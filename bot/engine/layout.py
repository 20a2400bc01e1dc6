"""Where ships and rocks stand when a battle starts."""

import random
from typing import Literal

from bot.engine.compass import Direction, Square, ahead, distance
from bot.engine.position import MAX_SHIPS, MIN_SHIPS, Board, HouseRules, Ship, Sky
from bot.engine.setup import CREW_PRESETS

Teams = Literal["auto", "alone", "two", "three"]

SHIP_IDS = "ABCDEF"
TEAM_IDS = ("sun", "moon", "star")
CLEAR_OF_ROCKS = 4
_REEFS = 5  # each with its twin across the centre

_Start = tuple[Square, Direction]
# Clockwise round the centre, each spot equally far from the next.
_STARTS: dict[int, tuple[_Start, ...]] = {
    2: (((5, 14), "E"), ((34, 15), "W")),
    3: (((8, 14), "E"), ((31, 3), "SW"), ((31, 26), "NW")),
    4: (((8, 26), "NE"), ((8, 3), "SE"), ((31, 3), "SW"), ((31, 26), "NW")),
    5: (((5, 14), "E"), ((19, 1), "S"), ((33, 7), "SW"), ((33, 21), "NW"), ((19, 28), "N")),
    # The pairs at the top and bottom meet first, so the side spots stand as far in as even spacing allows.
    6: (
        ((13, 27), "NE"),
        ((7, 14), "E"),
        ((13, 1), "SE"),
        ((26, 2), "SW"),
        ((32, 15), "W"),
        ((26, 28), "NW"),
    ),
}


def team_ids(ships: int, teams: Teams) -> tuple[str, ...] | None:
    """Each seat's team, or None if that many ships cannot be split evenly."""
    if not MIN_SHIPS <= ships <= MAX_SHIPS:
        return None
    sides = {"auto": 2 if ships in (4, 6) else ships, "alone": ships, "two": 2, "three": 3}[teams]
    if sides == ships:
        return tuple(SHIP_IDS[:ships])
    if ships % sides:
        return None
    return tuple(TEAM_IDS[seat * sides // ships] for seat in range(ships))


def lay_out(ships: int, teams: Teams, rules: HouseRules, rng: random.Random) -> Sky:
    sides = team_ids(ships, teams)
    if sides is None:
        raise ValueError(f"{ships} ships cannot play with teams={teams}")
    fleet = tuple(
        Ship(id=SHIP_IDS[seat], team=sides[seat], at=at, heading=heading, crew=CREW_PRESETS["balanced"])
        for seat, (at, heading) in enumerate(_deal(ships, len(set(sides)), rng))
    )
    return Sky(rules=rules, board=Board(rocks=_rocks(fleet, rng)), ships=fleet)


def _deal(ships: int, teams: int, rng: random.Random) -> list[_Start]:
    """Each seat's spot. Team-mates hold consecutive seats, and get neighbouring spots.

    Only a duel's two spots are alike in everything, so in a larger battle they are dealt by lot.
    """
    spots = _STARTS[ships]
    if ships == MIN_SHIPS:
        return list(spots)
    size = ships // teams
    arcs = [spots[first : first + size] for first in range(0, ships, size)]
    return [spot for arc in rng.sample(arcs, teams) for spot in rng.sample(arc, size)]


def _rocks(fleet: tuple[Ship, ...], rng: random.Random) -> frozenset[Square]:
    board = Board()
    rocks: set[Square] = set()
    reefs = 0
    while reefs < _REEFS:
        reef = [(rng.randrange(board.width), rng.randrange(board.height))]
        for _ in range(rng.randrange(3)):
            reef.append(ahead(rng.choice(reef), rng.choice(("N", "E", "S", "W"))))
        reef += [(board.width - 1 - x, board.height - 1 - y) for x, y in reef]
        clear = all(distance(rock, ship.at) > CLEAR_OF_ROCKS for rock in reef for ship in fleet)
        if clear and all(map(board.holds, reef)):
            rocks.update(reef)
            reefs += 1
    return frozenset(rocks)
