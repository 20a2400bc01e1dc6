"""Tells a captain how things stand: what the last round did to them, each ship's state, and who leads."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from bot.engine.compass import Square, distance
from bot.engine.damage import damage_taken
from bot.engine.ending import leader
from bot.engine.events import Collided, Event, Fell, FireBurned, HitRock, Shot
from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.text.catalogue import Words, later
from bot.text.terms import capital, counted, damage_name, guns_name, listed, part_name, team_name

NEAR_THE_LIMIT = 5  # With this many rounds left, the panel starts to say who leads.
_SHORT_GUNS: dict[Part, str] = {
    "port_fore": later("port fore"),
    "starboard_fore": later("stbd fore"),
    "port_aft": later("port aft"),
    "starboard_aft": later("stbd aft"),
}

Wording = Literal["full", "short", "signs"]


def last_round_text(t: Words, events: Sequence[Event], ship_id: str, name: Callable[[str], str]) -> str:
    """Tell what a round did to one ship, and how its own shots went. `name` names another ship."""
    sentences = [*_harm_taken(t, events, ship_id, name), *_shots_fired(t, events, ship_id)]
    fallen = [t("{ship} fell.", ship=name(e.ship)) for e in events if isinstance(e, Fell)]
    return " ".join([*(sentences or [t("You were not hit.")]), *fallen])


def last_round_brief(t: Words, events: Sequence[Event], ship_id: str) -> str:
    """Tell the same as `last_round_text`, with all harm taken as one sum."""
    taken = sum(damage for (ship, _), damage in damage_taken(events).items() if ship == ship_id)
    harm = t("You took {damage}.", damage=damage_name(t, taken)) if taken else t("No damage.")
    return " ".join([harm, *_shots_fired(t, events, ship_id)])


def _harm_taken(t: Words, events: Sequence[Event], ship_id: str, name: Callable[[str], str]) -> Iterator[str]:
    for event in events:
        if isinstance(event, HitRock) and event.ship == ship_id:
            yield t("You hit a rock.")
        elif isinstance(event, Collided) and ship_id in (event.ship, event.other):
            other = event.other if event.ship == ship_id else event.ship
            yield t("You and {ship} collided.", ship=name(other))
    shots = [e for e in events if isinstance(e, Shot) and e.target == ship_id]
    for enemy in dict.fromkeys(shot.ship for shot in shots):
        hits = [shot.hit for shot in shots if shot.ship == enemy and shot.hit]
        struck = counted(part_name(t, hit.part) for hit in hits if not hit.fire)
        lit = counted(part_name(t, hit.part) for hit in hits if hit.fire)
        if struck and lit:
            yield t(
                "{ship} hit your {parts}, and set your {lit} on fire.",
                ship=name(enemy),
                parts=struck,
                lit=lit,
            )
        elif lit:
            yield t("{ship} hit your {parts}, starting a fire.", ship=name(enemy), parts=lit)
        elif struck:
            yield t("{ship} hit your {parts}.", ship=name(enemy), parts=struck)
        else:
            yield t("{ship} missed you.", ship=name(enemy))
    if burnt := {e.part: None for e in events if isinstance(e, FireBurned) and e.ship == ship_id}:
        yield t("Fire damaged your {parts}.", parts=listed(t, [part_name(t, part) for part in burnt]))


def _shots_fired(t: Words, events: Sequence[Event], ship_id: str) -> Iterator[str]:
    if shots := [e for e in events if isinstance(e, Shot) and e.ship == ship_id]:
        hits = sum(shot.hit is not None for shot in shots)
        yield t.plural("You hit once.", "You hit {n} times.", hits) if hits else t("You missed.")


def short_part_name(t: Words, part: Part) -> str:
    """Name a part, leaving out the word "gun"."""
    return t(_SHORT_GUNS[part]) if part in GUNS else part_name(t, part)


def hurt_part(t: Words, ship: Ship, part: Part, wording: Wording = "full") -> str:
    """Tell one part's state, as in "furnace 4/6, disabled, fire 2"."""
    name = part_name(t, part) if wording == "full" else short_part_name(t, part)
    damage, fire = f"{name} {ship.damage[part]}/{ship.numbers.durability}", ship.fire[part]
    if wording == "signs":
        return damage + ("⛔" if ship.disabled(part) else "") + (f"🔥{fire}" if fire else "")
    disabled = t.within("part", "disabled") if ship.disabled(part) else ""
    return ", ".join(filter(None, [damage, disabled, t.within("part", "fire {n}", n=fire) if fire else ""]))


