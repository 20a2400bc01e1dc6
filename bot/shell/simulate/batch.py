"""Many battles between AI captains, and what they add up to."""

import math
import multiprocessing
import random
import signal
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.ai import Level, play_battle
from bot.engine.compass import Square
from bot.engine.events import Ended, Fell
from bot.engine.layout import SHIP_IDS, Teams, team_ids
from bot.engine.position import HouseRules
from bot.engine.record import Record
from bot.scenarios import Scenario, shipped
from bot.shell.simulate.figures import Figures, Habits, Tally, figures, habits, tally
from bot.text.catalogue import words

_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Game:
    """The result of one battle."""

    won: tuple[bool, ...]  # There is one for each seat.
    rounds: int
    ending: str
    starts: tuple[Square, ...] = ()  # There is one for each seat.
    tally: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class Simulation:
    """A set-up to play many times. Each class goes with the captain in the same place."""

    captains: tuple[Level, ...]
    teams: Teams
    rules: HouseRules
    seed: int
    scenario: Scenario | None = None  # None is the classic game.
    classes: tuple[str, ...] = ()

    def sides(self) -> tuple[str, ...]:
        """Each seat's team."""
        sides = team_ids(len(self.captains), self.teams)
        if sides is None:
            raise ValueError(f"{len(self.captains)} ships cannot be split into {self.teams} equal teams")
        return sides

    def seating(self, game: int) -> list[int]:
        """Which captain holds each seat. Teams swap seats first, and then the captains within each team."""
        teams = len(set(self.sides()))
        size = len(self.captains) // teams
        return [
            (team - game) % teams * size + (mate - game // teams) % size
            for team in range(teams)
            for mate in range(size)
        ]

    def record(self, game: int) -> Record:
        seating = self.seating(game)
        levels = [self.captains[captain] for captain in seating]
        classes = [self.classes[captain] for captain in seating] if self.classes else None
        seed = random.Random(f"{self.seed}:{game}").getrandbits(64)
        return play_battle(levels, self.teams, self.rules, seed, self.scenario, classes)

    def play(self, game: int) -> Game:
        record = self.record(game)
        last = record.rounds[-1]
        ended = next(event for event in last.events if isinstance(event, Ended))
        ending: str = ended.reason
        if ended.reason in ("last_aloft", "none_aloft"):
            ending = [event.cause for event in last.events if isinstance(event, Fell)][-1]
        won = tuple(side == ended.winner for side in self.sides())
        return Game(won, last.round, ending, tuple(ship.at for ship in record.setup.ships), tally(record))

    def run(self, games: int, jobs: int) -> Iterator[Game]:
        """The games in order. Each has its own seed, so the number of jobs changes nothing."""
        if min(jobs, games) == 1:
            yield from map(self.play, range(games))
            return
        # Workers ignore Ctrl-C: this process ends them, without a traceback from each.
        with multiprocessing.get_context("spawn").Pool(
            min(jobs, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)
        ) as pool:
            yield from pool.imap(self.play, range(games))


@dataclass(frozen=True)
class Share:
    count: int
    share: float
    interval: tuple[float, float]  # This is the 95% Wilson score interval.


@dataclass(frozen=True)
class CaptainResult:
    level: Level
    wins: Share
    ship_class: str | None = None
    habits: Habits | None = None


@dataclass(frozen=True)
class SeatResult:
    ship: str
    team: str
    wins: Share


@dataclass(frozen=True)
class Length:
    mean: float
    median: float
    p10: int
    p90: int


@dataclass(frozen=True)
class Summary:
    """`--json` prints this as it is, so its fields must keep their names."""

    games: int
    seed: int
    teams: Teams
    rules: HouseRules
    captains: list[CaptainResult]
    seats: list[SeatResult]
    draws: Share
    rounds: Length
    endings: dict[str, int]
    scenario: str = ""
    figures: Figures | None = None


def share(count: int, games: int) -> Share:
    """The count as a share of the games, with its interval."""
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Share(count, round(count / games, 4), (round(abs(centre - margin), 4), round(centre + margin, 4)))


def summarise(simulation: Simulation, games: Sequence[Game]) -> Summary:
    """Add up the games, which must be in the order that `run` gave them."""
    total = len(games)
    wins = Counter(
        captain
        for number, game in enumerate(games)
        for captain, won in zip(simulation.seating(number), game.won, strict=True)
        if won
    )
    flown = [
        pair
        for n, game in enumerate(games)
        for pair in zip(simulation.seating(n), game.tally.ships, strict=False)
    ]
    lengths = sorted(game.rounds for game in games)
    return Summary(
        games=total,
        seed=simulation.seed,
        teams=simulation.teams,
        rules=simulation.rules,
        captains=[
            CaptainResult(
                level,
                share(wins[n], total),
                simulation.classes[n] if simulation.classes else None,
                habits([ship for captain, ship in flown if captain == n]),
            )
            for n, level in enumerate(simulation.captains)
        ],
        seats=[
            SeatResult(SHIP_IDS[seat], team, share(sum(game.won[seat] for game in games), total))
            for seat, team in enumerate(simulation.sides())
        ],
        draws=share(sum(not any(game.won) for game in games), total),
        rounds=Length(
            round(statistics.fmean(lengths), 2),
            statistics.median(lengths),
            lengths[total // 10],
            lengths[-1 - total // 10],
        ),
        endings=dict(Counter(game.ending for game in games).most_common()),
        scenario=(simulation.scenario or shipped()).name(words("en")),
        figures=figures([game.tally for game in games]),
    )
