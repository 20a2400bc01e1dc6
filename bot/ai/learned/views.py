"""A ship's view of a duel: the numbers that the networks read.

A view is mirrored so that the foe lies to starboard, and `flip` is -1 if it had to be. The weights fit
exactly these numbers in this order: a change here needs the same in `training/views.py`, and new weights.
"""

import math
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.ai.combat import D6
from bot.engine.compass import STEP, Direction, ahead, distance, points_between, turned
from bot.engine.damage import ticks_a_round
from bot.engine.gunnery import broadside, harm, hit_chance, in_cover
from bot.engine.movement import sail_speed
from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.ruleset import CLASSIC, ShipNumbers

Row = NDArray[np.float64]

# A view is made of sections of these sizes.
DECK, BERTH, BEACON, MEETING, ROUND, SHOTS = 138, 28, 15, 42, 19, 5
VIEW = DECK + BERTH + BEACON + MEETING + ROUND + SHOTS

MIRRORED: tuple[Part, ...] = (
    *("bow", "starboard_fore", "sails", "port_fore"),
    *("starboard_aft", "furnace", "port_aft", "helm"),
)
LOOKOUT = 8  # A ship looks this many squares ahead for rocks and the edge.
BEARINGS = 13  # The foe's bearing is measured against this many marks from bow to stern.
RINGS = (1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 25, 40)  # Its distance is measured against these marks.
ROUNDS_AHEAD = 4
# The networks read each of a ship's numbers as its difference from the classic ship's, in these units.
_NUMBERS = (
    *(("crew", 2), ("durability", 2), ("disabled_at", 2), ("max_fire", 1), ("crew_to_douse", 1)),
    *(
        ("crew_to_repair", 1),
        ("crew_to_set_sails", 1),
        ("crew_moves", 1),
        ("top_furnace", 1),
        ("top_helm", 1),
    ),
)


class Expected(NamedTuple):
    """The weather to be expected in a round."""

    gun_range: float
    wet: float
    wind_strength: float


USUAL_WEATHER = Expected(18.0, 0.25, 1.75)


@lru_cache(maxsize=64)
def ring_of(squares: int) -> tuple[float, ...]:
    """Encode a distance as weights on the two nearest of the RINGS."""
    squares = max(RINGS[0], min(squares, RINGS[-1]))
    outer = next(index for index, ring in enumerate(RINGS) if index and squares <= ring)
    share = (squares - RINGS[outer - 1]) / (RINGS[outer] - RINGS[outer - 1])
    return *[0.0] * (outer - 1), 1 - share, share, *[0.0] * (len(RINGS) - outer - 1)


def flip_of(ship: Ship, foe: Ship) -> int:
    return -1 if _offset(ship.heading, foe.at[0] - ship.at[0], foe.at[1] - ship.at[1])[1] < 0 else 1


def parts_as_seen(flip: int) -> tuple[Part, ...]:
    return PARTS if flip > 0 else MIRRORED


def deck(ship: Ship, flip: int, rules: HouseRules) -> Row:
    """Crew, fire and damage part by part; the cards; how near the ship is to falling; and its numbers."""
    numbers, cards, parts = ship.numbers, ship.cards, parts_as_seen(flip)
    row: list[float] = []
    burns_down = []  # It lists the ticks in which each fire would bring the ship down.
    for part in parts:
        crew, fire, left = ship.crew[part], ship.fire[part], numbers.durability - ship.damage[part]
        row += (crew > 0, crew > 1, crew > 2, crew > 3, fire > 0, fire > 1, fire >= numbers.max_fire)
        row += (ship.disabled(part), left <= 1, left <= 2, left <= 3, left <= 4, left <= 5)
        if fire:
            burns_down.append(left + numbers.max_fire - fire)
    row += [cards[part] for part in parts if part in GUNS]
    row += (cards["bow"], cards["sails"] > 0, cards["sails"] > 1, cards["furnace"] / 3, cards["furnace"] > 0)
    row += (max(0, flip * cards["helm"]) / 2, max(0, -flip * cards["helm"]) / 2)
    row += (ship.broken_part() is not None, sum(ship.damage.values()) / 8, len(burns_down) / 2)
    row.append(sum(2 / (1 + ticks) for ticks in burns_down))
    row += [min(burns_down, default=math.inf) <= ticks for ticks in range(1, 7)]
    return np.array([*row, *_numbers(numbers, rules)], np.float64)


@lru_cache(maxsize=64)
def _numbers(numbers: ShipNumbers, rules: HouseRules) -> tuple[float, ...]:
    row = [(getattr(numbers, name) - getattr(CLASSIC.ship, name)) / scale for name, scale in _NUMBERS]
    blows, fires = zip(*(harm(d6, rules, numbers) for d6 in D6), strict=True)
    return *row, sum(blows) / 6 - 2, (sum(fires) - 3) / 2, sum(blow > 3 for blow in blows) / 2


def berth(position: Position, ship: Ship, flip: int, later: int) -> Row:
    """For each setting of the helm: how near a rock and the edge are, and what the sails would give.

    Then where the board's middle lies. `later` is 1 for a ship that has moved, and so looks to next round.
    """
    board = position.board
    lasts = later * ticks_a_round(position.rules) < position.weather.die
    strength = (position.conditions if lasts else position.forecast).wind_strength
    row: list[float] = []
    for helm in range(-2, 3):
        heading = turned(ship.heading, flip * helm)
        met = [0.0] * 4
        for steps in range(1, LOOKOUT + 1):
            square = ahead(ship.at, heading, steps)
            if square in board.rocks or not board.holds(square):
                near = [1 - (steps - 1) / LOOKOUT, 1 / steps**2]
                met = [*near, 0, 0] if square in board.rocks else [0, 0, *near]
                break
        row += (*met, sail_speed(2, heading, position.wind, strength, ship.numbers) / 4)
    along, abeam = _offset(
        ship.heading, (board.width - 1) / 2 - ship.at[0], (board.height - 1) / 2 - ship.at[1]
    )
    scale = 15 * math.hypot(*STEP[ship.heading])
    return np.array(
        [*row, all(STEP[ship.heading]), _within(2, along / scale), _within(2, flip * abeam / scale)]
    )


