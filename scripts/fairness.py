"""Wins by seat and by starting square in every set-up, and how often battles stall.

`airship simulate` counts by seat only, and the lot that deals the squares would hide a square that is better
than the others. Uneven teams have no even share: there, compare like with like.
"""

import argparse
import multiprocessing
from collections import Counter, defaultdict
from functools import partial

from bot.ai import LEVELS, Level, play_battle
from bot.engine.layout import SHIP_IDS
from bot.scenarios import find_scenario
from bot.shell.simulate.batch import share
from bot.shell.simulate.figures import tally

SET_UPS = "1v1,1v1v1,2v2,1v1v1v1,1v1v1v1v1,3v3,2v2v2,1v1v1v1v1v1,2v1,3v2,2v2v1"

# A result is the size of a ship's team, its seat or square, and whether it won.
Result = tuple[int, str, bool]


def play(
    scenario_name: str, sizes: list[int], seed: int, level: Level = "normal"
) -> tuple[list[Result], bool]:
    """One battle's results, and whether it stalled."""
    scenario = find_scenario(scenario_name)
    teams = [SHIP_IDS[team] for team, size in enumerate(sizes) for _ in range(size)]
    record = play_battle([level] * len(teams), teams, scenario.rules, seed, scenario)
    outcome = record.last_sky().outcome
    results = [
        (teams.count(ship.team), place, outcome is not None and ship.team == outcome.winner)
        for ship in record.setup.ships
        for place in (f"seat {ship.id}", f"square {ship.at}")
    ]
    return results, tally(record).stalled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--level", choices=LEVELS, default="normal")
    parser.add_argument("--scenario", default="classic")
    parser.add_argument("--set-ups", default=SET_UPS, help="the teams' sizes (default: %(default)s)")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds = range(options.seed * options.games, (options.seed + 1) * options.games)
    with multiprocessing.Pool(options.jobs) as pool:
        for set_up in options.set_ups.split(","):
            sizes = [int(size) for size in set_up.split("v")]
            battles = pool.map(partial(play, options.scenario, sizes, level=options.level), seeds)
            print(f"{set_up}: {sum(stalled for _, stalled in battles)} of {options.games} stalled")
            found: defaultdict[tuple[int, str], Counter[bool]] = defaultdict(Counter)
            for size, place, won in (result for results, _ in battles for result in results):
                found[size, place][won] += 1
            for (size, place), count in sorted(found.items()):
                wins = share(count[True], count.total())
                low, high = wins.interval
                print(
                    f"  team of {size}, {place:16} {wins.share:6.1%}  ({low:.1%} to {high:.1%})", flush=True
                )


if __name__ == "__main__":
    main()
