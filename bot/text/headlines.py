"""The story of a round, by the captains' names: falls, hits, crashes, fires and points.

Each sentence says what one captain, rock or fire did. The decks' picture shows what it all adds up to.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from bot.engine import events as e
from bot.engine.compass import distance
from bot.engine.damage import damage_taken
from bot.engine.ending import brought_down
from bot.engine.parts import PARTS, Part
from bot.engine.position import Ship, Sky
from bot.text.catalogue import Words
from bot.text.goals import goal_wording
from bot.text.names import Names, who
from bot.text.narration import FireEvent, event_line, fall_line
from bot.text.terms import at_part, damage_name, listed, part_name

_Spot = tuple[str, Part]  # It is a ship and one of its parts.
_Blow = tuple[e.Event, list[e.Disabled]]  # It is an event, with the parts that it disabled.


def headlines(t: Words, events: Sequence[e.Event], sky: Sky, names: Names) -> list[str]:
    """Return a round's news, the gravest first. `sky` is as the round left it."""
    goal = goal_wording(t, sky, names)
    falls = (x for x in events if isinstance(x, e.Fell))
    lines = [f"☠️ {fall_line(t, fell, names)}. {goal.fall_cost()}".strip() for fell in falls]
    if not e.was_fought(events):
        return lines
    # The blows fell on the wreck, and not on the ship that has returned in its place.
    struck = sky.with_ships(ship.changed(aloft=False) for ship in brought_down(sky, events))
    blows, burning = list(_blows(events, struck)), _already_burning(events, struck)
    lines += _hits(t, blows, burning, struck, names)
    lines += _misses(t, events, sky, names)
    lines += _crashes(t, blows, struck, names)
    lines += goal.news(events)
    for ship in struck.aloft():
        if fires := [part for part in PARTS if (ship.id, part) in burning]:
            lines.append(_fires(t, blows, ship, fires, names))
    for ship in struck.aloft():
        lines += _damage_control(t, events, ship, names)
    return lines


def _blows(events: Sequence[e.Event], sky: Sky) -> Iterator[_Blow]:
    """Pair each event with the parts that it disabled, which follow it in the log. Wrecks are left out."""
    for number, event in enumerate(events):
        after = takewhile(lambda x: isinstance(x, e.Disabled), events[number + 1 :])
        yield event, [x for x in after if isinstance(x, e.Disabled) and sky.ship(x.ship).aloft]


def _already_burning(events: Sequence[e.Event], sky: Sky) -> set[_Spot]:
    """Return the fires that no shot of this round started: they grew or burned, or the shots are too few."""
    lit = Counter((x.target, x.hit.part) for x in events if isinstance(x, e.Shot) and x.hit and x.hit.fire)
    larger = {(ship.id, part) for ship in sky.ships for part in PARTS if ship.fire[part] > lit[ship.id, part]}
    return larger | {(x.ship, x.part) for x in events if isinstance(x, FireEvent)}


def _hits(t: Words, blows: Sequence[_Blow], burning: set[_Spot], sky: Sky, names: Names) -> Iterator[str]:
    broadsides: dict[tuple[str, str], list[_Blow]] = {}
    for shot, disabled in blows:
        if isinstance(shot, e.Shot) and shot.hit:
            broadsides.setdefault((shot.ship, shot.target), []).append((shot, disabled))
    for (shooter, target), own in broadsides.items():
        hits = [shot.hit for shot, _ in own if isinstance(shot, e.Shot) and shot.hit]
        values = {"ship": who(t, names, shooter), "target": who(t, names, target), "harm": _harm(t, own)}
        told = (
            t("{ship} hits {target} for {harm}.", **values)
            if len(hits) == 1
            else t("{ship} hits {target} twice, for {harm}.", **values)  # A broadside has two guns.
        )
        effects, one_part = _disables(t, own), len({hit.part for hit in hits}) == 1
        lit = dict.fromkeys(hit.part for hit in hits if hit.fire and sky.ship(target).aloft)
        for fed in (False, True):
            if parts := [part for part in lit if ((target, part) in burning) == fed]:
                at = t.within("headline", "there") if one_part else _at(t, parts)
                effects.append(t("feeds the fire {at}", at=at) if fed else t("starts a fire {at}", at=at))
        burning = burning | {(target, part) for part in lit}
        yield f"💥 {told}{_that(t, effects)}"


