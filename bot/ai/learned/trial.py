"""Sheets tried against each other: the engine plays them up to the first die, and the judge takes over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from bot.ai.learned import views
from bot.ai.learned.networks import judge
from bot.ai.learned.views import Row
from bot.ai.sailing.courses import Course, course_of, rocks_among, sail_both
from bot.engine.compass import Direction, Square, distance
from bot.engine.crew import ready_crew
from bot.engine.damage import burn, live_fires
from bot.engine.gunnery import broadside, hit_chance, in_cover, why_unready
from bot.engine.outlook import after_crew_turns
from bot.engine.parts import GUNS, Part, Side
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet

# A win is worth 1 to `hard`, and a loss 0.
DRAW = 0.15  # If a draw were worth more, a captain who is behind would ram the other.
# A ship keeps this share of its worth through any round, through one in which it neither moves nor fires,
# and through one in which neither ship does.
ROUND, IDLE, BOTH_IDLE = 0.994, 0.97, 0.8


@dataclass(frozen=True, eq=False)
class Option:
    """A sheet, and what it does whatever the other ships do."""

    sheet: Sheet
    course: Course
    guns: tuple[Part, ...]  # These guns are ready to fire.


def option_of(position: Position, ship: Ship, sheet: Sheet) -> Option:
    before, ready = after_crew_turns(position, ship.id, sheet), ready_crew(ship, sheet)
    course = course_of(before, before.ship(ship.id), {})
    return Option(sheet, course, tuple(gun for gun in GUNS if not why_unready(course.ship, gun, ready)))


class Sight(NamedTuple):
    """Where the foe is, as seen from a ship, once both have moved."""

    row: Row
    flip: int
    squares: int
    chance: float  # Each shot hits with this chance.
    side: Side | None  # The guns on this side can reach the foe.


class Stand(NamedTuple):
    """A ship as the round will leave it, if it is not hit."""

    ship: Ship  # This is the ship as it landed.
    row: Row
    fatal: float
    shots: int
    idle: bool  # An idle ship neither moves nor fires.
    wrecked: bool


End = tuple[Stand, Sight]


class Trial:
    """This round between two ships, as if they were alone. `position` has the weather that they move in."""

    def __init__(self, position: Position, ours: Sequence[Option], theirs: Sequence[Option]) -> None:
        self._position, self._weather = position, views.coming_weather(position, 1)
        self._we_fire_first = views.fires_first(position, ours[0].course.ship, theirs[0].course.ship)
        ships = [ship for option in (*ours, *theirs) for ship in (option.course.ship, option.course.landed)]
        board = rocks_among(position.board, [ship.at for ship in ships])
        self._covered = cache(lambda at, target: in_cover(board, at, target))
        self._sights: dict[tuple[Square, Direction, Square, Direction], Sight] = {}
        self._berths: dict[tuple[str, Square, Direction, int], Row] = {}
        self._stands: dict[tuple[Option, int, int, Side | None], Stand] = {}
        self._shape = len(ours), len(theirs)
        self.ours: list[End] = []
        self.theirs: list[End] = []
        for option, reply in product(ours, theirs):
            ship, foe = sail_both(position, option.course, reply.course)
            self.ours.append(self._end(option, ship, foe))
            self.theirs.append(self._end(reply, foe, ship))

    def chances(self) -> Row:
        """Our chance to win, in a row for each of our options and a column for each of theirs."""
        judged = zip(self.ours, self.theirs, judge(*self.views()).tolist(), strict=True)
        return np.reshape([_worth(us, them, chance) for (us, _), (them, _), chance in judged], self._shape)

    def views(self) -> tuple[Row, Row]:
        """Our views and the foe's, each with a row for every pair of options."""
        first = self._we_fire_first
        return self._view(self.ours, self.theirs, first), self._view(self.theirs, self.ours, not first)

    def _view(self, ends: list[End], other_ends: list[End], first: bool) -> Row:
        shots = [
            views.shots(first, stand.fatal, sight.chance, stand.shots, other.shots)
            for (stand, sight), (other, _) in zip(ends, other_ends, strict=True)
        ]
        this_round = np.tile(views.this_round(self._position, 1), (len(ends), 1))
        return np.hstack(
            ([stand.row for stand, _ in ends], [sight.row for _, sight in ends], this_round, shots)
        )

    def _end(self, option: Option, ship: Ship, foe: Ship) -> End:
        place = (ship.at, ship.heading, foe.at, foe.heading)
        sight = self._sights.get(place) or self._sights.setdefault(place, self._sight(ship, foe))
        side = sight.side if sight.squares <= option.sheet.within else None
        # Unless the two collided, `ship` is the very one that the option's course landed.
        state = (option, id(ship), sight.flip, side)
        if state not in self._stands:
            self._stands[state] = self._stand(option, ship, foe, sight.flip, side)
        return self._stands[state], sight

    def _sight(self, ship: Ship, foe: Ship) -> Sight:
        rules, squares = self._position.rules, distance(ship.at, foe.at)
        covered = self._covered(*sorted((ship.at, foe.at)))
        clear = not covered and squares <= self._position.conditions.gun_range
        return Sight(
            views.meeting(ship, foe, covered, self._weather, rules),
            views.flip_of(ship, foe),
            squares,
            hit_chance(squares, rules),
            broadside(ship.at, ship.heading, foe.at) if clear else None,
        )

    def _stand(self, option: Option, ship: Ship, foe: Ship, flip: int, side: Side | None) -> Stand:
        position = self._position
        firing = [gun for gun in option.guns if GUNS[gun] == side and not ship.disabled(gun)]
        emptied = ship.changed(cards=ship.cards | dict.fromkeys(firing, 0))
        later = burn(emptied, live_fires(position, ship, option.sheet), [])
        if (place := (ship.id, ship.at, ship.heading, flip)) not in self._berths:
            sections = views.berth(position, ship, flip, 1), views.beacon(position, ship, flip, 1)
            self._berths[place] = np.concatenate(sections)
        return Stand(
            ship,
            np.concatenate((views.deck(later, flip, position.rules), self._berths[place])),
            views.fatal_chance(later, foe, position.rules),
            len(firing),
            idle=not firing and ship.at == option.course.ship.at,
            wrecked=ship.broken_part() is not None,
        )


def _worth(us: Stand, them: Stand, judged: float) -> float:
    if us.wrecked:
        return DRAW if them.wrecked else 0.0
    if them.wrecked:
        return 1.0
    return judged * (ROUND if not us.idle else BOTH_IDLE if them.idle else IDLE)