def beacon(position: Position, ship: Ship, flip: int, later: int) -> Row:
    """Where the area lies, how much of each course is inside it, and how near the team is to the goal."""
    area = position.beacon
    if area is None:
        return np.zeros(BEACON)
    ((left, top), (right, bottom)), (x, y) = area.corners, ship.at
    gap = distance(ship.at, area.nearest(ship.at))
    along, abeam = _offset(ship.heading, (left + right) / 2 - x, (top + bottom) / 2 - y)
    row = [1, not gap, _within(2, gap / 8), _within(2, along / 8), _within(2, flip * abeam / 8)]
    for helm in range(-2, 3):
        heading = turned(ship.heading, flip * helm)
        row.append(sum(area.holds(ahead(ship.at, heading, steps)) for steps in range(1, 7)) / 6)
    to_go = area.goal - position.points(ship.team) - (later and not gap)
    return np.array([*row, to_go < 1, to_go < 2, to_go < 3, to_go < 4, _within(3, 2 - to_go / 3)], np.float64)


def meeting(ship: Ship, foe: Ship, covered: bool, weather: list[Expected], rules: HouseRules) -> Row:
    """Where the foe lies and heads, and whether guns will reach it."""
    along, abeam = _offset(ship.heading, foe.at[0] - ship.at[0], foe.at[1] - ship.at[1])
    flip, squares = flip_of(ship, foe), distance(ship.at, foe.at)
    bearing = math.atan2(abs(abeam), along) / math.pi * (BEARINGS - 1)
    row = [0.0] * (BEARINGS + 8)
    mark = min(int(bearing), BEARINGS - 2)
    row[mark], row[mark + 1] = 1 - (bearing - mark), bearing - mark
    row[BEARINGS + flip * points_between(ship.heading, foe.heading) % 8] = 1
    row += (broadside(ship.at, ship.heading, foe.at) is not None, flip * flip_of(foe, ship))
    row += (_within(2, along / 6), _within(2, abs(abeam) / 6), hit_chance(squares, rules), covered)
    row += [_within(1, (expected.gun_range - squares) / 5) for expected in weather[:3]]
    return np.array([*row, *ring_of(squares)], np.float64)


def coming_weather(position: Position, later: int) -> list[Expected]:
    """The weather to expect in each coming round. With time, the forecast fades into the usual weather."""
    coming = []
    for rounds in range(later, later + ROUNDS_AHEAD):
        since = rounds * ticks_a_round(position.rules) - position.weather.die
        card = position.conditions if since < 0 else position.forecast
        sure = max(0, 1 - max(0, since) / 6)
        known = (card.gun_range, card.wet, card.wind_strength)
        coming.append(Expected(*(u + sure * (k - u) for u, k in zip(USUAL_WEATHER, known, strict=True))))
    return coming


def this_round(position: Position, later: int) -> Row:
    """The coming weather, the rounds that are left, and the house rules."""
    rules = position.rules
    row: list[float] = []
    for expected in coming_weather(position, later):
        row += (expected.gun_range / 10 - 2, expected.wet, expected.wind_strength / 2 - 1)
    left = rules.round_limit - position.round - later
    row += (left < 0, left < 1, left < 3, max(0, 1 - left / 10))
    return np.array([*row, rules.clock == "turn", rules.doused_fire == "holds", rules.long_shot])


def shots(first: bool, fatal: float, chance: float, fired: int, faced: int) -> tuple[float, ...]:
    """The shots about to be traded. `fatal` is the chance that a hit brings this ship down."""
    return first, 4 * fatal, 4 * (1 - (1 - chance * fatal) ** faced), 2 * fired * chance, 2 * faced * chance


def fatal_chance(ship: Ship, foe: Ship, rules: HouseRules) -> float:
    """The chance that one hit by the foe brings the ship down."""
    return _fatal_chance(tuple(ship.damage.values()), ship.numbers.durability, foe.numbers, rules)


@lru_cache(maxsize=256)
def _fatal_chance(damage: tuple[int, ...], durability: int, guns: ShipNumbers, rules: HouseRules) -> float:
    return fmean(taken + harm(d6, rules, guns)[0] >= durability for taken in damage for d6 in D6)


def before_orders(position: Position, ship: Ship, foe: Ship) -> Row:
    """The ship's whole view as the round opens."""
    flip, rules = flip_of(ship, foe), position.rules
    covered = in_cover(position.board, ship.at, foe.at)
    return np.concatenate(
        (
            deck(ship, flip, rules),
            berth(position, ship, flip, 0),
            beacon(position, ship, flip, 0),
            meeting(ship, foe, covered, coming_weather(position, 0), rules),
            this_round(position, 0),
            shots(fires_first(position, ship, foe), fatal_chance(ship, foe, rules), 0, 0, 0),
        )
    )


def fires_first(position: Position, ship: Ship, foe: Ship) -> bool:
    return position.initiative.index(ship.id) < position.initiative.index(foe.id)


def _offset(heading: Direction, dx: float, dy: float) -> tuple[float, float]:
    """Turn a step on the board into (ahead, to starboard). On a diagonal heading both are √2 too large."""
    hx, hy = STEP[heading]
    return hx * dx + hy * dy, hx * dy - hy * dx


def _within(limit: float, value: float) -> float:
    return max(-limit, min(value, limit))
