"""Puts into words the weather, the house rules and a captain's order sheet."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.choices import FIRST_WITHIN
from bot.engine.damage import ticks_a_round
from bot.engine.parts import GUNS, PARTS, Part, PerPart
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.ruleset import Conditions
from bot.engine.sheet import Sheet
from bot.text.catalogue import Words
from bot.text.names import Naming
from bot.text.terms import (
    card_name,
    counted,
    direction_name,
    guns_name,
    move_name,
    part_name,
    setting_name,
    weather_name,
)

TURNS = 3  # A round has three turns, and ships move and fire in the last.


def weather_line(t: Words, position: Position) -> str:
    """Tell the wind, the guns' range, and how long the weather lasts."""
    now = position.conditions
    way = direction_name(t, position.wind)
    wind = t("The wind blows {way} at strength {n}.", way=way, n=now.wind_strength)
    told = [wind if now.wind_strength else t("There is no wind."), _reach(t, now), _forecast(t, position)]
    return " ".join(told)


def weather_news(t: Words, position: Position, when_firing: Position, nearest: int, *, forecast: bool) -> str:
    """Tell the weather if it shortens the guns' reach near an enemy, or `forecast` a change at hand."""
    weather, now = position.weather, when_firing.conditions
    soon = forecast and weather.die <= ticks_a_round(position.rules) and weather.next != weather.active
    short = now.gun_range < FIRST_WITHIN and nearest <= FIRST_WITHIN
    told = [_reach(t, now)] * short + [_forecast(t, position)] * soon
    return " ".join(told)


def _reach(t: Words, weather: Conditions) -> str:
    return t.plural(
        "In this weather guns reach {n} square.", "In this weather guns reach {n} squares.", weather.gun_range
    )


def _forecast(t: Words, position: Position) -> str:
    weather = position.weather
    cards = {"active": weather_name(t, weather.active), "next": weather_name(t, weather.next)}
    if weather.next == weather.active and position.forecast.shifts_wind:
        cards["next"] = t("a new wind")
    if cards["next"] == cards["active"]:
        return t("The forecast is {active}, with no change.", **cards)
    if position.rules.clock == "round":
        return t.plural(
            "The forecast for the next round is {next}.",
            "The forecast is {active} for {n} more rounds, then {next}.",
            weather.die,
            **cards,
        )
    if weather.die >= TURNS:
        return t.plural(
            "The forecast is {active} for {n} more turn ({turns} a round), then {next}.",
            "The forecast is {active} for {n} more turns ({turns} a round), then {next}.",
            weather.die,
            turns=TURNS,
            **cards,
        )
    return t(
        "Before the ships move the weather turns to {next}, with wind strength {strength} and gun "
        "range {range}.",
        strength=position.forecast.wind_strength,
        range=position.forecast.gun_range,
        **cards,
    )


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


def sheet_lines(t: Words, ship: Ship, sheet: Sheet, name: Naming = str) -> list[str]:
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
        ((t.within("sheet", "Guns"), _gun_orders(t, sheet, name)),),
    )
    lines = (" · ".join(f"**{label}:** {text}" for label, text in row if text) for row in rows)
    return [line for line in lines if line]


def changes_text(t: Words, ship: Ship, before: Sheet, after: Sheet, name: Naming = str) -> str:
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
        changes.append(
            t("target {ship}", ship=name(after.target)) if after.target else t("target the nearest")
        )
    return "; ".join(changes)


def _counted(t: Words, parts: Sequence[Part]) -> str:
    return counted(part_name(t, part) for part in parts)


def _gun_orders(t: Words, sheet: Sheet, name: Naming) -> str:
    if not sheet.within:
        return t.within("sheet", "hold fire")
    if sheet.target:
        return t.plural(
            "fire within {n} square, at {target} if possible",
            "fire within {n} squares, at {target} if possible",
            sheet.within,
            target=name(sheet.target),
        )
    return t.plural(
        "fire within {n} square, at the nearest enemy",
        "fire within {n} squares, at the nearest enemy",
        sheet.within,
    )
