"""Puts into words the house rules and a captain's order sheet."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.parts import GUNS, PARTS, Part, PerPart
from bot.engine.position import HouseRules, Ship
from bot.engine.sheet import Sheet
from bot.text.catalogue import Words
from bot.text.names import Naming
from bot.text.terms import (
    card_name,
    counted,
    guns_name,
    move_name,
    part_name,
    setting_name,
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
