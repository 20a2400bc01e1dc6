"""A tournament: its captains, its pairings and their results. Captains are referred to by seed."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import AwareDatetime, Field

from bot.model import Stored
from bot.model.match import Options, Venue
from bot.text.catalogue import Language

Format = Literal["knockout", "league"]
Status = Literal["sign_up", "running", "finished", "cancelled"]
# `level` settles a pairing that its duels left without a winner.
How = Literal["battle", "forfeit", "withdrawal", "ruling", "level"]
SeedPair = tuple[int, int]  # The higher seed, which is the smaller number, comes first.

FEWEST = 3
LONGEST_NAME = 60
MOST: dict[Format, int] = {"knockout": 64, "league": 12}
CORRECTIONS_FOR = timedelta(days=7)  # Results can be corrected so long after the end.


class Contestant(Stored):
    seed: int  # Seeds count from 1. Until the start, they are the order of joining.
    user: int | None  # It is None once they are forgotten.
    name: str = ""
    withdrawn: bool = False


class Duel(Stored):
    match: int
    ships: dict[str, int]  # It gives the seed of each ship's captain.
    end: Literal["decided", "drawn", "called_off"] | None = None
    paused_since: AwareDatetime | None = None
    resumes_at: AwareDatetime | None = None
    rescues: int = 0  # The tournament has resumed the duel so often, after it paused by itself.


class Result(Stored):
    how: How
    winner: int | None = None
    drawn: bool = False  # With neither a winner nor a draw, both have lost.


class Pairing(Stored):
    """Two captains who meet. That takes one duel, or more after a draw or a duel called off."""

    seeds: SeedPair
    duels: list[Duel] = Field(default_factory=list)
    result: Result | None = None

    @property
    def open_duel(self) -> Duel | None:
        return next((duel for duel in self.duels if duel.end is None), None)

    @property
    def stamp(self) -> str:
        """Tells one result from another, so that a ruling is refused if it has changed meanwhile."""
        return f"{self.result.how}{self.result.winner or 0}" if self.result else "open"

    def opponent_of(self, seed: int) -> int:
        return self.seeds[0] if seed == self.seeds[1] else self.seeds[1]


class TournamentHeader(Stored):
    """A tournament's place and status. They are columns, so an unreadable one can be cancelled."""

    id: int = 0
    guild: int
    channel: int
    maker: int | None
    status: Status = "sign_up"

    @property
    def venue(self) -> Venue:
        return Venue(guild=self.guild, channel=self.channel)

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


class Tournament(TournamentHeader):
    name: str
    format: Format
    language: Language
    options: Options  # Every duel has these options.
    closes_at: AwareDatetime  # The sign-up closes then, unless the tournament has started.
    contestants: list[Contestant] = Field(default_factory=list)  # They are in the order of their seeds.
    pairings: list[Pairing] = Field(default_factory=list)  # They are in the order in which they were made.
    champion: int | None = None
    finished_at: AwareDatetime | None = None  # A correction does not move it.

    @property
    def seeds(self) -> list[int]:
        return [contestant.seed for contestant in self.contestants]

    def takes_rulings(self, now: datetime) -> bool:
        return now < self.finished_at + CORRECTIONS_FOR if self.finished_at else self.status == "running"

    def contestant(self, seed: int) -> Contestant:
        return next(contestant for contestant in self.contestants if contestant.seed == seed)

    def contestant_of(self, user: int) -> Contestant | None:
        return next((contestant for contestant in self.contestants if contestant.user == user), None)

    def pairing(self, one: int, other: int) -> Pairing | None:
        seeds = seeds_of(one, other)
        return next((pairing for pairing in self.pairings if pairing.seeds == seeds), None)

    def open_pairings(self, seed: int | None = None) -> list[Pairing]:
        """Return the pairings that have no result yet: all, or one captain's."""
        return [x for x in self.pairings if x.result is None and seed in (None, *x.seeds)]


def seeds_of(one: int, other: int) -> SeedPair:
    return min(one, other), max(one, other)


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


Bracket = list[list[Tie]]  # It lists the ties of each stage, with the final last.


@dataclass(frozen=True)
class Row:
    seed: int
    wins: int
    draws: int
    losses: int
    points: int
