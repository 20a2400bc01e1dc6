"""Moves ships apart on a chart where their pictures, which are larger than their squares, would overlap."""

import math
from collections.abc import Mapping
from itertools import combinations

from bot.render.toolkit.canvas import Box
from bot.render.toolkit.pen import Point, polar

_PASSES = 60
_ROOM = 0.54  # A ship keeps this radius clear, in its own lengths.
LIFTED = 0.22  # A ship moved by more of its length than this is tied to its square with a line.


def spread(squares: Mapping[str, Point], lengths: Mapping[str, int], bounds: Box) -> dict[str, Point]:
    """How far to move each ship from its square, in pixels. Those with room stay, and are left out."""
    places = dict(squares)
    if not _relax(places, lengths, bounds, []):
        return {}
    # Once a ship is well off its square, that square gets a pin, and all ships are pushed clear of the pins.
    pins = [at for ship, at in squares.items() if math.dist(at, places[ship]) > LIFTED * lengths[ship]]
    if pins:
        _relax(places, lengths, bounds, pins)
    return {
        ship: (x - squares[ship][0], y - squares[ship][1])
        for ship, (x, y) in places.items()
        if (x, y) != squares[ship]
    }


def _relax(places: dict[str, Point], lengths: Mapping[str, int], bounds: Box, pins: list[Point]) -> bool:
    """Push ships off each other and off the pins, a little at a time. Returns whether any moved."""
    for number in range(_PASSES):
        before = dict(places)
        for one, other in combinations(places, 2):
            x, y = _push(places[one], places[other], _ROOM * (lengths[one] + lengths[other]), number)
            places[one] = places[one][0] + x / 2, places[one][1] + y / 2
            places[other] = places[other][0] - x / 2, places[other][1] - y / 2
        # The last passes ignore the pins, since in a corner there may be no room to clear them.
        if pins and number < _PASSES * 2 // 3:
            for ship, at in places.items():
                nearest = min(pins, key=lambda pin: math.dist(pin, at))
                x, y = _push(at, nearest, _ROOM * lengths[ship], number)
                places[ship] = at[0] + x, at[1] + y
        if places == before:
            return number > 0
        for ship, (x, y) in places.items():
            if (x, y) != before[ship]:
                left, top, right, bottom = bounds.grown(-0.68 * lengths[ship])
                places[ship] = min(max(x, left), right), min(max(y, top), bottom)
    return True


def _push(point: Point, away_from: Point, least: float, number: int) -> Point:
    if math.dist(point, away_from) > least - 1:
        return 0, 0
    # A slight swerve, another in each pass, lets ships that stand in one line get round each other.
    swerve = polar(2, number * 137)
    x, y = point[0] - away_from[0] + swerve[0], point[1] - away_from[1] + swerve[1]
    share = (least - math.dist(point, away_from)) / (math.hypot(x, y) or 1)
    return x * share, y * share
