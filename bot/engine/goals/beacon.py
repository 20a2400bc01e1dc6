"""The beacon: hold an area."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, StrictInt

from bot.engine.events import Ended, Event, Scored
from bot.engine.goals.area import Area
from bot.engine.goals.goal import Goal
from bot.engine.shapes import NO_ZEROS, Name, no_unknown_keys

if TYPE_CHECKING:
    from bot.engine.position import Position, Ship, Sky

MAX_GOAL = 50


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Beacon(Area, Goal):
    """An area where teams score a point a round, until one leads with `goal` points."""

    key = "beacon"
    keeps_score = True

    goal: Annotated[StrictInt, Field(ge=1, le=MAX_GOAL)]
    points: Annotated[dict[Name, Annotated[StrictInt, Field(ge=0)]], NO_ZEROS] = field(default_factory=dict)

    @property
    def points_to_win(self) -> int:
        return self.goal

    @property
    def marked(self) -> Area:
        return self

    def bound_for(self, ship: "Ship") -> Area:
        return self

    def scored(self, position: "Position", log: list[Event]) -> Self:
        points = dict(self.points)
        for team in dict.fromkeys(ship.team for ship in position.aloft() if self.holds(ship.at)):
            points[team] = points.get(team, 0) + 1
            log.append(Scored(team, points[team], self.goal))
        return replace(self, points=points)

    def verdict_on_round(self, sky: "Sky") -> Ended | None:
        ahead = self.verdict_at_limit(sky)
        if ahead.winner and ahead.reason == "most_points" and sky.points(ahead.winner) >= self.goal:
            return Ended(ahead.winner, "beacon")
        return None
