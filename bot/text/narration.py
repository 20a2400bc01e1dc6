"""One event as one line of plain text, with every die that decided it."""

from collections.abc import Sequence
from typing import assert_never

from bot.engine import events as e
from bot.engine.compass import distance
from bot.engine.parts import GUNS, Part
from bot.engine.position import Sky
from bot.engine.ruleset import CLASSIC
from bot.text.catalogue import Words
from bot.text.terms import (
    at_part,
    card_name,
    counted,
    damage_name,
    die_name,
    direction_name,
    guns_name,
    move_name,
    part_name,
    silence_name,
    team_name,
    weather_name,
)

CrewEvent = e.Doused | e.Repaired | e.CardTurned | e.CrewMoved
FireEvent = e.FireGrew | e.FireBurned


def event_line(t: Words, event: e.Event) -> str:
    """Tell one event. A fire is told with the classic ship's numbers; `fire_line` takes others."""
    match event:
        case e.Doused() | e.Repaired() | e.CardTurned() | e.CrewMoved():
            return work_line(t, [event])
        case e.Sailed():
            return f"{event.ship}: {_sailed(t, event)}"
        case e.HitRock():
            return t(
                "{ship} hits a rock: {damage} to the bow",
                ship=event.ship,
                damage=damage_name(t, event.damage),
            )
        case e.Collided():
            return _collided(t, event)
        case e.Shot():
            return _shot(t, event)
        case e.GunSilent():
            return silence_line(t, [event])
        case e.Disabled():
            return t.within(
                "story", "{ship}: {part} disabled", ship=event.ship, part=part_name(t, event.part)
            )
        case e.FireGrew() | e.FireBurned():
            return fire_line(t, [event])
        case e.Fell():
            return _fell(t, event)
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
            return initiative_dice(t, [event])
        case e.Scored():
            team = team_name(t, event.team)
            return t(
                "{team} scores at the beacon: {points}/{goal}",
                team=team,
                points=event.points,
                goal=event.goal,
            )
        case e.Ended():
            return ending_line(t, event, team_name(t, event.winner or ""))
    assert_never(event)


def work_line(t: Words, events: Sequence[CrewEvent]) -> str:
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
    return f"{events[0].ship}: {'; '.join(jobs)}"


def silence_line(t: Words, events: Sequence[e.GunSilent]) -> str:
    """One ship's loaded guns that did not fire."""
    guns: dict[e.Silence, list[Part]] = {}
    for event in events:
        guns.setdefault(event.reason, []).append(event.gun)
    reasons = "; ".join(f"{guns_name(t, parts)} ({silence_name(t, why)})" for why, parts in guns.items())
    return t.within("story", "{ship}, silent: {guns}", ship=events[0].ship, guns=reasons)


def fire_line(t: Words, events: Sequence[FireEvent], sky: Sky | None = None) -> str:
    """Tell what one ship's fires did."""
    numbers = sky.ship(events[0].ship).numbers if sky else CLASSIC.ship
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
    return f"{events[0].ship}: {'; '.join(fires)}"


def initiative_dice(t: Words, events: Sequence[e.InitiativeRolled]) -> str:
    """A round's rolls, with their tie-breaks."""
    throws = []
    for event in events:
        rolls = ", ".join(f"{ship} {roll}" for ship, roll in event.rolls)
        throws.append(
            t("tie-break: {rolls}", rolls=rolls)
            if event.tiebreak
            else t("Initiative, d6: {rolls}", rolls=rolls)
        )
    return "; ".join(throws)


def shot_dice(t: Words, shot: e.Shot) -> str:
    """A shot's dice alone, for when there is no room for their meaning."""
    dice = [_aim_roll(t, shot)]
    if shot.hit:
        dice += [f"{die_name(t, 8)} {shot.hit.d8}", f"{die_name(t, 6)} {shot.hit.d6}"]
    result = t.within("story", "hit") if shot.hit else t.within("story", "miss")
    return f"{shot.ship} → {shot.target} ({shot.distance}): {', '.join(dice)}, {result}"


def ending_line(t: Words, ended: e.Ended, winner: str) -> str:
    match ended.reason:
        case "last_aloft":
            return t("{winner} wins: no enemy is left aloft", winner=winner)
        case "none_aloft":
            return t("A draw: no ship is left aloft")
        case "beacon":
            return t("{winner} wins: the beacon is theirs", winner=winner)
        case "most_points":
            return t("{winner} wins at the round limit, with the most points", winner=winner)
        case "agreed":
            return t("A draw, by agreement")
        case "most_ships":
            return t("{winner} wins at the round limit, with the most ships aloft", winner=winner)
        case "least_damage":
            return t("{winner} wins at the round limit, with the least damage", winner=winner)
        case "level":
            return t("A draw at the round limit: level on ships and on damage")
    assert_never(ended.reason)


def _sailed(t: Words, event: e.Sailed) -> str:
    squares = distance(event.start, event.end)
    # Compass letters would mislead in Polish, where W reads as wschód (east).
    heading = event.heading if t.language == "en" else direction_name(t, event.heading)
    if event.heading == event.old_heading:
        steps = [t.within("story", "heading {heading}", heading=heading)]
    else:
        steps = [t.within("story", "turns to {heading}", heading=heading)]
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
    return ", ".join(steps)


def _collided(t: Words, event: e.Collided) -> str:
    values = {"ship": event.ship, "other": event.other, "damage": damage_name(t, event.damage)}
    if event.rammed:
        return t(
            "{ship} rams {other} in the {part}: {damage} to each", part=part_name(t, event.part), **values
        )
    return t("{ship} and {other} collide bow to bow: {damage} to each", **values)


def _aim_roll(t: Words, shot: e.Shot) -> str:
    roll = f"{die_name(t, 20)} {shot.d20}"
    return f"{roll} + {die_name(t, 6)} {shot.long_shot_d6}" if shot.long_shot_d6 else roll


def _shot(t: Words, shot: e.Shot) -> str:
    aimed = t(
        "{ship} → {target}, distance {distance}: {roll}",
        ship=shot.ship,
        target=shot.target,
        distance=shot.distance,
        roll=_aim_roll(t, shot),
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


def _fell(t: Words, event: e.Fell) -> str:
    values = {"ship": event.ship, "by": event.by, "part": part_name(t, event.part) if event.part else ""}
    match event.cause:
        case "guns":
            return t("{ship} falls: {by}'s guns destroy its {part}", **values)
        case "fire":
            return t("{ship} falls: fire destroys its {part}", **values)
        case "rock":
            return t("{ship} falls: a rock destroys its {part}", **values)
        case "collision":
            return t("{ship} falls: a collision with {by} destroys its {part}", **values)
        case "conceded":
            return t("{ship} concedes and falls", **values)
    assert_never(event.cause)


def _drawn(t: Words, event: e.WeatherDrawn) -> str:
    roll = f"{die_name(t, event.sides)} {event.roll}" if event.roll else t("the last card")
    values = {"roll": roll, "card": weather_name(t, event.card)}
    if event.place == "active":
        return t("Weather now: {roll}, {card}", **values)
    return t("Forecast: {roll}, {card}", **values)
