"""Read rocks that are drawn as rows of text."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.compass import Square
from bot.scenarios.errors import BadScenario, KeyPath
from bot.text.catalogue import later

OPEN, ROCK = ".", "#"
_PATH: KeyPath = ("board", "rocks")


@dataclass(frozen=True)
class _Row:
    path: KeyPath
    indent: int
    squares: str


def read_map(
    lines: Sequence[str], width: int | None, height: int | None
) -> tuple[int, int, frozenset[Square]]:
    """Return the width, the height and the rocks. A size that is not given is taken from the rows.

    With a given width, a row may leave out or add open sky at its end. Other ragged rows are refused, since
    nobody can tell which square is missing.
    """
    rows = [_row(line, index) for index, line in enumerate(filter(str.strip, lines))]
    if not rows:
        raise BadScenario(later("the map has no rows; for a sky without rocks, set reefs = 0"), path=_PATH)
    usual = Counter(len(row.squares) for row in rows).most_common(1)[0][0]
    margin = min(row.indent for row in rows)
    for row in rows:
        if width is None and len(row.squares) != usual:
            raise BadScenario(
                later("this row's length is {found}, but the other rows' is {width}"),
                path=row.path,
                found=len(row.squares),
                width=usual,
            )
        if width is not None and (
            ROCK in row.squares[width:] or (row.indent > margin and len(row.squares) < width)
        ):
            raise BadScenario(
                later("this row's length is {found}, but the board's width is {width}"),
                path=row.path,
                found=len(row.squares),
                width=width,
            )
    if height is not None and len(rows) != height:
        raise BadScenario(
            later("the number of rows is {found}, but the board's height is {height}"),
            path=_PATH,
            found=len(rows),
            height=height,
        )
    rocks = {(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row.squares) if sign == ROCK}
    return width or usual, len(rows), frozenset(rocks)


def _row(line: str, index: int) -> _Row:
    line = unicodedata.normalize("NFKC", line)  # Autocorrect joins three dots into one character.
    row = _Row((*_PATH, index), len(line) - len(line.lstrip()), line.strip())
    for sign in row.squares:
        if sign not in (OPEN, ROCK):
            raise BadScenario(
                later("a map is drawn with . for open sky and # for a rock, not with {sign}"),
                path=row.path,
                sign=repr(sign),
            )
    return row
