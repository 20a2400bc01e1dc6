"""Tells a round in one post, and shortens it as far as the post's limit requires."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import partial
from itertools import groupby, takewhile

from bot.engine import events as e
from bot.engine.position import Sky
from bot.text.catalogue import Words
from bot.text.narration import (
    CrewEvent,
    FireEvent,
    event_line,
    fire_line,
    initiative_dice,
    shot_dice,
    silence_line,
    work_line,
)


@dataclass(frozen=True)
class Story:
    text: str  # It is markdown.
    full: str | None  # If `text` leaves anything out, this is the whole log as plain text.


class _Rank(IntEnum):
    """How much a line matters. Low ranks are dropped first, since the pictures show most of what they say."""

    CREW = auto()
    COURSE = auto()
    SILENCE = auto()
    FIRE = auto()
    ROLL = auto()
    HARM = auto()
    SHOT = auto()
    FATE = auto()


@dataclass
class _Line:
    heading: str
    rank: _Rank
    events: list[e.Event] = field(default_factory=list)
    small: bool = False  # Small print stands at the end.


def tell_round(
    t: Words, events: Iterable[e.Event], limit: int, sky: Sky | None = None, *, fates: bool = True
) -> Story:
    """Tell a round with every die, in `limit` UTF-16 units. `sky` gives the ships' numbers.

    Without `fates` it leaves out falls and the result, for a post whose headlines already tell them.
    """
    everything = _lines(t, events)
    lines = [line for line in everything if fates or line.rank != _Rank.FATE]
    write = partial(_written, t, sky)
    whole = write(lines)
    if length(whole) <= limit:
        return Story(whole, None)
    note = "-# " + t("Shortened: the whole log is attached.")
    shorter = (f"{write(kept, dice_only=bare)}\n{note}".lstrip() for kept, bare in _ever_shorter(lines))
    return Story(next((text for text in shorter if length(text) <= limit), ""), write(everything, bold=""))


def length(text: str) -> int:
    """Return a text's length in UTF-16 units, the strictest way in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def _ever_shorter(lines: Sequence[_Line]) -> Iterator[tuple[list[_Line], bool]]:
    """Yield fewer and fewer lines, each time with whether shots are cut down to their dice."""
    for dice_only in (False, True):
        for least in _Rank:
            if least <= _Rank.SHOT:
                yield [line for line in lines if line.rank >= least], dice_only
    kept = [line for line in lines if line.rank >= _Rank.SHOT]
    while kept:
        del kept[min(reversed(range(len(kept))), key=lambda index: kept[index].rank)]
        yield kept, True


def _lines(t: Words, events: Iterable[e.Event]) -> list[_Line]:
    lines: list[_Line] = []
    crews: dict[str, _Line] = {}  # A ship's crew gets one line, even if fires burn between turns 1 and 2.
    shared: dict[tuple[_Rank, str], _Line] = {}  # A ship's fires share one line under the current heading.
    silent: dict[str, _Line] = {}
    initiative, heading = _Line("", _Rank.ROLL, small=True), ""
    for event in events:
        own_heading, rank = _place(t, event)
        if isinstance(event, CrewEvent):
            crews.setdefault(event.ship, _Line(own_heading or "", rank)).events.append(event)
            continue
        if isinstance(event, e.GunSilent):
            silent.setdefault(event.ship, _Line("", rank, small=True)).events.append(event)
            continue
        if isinstance(event, e.InitiativeRolled):
            initiative.events.append(event)
            continue
        if own_heading is not None and own_heading != heading:
            heading, shared = own_heading, {}
        line = _Line(heading, rank)
        if isinstance(event, FireEvent):
            line = shared.setdefault((rank, event.ship), line)
        if not line.events:
            lines.append(line)
        line.events.append(event)
    conceded = list(takewhile(lambda line: not line.heading, lines))
    last = [*silent.values(), *([initiative] if initiative.events else [])]
    return [*conceded, *(crews[ship] for ship in sorted(crews)), *lines[len(conceded) :], *last]


def _place(t: Words, event: e.Event) -> tuple[str | None, _Rank]:
    """Return an event's heading and rank. A heading of None keeps it with whatever caused it."""
    match event:
        case e.Doused() | e.Repaired() | e.CardTurned() | e.CrewMoved():
            return t.within("story", "Crew"), _Rank.CREW
        case e.Sailed():
            return t.within("story", "Movement"), _Rank.COURSE
        case e.HitRock() | e.Collided():
            return t.within("story", "Movement"), _Rank.HARM
        case e.Shot():
            return t.within("story", "Guns"), _Rank.SHOT
        case e.GunSilent():
            return "", _Rank.SILENCE
        case e.FireGrew() | e.FireBurned():
            return t.within("story", "Fires"), _Rank.FIRE
        case e.WeatherChanged() | e.WeatherDieRolled() | e.WeatherDrawn() | e.WindRolled():
            return t.within("story", "Weather"), _Rank.ROLL
        case e.InitiativeRolled():
            return "", _Rank.ROLL
        case e.Disabled():
            return None, _Rank.HARM
        case e.Fell():
            return None, _Rank.FATE
        case e.Scored():
            return t.within("story", "Beacon"), _Rank.HARM
        case e.Ended():
            return "", _Rank.FATE


def _written(
    t: Words, sky: Sky | None, lines: Sequence[_Line], *, bold: str = "**", dice_only: bool = False
) -> str:
    rows = []
    for heading, group in groupby(lines, key=lambda line: line.heading):
        if heading:
            rows.append(f"**{heading}**" if bold else f"\n{heading}")
        for line in group:
            text = _worded(t, sky, line.events, dice_only)
            if bold and line.small:
                text = f"-# {text}"
            rows.append(f"{bold}{text}{bold}" if line.rank == _Rank.FATE else text)
    return "\n".join(rows).lstrip()


def _worded(t: Words, sky: Sky | None, events: Sequence[e.Event], dice_only: bool) -> str:
    if work := [event for event in events if isinstance(event, CrewEvent)]:
        return work_line(t, work)
    if fires := [event for event in events if isinstance(event, FireEvent)]:
        return fire_line(t, fires, sky)
    if silent := [event for event in events if isinstance(event, e.GunSilent)]:
        return silence_line(t, silent)
    if rolls := [event for event in events if isinstance(event, e.InitiativeRolled)]:
        return initiative_dice(t, rolls)
    (event,) = events
    return shot_dice(t, event) if dice_only and isinstance(event, e.Shot) else event_line(t, event)
