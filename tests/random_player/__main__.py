"""Runs the random player over many seeds, and reports what it reached."""

import argparse
import asyncio
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.random_player.player import play


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.random_player", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--steps", type=int, default=1000, help="in each run")
    parser.add_argument("--pictures", action="store_true", help="draw them, which is much slower")
    arguments = parser.parse_args()
    tried, reached, failed = Counter(), Counter(), []
    for seed in range(arguments.seed, arguments.seed + arguments.runs):
        with tempfile.TemporaryDirectory() as folder:
            try:
                counts = asyncio.run(play(Path(folder), seed, arguments.steps, pictures=arguments.pictures))
            except Exception:
                traceback.print_exc(limit=-3)
                failed.append(seed)
                continue
        tried, reached = tried + counts[0], reached + counts[1]
        print(f"Seed {seed}: every promise held for {counts[0].total()} steps", flush=True)
    for title, counts in (("Tried", tried), ("Reached", reached)):
        print(f"{title}: " + ", ".join(f"{name} ({count})" for name, count in sorted(counts.items())))
    if failed:
        sys.exit(f"FAILED with the seeds {failed}")


if __name__ == "__main__":
    main()
