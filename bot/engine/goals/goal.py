"""What every goal can be asked. The answers here are the classic game's, and other goals override some."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, ClassVar, Self

from bot.engine.events import Ended, Ending, Event

if TYPE_CHECKING:
    from bot.engine.goals.area import Area
    from bot.engine.position import Position, Ship, Sky


class Goal:
    """Says how a round is scored, when the battle ends, and who is placed where."""

    key: ClassVar[str] = "last_aloft"
    keeps_score: ClassVar[bool] = False
    ships_return: ClassVar[bool] = False  # A fallen ship is back for the next round, unless it conceded.
    tie_breaks: ClassVar[tuple[Ending, ...]] = ("most_points", "most_ships", "least_damage")

    points: Mapping[str, int] = MappingProxyType({})  # They are by team.
    fall_costs: int = 0  # A team loses so many points when a ship of its own falls.
    protect: tuple[str, ...] = ()  # If one of these ships falls, its team has lost.

    @property
    def points_to_win(self) -> int | None:
        """The points that end the battle before the round limit, if any do."""
        return None

    @property
    def marked(self) -> Area | None:
        """The area that is marked on the board."""
        return None

    def bound_for(self, ship: Ship) -> Area | None:
        """The marked area, if it counts when this ship ends a round there."""
        return None

    def has_returned(self, ship: Ship) -> bool:
        """Whether the ship lies just as one does that has come back after a fall."""
        return False

    def scored(self, position: Position, log: list[Event]) -> Self:
        """The goal with the points for the round that `log` tells, which has come to its end."""
        return self

    def after_concession(self, ship: Ship, log: list[Event]) -> Self:
        """The goal once the ship's team has paid for conceding it."""
        return self

    def bring_back(self, position: Position, fallen: Sequence[Ship], log: list[Event]) -> Position:
        """The position for the next round, given the ships that fell in this one."""
        return position

    def verdict_on_falls(self, sky: Sky) -> Ended | None:
        """How the battle ends, if the ships that have fallen end it."""
        teams = {ship.team for ship in sky.aloft()}
        if len(teams) > 1:
            return None
        return Ended(teams.pop(), "last_aloft") if teams else Ended(None, "none_aloft")

    def verdict_on_round(self, sky: Sky) -> Ended | None:
        """How the battle ends, if the goal is reached once a round has been scored."""
        return None

    def verdict_at_limit(self, sky: Sky) -> Ended:
        """Who wins, and on what, if this was the last round. At least two teams must be aloft."""
        ranks = self.ranks(sky)
        first, second, *_ = sorted(ranks, key=ranks.__getitem__, reverse=True)
        for reason, best, next_best in zip(self.tie_breaks, ranks[first], ranks[second], strict=True):
            if best > next_best:
                return Ended(first, reason)
        return Ended(None, "level")

    def ranks(self, sky: Sky) -> dict[str, tuple[int, ...]]:
        """What places each team that is still in, with a number for each of `tie_breaks`. More is better."""
        ranks = {}
        for team in dict.fromkeys(ship.team for ship in sky.aloft()):
            ships = [ship for ship in sky.aloft() if ship.team == team]
            numbers = {
                "most_points": sky.points(team),
                "most_ships": len(ships),
                "least_damage": -sum(sum(ship.damage.values()) for ship in ships),
            }
            ranks[team] = tuple(numbers[reason] for reason in self.tie_breaks)
        return ranks

    def problems(self, sky: Sky) -> Iterator[str]:
        """Each way in which the goal does not fit this sky, beginning with the key to blame."""
        for corner in self.marked.area if self.marked else ():
            if not sky.board.holds(corner):
                yield f"area: {list(corner)} is off the board"
        for team in self.points:
            if all(ship.team != team for ship in sky.ships):
                yield f"points: there is no team {team}"


LAST_ALOFT = Goal()
