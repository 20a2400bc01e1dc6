"""A mission's stars: one for winning, and one for each feat that its scenario names."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from bot.engine.position import MAX_ROUND_LIMIT, MAX_SHIPS, Sky, round_number
from bot.engine.shapes import no_unknown_keys
from bot.text.catalogue import Words

MAX_FEATS = 2


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Stars:
    """The feats that each add a star to a win."""

    no_losses: StrictBool = False
    by_round: Annotated[StrictInt, Field(ge=1, le=MAX_ROUND_LIMIT)] | None = None
    downed: Annotated[StrictInt, Field(ge=1, le=MAX_SHIPS - 1)] | None = None  # So many enemies fall.
    most_damage: Annotated[StrictInt, Field(ge=0, le=200)] | None = None  # It is summed over the side.

    @property
    def feats(self) -> int:
        return self.no_losses + sum(n is not None for n in (self.by_round, self.downed, self.most_damage))

    @property
    def most(self) -> int:
        return 1 + self.feats

    def earned(self, sky: Sky, team: str) -> list[bool]:
        """Whether a team has each star, in the order of `describe`, given the battle's last sky."""
        own = [ship for ship in sky.ships if ship.team == team]
        stars = [True]
        if self.no_losses:
            stars.append(all(ship.aloft for ship in own))
        if self.by_round:
            stars.append(round_number(sky) <= self.by_round)
        if self.downed:
            stars.append(sum(not ship.aloft for ship in sky.ships if ship.team != team) >= self.downed)
        if self.most_damage is not None:
            stars.append(sum(sum(ship.damage.values()) for ship in own) <= self.most_damage)
        won = sky.outcome is not None and sky.outcome.winner == team
        return [won and star for star in stars]

    def describe(self, t: Words) -> list[str]:
        """What each star is given for."""
        stars = [t("Win the mission")]
        if self.no_losses:
            stars.append(t("Lose no ship"))
        if self.by_round:
            stars.append(t("Win by round {n}", n=self.by_round))
        if self.downed:
            stars.append(t.plural("Bring down {n} enemy ship", "Bring down {n} enemy ships", self.downed))
        if self.most_damage is not None:
            stars.append(t("End with at most {n} damage in all", n=self.most_damage))
        return stars
