"""Trains the networks of `hard`, in one process for each core, all on the same weights."""

import argparse
import copy
import os
import random
import time
from pathlib import Path

import numpy as np
import torch

from training.arena import seed_dice
from training.duel import DRAWN, WON_AT_LIMIT
from training.learning import Learner, Pace
from training.networks import Captain
from training.openings import opening
from training.records import pack

OPENINGS = 12_000
FIRST, LAST = Pace(1.4e-3, 0.009, 0.0035), Pace(5e-5, 0.003, 0.0008)
REPORT_SECONDS = 60


def train(worker: int, captain: Captain, steady: Captain, options: argparse.Namespace) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    seed = options.seed * options.workers + worker
    torch.manual_seed(seed)
    seed_dice(seed)
    rng = random.Random(seed)
    learner = Learner(captain, steady, pack([opening(rng) for _ in range(OPENINGS)]))
    start = reported = time.monotonic()
    counts = np.zeros(6, np.int64)
    while (done := (time.monotonic() - start) / (60 * options.minutes)) < 1:
        done = options.done + (1 - options.done) * done
        pace = Pace(*(first + done * (last - first) for first, last in zip(FIRST, LAST, strict=True)))
        counts += np.bincount(learner.play_round(pace)[:, 0], minlength=6)
        if worker == 0 and time.monotonic() > reported + REPORT_SECONDS:
            duels, reported = counts[1:].sum(), time.monotonic()
            print(
                f"{done:4.0%}: {duels} duels of {counts.sum() / duels:.1f} rounds,",
                f"{counts[DRAWN] / duels:.1%} drawn, {counts[WON_AT_LIMIT:].sum() / duels:.1%} at the limit",
                flush=True,
            )
            counts[:] = 0
            steady.save(options.out)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("out", type=Path, help="the .npz file to write, each minute and at the end")
    parser.add_argument("--minutes", type=float, default=100)
    parser.add_argument("--resume", type=Path, help="weights to go on from")
    parser.add_argument("--done", type=float, default=0, help="the share of the schedule that those have had")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    first = Captain.load(options.resume) if options.resume else Captain()
    shared = (first.share_memory(), copy.deepcopy(first).share_memory())
    torch.multiprocessing.start_processes(train, (*shared, options), options.workers, start_method="fork")
    shared[1].save(options.out)


if __name__ == "__main__":
    main()
