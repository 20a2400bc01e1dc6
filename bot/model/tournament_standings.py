"""How a tournament stands: a knockout's bracket, or a league's table. Neither is stored."""

from dataclasses import dataclass
from typing import Literal

from bot.model.tournament import Pairing

# A seed; or `nobody`, which gives the other side a bye; or `unknown` until an earlier tie is decided.
Slot = int | Literal["nobody", "unknown"]


@dataclass(frozen=True)
class Tie:
    sides: tuple[Slot, Slot]
    pairing: Pairing | None
    goes_on: Slot

    @property
    def seeds(self) -> list[int]:
        return [side for side in self.sides if isinstance(side, int)]


Bracket = list[list[Tie]]  # by stage, the final last


@dataclass(frozen=True)
class Row:
    seed: int
    wins: int
    draws: int
    losses: int
    points: int
