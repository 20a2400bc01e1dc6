"""The main news of a round, with the ships' names: falls, hits and their damage, fires and points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.engine import events as e
from bot.engine.parts import PARTS, Part
from bot.engine.position import Ship, Sky
from bot.text.catalogue import Words
from bot.text.names import Names, plain, ship_name
from bot.text.narration import event_line
from bot.text.story import length
from bot.text.terms import at_part, listed, part_name, team_name

_Label = Callable[[str], str]


def headlines(t: Words, events: Sequence[e.Event], sky: Sky, names: Names, limit: int) -> str:
    """Return a round's news in `limit` UTF-16 units, the gravest first. `sky` is as the round left it.

    If it is too long, ships are called by their letters. If it still is, the last lines are left out.
    """
    lines = list(_lines(t, events, sky, lambda ship: _label(t, names, ship)))
    if length("\n".join(lines)) > limit:
        lines = list(_lines(t, events, sky, lambda ship: f"**{ship}**"))
    while length("\n".join(lines)) > limit:
        lines.pop()
    return "\n".join(lines)


def fall_line(t: Words, fell: e.Fell, names: Names) -> str:
    """Say what brought a ship down, by name."""
    return _fall(t, fell, lambda ship: _label(t, names, ship))


def _label(t: Words, names: Names, ship: str) -> str:
    return f"**{ship}** {plain(ship_name(t, names, ship)) or ship_name(t, {}, ship)}"


def _fall(t: Words, fell: e.Fell, label: _Label) -> str:
    return event_line(t, replace(fell, ship=label(fell.ship), by=label(fell.by) if fell.by else None))


def _lines(t: Words, events: Sequence[e.Event], sky: Sky, label: _Label) -> Iterator[str]:
    yield from (f"☠️ {_fall(t, event, label)}." for event in events if isinstance(event, e.Fell))
    hits: dict[tuple[str, str], list[Part]] = {}
    shots = [event for event in events if isinstance(event, e.Shot)]
    for shot in shots:
        if shot.hit:
            hits.setdefault((shot.ship, shot.target), []).append(shot.hit.part)
    for (shooter, target), parts in hits.items():
        state = _state(t, sky.ship(target), parts)
        yield "💥 " + t(
            "{ship} hits {target}: {parts}.", ship=label(shooter), target=label(target), parts=state
        )
    for event in events:
        if isinstance(event, e.HitRock):
            state = _state(t, sky.ship(event.ship), ["bow"])
            yield "🪨 " + t("{ship} hits a rock: {parts}.", ship=label(event.ship), parts=state)
        elif isinstance(event, e.Collided):
            yield "💢 " + t(
                "{ship} ({own}) collides with {other} ({theirs}).",
                ship=label(event.ship),
                own=_state(t, sky.ship(event.ship), ["bow"]),
                other=label(event.other),
                theirs=_state(t, sky.ship(event.other), [event.part]),
            )
    for ship in sky.aloft():
        yield from _fires(t, events, ship, label(ship.id))
    for event in events:
        if isinstance(event, e.Scored):
            team = label(event.team) if team_name(t, event.team) == event.team else event.team
            yield f"🚩 {event_line(t, replace(event, team=team))}."
    if shots and not hits:
        yield t.plural("{n} shot is fired, and misses.", "{n} shots are fired, and all miss.", len(shots))
    elif not shots and any(isinstance(event, e.Sailed) for event in events):
        yield t("No gun fires.")


def _fires(t: Words, events: Sequence[e.Event], ship: Ship, name: str) -> Iterator[str]:
    burnt = {x.part for x in events if isinstance(x, e.FireBurned) and x.ship == ship.id}
    fires = [
        t(
            "{part}, fire {level}/{most}",
            part=_state(t, ship, [part]) if part in burnt else part_name(t, part),
            level=ship.fire[part],
            most=ship.numbers.max_fire,
        )
        for part in PARTS
        if ship.fire[part]
    ]
    if fires:
        yield "🔥 " + t("{ship} is on fire: {fires}.", ship=name, fires="; ".join(fires))
    doused = {x.part for x in events if isinstance(x, e.Doused) and x.ship == ship.id}
    if out := [at_part(t, part) for part in PARTS if part in doused and not ship.fire[part]]:
        yield "💧 " + t("{ship} puts out the fire {at}.", ship=name, at=listed(t, out))


def _state(t: Words, ship: Ship, parts: Sequence[Part]) -> str:
    """Tell these parts' damage, as in "furnace 4/6, disabled; helm 1/6"."""
    most, states = ship.numbers.durability, []
    for part in dict.fromkeys(parts):
        state = f"{part_name(t, part)} {min(ship.damage[part], most)}/{most}"
        disabled = ship.disabled(part) and ship.damage[part] < most
        states.append(t.within("headline", "{part}, disabled", part=state) if disabled else state)
    return "; ".join(states)
