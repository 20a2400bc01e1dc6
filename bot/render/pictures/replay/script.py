"""Which moments of a battle get a frame, and for how long."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.engine.events import Collided, Event, Fell, HitRock, Shot
from bot.engine.position import Ship, Sky
from bot.engine.record import Record
from bot.render.pictures import aftermath

MAX_FRAMES = 440  # At up to 18 KB each, this keeps a file under 8 MB.
MILLISECONDS = {"start": 1200, "sail": 70, "fire": 80, "fall": 90, "return": 130, "rest": 450, "end": 3000}
Phase = Literal["start", "sail", "fire", "fall", "return", "rest", "end"]


@dataclass(frozen=True)
class Moment:
    number: int
    before: Sky
    after: Sky  # It has each fallen ship where it went down.
    events: tuple[Event, ...]
    phase: Phase
    progress: float = 1
    returned: tuple[Ship, ...] = ()


def moments_of(record: Record) -> list[Moment]:
    """List the moments that get a frame. A longer battle gets fewer for each round."""
    skies = [record.setup, *(played.position for played in record.rounds)]
    rounds = [
        Moment(
            played.round,
            before,
            aftermath.as_fought(played.position, played.events, before),
            played.events,
            "rest",
            returned=tuple(aftermath.returned(played.position, played.events)),
        )
        for before, played in zip(skies, record.rounds, strict=False)
        if played.round
    ]
    last = rounds[-1].number if rounds else 0
    for steps in (10, 8, 6, 4, 3, 2, 1):
        moments = [moment for whole in rounds for moment in _moments(whole, steps)]
        if len(moments) <= MAX_FRAMES - 2:
            break
    end = Moment(last, skies[-1], skies[-1], (), "end")
    return [Moment(0, rounds[0].before, rounds[0].before, (), "start"), *moments, end] if rounds else [end]


def _moments(whole: Moment, steps: int) -> Iterator[Moment]:
    kinds = {type(event) for event in whole.events}
    phases: list[tuple[Phase, int]] = [
        ("sail", steps),
        ("fire", steps // 2 * (Shot in kinds)),
        ("rest", bool(kinds & {Shot, HitRock, Collided})),
        ("fall", steps * (Fell in kinds)),
        ("return", steps // 2 * bool(whole.returned)),
    ]
    for phase, count in phases:
        for step in range(count):
            yield replace(whole, phase=phase, progress=(step + 1) / count)
