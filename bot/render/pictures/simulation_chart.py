"""Draw the results of simulated battles: one scenario, or two side by side."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from PIL import Image

from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.fonts import printable, width
from bot.render.toolkit.palette import BLUE, CREAM, FADED, GOLD, INK, NIGHT, ORANGE, TAN, Colour, mix
from bot.text.catalogue import Words

_WIDTH, _MARGIN, _GUTTER = 1000, 36, 44
_TEXT = 42  # This is 4.2% of the width, which a phone still shows legibly.
_LINE = 54
_BAR = 16
_PLOT = 220
_MOST_COLUMNS = 40
_COLOURS = (BLUE, ORANGE)
_TRACK = mix(CREAM, TAN, 0.45)


@dataclass(frozen=True)
class Batch:
    """The results of one scenario's battles."""

    name: str
    rounds: Sequence[int]  # It holds each battle's length.
    wins: Sequence[tuple[str, int]]  # It says who won how often, and counts draws too.
    # Each figure is a label, a value and a unit. One in "%" runs to 100.
    figures: Sequence[tuple[str, float | None, str]] = ()


_Cell = tuple[str, float]  # A cell is a value as written, and the share of its bar that is filled.
_Row = tuple[str, list[_Cell | None]]  # A row is a label, and a cell for each batch.


def draw_simulation_chart(
    t: Words, batches: Sequence[Batch], format: Literal["png", "webp"] = "png"
) -> Picture:
    """Chart one batch or two. Two share their scales, and their rows are matched by label."""
    canvas = paint_simulation_chart(t, batches)
    alt = " ".join(f"{batch.name}: {_count(t, batch)}, {_median(t, batch)}." for batch in batches)
    return canvas.file("simulation", alt, format)


def paint_simulation_chart(t: Words, batches: Sequence[Batch]) -> Canvas:
    if not 1 <= len(batches) <= len(_COLOURS) or not all(batch.rounds for batch in batches):
        raise ValueError("a chart takes one or two batches, each with at least one battle")
    tables = [
        (t.within("chart", "Wins"), _win_rows(batches)),
        (t.within("chart", "How the battles go"), _figure_rows(batches)),
    ]
    tables = [(title, rows) for title, rows in tables if rows]
    height = 150 + _PLOT + 4 * _LINE + sum(round((1.7 + 2 * len(rows)) * _LINE) for _, rows in tables)
    canvas = Canvas(Image.new("RGB", (_WIDTH, height), CREAM))
    room = (_WIDTH - 2 * _MARGIN + _GUTTER) / len(batches) - _GUTTER
    lefts = [_MARGIN + column * (room + _GUTTER) for column in range(len(batches))]

    canvas.fill(Box(0, 0, _WIDTH, 140), NIGHT)
    for batch, left, colour in zip(batches, lefts, _COLOURS, strict=False):
        canvas.text((left, 42), printable(batch.name) or "?", 52, GOLD, room=room, face="Black")
        canvas.text((left, 98), _count(t, batch), _TEXT, CREAM, room=room, face="Semibold")
        canvas.fill(Box(left, 130, left + room, 140), colour)
    y = _heading(canvas, t.within("chart", "Length in rounds"), 140)
    _histograms(t, canvas, batches, lefts, room, y)
    y += _PLOT + 2 * _LINE
    for title, rows in tables:
        y = _heading(canvas, title, y)
        for label, cells in rows:
            label = printable(label, len(label))  # It may name a scenario's own class.
            canvas.text((_MARGIN, y + _LINE / 2), label, _TEXT, room=_WIDTH - 2 * _MARGIN, face="Semibold")
            for cell, left, colour in zip(cells, lefts, _COLOURS, strict=False):
                _bar(canvas, cell, Box(left, y + _LINE, left + room, y + 1.8 * _LINE), colour)
            y += 2 * _LINE
    return canvas


def _count(t: Words, batch: Batch) -> str:
    return t.plural("{n} simulated battle", "{n} simulated battles", len(batch.rounds))


def _median(t: Words, batch: Batch) -> str:
    return t.within("chart", "median {rounds}", rounds=f"{median(batch.rounds):g}")


def _heading(canvas: Canvas, title: str, y: float) -> float:
    canvas.text((_MARGIN, y + _LINE), title.upper(), _TEXT, FADED, face="Black")
    canvas.fill(Box(_MARGIN, y + 1.5 * _LINE, _WIDTH - _MARGIN, y + 1.5 * _LINE + 3), TAN)
    return y + 1.7 * _LINE


def _histograms(
    t: Words, canvas: Canvas, batches: Sequence[Batch], lefts: list[float], room: float, top: float
) -> None:
    longest = max(max(batch.rounds) for batch in batches)
    step = math.ceil(longest / _MOST_COLUMNS)
    columns = math.ceil(longest / step)
    counts = [Counter((length - 1) // step for length in batch.rounds) for batch in batches]
    tallest = max(max(count.values()) / count.total() for count in counts)
    pitch, base = room / columns, top + _LINE + _PLOT
    for batch, count, left, colour in zip(batches, counts, lefts, _COLOURS, strict=False):
        for column, battles in count.items():
            rise = max(2, _PLOT * battles / count.total() / tallest)
            canvas.fill(
                Box(left + column * pitch + 1, base - rise, left + (column + 1) * pitch - 1, base), colour
            )
        canvas.fill(Box(left, base, left + room, base + 3), INK)
        canvas.text((left, base + 32), "1", _TEXT, FADED)
        canvas.text((left + room, base + 32), str(columns * step), _TEXT, FADED, align=1)
        x = left + (median(batch.rounds) - 0.5) / step * pitch
        canvas.line((x, top + _LINE - 6), (x, base), INK, 3, (10, 8))
        half = width(_median(t, batch), _TEXT) / 2
        middle = min(max(x, left + half), left + room - half)
        canvas.text((middle, top + _LINE / 2 - 4), _median(t, batch), _TEXT, align=0.5)


def _win_rows(batches: Sequence[Batch]) -> list[_Row]:
    shares = [{who: wins / len(batch.rounds) for who, wins in batch.wins} for batch in batches]
    labels = dict.fromkeys(who for share in shares for who in share)
    return [
        (who, [(f"{share[who]:.0%}", share[who]) if who in share else None for share in shares])
        for who in labels
    ]


def _figure_rows(batches: Sequence[Batch]) -> list[_Row]:
    values = [{label: value for label, value, _ in batch.figures} for batch in batches]
    units = {label: unit for batch in batches for label, _, unit in batch.figures}
    longest = max(max(batch.rounds) for batch in batches)
    rows: list[_Row] = []
    for label, unit in units.items():
        found = [table.get(label) for table in values]
        scale = 100 if unit == "%" else max(longest, *(value or 0 for value in found))
        digits = 0 if unit == "%" else 1
        cells = [
            None if value is None else (f"{round(value, digits):g}{unit}", value / scale) for value in found
        ]
        rows.append((label, cells))
    return rows


def _bar(canvas: Canvas, cell: _Cell | None, box: Box, colour: Colour) -> None:
    text, share = cell or ("–", 0)
    middle, start = box.centre[1], box.left + 124
    canvas.text((start - 14, middle), text, _TEXT, align=1, room=112)
    track = Box(start, middle - _BAR / 2, box.right, middle + _BAR / 2)
    canvas.fill(track, _TRACK)
    canvas.fill(track._replace(right=start + (box.right - start) * min(share, 1)), colour)
