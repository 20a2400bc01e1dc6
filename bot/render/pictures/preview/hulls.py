"""The preview's airships. Each flies astern of the arrowhead on its square, and is as large as has room."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PIL.Image import Image

from bot.engine.position import Ship
from bot.render.pictures.chart import View
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.toolkit.canvas import Box, Canvas, Mark, inked
from bot.render.toolkit.pen import Point, polar

_LENGTHS = (84, 60, 44, 32)
_GIRTH = 0.36  # Every airship fills a disc of about this radius, in its own lengths.


def arrowhead_size(view: View) -> int:
    return max(20, min(36, view.cell + 6))


def draw_hulls(chart: Canvas, view: View, ships: Sequence[Ship], clear: Sequence[Box]) -> dict[str, Box]:
    """Draw the ships that have room outside the `clear` boxes, the first ones first. Returns their boxes."""
    taken, boxes = list(clear), {}
    for ship in ships:
        square, looks = view.at(ship.at), replace(Looks.of(ship), furnace=0, anchored=False)
        for length in (length for length in _LENGTHS if length <= max(60, 3.4 * view.cell)):
            centre = polar(-length * 0.52 - arrowhead_size(view) * 0.42, degrees(ship.heading), square)
            # This test is rough, but it saves drawing most of the ships that would not fit.
            if any(math.dist(box.nearest(centre), centre) < _GIRTH * length for box in taken):
                continue
            sprite = airship(looks, length, letter=0)
            hull = inked(sprite, centre)
            if chart.bounds.holds(hull) and not any(
                _covers(sprite, centre, b) for b in taken if b.meets(hull)
            ):
                chart.put(sprite, centre)
                chart.marks.append(Mark("ship", hull, ship.id))
                boxes[ship.id] = hull
                taken.append(Box.around(centre, length * 0.6, length * 0.6))
                break
    return boxes


def _covers(sprite: Image, centre: Point, box: Box) -> bool:
    """Whether the sprite, put at `centre`, has any solid pixel in the box."""
    x, y = centre[0] - sprite.width / 2, centre[1] - sprite.height / 2
    part = sprite.crop((box.left - x, box.top - y, box.right - x, box.bottom - y))
    return any(part.getchannel("A").histogram()[100:])
