"""Measures, prints the table and writes build/bench.json. The exit status is 1 if a row misses."""

import argparse
import asyncio
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bench import CannotMeasure, endurance, history, play, report, stock, storage
from bench.report import Figures

_BUILD = Path(__file__).parents[1] / "build"
_PARTS = ("ratios", "store", *play.PARTS, "history", "endurance")
_FEW, _MANY = 1000, 10_000
_SHARE_OF_PICTURES = 1 / 8  # The endurance run draws this share of its pictures.
_STARTED = time.monotonic()


def _announce(step: str) -> None:
    print(f"{time.monotonic() - _STARTED:4.0f} s  {step}", file=sys.stderr)


def _ratios() -> Figures:
    # It is imported here, so that a missing Cairo is reported like any other failure.
    from bench import ratios

    _announce("Pictures and rules, in turns with the peers")
    return ratios.pictures() | ratios.rules() | ratios.cold_render()


async def _with_matches(parts: list[str], folder: Path, pictures: float) -> Figures:
    figures: Figures = {}
    if {"store", *play.PARTS} & set(parts):
        _announce(f"Storing {_MANY:,} running matches")
        rng, large = random.Random(0), stock.create(folder / "large" / "airship.sqlite3")
        few = await stock.add(large, (stock.midway(rng) for _ in range(_FEW)))
        small = shutil.copytree(large.parent, folder / "small") / large.name
        many = few + await stock.add(large, (stock.midway(rng) for _ in range(_MANY - _FEW)))
        if "store" in parts:
            _announce("The scheduler and saved orders")
            figures |= await storage.growth(small, large, few, many) | await storage.bytes_a_round(folder)
        if played := [part for part in play.PARTS if part in parts]:
            _announce(f"The running bot: {', '.join(played)}")
            figures |= await play.measure(large, played)
    if "history" in parts:
        _announce(f"The running bot: a server with {history.MANY:,} finished matches")
        figures |= await history.measure(folder)
    if "endurance" in parts:
        _announce(f"The running bot: {endurance.ROUNDS:,} rounds")
        figures |= await endurance.measure(stock.create(folder / "endurance" / "airship.sqlite3"), pictures)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, help="measure these parts, and write no file")
    parser.add_argument(
        "--all-pictures", action="store_true", help="draw all of the endurance run's pictures"
    )
    options = parser.parse_args()
    parts = options.only or _PARTS
    if sys.platform != "linux" and {*play.PARTS, "history", "endurance"} & set(parts):
        sys.exit("Memory is read from Linux's /proc. Elsewhere, try --only ratios store.")
    _BUILD.mkdir(exist_ok=True)
    try:
        figures = _ratios() if "ratios" in parts else {}
        # Not in /tmp, which may be in memory, where waiting for the disk costs nothing.
        with tempfile.TemporaryDirectory(prefix="bench-", dir=_BUILD) as folder:
            share = 1 if options.all_pictures else _SHARE_OF_PICTURES
            figures |= asyncio.run(_with_matches(parts, Path(folder), share))
    except* CannotMeasure as failures:
        sys.exit(str(failures.exceptions[0]))
    _announce("Done")
    report.show(figures)
    if not options.only:
        report.save(figures, _BUILD / "bench.json")
    if missed := report.misses(figures):
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
