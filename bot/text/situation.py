"""Tells a captain how things stand: the last round, the ships, and who fires first."""

from collections.abc import Collection, Iterator, Sequence

from bot.engine.compass import Square, distance
from bot.engine.events import Collided, Event, Fell, FireBurned, HitRock, Returned, Shot
from bot.engine.parts import PARTS, Part
from bot.engine.position import Position, Ship
from bot.text.catalogue import Words
from bot.text.names import Naming
from bot.text.terms import at_part, damage_name, guns_name, listed, your_parts


def last_round_text(t: Words, events: Sequence[Event], ship_id: str, name: Naming) -> str:
    """Tell what a round did to one ship, and how its own shots went. Empty if nothing did."""
    back = {e.ship for e in events if isinstance(e, Returned)}
    fallen = [
        t("{ship} fell, and is back.", ship=name(e.ship))
        if e.ship in back
        else t("{ship} fell.", ship=name(e.ship))
        for e in events
        if isinstance(e, Fell) and e.ship != ship_id
    ]
    return " ".join([*_harm_taken(t, events, ship_id, name), *_shots_fired(t, events, ship_id), *fallen])


def _harm_taken(t: Words, events: Sequence[Event], ship_id: str, name: Naming) -> Iterator[str]:
    for event in events:
        if isinstance(event, HitRock) and event.ship == ship_id:
            yield t("You hit a rock.")
        elif isinstance(event, Collided) and ship_id in (event.ship, event.other):
            other = event.other if event.ship == ship_id else event.ship
            yield t("You and {ship} collided.", ship=name(other))
    shots = [e for e in events if isinstance(e, Shot) and e.target == ship_id]
    for enemy in dict.fromkeys(shot.ship for shot in shots):
        hits = [shot.hit for shot in shots if shot.ship == enemy and shot.hit]
        if not hits:
            yield t("{ship} missed you.", ship=name(enemy))
            continue
        parts = your_parts(t, [hit.part for hit in hits])
        if any(hit.fire for hit in hits):
            yield t("{ship} hit {parts} with burning shot.", ship=name(enemy), parts=parts)
        else:
            yield t("{ship} hit {parts}.", ship=name(enemy), parts=parts)
    if burnt := [e.part for e in events if isinstance(e, FireBurned) and e.ship == ship_id]:
        yield t("Fire damaged {parts}.", parts=your_parts(t, burnt))


def _shots_fired(t: Words, events: Sequence[Event], ship_id: str) -> Iterator[str]:
    if shots := [e for e in events if isinstance(e, Shot) and e.ship == ship_id]:
        hits = sum(shot.hit is not None for shot in shots)
        times = t("You hit twice.") if hits == 2 else t.plural("You hit once.", "You hit {n} times.", hits)
        yield times if hits else t("You missed.")


def harm_lines(t: Words, ship: Ship, *, told: Collection[Part]) -> Iterator[str]:
    """Name the captain's disabled parts but those already `told` of, and a part that is nearly wrecked."""
    if disabled := [part for part in PARTS if ship.disabled(part) and part not in told]:
        yield t("Damage has disabled {parts}.", parts=your_parts(t, disabled))
    worst = ship.worst_part()
    if ship.damage[worst] and (left := ship.damage_to_fall()) <= 2:
        yield t(
            "Another {damage} {at} will bring you down.", damage=damage_name(t, left), at=at_part(t, worst)
        )


def ship_text(t: Words, other: Ship, seen_from: Square, who: str) -> str:
    """Tell another ship's distance, loaded guns and worst damage."""
    loaded, worst = other.loaded_guns(), other.worst_part()
    told = t.plural(
        "{who} is {n} square away, and has {guns}.",
        "{who} is {n} squares away, and has {guns}.",
        distance(other.at, seen_from),
        who=who,
        guns=t("loaded {guns}", guns=guns_name(t, loaded)) if loaded else t("no gun loaded"),
    )
    if not other.damage[worst]:
        return told
    numbers = {"damage": other.damage[worst], "most": other.numbers.durability}
    return f"{told} {t('Their worst damage is {at}: {damage} of {most}.', at=at_part(t, worst), **numbers)}"


def firing_order_text(t: Words, position: Position, ship: Ship, name: Naming) -> str:
    """Say which enemies fire before the captain does."""
    before = position.initiative[: position.initiative.index(ship.id)]
    earlier = [name(other) for other in before if position.ship(other).team != ship.team]
    if not earlier:
        return t("You fire before the enemy.") if before else t("You fire first.")
    if len(earlier) == len(position.enemies(ship)) > 1:
        return t("Every enemy fires before you.")
    return t.plural("{who} fires before you.", "{who} fire before you.", len(earlier), who=listed(t, earlier))
