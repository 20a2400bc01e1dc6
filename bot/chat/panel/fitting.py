"""Shortens the first page until it fits a phone's screen, by estimating its height."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache

from discord import ui

from bot.outbox.message import Item, small


class Cut(IntEnum):
    """The steps by which the page gives up room, in order. Each includes those before it.

    What is also shown elsewhere goes first. The page More always has the whole account.
    """

    NONE = 0
    SMALL_PRINT = 1
    SHIP_NAMES = 2
    LESSER_WARNINGS = 3
    EXCHANGE = 4
    ORDERS = 5
    FIRES = 6
    COURSE = 7  # The picture and the helm's menu show the course too.
    SHIPS = 8
    LAST_ROUND = 9
    LINE_BREAKS = 10
    LESSER_FIRES = 11
    WORDS = 12  # Signs stand in for "disabled" and "fire".
    OTHER_ORDERS = 13  # Every other page and Ready's receipt spell these out.


# One line's wordings, each by the cut from which it is used. An empty one leaves the line out.
Line = Mapping[Cut, str]

# In px, as measured in the demo on a phone 390 px wide. tests/browser/play_demo.py holds them true.
SCREEN = 720
_WIDTH, _FRAME, _PICTURE = 265, 62, 198
_BUTTON, _MENU, _GAP, _BUTTON_PADDING, _BUTTON_LETTER = 32, 40, 8, 24, 7.3
# It gives a line's letters and height, for usual and for small print.
_PRINT = {False: (32, 22), True: (37, 19.4)}

_SMALL = small("")
NOTE = "💬"  # It opens a line that a captain wrote.


def fit(
    fixed: Sequence[str], blocks: Sequence[Sequence[Line]], rows: Sequence[Item], spare: int = 0
) -> list[list[str]]:
    """Word each block with the fewest cuts that let it fit with the fixed lines, picture and rows."""
    for cut in Cut:
        worded = [worded_at(block, cut) for block in blocks]
        if height([*fixed, *(line for block in worded for line in block)], rows) + spare <= SCREEN:
            break
    return worded


def worded_at(lines: Sequence[Line], cut: Cut = Cut.NONE) -> list[str]:
    """Return each line as it reads after this cut."""
    texts = [text for line in lines if (text := line[max(step for step in line if step <= cut)])]
    if cut >= Cut.SMALL_PRINT:
        texts = [small(text.removeprefix(_SMALL)) for text in texts]
    return _run_together(texts) if cut >= Cut.LINE_BREAKS else texts


def height(lines: Iterable[str], rows: Iterable[Item]) -> float:
    """Estimate the height in px of a panel with these lines, a picture and these rows."""
    return _FRAME + _PICTURE + sum(map(_text_height, lines)) + sum(map(_row_height, rows))


def _run_together(lines: Sequence[str]) -> list[str]:
    """Join the lines into one paragraph. A captain's note stays apart from the bot's words."""
    told = [line.removeprefix(_SMALL) for line in lines if not line.startswith(small(NOTE))]
    paragraph = " ".join(line if line.rstrip("*")[-1] in ".!" else f"{line}." for line in told)
    return [
        *([small(paragraph)] if paragraph else []),
        *(line for line in lines if line.startswith(small(NOTE))),
    ]


@lru_cache(maxsize=256)  # Most lines stay the same from one cut to the next.
def _text_height(line: str) -> float:
    letters, line_height = _PRINT[line.startswith(_SMALL)]
    shown = re.sub(r"<t:\d+:R>", "in 10 minutes", line)
    shown = re.sub(r"^(-#|#+) |\]\(\S+?\)|[*\[\\\u200b]", "", shown)
    shown = re.sub("[\u2600-\U0001faff]", "MM", shown)  # An emoji is as wide as two letters.
    return line_height * len(textwrap.wrap(shown, letters))


def _row_height(row: Item) -> float:
    buttons = [child for child in getattr(row, "children", ()) if isinstance(child, ui.Button)]
    lines, used = 1, 0.0
    for button in buttons:
        width = _BUTTON_PADDING + _BUTTON_LETTER * len(button.label or "")
        if used + width > _WIDTH:
            lines, used = lines + 1, 0
        used += width + _GAP
    return lines * (_BUTTON + _GAP) - 2 if buttons else _MENU + _GAP - 2
