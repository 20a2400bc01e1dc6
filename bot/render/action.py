"""What happened in a round, drawn on the chart: trails, shots, collisions and the ships themselves."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.compass import STEP
from bot.engine.events import Collided, Event, Fell, FireBurned, HitRock, Sailed, Shot
from bot.engine.parts import GUNS, Part
from bot.engine.position import Ship, Sky
from bot.render.airship import Looks, airship, degrees
from bot.render.canvas import Box, Canvas, Mark, inked
from bot.render.chart import View
from bot.render.icons import burst, crash, pointer, puff, splash, spot
from bot.render.palette import CREAM, INK, RED, livery
from bot.render.pen import Point, bearing, between, polar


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


def tracers(view: View, sky: Sky, events: Sequence[Event], length: int) -> list[Tracer]:
    """Each shot keeps to its own lane, so that two guns, and the answering fire, can be told apart."""
    lanes = []
    for shot in (event for event in events if isinstance(event, Shot)):
        start, target = view.at(sky.ship(shot.ship).at), view.at(sky.ship(shot.target).at)
        line, apart = bearing(start, target), math.dist(start, target)
        lane = length * (0.07 if list(GUNS).index(shot.gun) < len(GUNS) / 2 else 0.22)
        short = min(length * 0.36, apart * 0.3)
        muzzle = polar(lane, line + 90, polar(short, line, start))
        if shot.hit:
            end = polar(lane, line + 90, polar(-short, line, target))
        else:
            end = polar(lane * 1.5 + short, line + 90, polar(-short * 1.2, line, target))
        lanes.append(Tracer(muzzle, end, shot.hit is not None))
    return lanes


def draw_tracer(canvas: Canvas, tracer: Tracer, weight: float = 1) -> None:
    if tracer.hit:
        canvas.line(tracer.start, tracer.end, CREAM, 9 * weight)
        canvas.line(tracer.start, tracer.end, RED, 5 * weight)
    else:
        canvas.line(tracer.start, tracer.end, INK, 3.5 * weight, (11 * weight, 12 * weight))


def draw_impact(canvas: Canvas, tracer: Tracer, length: int) -> None:
    canvas.put(puff(length // 4), tracer.start)
    canvas.put(burst(length * 2 // 5) if tracer.hit else splash(length // 10 + 14), tracer.end)


def draw_crashes(canvas: Canvas, view: View, sky: Sky, events: Sequence[Event], size: int) -> None:
    for event in events:
        if isinstance(event, HitRock | Collided):
            other = event.rock if isinstance(event, HitRock) else sky.ship(event.other).at
            canvas.put(crash(size), between(view.at(sky.ship(event.ship).at), view.at(other), 0.55))


def draw_berth(canvas: Canvas, view: View, ship: Ship, length: int) -> None:
    """The ship's own square, and an arrowhead that shows its heading."""
    colour = livery(ship.id).colour
    canvas.fill(view.box(ship.at), colour, 0.3)
    canvas.outline(view.box(ship.at), colour, 3)
    dx, dy = STEP[ship.heading]
    if ship.aloft:
        tip = polar(length * 0.7, bearing((0, 0), (dx, dy)), view.at(ship.at))
        canvas.put(pointer(length // 8 + 12, degrees(ship.heading), colour), tip)


def reserve(canvas: Canvas, view: View, ships: Sequence[Ship], length: int) -> None:
    """Notes where the ships will stand, so that labels keep clear."""
    for ship in ships:
        canvas.marks.append(Mark("ship", inked(airship(Looks.of(ship), length), view.at(ship.at)), ship.id))


def draw_ship(canvas: Canvas, view: View, ship: Ship, length: int) -> None:
    canvas.put(airship(Looks.of(ship), length), view.at(ship.at))
