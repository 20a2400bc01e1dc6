"""One event as one line of markdown, with every die that decided it."""

from collections.abc import Sequence
from typing import assert_never

from bot.engine import events as e
from bot.engine.compass import distance
from bot.engine.parts import GUNS, Part
from bot.engine.position import Sky
from bot.text.catalogue import Words, later
from bot.text.goals import ending_text
from bot.text.names import Names, side, who
from bot.text.terms import (
    at_part,
    card_name,
    counted,
    damage_name,
    die_name,
    direction_name,
    guns_name,
    listed,
    move_name,
    part_name,
    points_name,
    weather_name,
)

CrewEvent = e.Doused | e.Repaired | e.CardTurned | e.CrewMoved
FireEvent = e.FireGrew | e.FireBurned

_WHY_SILENT: dict[e.Silence, str] = {
    "empty": later("there is no shot to fire"),
    "disabled": later("the damage is too great"),
    "no_crew": later("no crew is there"),
    "crew_busy": later("the crew is busy"),
    "holding": later("the order is to hold fire"),
    "no_target": later("no enemy is in the line of fire"),
    "out_of_range": later("the enemy is out of range"),
    "too_far": later("the enemy is farther than the gun orders allow"),
    "cover": later("a rock blocks the shot"),
}


def event_line(t: Words, event: e.Event, sky: Sky, names: Names) -> str:
    """Tell one event, without a full stop. `sky` gives the ships' teams and numbers."""
    match event:
        case e.Doused() | e.Repaired() | e.CardTurned() | e.CrewMoved():
            return work_line(t, [event], names)
        case e.Sailed():
            return f"{who(t, names, event.ship)} {_sailed(t, event)}"
        case e.HitRock():
            return t(
                "{ship} hits a rock and takes {damage} to the bow",
                ship=who(t, names, event.ship),
                damage=damage_name(t, event.damage),
            )
        case e.Collided():
            return _collided(t, event, names)
        case e.Shot():
            return _shot(t, event, names)
        case e.GunSilent():
            return silence_line(t, [event], names)
        case e.Disabled():
            ship, part = who(t, names, event.ship), part_name(t, event.part)
            return t.within("story", "{ship}: {part} disabled", ship=ship, part=part)
        case e.FireGrew() | e.FireBurned():
            return fire_line(t, [event], sky, names)
        case e.Fell():
            return fall_line(t, event, names)
        case e.WeatherChanged():
            # It says "card", because the new one may show the same weather as the last.
            return t("New weather card: {card}", card=weather_name(t, event.card))
        case e.WeatherDieRolled():
            return t("How long it lasts: d6 {roll}", roll=event.d6)
        case e.WeatherDrawn():
            return _drawn(t, event)
        case e.WindRolled():
            return t(
                "Wind: d8 {roll}, toward {direction}", roll=event.d8, direction=direction_name(t, event.wind)
            )
        case e.InitiativeRolled():
            rolls = ", ".join(f"{who(t, names, ship)} {roll}" for ship, roll in event.rolls)
            if event.tiebreak:
                return t("Tie-break, d6: {rolls}", rolls=rolls)
            return t("Initiative, d6: {rolls}", rolls=rolls)
        case e.Scored():
            return t.plural(
                "{team} scores at the beacon and now has {n} point",
                "{team} scores at the beacon and now has {n} points",
                event.points,
                team=side(t, names, sky, event.team),
            )
        case e.Tallied():
            return _tallied(t, event, side(t, names, sky, event.team))
        case e.Returned():
            return t(
                "{ship} returns at a berth, repaired and loaded, heading {heading}",
                ship=who(t, names, event.ship),
                heading=direction_name(t, event.heading),
            )
        case e.Ended():
            return ending_text(t, event, sky, names)
    assert_never(event)


def work_line(t: Words, events: Sequence[CrewEvent], names: Names) -> str:
    """Tell all that one ship's crew did."""
    jobs: list[str] = []
    # If a part had two jobs, the later event says how many markers are left.
    for part, left in {x.part: x.left for x in events if isinstance(x, e.Doused)}.items():
        at = at_part(t, part)
        jobs.append(
            t("fire {at} doused to {left}", at=at, left=left) if left else t("fire {at} put out", at=at)
        )
    for part, left in {x.part: x.left for x in events if isinstance(x, e.Repaired)}.items():
        jobs.append(t("{part} repaired (damage now {left})", part=part_name(t, part), left=left))
    turned = {x.part: x.setting for x in events if isinstance(x, e.CardTurned)}
    jobs += [card_name(t, part, setting) for part, setting in turned.items() if part not in GUNS]
    if guns := [gun for gun in GUNS if turned.get(gun) == 1]:
        jobs.append(t.within("story", "{guns} loaded", guns=guns_name(t, guns)))
    if guns := [gun for gun in GUNS if turned.get(gun) == 0]:
        jobs.append(t.within("story", "{guns} unloaded", guns=guns_name(t, guns)))
    if moves := [move_name(t, (x.source, x.goal)) for x in events if isinstance(x, e.CrewMoved)]:
        jobs.append(t.within("story", "crew {moves}", moves=counted(moves)))
    return f"{who(t, names, events[0].ship)}: {'; '.join(jobs)}"


