"""Shortens the first page until it fits a phone's screen, by estimating its height."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from enum import IntEnum

from discord import ui

from bot.chat.ui.controls import Item


class Cut(IntEnum):
    """The steps by which the page gives up room, in order. Each includes those before it."""

    NONE = 0
    WEATHER = 1
    SMALL_PRINT = 2
    SHIP_NAMES = 3
    LESSER_WARNINGS = 4
    EXCHANGE = 5
    LAST_ROUND = 6
    ORDERS = 7
    ALL = 8


# One line's wordings, each by the cut from which it is used. An empty one leaves the line out.
Line = Mapping[Cut, str]

# In px, as measured in the demo on a phone 390 px wide (tests/browser/measure_panel.py).
SCREEN = 720
_WIDTH, _FRAME, _PICTURE = 265, 62, 198
_BUTTON, _MENU, _GAP, _BUTTON_PADDING, _BUTTON_LETTER = 32, 40, 8, 24, 7.3
_PRINT = {False: (32, 22), True: (37, 19.4)}  # letters on a line and its height, by whether it is small


def fit(blocks: Sequence[Sequence[Line]], rows: Sequence[Item], least: Cut = Cut.NONE) -> list[list[str]]:
    """Word each block of lines with the fewest cuts that let them fit, with the picture and these rows."""
    room = SCREEN - _FRAME - _PICTURE - sum(map(_row_height, rows))
    for cut in list(Cut)[least:]:
        worded = [worded_at(block, cut) for block in blocks]
        if sum(_text_height(line) for block in worded for line in block) <= room:
            break
    return worded


def worded_at(lines: Sequence[Line], cut: Cut = Cut.NONE) -> list[str]:
    """Return each line as it reads after this cut."""
    return [text for line in lines if (text := line[max(step for step in line if step <= cut)])]


def _text_height(line: str) -> float:
    letters, height = _PRINT[line.startswith("-# ")]
    shown = re.sub(r"<t:\d+:R>", "in 10 minutes", re.sub(r"<#\d+>", "#general", line))
    shown = re.sub(r"^(-#|#+|>) |\]\(\S+?\)|[*\[\\\u200b]", "", shown)
    return height * len(textwrap.wrap(shown, letters))


def _row_height(row: Item) -> float:
    buttons = [child for child in getattr(row, "children", ()) if isinstance(child, ui.Button)]
    lines, used = 1, 0.0
    for button in buttons:
        width = _BUTTON_PADDING + _BUTTON_LETTER * len(button.label or "")
        if used + width > _WIDTH:
            lines, used = lines + 1, 0
        used += width + _GAP
    return lines * (_BUTTON + _GAP) - 2 if buttons else _MENU + _GAP - 2