def _crashes(t: Words, blows: Sequence[_Blow], sky: Sky, names: Names) -> Iterator[str]:
    for crash, disabled in blows:
        if isinstance(crash, e.HitRock):
            yield f"🪨 {event_line(t, crash, sky, names)}.{_that(t, _disables(t, [(crash, disabled)]))}"
        elif isinstance(crash, e.Collided):
            losses = (
                t("That disables {ship}'s {part}.", ship=who(t, names, x.ship), part=part_name(t, x.part))
                for x in disabled
            )
            yield " ".join([f"💢 {event_line(t, crash, sky, names)}.", *losses])


def _fires(t: Words, blows: Sequence[_Blow], ship: Ship, fires: Sequence[Part], names: Names) -> str:
    told = "🔥 " + t("{ship} is still on fire {at}.", ship=who(t, names, ship.id), at=_at(t, fires))
    burns = [blow for blow in blows if isinstance(blow[0], e.FireBurned) and blow[0].ship == ship.id]
    if not burns:
        return told
    return f"{told} {t('The flames do {harm}.', harm=_harm(t, burns))}{_that(t, _disables(t, burns))}"


def _misses(t: Words, events: Sequence[e.Event], sky: Sky, names: Names) -> Iterator[str]:
    """Name those who fired and hit nothing, or say that nobody fired."""
    shots = [event for event in events if isinstance(event, e.Shot)]
    lucky = {shot.ship for shot in shots if shot.hit}
    if unlucky := dict.fromkeys(who(t, names, shot.ship) for shot in shots if shot.ship not in lucky):
        ships = listed(t, unlucky)
        yield "💨 " + t.plural(
            "{ships} fires and misses.", "{ships} fire and miss.", len(unlucky), ships=ships
        )
    if shots or sky.outcome or not any(isinstance(event, e.Sailed) for event in events):
        return
    gap = min(
        distance(one.at, other.at) for one in sky.aloft() for other in sky.aloft() if one.team != other.team
    )
    if len(sky.aloft()) == 2:
        yield t.plural(
            "No gun fires. The ships are {n} square apart.",
            "No gun fires. The ships are {n} squares apart.",
            gap,
        )
    else:
        yield t.plural(
            "No gun fires. The nearest enemies are {n} square apart.",
            "No gun fires. The nearest enemies are {n} squares apart.",
            gap,
        )


def _damage_control(t: Words, events: Sequence[e.Event], ship: Ship, names: Names) -> Iterator[str]:
    if out := [x.part for x in events if isinstance(x, e.Doused) and x.ship == ship.id and not x.left]:
        yield "💧 " + t("{ship} puts out the fire {at}.", ship=who(t, names, ship.id), at=_at(t, out))
    if mended := [x.part for x in events if isinstance(x, e.Repaired) and x.ship == ship.id]:
        yield "🔧 " + t(
            "{ship} makes repairs to the {parts}.", ship=who(t, names, ship.id), parts=_parts(t, mended)
        )


def _harm(t: Words, blows: Sequence[_Blow]) -> str:
    """Say what these blows did to one ship, as in "3 damage to the helm and 1 damage to the sails"."""
    taken = damage_taken([event for event, _ in blows])
    return listed(
        t,
        [
            t("{damage} to the {part}", damage=damage_name(t, amount), part=part_name(t, part))
            for (_, part), amount in taken.items()
        ],
    )


def _disables(t: Words, blows: Sequence[_Blow]) -> list[str]:
    parts = [x.part for _, disabled in blows for x in disabled]
    struck = {part for _, part in damage_taken([event for event, _ in blows])}
    if parts and len(struck) == 1 and parts != ["sails"]:  # The sails are not an "it".
        return [t("disables it")]
    return [t("disables the {parts}", parts=_parts(t, parts))] if parts else []


def _that(t: Words, effects: Sequence[str]) -> str:
    """Return the sentence that follows a blow, with its space, or nothing if the blow did no more."""
    return " " + t("That {effects}.", effects=listed(t, effects)) if effects else ""


def _at(t: Words, parts: Sequence[Part]) -> str:
    return listed(t, [at_part(t, part) for part in parts])


def _parts(t: Words, parts: Collection[Part]) -> str:
    return listed(t, [part_name(t, part) for part in dict.fromkeys(parts)])
