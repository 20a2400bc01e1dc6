"""Wins by seat and by starting square in every set-up, between `normal` captains.

The battles are those of `airship simulate` with the same seed. That counts by seat only, and the lot that
deals the squares would hide a square that is better than the others.
"""

import argparse
import os
from collections import Counter

from bot.engine.layout import SHIP_IDS, Teams
from bot.engine.position import HouseRules
from bot.shell.simulate.batch import Simulation, share

SET_UPS: tuple[tuple[int, Teams], ...] = (
    (2, "alone"),
    (3, "alone"),
    (4, "two"),
    (4, "alone"),
    (5, "alone"),
    (6, "two"),
    (6, "three"),
    (6, "alone"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for ships, teams in SET_UPS:
        simulation = Simulation(("normal",) * ships, teams, HouseRules(), options.seed)
        seats: Counter[str] = Counter()
        squares: Counter[str] = Counter()
        for game in simulation.run(options.games, os.cpu_count() or 1):
            for seat, square, won in zip(SHIP_IDS[:ships], game.starts, game.won, strict=True):
                seats[seat] += won
                squares[str(square)] += won
        print(f"{ships} ships, teams {teams}: {seats.total() / ships / options.games:.1%} if even")
        for name, wins in (*sorted(seats.items()), *sorted(squares.items())):
            result = share(wins, options.games)
            low, high = result.interval
            print(f"  {name:9} {result.share:6.1%}  ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
