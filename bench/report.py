"""The targets, the table and build/bench.json."""

import json
import os
import platform
from pathlib import Path

from rich.console import Console
from rich.table import Table

Figures = dict[str, float]

AT_MOST: Figures = {
    "board_vs_chess": 0.25,
    "preview_vs_chess": 0.25,
    "post_vs_chess": 0.5,
    "whole_replay_vs_chess": 4,
    "review_vs_chess": 15,
    "burst_round_vs_chess": 1.1,
    "tap_under_spam": 2,
    "resolve_vs_diplomacy": 1,
    "tick_10x": 1.5,
    "click_10x": 1.5,
    "page_100x": 2,
    "big_server_block_ms": 100,
    "loop_lag_p99_ms": 25,
    "requests_per_duel_round": 10,
    "rss_mb": 280,
    "board_kb": 300,
    "preview_kb": 120,
    "replay_kb": 8000,
    "memory_growth": 1.05,
}


def misses(figures: Figures) -> list[str]:
    return [key for key, limit in AT_MOST.items() if key in figures and figures[key] > limit]


def written(figure: float) -> str:
    return f"{figure:.3g}" if figure < 100 else f"{figure:,.0f}"


def show(figures: Figures) -> None:
    table = Table("key", "measured", "at most", "", box=None)
    for key in sorted(figures, key=lambda key: [*AT_MOST, key].index(key)):
        value = written(figures[key])
        verdict = "[red]MISSED" if key in misses(figures) else "[green]ok"
        table.add_row(key, value, *((f"{AT_MOST[key]:g}", verdict) if key in AT_MOST else ()))
    console = Console(highlight=False)
    console.print(table)
    console.print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")


def save(figures: Figures, path: Path) -> None:
    path.write_text(json.dumps({key: round(value, 4) for key, value in figures.items()}, indent=2) + "\n")
