"""Puts into words the weather, a captain's orders, what they will do, and the warnings about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from bot.engine.cautions import Caution
from bot.engine.damage import ticks_a_round
from bot.engine.events import Silence
from bot.engine.parts import GUNS, PARTS, Part, PerPart
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.sheet import Sheet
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
    silence_name,
    weather_name,
)

TURNS = 3  # A round has three turns, and ships move and fire in the last.


def weather_line(t: Words, position: Position) -> str:
    """The wind, the guns' range, and how long the weather lasts."""
    weather, now = position.weather, position.conditions
    wind = t(
        "Wind toward {direction}, strength {strength} · gun range {range}",
        direction=direction_name(t, position.wind),
        strength=now.wind_strength,
        range=now.gun_range,
    )
    cards = {"active": weather_name(t, weather.active), "next": weather_name(t, weather.next)}
    if weather.next == weather.active and position.forecast.shifts_wind:
        cards["next"] = t("a new wind")
    if cards["next"] == cards["active"]:
        lasts = t("{active}, no change forecast", **cards)
    elif position.rules.clock == "round":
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
            strength=position.forecast.wind_strength,
            range=position.forecast.gun_range,
            **cards,
        )
    return f"{wind} · {lasts}"


def weather_brief(t: Words, position: Position) -> str:
    """The weather and its range, and the next card only if it comes within a round."""
    weather = position.weather
    soon = weather.die <= ticks_a_round(position.rules) and weather.next != weather.active
    line = t(
        "{weather}, range {range}",
        weather=weather_name(t, weather.active),
        range=position.conditions.gun_range,
    )
    return capital(t("{now}, {next} soon", now=line, next=weather_name(t, weather.next)) if soon else line)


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
    """Spell out a whole sheet. Keep the wording: panels sent by the first release are recognised by it."""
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


def orders_text(t: Words, ship: Ship, sheet: Sheet, reach: int, *, brief: bool = False) -> str:
    """List the orders that the panel's first page has no control for.

    With `brief`, jobs are counted and not named. `reach` is how far the weather lets guns fire.
    """
    guns = {
        way: [gun for gun in GUNS if sheet.setting(ship, gun) - ship.cards[gun] == way] for way in (1, -1)
    }
    jobs = (
        (t.within("sheet", "Load"), len(guns[1]), guns[1] and guns_name(t, guns[1])),
        (t.within("sheet", "Unload"), len(guns[-1]), guns[-1] and guns_name(t, guns[-1])),
        (t.within("sheet", "Douse"), len(sheet.douse), _counted(t, sheet.douse)),
        (t.within("sheet", "Repair"), len(sheet.repair), _counted(t, sheet.repair)),
        (
            t.within("sheet", "Move crew"),
            len(sheet.moves),
            counted(move_name(t, move) for move in sheet.moves),
        ),
    )
    told = [f"{job} ×{n}" if brief else f"{job}: {named}" for job, n, named in jobs if n]
    aim = t("Shoot within {n}", n=sheet.within) if sheet.within else t("Hold fire")
    if sheet.within > reach:
        aim = t("Shoot when in range")
    if sheet.target and sheet.within:
        aim += ", " + t("target {ship}", ship=sheet.target)
    return " · ".join([*told, aim])


def changes_text(t: Words, ship: Ship, before: Sheet, after: Sheet) -> str:
    """Name every order in which the second sheet differs from the first; empty if there is none."""
    turned = [part for part in PARTS if before.setting(ship, part) != after.setting(ship, part)]
    changes = [card_name(t, part, after.setting(ship, part)) for part in turned if part not in GUNS]
    for setting in (1, 0):
        if guns := [gun for gun in turned if gun in GUNS and after.setting(ship, gun) == setting]:
            changes.append(
                t.plural(
                    "{guns} {setting}",
                    "{guns} {setting}",
                    len(guns),
                    guns=guns_name(t, guns),
                    setting=setting_name(t, guns[0], setting),
                )
            )
    if sorted(before.douse) != sorted(after.douse):
        changes.append(t("douse {parts}", parts=_counted(t, after.douse)) if after.douse else t("no dousing"))
    if sorted(before.repair) != sorted(after.repair):
        changes.append(
            t("repair {parts}", parts=_counted(t, after.repair)) if after.repair else t("no repairs")
        )
    if before.moves != after.moves:
        moves = counted(move_name(t, move) for move in after.moves)
        changes.append(t("crew {moves}", moves=moves) if moves else t("no crew moves"))
    if before.within != after.within:
        changes.append(
            t("fire within {n}", n=after.within) if after.within else t.within("sheet", "hold fire")
        )
    if before.target != after.target:
        changes.append(t("target {ship}", ship=after.target) if after.target else t("target the nearest"))
    return "; ".join(changes)


def unmanned_line(t: Words, part: Part) -> str:
    """Warn of a placement that leaves the helm or the furnace empty."""
    if part == "helm":
        return t("Nobody is at the helm: you cannot steer until someone walks there.")
    return t("Nobody is at the furnace: it stays cold until someone walks there.")


def caution_lines(t: Words, cautions: Sequence[Caution]) -> list[str]:
    """One sentence for each warning; those that differ only in their part are told together."""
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


def _caution(t: Words, caution: Caution, parts: Sequence[Part]) -> str:
    damage = damage_name(t, caution.amount)
    at = listed(t, [at_part(t, part) for part in parts]) if parts else ""
    match caution.kind:
        case "rock":
            return t("Rock ahead: you will hit it, for {damage} to the bow.", damage=damage)
        case "rock_fells":
            return t("Rock ahead: {damage} to the bow will bring your ship down.", damage=damage)
        case "ship_ahead" if caution.planned:
            return t(
                "Your course runs into team-mate {other}'s: {damage} to each ship.",
                other=caution.other,
                damage=damage,
            )
        case "ship_fells" if caution.planned:
            return t(
                "Your course runs into team-mate {other}'s, and that will bring your ship down.",
                other=caution.other,
            )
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
    if reason == "crew_busy":  # Newcomers do not expect this reason, so it is spelled out.
        return t("firing takes a hand who does no other work this round, such as loading")
    return silence_name(t, reason)
