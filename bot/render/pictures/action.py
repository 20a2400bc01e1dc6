"""What happened in a round, drawn on the chart: trails, shots, collisions and the ships themselves."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.compass import distance
from bot.engine.events import Collided, Event, HitRock, Sailed, Shot
from bot.engine.position import Ship, Sky
from bot.render.pictures.chart import View
from bot.render.pictures.page import LETTER
from bot.render.pictures.spread import LIFTED
from bot.render.sprites.airship import Looks, airship, degrees, shadow
from bot.render.sprites.icons import burst, chevron, crash, pointer, puff, splash, spot
from bot.render.toolkit.canvas import Box, Canvas, Mark, inked
from bot.render.toolkit.palette import CREAM, INK, NIGHT, RED, livery, mix
from bot.render.toolkit.pen import Point, bearing, between, polar


def footprint(start: Point, end: Point) -> list[Box]:
    """Return small boxes along a line, for labels to avoid."""
    steps = int(math.dist(start, end) // 30) + 1
    return [Box.around(between(start, end, step / steps), 12, 12) for step in range(steps + 1)]


def draw_trail(canvas: Canvas, view: View, sailed: Sailed) -> None:
    """Draw a ribbon from a ring on the square where the ship started."""
    colour = livery(sailed.ship).colour
    start, end = view.at(sailed.start), view.at(sailed.end)
    if start != end:
        canvas.line(start, end, CREAM, 11)
        canvas.line(start, end, colour, 6)
        canvas.put(spot(20, colour), start)
        canvas.put(spot(8, CREAM, CREAM), start)


def draw_wake(canvas: Canvas, view: View, sailed: Sailed, length: int) -> list[Box]:
    """If the ship hides its trail, draw a chevron astern for each square flown, and return their boxes."""
    flown, turn = distance(sailed.start, sailed.end), degrees(sailed.heading)
    if math.dist(view.at(sailed.start), view.at(sailed.end)) > length * 0.56 + 16:
        return []
    boxes = []
    for step in range(flown):
        at = polar(-(length * 0.56 + 8 + step * 11), turn, view.of(sailed.ship, sailed.end))
        canvas.put(chevron(30, turn, mix(livery(sailed.ship).colour, INK, 0.15)), at)
        boxes.append(Box.around(at, 20, 20))
    return boxes


@dataclass(frozen=True)
class Tracer:
    start: Point
    end: Point
    hit: bool
    length: int  # The ships' length sets the size of smoke and flash.


def tracers(view: View, sky: Sky, events: Sequence[Event], lengths: Mapping[str, int]) -> list[Tracer]:
    """The line of each shot, in a lane of its own so that two guns and the answering fire stay apart."""
    lanes = []
    fired: Counter[tuple[str, str]] = Counter()
    # Hits take the inner lanes, since misses veer outward.
    for shot in sorted((event for event in events if isinstance(event, Shot)), key=lambda shot: not shot.hit):
        start, target = (view.of(each, sky.ship(each).at) for each in (shot.ship, shot.target))
        line, apart = bearing(start, target), math.dist(start, target)
        length = min(lengths[shot.ship], lengths[shot.target])
        short, lane = min(length * 0.42, apart * 0.36), length * (0.07 + 0.14 * fired[shot.ship, shot.target])
        fired[shot.ship, shot.target] += 1
        muzzle = polar(lane, line + 90, polar(short, line, start))
        wide = lane if shot.hit else lane + short * 0.9
        end = polar(wide, line + 90, polar(-short, line, target))
        lanes.append(Tracer(muzzle, end, shot.hit is not None, length))
    return lanes[::-1]


def draw_tracer(canvas: Canvas, tracer: Tracer, weight: float = 1) -> None:
    """Draw a solid line for a hit or a dashed one for a miss, with a barb that shows which way it flew."""
    colour, thickness = (RED, 5 * weight) if tracer.hit else (INK, 3 * weight)
    if tracer.hit:
        canvas.line(tracer.start, tracer.end, CREAM, 9 * weight)
    canvas.line(
        tracer.start, tracer.end, colour, thickness, (0, 0) if tracer.hit else (8 * weight, 10 * weight)
    )
    if math.dist(tracer.start, tracer.end) > 70:
        tip, line = between(tracer.start, tracer.end, 0.65), bearing(tracer.start, tracer.end)
        for side in (-150, 150):
            canvas.line(tip, polar(13 * weight, line + side, tip), colour, thickness)


def draw_impact(canvas: Canvas, tracer: Tracer) -> None:
    canvas.put(puff(tracer.length // 5), tracer.start)
    canvas.put(burst(tracer.length // 5 + 14) if tracer.hit else splash(tracer.length // 10 + 11), tracer.end)


def draw_crashes(canvas: Canvas, view: View, sky: Sky, events: Sequence[Event], size: int) -> None:
    for event in events:
        if isinstance(event, HitRock | Collided):
            own = view.of(event.ship, sky.ship(event.ship).at)
            if isinstance(event, HitRock):
                # At the bow, since the rock's square may lie under the ship's letter.
                at = polar(size, bearing(view.at(sky.ship(event.ship).at), view.at(event.rock)), own)
            else:
                at = between(own, view.of(event.other, sky.ship(event.other).at), 0.5)
            canvas.put(crash(size), at)


def draw_footing(canvas: Canvas, view: View, ship: Ship, length: int) -> None:
    """Draw what lies under a ship: its square, its shadow, and an arrowhead that shows its heading."""
    colour, square, (x, y) = livery(ship.id).colour, view.at(ship.at), view.of(ship.id, ship.at)
    canvas.paint(shadow(Looks.of(ship), length), (x + length * 0.05, y + length * 0.08), NIGHT)
    if math.dist(square, (x, y)) > LIFTED * length:
        canvas.line(square, (x, y), INK, 3)
        canvas.put(spot(max(13, min(26, view.cell)), colour), square)
    else:
        canvas.fill(view.box(ship.at), colour, 0.4)
    if ship.aloft:
        canvas.put(pointer(length // 8 + 10, degrees(ship.heading), colour), _arrowhead(view, ship, length))


def _arrowhead(view: View, ship: Ship, length: int) -> Point:
    return polar(length * 0.64, degrees(ship.heading), view.of(ship.id, ship.at))


def reserve(canvas: Canvas, view: View, ship: Ship, length: int) -> Box:
    """Note where the ship will stand, so that labels keep clear, and return that box."""
    hull = inked(_sprite(ship, length), view.of(ship.id, ship.at))
    box = hull.joined(Box.around(_arrowhead(view, ship, length), 14, 14)) if ship.aloft else hull
    canvas.marks.append(Mark("ship", box, ship.id))
    return box


def draw_ship(canvas: Canvas, view: View, ship: Ship, length: int) -> None:
    canvas.put(_sprite(ship, length), view.of(ship.id, ship.at))


def _sprite(ship: Ship, length: int) -> Image:
    return airship(Looks.of(ship), length, letter=max(LETTER, length * 3 // 10))
