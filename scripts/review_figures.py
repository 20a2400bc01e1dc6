"""Measures the review and the daily battle. docs/review.md has the figures, and says what each one means."""

import argparse
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from functools import partial
from itertools import count, islice
from statistics import fmean, median, stdev
from typing import TypeVar

from bot import scenarios
from bot.ai import CAPTAINS, Captain, Level, play_battle
from bot.ai.daily_duel import DailyDuel, daily_duel
from bot.ai.learned.appraisal import Appraisal, chance_of
from bot.ai.review import review
from bot.ai.review.accuracy import accuracy
from bot.engine.choices import opening_sheet
from bot.engine.dice import RandomDice
from bot.engine.position import HouseRules, Position
from bot.engine.record import Record
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from bot.model.modes import DAILY_ROUNDS
from bot.model.review import Mistake, Review
from bot.scenarios import AI_LEVELS

_In, _Out = TypeVar("_In"), TypeVar("_Out")


def in_parallel(work: Callable[[_In], _Out], items: Iterable[_In]) -> list[_Out]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(work, items))


def with_noise(values: Sequence[float], digits: int = 1) -> str:
    """The mean, and half the width of its 95% interval."""
    return f"{fmean(values):.{digits}f} ± {1.96 * stdev(values) / math.sqrt(len(values)):.{digits}f}"


def duel(levels: Sequence[Level], seed: int, mixed: bool = False) -> Record:
    """A classic duel, or if `mixed` one of Beacon, Reef or Skirmish, with any classes."""
    if not mixed:
        return play_battle(levels, "auto", HouseRules(), seed)
    rng = random.Random(seed)
    scenario = scenarios.shipped(rng.choice(("beacon", "reef", "skirmish")))
    return play_battle(
        levels, "auto", scenario.rules, seed, scenario, rng.choices(sorted(scenario.classes), k=2)
    )


def reviewed(levels: Sequence[Level], mixed: bool, seed: int) -> Review:
    return review(duel(levels, seed, mixed))


def chances(args: argparse.Namespace) -> None:
    """How well the first ship's chances foretell its result, and its mean luck."""
    reviews = in_parallel(
        partial(reviewed, args.captains, args.mixed), range(args.seed, args.seed + args.games)
    )
    pairs = [
        (r.chance["A"], x.last_chance["A"]) for x in reviews for r in x.rounds if r.chance and x.last_chance
    ]
    print(f"{len(pairs)} rounds; Brier score {fmean((said - result) ** 2 for said, result in pairs):.3f}")
    for fifth in range(5):
        if part := [pair for pair in pairs if min(4, int(5 * pair[0])) == fifth]:
            said, happened = (100 * fmean(column) for column in zip(*part, strict=True))
            print(
                f"  {20 * fifth} to {20 * fifth + 20}: said {said:.1f}, happened {happened:.1f}, {len(part)}"
            )
    for ship, level in zip("AB", args.captains, strict=True):
        captains = [each.captains[ship] for each in reviews]
        print(
            f"{ship}, {level}: accuracy {with_noise([each.accuracy or 0 for each in captains])},",
            f"luck {with_noise([each.luck for each in captains], 3)},",
            f"costly rounds {fmean(len(each.mistakes) for each in captains):.1f}",
        )


def result_after(position: Position, sheet: Sheet, level: Level, seed: int) -> float:
    """Ship A plays the sheet, and captains of this level do all the rest. Only a win counts."""
    rng, dice = random.Random(f"captains {seed}"), RandomDice(random.Random(f"dice {seed}"))
    orders = {"A": sheet, "B": CAPTAINS[level](position, "B", rng)}
    while not (position := resolve(position, orders, dice)[0]).outcome:
        orders = {ship: CAPTAINS[level](position, ship, rng) for ship in "AB"}
    return position.outcome.winner == "A"


