"""Tells a captain how things stand: the last round, the ships, the goal, and who fires first."""

from collections.abc import Collection, Iterator, Sequence

from bot.engine.compass import Square, distance
from bot.engine.ending import leader
from bot.engine.events import Collided, Event, Fell, FireBurned, HitRock, Shot
from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.text.catalogue import Words
from bot.text.names import Naming
from bot.text.terms import at_part, capital, damage_name, guns_name, listed, team_name, your_parts

NEAR_THE_LIMIT = 5  # With this many rounds left, the panel starts to say who leads.


def last_round_text(t: Words, events: Sequence[Event], ship_id: str, name: Naming) -> str:
    """Tell what a round did to one ship, and how its own shots went. Empty if nothing did."""
    fallen = [
        t("{ship} fell.", ship=name(e.ship)) for e in events if isinstance(e, Fell) and e.ship != ship_id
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
            yield t("{ship} hit {parts}, starting a fire.", ship=name(enemy), parts=parts)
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
    worst = max(PARTS, key=ship.damage.__getitem__)
    if ship.damage[worst] and (left := ship.numbers.durability - ship.damage[worst]) <= 2:
        yield t(
            "Another {damage} {at} will bring you down.", damage=damage_name(t, left), at=at_part(t, worst)
        )


def ship_text(t: Words, other: Ship, seen_from: Square, who: str) -> str:
    """Tell another ship's distance, loaded guns and worst damage."""
    loaded, worst = [gun for gun in GUNS if other.working(gun)], max(PARTS, key=other.damage.__getitem__)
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


def goal_text(t: Words, position: Position, ship: Ship, landing: Square, name: Naming) -> str:
    """Say what wins the battle, and at a beacon how that stands. The ship will land on `landing`."""
    beacon = position.beacon
    if beacon is None:
        return t("The last team aloft wins.") if ship.team != ship.id else t("The last ship aloft wins.")
    rival = max((enemy.team for enemy in position.enemies(ship)), key=position.points)
    told = [
        t.plural(
            "It takes {n} point at the beacon to win.",
            "It takes {n} points at the beacon to win.",
            beacon.goal,
        ),
        t(
            "You have {yours}, and {who} has {theirs}.",
            yours=position.points(ship.team),
            who=_side_name(t, position, rival, name),
            theirs=position.points(rival),
        )
        if position.points(ship.team) or position.points(rival)
        else t("Nobody has scored yet."),
        beacon_text(t, position, landing),
    ]
    return " ".join(told)


def beacon_text(t: Words, position: Position, landing: Square) -> str:
    """Say how far from the beacon a course ends."""
    assert position.beacon
    if gap := distance(landing, position.beacon.nearest(landing)):
        return t.plural(
            "This course ends {n} square from the beacon.",
            "This course ends {n} squares from the beacon.",
            gap,
        )
    return t("This course ends at the beacon.")


def leader_text(t: Words, position: Position, ship: Ship, name: Naming) -> str:
    """Say who would win at the round limit; empty until that is near."""
    left = position.rules.round_limit - position.round + 1
    if left > NEAR_THE_LIMIT:
        return ""
    ahead = leader(position)
    rounds = t.plural("This is the last round.", "There are {n} rounds left.", left)
    if ahead.winner is None:
        return f"{rounds} {t('Nobody leads.')}"
    why = {"most_points": t("the most points"), "most_ships": t("the most ships")}.get(
        ahead.reason, t("the least damage")
    )
    if ahead.winner == ship.team:
        return f"{rounds} {t('You lead, with {why}.', why=why)}"
    who = capital(_side_name(t, position, ahead.winner, name))
    return f"{rounds} {t('{who} leads, with {why}.', who=who, why=why)}"


def _side_name(t: Words, position: Position, team: str, name: Naming) -> str:
    return name(team) if any(ship.id == team for ship in position.ships) else team_name(t, team)
