"""Many battles between AI captains, and what they add up to."""

import math
import multiprocessing
import random
import signal
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.ai import play_battle
from bot.ai.battle import split
from bot.engine.events import Ended, Fell
from bot.engine.layout import SHIP_IDS
from bot.engine.position import HouseRules
from bot.engine.record import Record
from bot.scenarios import Scenario, shipped
from bot.shell.simulate.figures import Figures, Habits, Tally, figures, habits, mean, tally
from bot.shell.simulate.own_captain import CaptainFailed
from bot.shell.simulate.seats import Flyer
from bot.text.catalogue import words

_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Game:
    """The result of one battle. `won`, `points` and `falls` have an entry for each seat."""

    won: tuple[bool, ...]
    rounds: int
    ending: str
    points: tuple[int, ...]  # These are the points of the seat's team.
    falls: tuple[int, ...]
    stars: tuple[bool, ...]  # It says which of a mission's stars the people's side earned.
    tally: Tally


@dataclass(frozen=True)
class Simulation:
    """A set-up to play many times. Each class goes with the captain in the same place."""

    captains: tuple[Flyer, ...]
    teams: str
    rules: HouseRules
    seed: int
    scenario: Scenario = field(default_factory=shipped)
    classes: tuple[str | None, ...] = ()

    def sides(self) -> tuple[str, ...]:
        """Each seat's team."""
        return self.scenario.sides or split(len(self.captains), self.teams)

    @property
    def rotates(self) -> bool:
        """Whether captains change seats, which they do only if no side differs from another."""
        return not self.scenario.sides and len(set(Counter(self.sides()).values())) == 1

    @property
    def star_team(self) -> str | None:
        """The side whose stars are counted: in a mission, that of the first open seat."""
        scenario = self.scenario
        return scenario.open_sides[0] if scenario.mission else None

    def seating(self, game: int) -> list[int]:
        """Which captain holds each seat. Teams swap seats first, and then the captains within each team."""
        if not self.rotates:
            return list(range(len(self.captains)))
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
        try:
            return play_battle(levels, self.sides(), self.rules, seed, self.scenario, classes)
        except CaptainFailed as error:
            raise CaptainFailed(f"battle {game + 1}, {error}") from None

    def play(self, game: int) -> Game:
        record = self.record(game)
        last = record.rounds[-1]
        ended = next(event for event in last.events if isinstance(event, Ended))
        ending: str = ended.reason
        if ended.reason in ("last_aloft", "none_aloft"):
            ending = [event.cause for event in last.events if isinstance(event, Fell)][-1]
        falls = Counter(event.ship for _, event in record.events() if isinstance(event, Fell))
        sky, star_team = last.position, self.star_team
        return Game(
            won=tuple(ship.team == ended.winner for ship in sky.ships),
            rounds=last.round,
            ending=ending,
            points=tuple(sky.points(ship.team) for ship in sky.ships),
            falls=tuple(falls[ship.id] for ship in sky.ships),
            stars=tuple(self.scenario.stars.earned(sky, star_team)) if star_team else (),
            tally=tally(record),
        )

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
    level: str
    wins: Share
    ship_class: str | None
    habits: Habits
    ship: str | None  # It is None if the captain changes seats.


@dataclass(frozen=True)
class SideResult:
    """Captains who fly together. `points` and `falls` are a battle's means."""

    team: str | None  # It is None if they change teams.
    captains: list[int]  # They are counted from 1.
    wins: Share
    points: float | None  # It is None if the goal keeps no score.
    falls: float | None


@dataclass(frozen=True)
class StarResult:
    feat: str
    earned: Share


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
    teams: str
    rules: HouseRules
    captains: list[CaptainResult]
    seats: list[SeatResult]
    draws: Share
    rounds: Length
    endings: dict[str, int]
    scenario: str
    figures: Figures
    sides: list[SideResult]
    stars: list[StarResult]


def share(count: int, games: int) -> Share:
    """The count as a share of the games, with its interval."""
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Share(count, round(count / games, 4), (round(abs(centre - margin), 4), round(centre + margin, 4)))


def summarise(simulation: Simulation, games: Sequence[Game]) -> Summary:
    """Add up the games, which must be in the order that `run` gave them."""
    total, scenario, english = len(games), simulation.scenario, words("en")
    # For each captain, it lists every game with the seat that the captain held in it.
    flown: list[list[tuple[Game, int]]] = [[] for _ in simulation.captains]
    for number, game in enumerate(games):
        for seat, captain in enumerate(simulation.seating(number)):
            flown[captain].append((game, seat))
    lengths = sorted(game.rounds for game in games)
    return Summary(
        games=total,
        seed=simulation.seed,
        teams=simulation.teams,
        rules=simulation.rules,
        captains=[
            CaptainResult(
                str(level),
                _wins(flown[n]),
                simulation.classes[n] if simulation.classes else None,
                habits([game.tally.ships[seat] for game, seat in flown[n]]),
                None if simulation.rotates else SHIP_IDS[n],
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
        scenario=scenario.name(english),
        figures=figures([game.tally for game in games]),
        sides=[_side(simulation, team, flown) for team in dict.fromkeys(simulation.sides())],
        stars=[
            StarResult(feat, share(sum(game.stars[n] for game in games), total))
            for n, feat in enumerate(scenario.stars.describe(english) if simulation.star_team else ())
        ],
    )


def _wins(flown: Sequence[tuple[Game, int]]) -> Share:
    return share(sum(game.won[seat] for game, seat in flown), len(flown))


def _side(simulation: Simulation, team: str, flown: Sequence[Sequence[tuple[Game, int]]]) -> SideResult:
    """The results of the captains who are on this team in the first battle."""
    mates = [n for n, own in enumerate(simulation.sides()) if own == team]
    first = flown[mates[0]]
    together = zip(*(flown[mate] for mate in mates), strict=True)
    return SideResult(
        team=None if simulation.rotates else team,
        captains=[mate + 1 for mate in mates],
        wins=_wins(first),
        points=mean([game.points[seat] for game, seat in first])
        if simulation.scenario.goal.keeps_score
        else None,
        falls=mean([sum(game.falls[seat] for game, seat in battle) for battle in together]),
    )
