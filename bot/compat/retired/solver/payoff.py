"""What a round comes to if two ships each play one of their options."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot.ai.crew.crew_orders import SIDES
from bot.ai.sailing.courses import rocks_among, sail_both
from bot.compat.retired.solver.odds import crash_in_hits, fatal_chance, logistic
from bot.compat.retired.solver.options import Fighter, Option
from bot.compat.retired.solver.plans import weather_in
from bot.engine.compass import DIRECTIONS, Direction, Square, distance, turned
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.position import Position, Ship

DRAW = 0.3  # against 1 for a win
NEXT_ROUND = 0.8  # the weight of next round's shots, against this round's
RELOAD = 0.35  # shots lost in the long run when a gun must spend a round loading
PULL = 0.015  # lead for each square nearer, since two ships that keep apart only draw
PULL_TO = 13
BOLDNESS = 1.25  # a hit dealt against a hit taken: a captain who waits for sure things never fights
RANGE_SLACK = 6  # squares over which ships near the limit of the guns' range may drift in or out of it
# The chance that a side bears next round, by how many of the helm's settings would do it from here.
BEARS = (0.05, 0.5, 0.85, 1.0)
BEARS_UNSTEERED = (0.1, 0.7)


class View(NamedTuple):
    """One ship's end of a meeting."""

    side: int | None  # the one that bears
    bears: tuple[float, ...]  # next round, by side
    fatal: float  # the chance that one shot at this ship brings it down


class Meeting(NamedTuple):
    """How two ships stand once they have moved."""

    result: float | None  # if either has fallen
    lead: float
    distance: int
    chance: float
    next_chance: float
    ours: View
    theirs: View


@lru_cache(maxsize=4096)
def _sides(offset: Square) -> tuple[int | None, ...]:
    """For each heading, the side that bears on a square so far off."""
    found = [broadside((0, 0), heading, offset) for heading in DIRECTIONS]
    return tuple(SIDES.index(side) if side else None for side in found)


@lru_cache(maxsize=1024)
def _bearing(
    sides: tuple[int | None, ...], heading: Direction, helms: tuple[int, ...]
) -> tuple[int | None, tuple[float, ...]]:
    within_reach = [sides[DIRECTIONS.index(turned(heading, helm))] for helm in helms]
    table = BEARS if len(helms) > 1 else BEARS_UNSTEERED
    return sides[DIRECTIONS.index(heading)], tuple(table[within_reach.count(side)] for side in (0, 1))


class Duel:
    """This round between two ships, as if they were alone in the sky."""

    def __init__(self, position: Position, us: Fighter, them: Fighter) -> None:
        self.us, self.them = us, them
        self._position = position
        self._we_fire_first = position.initiative.index(us.ship.id) < position.initiative.index(them.ship.id)
        self._range = position.ruleset.weather[position.weather.active].gun_range
        self._next_range = position.ruleset.weather[weather_in(position, 1)].gun_range
        squares = [us.ship.at, them.ship.at, *(o.course.landed.at for o in us.options + them.options)]
        self._board = rocks_among(position.board, squares)
        self._meetings: dict[object, Meeting] = {}
        self._cover: dict[tuple[Square, Square], bool] = {}

    def value(self, ours: Option, theirs: Option) -> float:
        """Our chance to win the battle."""
        meeting = self.meeting(ours, theirs)
        if meeting.result is not None:
            return meeting.result
        our_shots, dealt = self._fire(ours, meeting.ours, meeting)
        their_shots, taken = self._fire(theirs, meeting.theirs, meeting)
        us, them = self.us.stakes, self.them.stakes
        lead = us.plans[0].lead + ours.lead - theirs.lead + meeting.lead
        lead += BOLDNESS * dealt * them.hit - taken * us.hit
        they_fly, we_fly = (1 - meeting.theirs.fatal) ** our_shots, (1 - meeting.ours.fatal) ** their_shots
        at_once = (1 - they_fly) * (1 if self._we_fire_first else we_fly)
        return at_once + they_fly * we_fly * logistic(lead)

    def hits(self, ours: Option, theirs: Option) -> tuple[float, float]:
        """Those that we deal and take, beyond what the race expects."""
        meeting = self.meeting(ours, theirs)
        return self._fire(ours, meeting.ours, meeting)[1], self._fire(theirs, meeting.theirs, meeting)[1]

    def meeting(self, ours: Option, theirs: Option) -> Meeting:
        key = (ours.course, ours.helms, theirs.course, theirs.helms)
        if (meeting := self._meetings.get(key)) is None:
            meeting = self._meetings[key] = self._meet(ours, theirs)
        return meeting

    def _meet(self, ours: Option, theirs: Option) -> Meeting:
        rules = self._position.rules
        ship, foe = sail_both(self._position, ours.course, theirs.course)
        dx, dy = foe.at[0] - ship.at[0], foe.at[1] - ship.at[1]
        apart = distance(ship.at, foe.at)
        # The straight line counts too, or a ship would see no gain in closing the shorter axis.
        lead = -PULL * max(0, (apart + math.hypot(dx, dy)) / 2 - min(PULL_TO, self._next_range))
        result = None
        if ship.damage != ours.course.ship.damage or foe.damage != theirs.course.ship.damage:
            lead += self.them.stakes.hit * crash_in_hits(
                theirs.course.ship, foe, rules, self.them.stakes.matchup
            )
            lead -= self.us.stakes.hit * crash_in_hits(ours.course.ship, ship, rules, self.us.stakes.matchup)
            result = self._result(ship, foe)
        chance = hit_chance(apart, rules)
        next_chance = chance * min(1, max(0, 0.5 + (self._next_range - apart) / RANGE_SLACK))
        if chance and (apart > self._range or self._covered(ship.at, foe.at)):
            chance = 0.0
        our_view = View(
            *_bearing(_sides((dx, dy)), ship.heading, ours.helms),
            chance and chance * fatal_chance(tuple(ship.damage.values()), rules, self.us.stakes.matchup),
        )
        their_view = View(
            *_bearing(_sides((-dx, -dy)), foe.heading, theirs.helms),
            chance and chance * fatal_chance(tuple(foe.damage.values()), rules, self.them.stakes.matchup),
        )
        return Meeting(result, lead, apart, chance, next_chance, our_view, their_view)

    def _result(self, ship: Ship, foe: Ship) -> float | None:
        if ship.broken_part():
            return DRAW if foe.broken_part() else 0.0
        return 1.0 if foe.broken_part() else None

    def _covered(self, at: Square, target: Square) -> bool:
        if (at, target) not in self._cover:
            self._cover[at, target] = in_cover(self._board, at, target)
        return self._cover[at, target]

    def _fire(self, option: Option, view: View, meeting: Meeting) -> tuple[int, float]:
        """The shots fired now, and the hits that they and the next round's add to what the race expects."""
        usual = self.us.stakes.usual_chance
        coming = [battery.next_if_held for battery in option.batteries]
        shots, hits = 0, 0.0
        if view.side is not None and meeting.chance:
            battery = option.batteries[view.side]
            if meeting.distance <= battery.within:
                shots, coming[view.side] = battery.ready, battery.next_if_fired
                hits = shots * meeting.chance - RELOAD * usual * (
                    battery.next_if_held - battery.next_if_fired
                )
        bearing = max(coming[0] * view.bears[0], coming[1] * view.bears[1])
        return shots, hits + NEXT_ROUND * (bearing * meeting.next_chance - max(coming) * usual)
