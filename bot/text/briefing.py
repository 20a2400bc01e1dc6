"""What a captain needs to know before giving orders, and what those orders will do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from bot.engine.cautions import Caution
from bot.engine.events import Silence
from bot.engine.outlook import GunOutlook, Outlook
from bot.engine.parts import GUNS, PARTS, Part, PerPart
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.sheet import Sheet
from bot.engine.weather import WEATHER
from bot.text.catalogue import Words
from bot.text.terms import (
    at_part,
    capital,
    card_name,
    counted,
    damage_name,
    direction_name,
    guns_name,
    listed,
    move_name,
    part_name,
    setting_name,
    side_name,
    silence_name,
    weather_name,
)

TURNS = 3  # in a round; ships move and fire in the last


def weather_line(t: Words, position: Position) -> str:
    weather, now = position.weather, WEATHER[position.weather.active]
    wind = t(
        "Wind toward {direction}, strength {strength} · gun range {range}",
        direction=direction_name(t, position.wind),
        strength=now.wind_strength,
        range=now.gun_range,
    )
    cards = {"active": weather_name(t, weather.active), "next": weather_name(t, weather.next)}
    if position.rules.clock == "round":
        lasts = t.plural(
            "{active} for {n} more round, then {next}",
            "{active} for {n} more rounds, then {next}",
            weather.die,
            **cards,
        )
    elif weather.die >= TURNS:
        lasts = t.plural(
            "{active} for {n} more turn ({turns} a round), then {next}",
            "{active} for {n} more turns ({turns} a round), then {next}",
            weather.die,
            turns=TURNS,
            **cards,
        )
    else:
        lasts = t(
            "{active} now, but {next} before the ships move (wind strength {strength}, gun range {range})",
            strength=WEATHER[weather.next].wind_strength,
            range=WEATHER[weather.next].gun_range,
            **cards,
        )
    return f"{wind} · {lasts}"


def initiative_line(t: Words, position: Position) -> str:
    return t.within("briefing", "Firing order: {ships}", ships=", ".join(position.initiative))


def crew_line(t: Words, crew: PerPart) -> str:
    hands = Counter({part: crew.get(part, 0) for part in PARTS})
    return _counted(t, list(hands.elements())) or t.within("briefing", "nobody")


def house_rules_line(t: Words, rules: HouseRules) -> str:
    standard, changed = HouseRules(), []
    if rules.clock != standard.clock:
        changed.append(t("fire and weather advance every turn"))
    if rules.damage != standard.damage:
        changed.append(t("a hit does the d6's full damage"))
    if rules.doused_fire != standard.doused_fire:
        changed.append(t("a doused fire does not grow that round"))
    if rules.long_shot != standard.long_shot:
        changed.append(t("long shots can hit"))
    if rules.round_limit != standard.round_limit:
        changed.append(t.plural("at most {n} round", "at most {n} rounds", rules.round_limit))
    if not changed:
        return t.within("briefing", "Standard rules.")
    return t.within("briefing", "House rules: {rules}.", rules="; ".join(changed))


def sheet_lines(t: Words, ship: Ship, sheet: Sheet) -> list[str]:
    turned = {part: sheet.set[part] for part in PARTS if sheet.setting(ship, part) != ship.cards[part]}
    cards = ", ".join(card_name(t, part, setting) for part, setting in turned.items() if part not in GUNS)
    loads = [gun for gun in GUNS if turned.get(gun) == 1]
    unloads = [gun for gun in GUNS if turned.get(gun) == 0]
    rows = (
        (
            (t.within("sheet", "Set"), cards),
            (t.within("sheet", "Load"), guns_name(t, loads) if loads else ""),
            (t.within("sheet", "Unload"), guns_name(t, unloads) if unloads else ""),
        ),
        (
            (t.within("sheet", "Douse"), _counted(t, sheet.douse)),
            (t.within("sheet", "Repair"), _counted(t, sheet.repair)),
        ),
        ((t.within("sheet", "Move crew"), counted(move_name(t, move) for move in sheet.moves)),),
        ((t.within("sheet", "Guns"), _gun_orders(t, sheet)),),
    )
    lines = (" · ".join(f"**{label}:** {text}" for label, text in row if text) for row in rows)
    return [line for line in lines if line]


def outcome_line(t: Words, outlook: Outlook) -> str:
    course = outlook.course
    if not outlook.ship.aloft:
        return t("The ship burns down before it can move.")
    if course.speed:
        way = t("Heading {heading}, speed {speed}.", heading=course.heading, speed=course.speed)
    elif outlook.ship.working("bow"):
        way = t("Heading {heading}, at anchor.", heading=course.heading)
    else:
        way = t("Heading {heading}, standing still.", heading=course.heading)
    sides = [
        f"{capital(side_name(t, side))}: {_broadside(t, ready)}."
        for side in dict.fromkeys(GUNS.values())
        if (ready := [gun for part, gun in outlook.guns.items() if GUNS[part] == side and gun.ready])
    ]
    return " ".join([way, *(sides or [t("No gun is ready to fire this round.")])])


def caution_lines(t: Words, cautions: Sequence[Caution]) -> list[str]:
    alike: dict[Caution, list[Part]] = {}
    for caution in cautions:
        alike.setdefault(replace(caution, part=None), []).extend([caution.part] if caution.part else [])
    return [_caution(t, caution, parts) for caution, parts in alike.items()]


def _counted(t: Words, parts: Sequence[Part]) -> str:
    return counted(part_name(t, part) for part in parts)


def _gun_orders(t: Words, sheet: Sheet) -> str:
    if not sheet.within:
        return t.within("sheet", "hold fire")
    if sheet.target:
        return t.plural(
            "fire within {n} square, at {target} if possible",
            "fire within {n} squares, at {target} if possible",
            sheet.within,
            target=sheet.target,
        )
    return t.plural(
        "fire within {n} square, at the nearest enemy",
        "fire within {n} squares, at the nearest enemy",
        sheet.within,
    )


def _broadside(t: Words, guns: Sequence[GunOutlook]) -> str:
    gun = guns[0]  # the ready guns of one side all aim alike
    ready = t.plural("{n} gun ready", "{n} guns ready", len(guns))
    if gun.silence:
        aim = silence_name(t, gun.silence)
    elif gun.chance:
        aim = t.plural(
            "about {percent}% if {target} holds course",
            "about {percent}% each if {target} holds course",
            len(guns),
            percent=round(100 * gun.chance),
            target=gun.target,
        )
    else:
        aim = t(
            "but a shot at {target} from distance {distance} cannot hit",
            target=gun.target,
            distance=gun.distance,
        )
    return f"{ready}, {aim}"


def _caution(t: Words, caution: Caution, parts: Sequence[Part]) -> str:
    damage = damage_name(t, caution.amount)
    at = listed(t, [at_part(t, part) for part in parts]) if parts else ""
    match caution.kind:
        case "rock":
            return t("Rock ahead: you will hit it, for {damage} to the bow.", damage=damage)
        case "rock_fells":
            return t("Rock ahead: {damage} to the bow will bring your ship down.", damage=damage)
        case "ship_ahead":
            return t(
                "If {other} holds course you will collide: {damage} to each ship.",
                other=caution.other,
                damage=damage,
            )
        case "ship_fells":
            return t("If {other} holds course, the collision will bring your ship down.", other=caution.other)
        case "edge":
            return t("The edge of the sky is ahead: you will stop there, unharmed.")
        case "helm_over":
            return t("The helm is still over from an earlier round: the ship will turn again.")
        case "helm_abandoned" if caution.amount:
            return t(
                "Nobody stays at the helm, which is set {setting}: the ship will turn every round.",
                setting=setting_name(t, "helm", caution.amount),
            )
        case "helm_abandoned":
            return t("Nobody stays at the helm: you cannot steer until someone is back.")
        case "no_turn":
            return t("The ship will not turn, as its speed would be 0. Use the furnace, sails or anchor.")
        case "gun_silent":
            line = t.plural(
                "{guns} will not fire: {reason}.",
                "{guns} will not fire: {reason}.",
                len(parts),
                guns=guns_name(t, parts),
                reason=_why_silent(t, caution.reason or "no_target"),
            )
            return capital(line)
        case "douse_holds":
            return t("Dousing will not shrink the fire {at}: it grows back. Send more crew.", at=at)
        case "fire_fells" if caution.amount == 1:
            return t("The fire {at} will bring your ship down this round.", at=at)
        case "fire_fells":
            return t.plural(
                "Left alone, the fire {at} will bring your ship down in {n} round, counting this one.",
                "Left alone, the fire {at} will bring your ship down in {n} rounds, counting this one.",
                caution.amount,
                at=at,
            )
        case "weather_may_turn":
            return t("Wind or weather may change before the ships move, so this outlook is a guess.")
    assert_never(caution.kind)


def _why_silent(t: Words, reason: Silence) -> str:
    if reason == "crew_busy":  # the one that newcomers do not expect
        return t("firing takes a hand who does no other work this round, such as loading")
    return silence_name(t, reason)
