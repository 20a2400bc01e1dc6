"""A round's whole log, with every die, and how to fit lines into a message."""

from collections.abc import Hashable, Iterable, Sequence

from bot.engine import events as e
from bot.engine.position import Sky
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.narration import CrewEvent, FireEvent, event_line, fire_line, silence_line, work_line


def round_log(t: Words, events: Iterable[e.Event], sky: Sky, names: Names) -> list[str]:
    """Tell all that happened in a round, in order and under headings. `sky` gives the ships' numbers."""
    sections: list[tuple[str, dict[Hashable, list[e.Event]]]] = [("", {})]
    for number, event in enumerate(events):
        if (heading := _heading(t, event)) and heading != sections[-1][0]:
            sections.append((heading, {}))
        # Under one heading, a ship's work, its fires or its silent guns share a line.
        key = event.ship if isinstance(event, CrewEvent | FireEvent | e.GunSilent) else number
        sections[-1][1].setdefault(key, []).append(event)
    lines = []
    for heading, groups in sections:
        lines += [f"### {heading}"] if heading else []
        lines += [_worded(t, group, sky, names) for group in groups.values()]
    return lines


def length(text: str) -> int:
    """Return a text's length in UTF-16 units, the strictest way in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def fitting(lines: Sequence[str], room: int) -> list[str]:
    """Return as many of the first lines as fit in `room` UTF-16 units, each with its line break."""
    kept = []
    for line in lines:
        if (room := room - length(line) - 1) < 0:
            break
        kept.append(line)
    return kept


def _heading(t: Words, event: e.Event) -> str | None:
    """Return an event's heading, or None if it stays with whatever caused it."""
    match event:
        case e.Doused() | e.Repaired() | e.CardTurned() | e.CrewMoved():
            return t.within("story", "Crew")
        case e.Sailed() | e.HitRock() | e.Collided():
            return t.within("story", "Movement")
        case e.Shot() | e.GunSilent():
            return t.within("story", "Guns")
        case e.FireGrew() | e.FireBurned():
            return t.within("story", "Fires")
        case e.WeatherChanged() | e.WeatherDieRolled() | e.WeatherDrawn() | e.WindRolled():
            return t.within("story", "Weather")
        case e.InitiativeRolled():
            return t.within("story", "Who fires first")
        case e.Scored():
            return t.within("story", "Beacon")
        case e.Tallied():
            return t.within("story", "Points")
        case e.Returned():
            return t.within("story", "Back in the battle")
        case e.Disabled() | e.Fell() | e.Ended():
            return None


def _worded(t: Words, events: Sequence[e.Event], sky: Sky, names: Names) -> str:
    if work := [event for event in events if isinstance(event, CrewEvent)]:
        return work_line(t, work, names)
    if fires := [event for event in events if isinstance(event, FireEvent)]:
        return fire_line(t, fires, sky, names)
    if silent := [event for event in events if isinstance(event, e.GunSilent)]:
        return silence_line(t, silent, names)
    (event,) = events
    return event_line(t, event, sky, names)