def played_out(level: Level, tries: int, flagged: tuple[Position, Mistake]) -> tuple[float, ...]:
    position, mistake = flagged
    return tuple(
        100
        * fmean(result_after(position, sheet, level, hash((position.ships[0].at, n))) for n in range(tries))
        for sheet in (mistake.played, mistake.better)
    )


def advice(args: argparse.Namespace) -> None:
    """Play flagged mistakes out from both sheets."""
    flagged = (
        (position, mistake)
        for record in (duel([AI_LEVELS[seed % 2], "normal"], seed) for seed in count(args.seed))
        for mistake in review(record).captains["A"].mistakes
        if isinstance(position := record.rounds[mistake.round - 1].position, Position)
    )
    mistakes = list(islice(flagged, args.games))
    wins = in_parallel(partial(played_out, args.captains[0], args.tries), mistakes)
    played, better = zip(*wins, strict=True)
    print(f"Wins, %: {fmean(played):.1f} from the sheet played, {fmean(better):.1f} from the better one")
    print(f"Gain {with_noise([b - p for p, b in wins])}; said {100 * fmean(m.cost for _, m in mistakes):.1f}")
    print("Mistakes that gained, were level and lost:", *_signs(wins))


def _signs(wins: Sequence[tuple[float, ...]]) -> list[int]:
    signs = Counter((better > played) - (better < played) for played, better in wins)
    return [signs[1], signs[0], signs[-1]]


def only_ready(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """The captain who takes the panel's orders as they are."""
    return opening_sheet(position, ship_id)


def trial_flight(duel: DailyDuel, captain: Captain, rng: random.Random) -> Iterator[tuple[float, float]]:
    """Fly the duel against `hard`, and give for each round the winning chance and what the orders cost."""
    position = duel.before.position
    for _ in range(DAILY_ROUNDS):
        if not isinstance(position, Position) or position.outcome:
            return
        sheet, (foe,) = captain(position, duel.ship, rng), position.enemies(position.ship(duel.ship))
        yield chance_of(position, duel.ship), Appraisal(position).cost(duel.ship, sheet)
        orders = {duel.ship: sheet, foe.id: CAPTAINS["hard"](position, foe.id, rng)}
        position, _ = resolve(position, orders, RandomDice(rng))


def one_day(day: date) -> tuple[float, str, list[list[tuple[float, float]]]]:
    start = time.process_time()
    made = daily_duel(day)
    took = time.process_time() - start
    captains = (only_ready, CAPTAINS["normal"], CAPTAINS["hard"])
    return (
        took,
        made.scenario,
        [list(trial_flight(made, each, random.Random(f"try {day}"))) for each in captains],
    )


def daily(args: argparse.Namespace) -> None:
    """Fly the daily battles as each of three captains."""
    days = in_parallel(one_day, (args.start + timedelta(days=n) for n in range(args.games)))
    times, keys, flights = zip(*days, strict=True)
    print(f"Seconds to make one: {median(times):.1f} at the median, {max(times):.1f} at most;", Counter(keys))
    for name, each in zip(("Ready", "normal", "hard"), zip(*flights, strict=True), strict=True):
        print(f"{name}: accuracy {with_noise([*map(accuracy, each)])}, rounds {fmean(map(len, each)):.2f}")


def main() -> None:
    measures = {measure.__name__: measure for measure in (chances, advice, daily)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=100, help="how many duels, mistakes or days")
    parser.add_argument("--seed", type=int, default=500_000, help="of the first duel")
    parser.add_argument("--start", type=date.fromisoformat, default=date(2028, 1, 1), help="the first day")
    parser.add_argument("--captains", nargs=2, choices=AI_LEVELS, default=["normal", "normal"])
    parser.add_argument("--mixed", action="store_true", help="Beacon, Reef or Skirmish, with classes by lot")
    parser.add_argument("--tries", type=int, default=60, help="how often each sheet is played out")
    args = parser.parse_args()
    measures[args.measure](args)


if __name__ == "__main__":
    main()
