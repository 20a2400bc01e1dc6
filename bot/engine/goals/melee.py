"""The melee: hits score, falls cost, and fallen ships come back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, StrictInt

from bot.engine.compass import Direction, distance
from bot.engine.events import Event, Fell, Returned, Shot, Tallied
from bot.engine.goals.goal import Goal
from bot.engine.parts import GUNS, per_part
from bot.engine.placement import default_crew
from bot.engine.shapes import NO_ZEROS, Name, no_unknown_keys

if TYPE_CHECKING:
    from bot.engine.position import Position, Ship, Sky

MAX_BERTHS = 12
FallCosts = Annotated[StrictInt, Field(ge=0, le=20)]


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Melee(Goal):
    """A battle for points, in which a fallen ship returns at one of the `berths`: x, y and heading."""

    key = "melee"
    keeps_score = True
    ships_return = True
    tie_breaks = ("most_points", "least_damage")

    berths: Annotated[tuple[tuple[StrictInt, StrictInt, Direction], ...], Field(max_length=MAX_BERTHS)]
    fall_costs: FallCosts = 5
    points: Annotated[dict[Name, StrictInt], NO_ZEROS] = field(default_factory=dict)

    def has_returned(self, ship: "Ship") -> bool:
        return (*ship.at, ship.heading) in self.berths and ship == _as_new(ship)

    def scored(self, position: "Position", log: list[Event]) -> Self:
        won, lost = Counter[str](), Counter[str]()
        for event in log:
            if isinstance(event, Shot) and event.hit:
                won[position.ship(event.ship).team] += event.hit.damage
            elif isinstance(event, Fell):
                lost[position.ship(event.ship).team] += self.fall_costs
        melee = self
        for team in position.teams():
            melee = melee._tallied(team, won[team], lost[team], log)
        return melee

    def after_concession(self, ship: "Ship", log: list[Event]) -> Self:
        return self._tallied(ship.team, 0, self.fall_costs, log)

    def bring_back(self, position: "Position", fallen: Sequence["Ship"], log: list[Event]) -> "Position":
        for ship in fallen:
            position = position.with_ships([self._returned(position, ship, log)])
        return position

    def problems(self, sky: "Sky") -> Iterator[str]:
        squares = [(x, y) for x, y, _ in self.berths]
        if len(squares) < len(sky.ships):
            yield f"berths: must have one for each ship: at least {len(sky.ships)}, not {len(squares)}"
        for number, square in enumerate(squares):
            if not sky.board.holds(square):
                yield f"berths: {list(square)} is off the board"
            if square in sky.board.rocks:
                yield f"berths: {list(square)} is a rock"
            if square in squares[:number]:
                yield f"berths: two are on the same square, {list(square)}"
        yield from super().problems(sky)

    def _tallied(self, team: str, won: int, lost: int, log: list[Event]) -> Self:
        if not (won or lost):
            return self
        total = self.points.get(team, 0) + won - lost
        log.append(Tallied(team, won, lost, total))
        return replace(self, points={each: n for each, n in (self.points | {team: total}).items() if n})

    def _returned(self, sky: "Sky", ship: "Ship", log: list[Event]) -> "Ship":
        """The ship as good as new, on the free berth that is farthest from its nearest enemy."""
        taken, enemies = {other.at for other in sky.aloft()}, sky.enemies(ship)
        x, y, heading = max(
            (berth for berth in self.berths if berth[:2] not in taken),
            key=lambda berth: min((distance(berth[:2], enemy.at) for enemy in enemies), default=0),
        )
        log.append(Returned(ship.id, (x, y), heading))
        return _as_new(ship.changed(at=(x, y), heading=heading))


def _as_new(ship: "Ship") -> "Ship":
    loaded = per_part(dict.fromkeys(GUNS, 1))
    return ship.changed(
        aloft=True, crew=default_crew(ship.numbers), cards=loaded, damage=per_part(), fire=per_part()
    )