def hurt_parts(ship: Ship) -> list[Part]:
    """The parts that are damaged or burning, worst first."""
    hurt = [part for part in PARTS if ship.damage[part] or ship.fire[part]]
    return sorted(hurt, key=lambda part: (-ship.damage[part], -ship.fire[part]))


def state_text(t: Words, ship: Ship, wording: Wording = "full") -> str:
    """Tell every hurt part of a ship."""
    return " · ".join(hurt_part(t, ship, part, wording) for part in hurt_parts(ship)) or t("no damage")


def worst_damage(t: Words, ship: Ship, *, brief: bool = False) -> str:
    """A ship's worst part; empty if it is unhurt."""
    for part in hurt_parts(ship):
        if brief:
            return t("worst {damage}", damage=f"{ship.damage[part]}/{ship.numbers.durability}")
        return hurt_part(t, ship, part)
    return ""


def enemy_text(t: Words, enemy: Ship, seen_from: Square, *, brief: bool = False) -> str:
    """An enemy's distance, loaded guns and worst damage."""
    loaded = [gun for gun in GUNS if enemy.working(gun)]
    if brief:
        guns = t.plural("{n} loaded", "{n} loaded", len(loaded))
    elif loaded:
        guns = t.plural("{guns} loaded", "{guns} loaded", len(loaded), guns=guns_name(t, loaded))
    else:
        guns = t("no gun loaded")
    facts = [away_text(t, enemy.at, seen_from), guns, worst_damage(t, enemy, brief=brief)]
    return (", " if brief else " · ").join(filter(None, facts))


def away_text(t: Words, square: Square, seen_from: Square) -> str:
    return t.plural("{n} away", "{n} away", distance(square, seen_from))


def beacon_line(t: Words, position: Position, ship: Ship, landing: Square | None = None) -> str:
    """Tell the score at the beacon, and how far from it the ship lands; empty if there is no beacon."""
    beacon = position.beacon
    if beacon is None:
        return ""
    teams = dict.fromkeys([ship.team, *(other.team for other in position.aloft())])
    score = ", ".join(
        f"{t.within('score', 'you') if team == ship.team else team_name(t, team)} {position.points(team)}"
        for team in teams
        if team == ship.team or position.points(team) or len(teams) == 2
    )
    line = t("Beacon, first to {goal}: {score}.", goal=beacon.goal, score=score)
    if landing is None:
        return line
    gap = distance(landing, beacon.nearest(landing))
    where = t("You end {n} from it.", n=gap) if gap else t("You end inside it.")
    return f"{line} {where}"


def leader_line(t: Words, position: Position, ship: Ship) -> str:
    """Who would win at the round limit; empty until that is near."""
    left = position.rules.round_limit - position.round + 1
    if left > NEAR_THE_LIMIT:
        return ""
    ahead = leader(position)
    rounds = t.plural("Last round!", "{n} rounds left.", left)
    if ahead.winner is None:
        return f"{rounds} {t('Nobody leads.')}"
    why = {"most_points": t("most points"), "most_ships": t("most ships")}.get(
        ahead.reason, t("least damage")
    )
    if ahead.winner == ship.team:
        return f"{rounds} {t('You lead: {why}.', why=why)}"
    return f"{rounds} {t('{team} leads: {why}.', team=capital(team_name(t, ahead.winner)), why=why)}"
