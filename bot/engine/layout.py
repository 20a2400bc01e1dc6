"""Where ships and rocks stand when a battle starts."""

import random
from collections.abc import Mapping, Sequence
from typing import Literal

from bot.engine.compass import STEP, Direction, Square, ahead, distance, turned
from bot.engine.placement import default_crew
from bot.engine.position import MAX_SHIPS, MIN_SHIPS, Board, HouseRules, Ship, Sky
from bot.engine.ruleset import CLASSIC

Teams = Literal["auto", "alone", "two", "three"]
Start = tuple[Square, Direction]

SHIP_IDS = "ABCDEF"
TEAM_IDS = ("sun", "moon", "star")
CLEAR_OF_ROCKS = 4
REEFS = 5  # Each reef also has a twin across the centre.

# The key is the number of sides. The spots run clockwise round the centre, at equal distances.
STARTS: dict[int, tuple[Start, ...]] = {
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
# Team-mates start this many squares apart. Diagonal steps are longer, so fewer of them are needed.
_ABREAST, _ABREAST_DIAGONALLY = 5, 4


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


def lay_out(ships: int, teams: Teams | Sequence[str], rules: HouseRules, rng: random.Random) -> Sky:
    """The standard start of a battle. `teams` is a way to split the seats evenly, or each seat's team."""
    sides = team_ids(ships, teams) if isinstance(teams, str) else teams  # type: ignore[arg-type]
    if sides is None or not MIN_SHIPS <= len(sides) == ships <= MAX_SHIPS or len(set(sides)) < 2:
        raise ValueError(f"{ships} ships cannot play with teams={teams}")
    fleet = tuple(
        Ship(id=SHIP_IDS[seat], team=sides[seat], at=at, heading=heading, crew=default_crew(CLASSIC.ship))
        for seat, (at, heading) in enumerate(standard_starts(sides, rng))
    )
    rocks = scatter_rocks(Board(), [ship.at for ship in fleet], REEFS, rng)
    return Sky(rules=rules, board=Board(rocks=rocks), ships=fleet)


def standard_starts(teams: Sequence[str], rng: random.Random) -> list[Start]:
    """Each seat's start on the standard board, given each seat's team: a team flies abreast from one spot."""
    seats = _seats_by_team(teams)
    if len(seats) == len(teams):
        return deal(STARTS[len(teams)], teams, rng)
    spots = rng.sample(STARTS[len(seats)], len(seats))
    starts: dict[int, Start] = {}
    for mates, spot in zip(seats, spots, strict=True):
        line = _abreast(spot, len(mates))
        starts.update(zip(mates, rng.sample(line, len(line)), strict=True))
    return _in_seat_order(starts)


def deal(spots: Sequence[Start], teams: Sequence[str], rng: random.Random) -> list[Start]:
    """Deal each seat a random spot. They are listed round the board, and team-mates get neighbouring ones."""
    if len(spots) == MIN_SHIPS:  # A duel's two spots are alike in everything.
        return list(spots)
    seats, free = _seats_by_team(teams), iter(spots)
    starts: dict[int, Start] = {}
    for mates in rng.sample(seats, len(seats)):
        starts.update((seat, next(free)) for seat in rng.sample(mates, len(mates)))
    return _in_seat_order(starts)


def scatter_rocks(
    board: Board, clear_of: Sequence[Square], reefs: int, rng: random.Random
) -> frozenset[Square]:
    """Place random reefs of one to three rocks, each with a twin across the centre. There must be room."""
    rocks: set[Square] = set()
    while reefs:
        reef = [(rng.randrange(board.width), rng.randrange(board.height))]
        for _ in range(rng.randrange(3)):
            reef.append(ahead(rng.choice(reef), rng.choice(("N", "E", "S", "W"))))
        reef += [(board.width - 1 - x, board.height - 1 - y) for x, y in reef]
        clear = all(distance(rock, square) > CLEAR_OF_ROCKS for rock in reef for square in clear_of)
        if clear and all(map(board.holds, reef)):
            rocks.update(reef)
            reefs -= 1
    return frozenset(rocks)


def _seats_by_team(teams: Sequence[str]) -> list[list[int]]:
    return [[seat for seat, own in enumerate(teams) if own == team] for team in dict.fromkeys(teams)]


def _in_seat_order(starts: Mapping[int, Start]) -> list[Start]:
    return [starts[seat] for seat in sorted(starts)]


def _abreast(spot: Start, ships: int) -> list[Start]:
    """A line across the spot's heading, as nearly centred on the spot as the board allows."""
    at, heading = spot
    widest = _ABREAST_DIAGONALLY if all(STEP[heading]) else _ABREAST
    lines = (
        [ahead(at, turned(heading, 2), gap * place - to_port) for place in range(ships)]
        for gap in range(widest, 0, -1)  # Four ships across a corner must close up.
        for to_port in sorted(
            range(gap * (ships - 1) + 1), key=lambda shift: abs(2 * shift - gap * (ships - 1))
        )
    )
    return [(square, heading) for square in next(line for line in lines if all(map(Board().holds, line)))]
