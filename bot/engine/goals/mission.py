"""A mission: one of two teams has a task."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, StrictBool, StrictInt

from bot.engine.events import Ended
from bot.engine.goals.area import Area
from bot.engine.goals.goal import Goal
from bot.engine.shapes import Name, no_unknown_keys, omit_if

if TYPE_CHECKING:
    from bot.engine.position import Ship, Sky


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Harbour(Area):
    """An area in which `needed` of these ships must end the same round."""

    ships: Annotated[tuple[Name, ...], Field(min_length=1)]
    needed: Annotated[StrictInt, Field(ge=1)] = 0  # If it is left out, all of them are needed.

    def __post_init__(self) -> None:
        if not self.needed:
            object.__setattr__(self, "needed", len(self.ships))

    def runners(self, sky: "Sky") -> list["Ship"]:
        """Those of its ships that are aloft."""
        return [ship for ship in sky.aloft() if ship.id in self.ships]

    def arrived(self, sky: "Sky") -> list["Ship"]:
        """Those of its ships that are aloft in the area."""
        return [ship for ship in self.runners(sky) if self.holds(ship.at)]


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Mission(Goal):
    """`team` must keep some ships aloft, bring some into a harbour, or hold out until the last round."""

    key = "mission"

    team: Name
    protect: tuple[Name, ...] = ()
    harbour: Annotated[Harbour | None, omit_if(None)] = None
    holds_out: StrictBool = False

    @property
    def marked(self) -> Area | None:
        return self.harbour

    def bound_for(self, ship: "Ship") -> Area | None:
        return self.harbour if self.harbour and ship.id in self.harbour.ships else None

    def open_harbour(self, sky: "Sky") -> Harbour | None:
        """The harbour, as long as enough of its ships are aloft to win there."""
        harbour = self.harbour
        return harbour if harbour and len(harbour.runners(sky)) >= harbour.needed else None

    def other_team(self, sky: "Sky") -> str:
        return next(ship.team for ship in sky.ships if ship.team != self.team)

    def verdict_on_falls(self, sky: "Sky") -> Ended | None:
        if not all(sky.ship(ship_id).aloft for ship_id in self.protect):
            return Ended(self.other_team(sky), "protected_fell")
        return super().verdict_on_falls(sky)

    def verdict_on_round(self, sky: "Sky") -> Ended | None:
        if self.harbour and len(self.harbour.arrived(sky)) >= self.harbour.needed:
            return Ended(self.team, "harbour")
        return None

    def verdict_at_limit(self, sky: "Sky") -> Ended:
        return Ended(self.team, "held_out") if self.holds_out else Ended(self.other_team(sky), "out_of_time")

    def ranks(self, sky: "Sky") -> dict[str, tuple[int, ...]]:
        winner = (sky.outcome or self.verdict_at_limit(sky)).winner
        return {ship.team: (ship.team == winner,) for ship in sky.ships}

    def problems(self, sky: "Sky") -> Iterator[str]:
        teams = {ship.team for ship in sky.ships}
        if len(teams) != 2:
            yield f"team: the ships must form exactly two teams, not {len(teams)}"
        if self.team not in teams:
            yield f"team: there is no team {self.team}"
        yield from (f"protect: {problem}" for problem in self._strangers(sky, self.protect))
        for ship in sky.ships:
            if ship.id in self.protect and not (ship.aloft or sky.outcome):
                yield f"protect: the battle is already over, since ship {ship.id} has fallen"
        if harbour := self.harbour:
            yield from (f"harbour, ships: {problem}" for problem in self._strangers(sky, harbour.ships))
            if harbour.needed > len(harbour.ships):
                yield f"harbour, needed: must be from 1 to {len(harbour.ships)}, not {harbour.needed}"
            yield from (f"harbour, {problem}" for problem in super().problems(sky))

    def _strangers(self, sky: "Sky", named: tuple[str, ...]) -> Iterator[str]:
        """What is wrong with a list that should name ships of the team, each once."""
        own = {ship.id for ship in sky.ships if ship.team == self.team}
        for number, ship_id in enumerate(named):
            if ship_id not in own:
                yield f"team {self.team} has no ship {ship_id}"
            if ship_id in named[:number]:
                yield f"ship {ship_id} is named twice"
