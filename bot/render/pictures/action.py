"""What happened in a round, drawn on the chart: trails, shots, collisions and the ships themselves."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.engine.events import Collided, Event, Fell, FireBurned, HitRock, Sailed, Shot
from bot.engine.parts import Part
from bot.engine.position import Ship, Sky
from bot.render.pictures.chart import View
from bot.render.sprites.airship import Looks, airship, degrees, shadow
from bot.render.sprites.icons import burst, crash, pointer, puff, splash, spot
from bot.render.toolkit.canvas import Box, Canvas, Mark, inked
from bot.render.toolkit.palette import CREAM, INK, NIGHT, RED, livery
from bot.render.toolkit.pen import Point, bearing, between, polar


def in_sight(sky: Sky, events: Sequence[Event]) -> list[Ship]:
    """Those aloft, and those that are just going down; the farthest north first, to be drawn behind."""
    falling = {event.ship for event in events if isinstance(event, Fell)}
    ships = [ship for ship in sky.ships if ship.aloft or ship.id in falling]
    return sorted(ships, key=lambda ship: (ship.aloft, ship.at[1]))


def damage_taken(events: Sequence[Event]) -> Counter[tuple[str, Part]]:
    taken: Counter[tuple[str, Part]] = Counter()
    for event in events:
        if isinstance(event, Shot) and event.hit:
            taken[event.target, event.hit.part] += event.hit.damage
        elif isinstance(event, FireBurned):
            taken[event.ship, event.part] += 1
        elif isinstance(event, HitRock | Collided):
            taken[event.ship, "bow"] += event.damage
            if isinstance(event, Collided):
                taken[event.other, event.part] += event.damage
    return taken


def footprint(start: Point, end: Point) -> list[Box]:
    """Spots along a line, for labels to avoid."""
    steps = int(math.dist(start, end) // 44) + 1
    return [Box.around(between(start, end, step / steps), 12, 12) for step in range(steps + 1)]


def draw_trail(canvas: Canvas, view: View, sailed: Sailed) -> None:
    """A ribbon with a bead on each square passed, and a ring where the ship started."""
    colour = livery(sailed.ship).colour
    start, end = view.at(sailed.start), view.at(sailed.end)
    steps = max(abs(a - b) for a, b in zip(sailed.start, sailed.end, strict=True))
    if steps:
        canvas.line(start, end, CREAM, 13)
        canvas.line(start, end, colour, 6)
        for step in range(1, steps):
            canvas.put(spot(14, colour), between(start, end, step / steps))
        canvas.put(spot(24, colour), start)
        canvas.put(spot(10, CREAM, CREAM), start)


@dataclass(frozen=True)
class Tracer:
    start: Point
    end: Point
    hit: bool
    length: int  # of the ships, which sets the size of smoke and flash


def tracers(view: View, sky: Sky, events: Sequence[Event], lengths: Mapping[str, int]) -> list[Tracer]:
    """Each shot keeps to its own lane, so that two guns, and the answering fire, can be told apart."""
    lanes = []
    fired: Counter[tuple[str, str]] = Counter()
    # Hits take the inner lanes, since misses veer outward.
    for shot in sorted((event for event in events if isinstance(event, Shot)), key=lambda shot: not shot.hit):
        start, target = view.at(sky.ship(shot.ship).at), view.at(sky.ship(shot.target).at)
        line, apart = bearing(start, target), math.dist(start, target)
        length = min(lengths[shot.ship], lengths[shot.target])
        short, lane = min(length * 0.42, apart * 0.3), length * (0.08 + 0.16 * fired[shot.ship, shot.target])
        fired[shot.ship, shot.target] += 1
        muzzle = polar(lane, line + 90, polar(short, line, start))
        wide = lane if shot.hit else lane + short * 0.9
        end = polar(wide, line + 90, polar(-short, line, target))
        lanes.append(Tracer(muzzle, end, shot.hit is not None, length))
    return lanes[::-1]


def draw_tracer(canvas: Canvas, tracer: Tracer, weight: float = 1) -> None:
    """Solid for a hit and dashed for a miss, with a barb that shows which way it flew."""
    colour, thickness = (RED, 5 * weight) if tracer.hit else (INK, 3.5 * weight)
    if tracer.hit:
        canvas.line(tracer.start, tracer.end, CREAM, 9 * weight)
    canvas.line(
        tracer.start, tracer.end, colour, thickness, (0, 0) if tracer.hit else (11 * weight, 12 * weight)
    )
    if math.dist(tracer.start, tracer.end) > 90:
        tip, line = between(tracer.start, tracer.end, 0.65), bearing(tracer.start, tracer.end)
        for side in (-150, 150):
            canvas.line(tip, polar(17 * weight, line + side, tip), colour, thickness)


def draw_impact(canvas: Canvas, tracer: Tracer) -> None:
    canvas.put(puff(tracer.length // 5), tracer.start)
    canvas.put(burst(tracer.length // 4 + 14) if tracer.hit else splash(tracer.length // 10 + 14), tracer.end)


def draw_crashes(canvas: Canvas, view: View, sky: Sky, events: Sequence[Event], size: int) -> None:
    for event in events:
        if isinstance(event, HitRock | Collided):
            other = event.rock if isinstance(event, HitRock) else sky.ship(event.other).at
            canvas.put(crash(size), between(view.at(sky.ship(event.ship).at), view.at(other), 0.55))


def draw_berth(canvas: Canvas, view: View, ship: Ship, length: int) -> None:
    """What lies under a ship: its square, its shadow, and an arrowhead that shows its heading."""
    colour, (x, y) = livery(ship.id).colour, view.at(ship.at)
    canvas.fill(view.box(ship.at), colour, 0.3)
    canvas.outline(view.box(ship.at), colour, 3)
    canvas.paint(shadow(Looks.of(ship), length), (x + length * 0.06, y + length * 0.1), NIGHT)
    if ship.aloft:
        canvas.put(pointer(length // 8 + 12, degrees(ship.heading), colour), _arrowhead(view, ship, length))


def _arrowhead(view: View, ship: Ship, length: int) -> Point:
    return polar(length * 0.7, degrees(ship.heading), view.at(ship.at))


def reserve(canvas: Canvas, view: View, ship: Ship, length: int) -> Box:
    """Notes where the ship will stand, so that labels keep clear."""
    hull = inked(airship(Looks.of(ship), length), view.at(ship.at))
    box = hull.joined(Box.around(_arrowhead(view, ship, length), 20, 20)) if ship.aloft else hull
    canvas.marks.append(Mark("ship", box, ship.id))
    return box


def draw_ship(canvas: Canvas, view: View, ship: Ship, length: int) -> None:
    canvas.put(airship(Looks.of(ship), length), view.at(ship.at))