def silence_line(t: Words, events: Sequence[e.GunSilent], names: Names) -> str:
    """Say which of one ship's loaded guns did not fire, and why."""
    guns: dict[e.Silence, list[Part]] = {}
    for event in events:
        guns.setdefault(event.reason, []).append(event.gun)
    ship = who(t, names, events[0].ship)
    return ". ".join(
        t("{ship} fires no gun, because {why}", ship=ship, why=t(_WHY_SILENT[why]))
        if len(parts) == len(GUNS)
        else t.plural(
            "{ship}'s {guns} does not fire, because {why}",
            "{ship}'s {guns} do not fire, because {why}",
            len(parts),
            ship=ship,
            guns=guns_name(t, parts),
            why=t(_WHY_SILENT[why]),
        )
        for why, parts in guns.items()
    )


def fire_line(t: Words, events: Sequence[FireEvent], sky: Sky, names: Names) -> str:
    """Tell what one ship's fires did."""
    numbers = sky.ship(events[0].ship).numbers
    grown = {x.part: x.level for x in events if isinstance(x, e.FireGrew)}
    burnt = {x.part: x.total for x in events if isinstance(x, e.FireBurned)}
    fires = [
        t("fire {at} grows to {level}/{most}", at=at_part(t, part), level=level, most=numbers.max_fire)
        for part, level in grown.items()
    ] + [
        t(
            "fire {at} burns, damage now {total}/{most}",
            at=at_part(t, part),
            total=total,
            most=numbers.durability,
        )
        for part, total in burnt.items()
    ]
    return f"{who(t, names, events[0].ship)}: {'; '.join(fires)}"


def fall_line(t: Words, event: e.Fell, names: Names) -> str:
    """Say what brought a ship down, without a full stop."""
    values = {
        "ship": who(t, names, event.ship),
        "by": who(t, names, event.by) if event.by else "",
        "part": part_name(t, event.part) if event.part else "",
    }
    match event.cause:
        case "guns":
            return t("{ship} falls when {by}'s guns destroy the {part}", **values)
        case "fire":
            return t("{ship} falls when fire destroys the {part}", **values)
        case "rock":
            return t("{ship} falls when a rock destroys the {part}", **values)
        case "collision":
            return t("{ship} falls when a collision with {by} destroys the {part}", **values)
        case "conceded":
            return t("{ship} concedes and falls", **values)
    assert_never(event.cause)


def _tallied(t: Words, tally: e.Tallied, team: str) -> str:
    steps = [t("scores {points}", points=points_name(t, tally.won))] if tally.won else []
    if tally.lost:
        steps.append(t("loses {points} by falling", points=points_name(t, tally.lost)))
    steps.append(t("now has {points}", points=points_name(t, tally.points)))
    return f"{team} {listed(t, steps)}"


def _sailed(t: Words, event: e.Sailed) -> str:
    squares = distance(event.start, event.end)
    heading = direction_name(t, event.heading)
    if event.heading == event.old_heading:
        steps = [t.within("story", "heads {heading}", heading=heading)]
    else:
        steps = [t.within("story", "turns {heading}", heading=heading)]
    if squares:
        steps.append(t.plural("flies {n} square", "flies {n} squares", squares))
    match event.halt:
        case "edge":
            steps.append(t("stops at the edge of the sky"))
        case "rock":
            steps.append(t("stops at a rock"))
        case "ship":
            steps.append(t("stops in a collision"))
        case None if not squares:
            steps.append(t.within("story", "stays put"))
    return listed(t, steps)


def _collided(t: Words, event: e.Collided, names: Names) -> str:
    ship, other = who(t, names, event.ship), who(t, names, event.other)
    values = {"ship": ship, "other": other, "damage": damage_name(t, event.damage)}
    if event.rammed:
        part = part_name(t, event.part)
        return t("{ship} rams {other} in the {part}, and each takes {damage}", part=part, **values)
    return t("{ship} and {other} collide bow to bow, and each takes {damage}", **values)


def _shot(t: Words, shot: e.Shot, names: Names) -> str:
    roll = f"{die_name(t, 20)} {shot.d20}"
    aimed = t(
        "{ship} → {target}, distance {distance}: {roll}",
        ship=who(t, names, shot.ship),
        target=who(t, names, shot.target),
        distance=shot.distance,
        roll=f"{roll} + {die_name(t, 6)} {shot.long_shot_d6}" if shot.long_shot_d6 else roll,
    )
    if not (hit := shot.hit):
        return f"{aimed}, {t.within('story', 'miss')}"
    damage = damage_name(t, hit.damage)
    return t(
        "{shot}, hit. d8 {d8}, {part}. d6 {d6}, {harm}",
        shot=aimed,
        d8=hit.d8,
        part=part_name(t, hit.part),
        d6=hit.d6,
        harm=t.within("story", "{damage} and fire", damage=damage) if hit.fire else damage,
    )


def _drawn(t: Words, event: e.WeatherDrawn) -> str:
    roll = f"{die_name(t, event.sides)} {event.roll}" if event.roll else t("the last card")
    values = {"roll": roll, "card": weather_name(t, event.card)}
    if event.place == "active":
        return t("Weather now: {roll}, {card}", **values)
    return t("Forecast: {roll}, {card}", **values)
