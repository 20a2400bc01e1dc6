"""Copies the last run's figures from build/bench.json into the tables of docs/performance.md."""

import json
import re
from pathlib import Path

from bench.report import Figures, written

_ROOT = Path(__file__).parents[1]
# It matches a row's key, meaning and figure.
_ROW = re.compile(r"^(\| `(\w+)` \|[^|]*\|)[^|]*\|", re.MULTILINE)


def main() -> None:
    figures: Figures = json.loads((_ROOT / "build" / "bench.json").read_text())
    page = _ROOT / "docs" / "performance.md"
    text = _ROW.sub(lambda row: f"{row[1]} {written(figures[row[2]])} |", page.read_text("utf-8"))
    page.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
