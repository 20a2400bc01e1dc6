"""Kills a bot that is playing matches, with SIGKILL at random moments, and checks that nothing is lost.

Usage: python scripts/crash_test.py [--kills 200] [--seed 0]

Each life is a child process with the real bot: store, use cases, scheduler, courier and discord.py's
messages. Two things are replaced: Discord, by a file that outlives the kill, and drawing, which is left
out. The seed fixes how long each life lasts, whether Discord remembers nonces in it, and whether the clock
shows hours of downtime after it; what the child is doing at the kill depends on the machine. Needs fork, so
not Windows.
"""

import argparse
import multiprocessing
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

from crashing import checks, life
from crashing.checks import Lost, require

LONGEST_LIFE = 0.6  # In seconds.
OUTAGE = 5 * life.LONG_ROUND
PATIENCE = 120  # A child has so many seconds to get somewhere.


class Series:
    """Lives of one bot on one folder."""

    def __init__(self, folder, seed):
        self.folder, self.rng = folder, random.Random(seed)
        self.clock_ahead = timedelta()
        self.counts = Counter()

    def kill_one(self):
        first = not self.counts["kills"]
        child, up = self._start(new_matches=True, confirming=not first)
        if first:  # Even the shortest series, on the slowest machine, must kill once in mid-round.
            _wait_for(child, lambda: up() and checks.every_channel_plays(self.folder))
            _wait_for(child, lambda: checks.long_rounds_awaited(self.folder))
        else:
            if self.rng.random() < 0.8:  # The other children may die while they start.
                _wait_for(child, up)
            time.sleep(self.rng.uniform(0, LONGEST_LIFE))
        child.kill()
        child.join()
        require(child.exitcode == -signal.SIGKILL, "the bot stopped by itself")
        self._check()
        self.counts["kills"] += 1
        self.counts["kills between sending and recording"] += checks.sent_but_unrecorded(self.folder)
        if first or self.rng.random() < 0.3:
            self.clock_ahead += OUTAGE
            self.counts["rounds kept open through downtime"] += len(checks.long_rounds_awaited(self.folder))

    def live_to_the_end(self):
        child, _ = self._start(new_matches=False)
        child.join(PATIENCE)
        child.kill()
        counts = self._check()
        require(child.exitcode == 0, "the matches could not be played to their end")
        played, rounds = checks.check_posts(self.folder)
        return {**self.counts, "matches finished": played, "rounds, each with one post": rounds, **counts}

    def _check(self):
        checks.check_database(self.folder)
        checks.check_downtime(self.folder, datetime.now(UTC) + self.clock_ahead)
        return {
            "panels, each sent once": checks.check_panels(self.folder),
            "confirmed orders, none lost": checks.check_orders(self.folder),
            "results, each counted once": checks.check_stats(self.folder),
        }

    def _start(self, new_matches, confirming=True):
        forks = multiprocessing.get_context("fork")
        up = forks.RawValue("b")  # An Event will not do, since a killed child could take its lock with it.
        plan = life.Life(
            self.folder, self.rng.random(), self.rng.random() < 0.5, self.clock_ahead, new_matches, confirming
        )
        child = forks.Process(target=life.run, args=(plan, up), daemon=True)
        child.start()
        return child, lambda: up.value


def _wait_for(child, condition):
    give_up = time.monotonic() + PATIENCE
    while child.is_alive() and not condition() and time.monotonic() < give_up:
        time.sleep(0.005)


def crash_test(folder, kills, seed):
    series = Series(folder, seed)
    series.live_to_the_end()  # This life plays no match, and only makes the database.
    for _ in range(kills):
        series.kill_one()
    counts = series.live_to_the_end()
    require(counts.get("rounds kept open through downtime"), "no kill struck a round, so nothing was shown")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            counts = crash_test(Path(folder), arguments.kills, arguments.seed)
        except Lost as error:
            sys.exit(f"FAILED: {error}")
    for name, count in counts.items():
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
