"""Finds room on a canvas for a label, beside what it names."""

import math
from collections.abc import Iterator, Sequence

from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.pen import Point, polar

_SIDES = tuple(polar(1, turn) for turn in (180, 0, 90, 270, 150, 210, 30, 330, 120, 240, 60, 300))
_CLEARANCE = 3


def place(
    canvas: Canvas, beside: Box, size: Point, text: str, avoid: Sequence[Box] = (), farthest: float = 900
) -> Box | None:
    """Reserve a free place for a label, within `farthest` of `beside`. It covers `avoid` only if it must."""
    taken = [mark.box.grown(_CLEARANCE) for mark in canvas.marks if mark.kind != "area"]
    inside = canvas.bounds.grown(-_CLEARANCE)
    best: tuple[float, Box] | None = None
    for gap in range(_CLEARANCE + 1, int(farthest) + _CLEARANCE + 2, 14):
        if best and best[0] <= gap:
            break
        for box in _round(beside, size, gap):
            if inside.holds(box) and not any(map(box.meets, taken)):
                cost = gap + 14 * sum(map(box.meets, avoid)) + math.dist(box.centre, beside.centre) / 50
                best = min(best or (cost, box), (cost, box))
    if best is None:
        return None
    canvas.marks.append(Mark("label", best[1], text))
    return best[1]


def _round(beside: Box, size: Point, gap: float) -> Iterator[Box]:
    (x, y), (width, height) = beside.centre, beside.size
    across, down = (width + size[0]) / 2 + gap, (height + size[1]) / 2 + gap
    for dx, dy in _SIDES:
        longer = max(abs(dx), abs(dy))
        yield Box.around((round(x + dx / longer * across), round(y + dy / longer * down)), *size)
