"""Puts into words the warnings about a captain's orders. What depends on another ship's course says so."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import assert_never

from bot.engine.cautions import BY_THEIR_COURSE, Caution
from bot.engine.parts import Part
from bot.engine.position import Ship
from bot.text.catalogue import Words
from bot.text.names import Naming
from bot.text.terms import at_part, damage_name, listed, own_guns, turn_name

_FALLS = ("rock_fells", "ship_fells", "fire_fells")


def caution_lines(
    t: Words, cautions: Sequence[Caution], name: Naming, stakes: Callable[[int], str] = lambda _: ""
) -> list[str]:
    """One line for each warning; those that differ only in their part are told together.

    `stakes` says what follows if the ship falls in so many rounds, and ends the first warning of a fall.
    """
    alike: dict[Caution, list[Part]] = {}
    for caution in cautions:
        alike.setdefault(replace(caution, part=None), []).extend([caution.part] if caution.part else [])
    lines = {caution: _caution(t, caution, parts, name) for caution, parts in alike.items()}
    if fall := next((each for each in lines if each.kind in _FALLS), None):
        lines[fall] = f"{lines[fall]} {stakes(fall.amount if fall.kind == 'fire_fells' else 1)}".strip()
    return list(lines.values())


def stuck_line(t: Words, ship: Ship, part: Part) -> str:
    """Say why the helm or the furnace cannot be worked this round."""
    if not ship.disabled(part):
        return unmanned_line(t, part)
    if part == "helm":
        return t("You cannot steer, because the helm is disabled.")
    return t("You cannot set the furnace, because it is disabled.")


def unmanned_line(t: Words, part: Part) -> str:
    """Warn that nobody is at the helm, or at the furnace."""
    if part == "helm":
        return t("Nobody is at the helm: you cannot steer until someone walks there.")
    return t("Nobody is at the furnace: you cannot set it until someone walks there.")


def _caution(t: Words, caution: Caution, parts: Sequence[Part], name: Naming) -> str:
    damage, other = damage_name(t, caution.amount), name(caution.other) if caution.other else ""
    at = listed(t, [at_part(t, part) for part in parts]) if parts else ""
    match caution.kind:
        case "rock":
            return t("Rock ahead: you will hit it, for {damage} to the bow.", damage=damage)
        case "rock_fells":
            return t("Rock ahead: {damage} to the bow will bring your ship down.", damage=damage)
        case "ship_ahead" if caution.planned:
            return t(
                "If {other} keeps to their plan you will collide, for {damage} to each ship.",
                other=other,
                damage=damage,
            )
        case "ship_fells" if caution.planned:
            return t("If {other} keeps to their plan, the collision will bring your ship down.", other=other)
        case "ship_ahead":
            return t(
                "If {other} holds course you will collide, for {damage} to each ship.",
                other=other,
                damage=damage,
            )
        case "ship_fells":
            return t("If {other} holds course, the collision will bring your ship down.", other=other)
        case "ship_near":
            return t("You will collide if {other} flies into your path.", other=other)
        case "edge":
            return t("The edge of the sky is ahead: you will stop there, unharmed.")
        case "at_edge":
            return t("You are at the edge of the sky, and must turn away from it to fly on.")
        case "helm_abandoned" if caution.amount:
            return t(
                "Nobody stays at the helm, so the ship will turn {turn} every round.",
                turn=turn_name(t, caution.amount),
            )
        case "helm_abandoned":
            return t("Nobody stays at the helm: you cannot steer until someone is back.")
        case "no_turn":
            return t("The ship cannot turn without speed, unless it lies at anchor.")
        case "gun_silent":
            return _silent(t, caution, parts)
        case "douse_holds":
            return t("Dousing will not shrink the fire {at}, since it grows back.", at=at)
        case "fire_fells" if caution.amount == 1:
            return t("The fire {at} will bring your ship down this round.", at=at)
        case "fire_fells":
            return t.plural(
                "Without more help, the fire {at} can bring your ship down in {n} round, counting this one.",
                "Without more help, the fire {at} can bring your ship down in {n} rounds, counting this one.",
                caution.amount,
                at=at,
            )
        case "weather_may_turn":
            return t("Wind or weather may change before the ships move, so this outlook is a guess.")
    assert_never(caution.kind)


def _silent(t: Words, caution: Caution, guns: Sequence[Part]) -> str:
    why = {
        "cover": t("a rock is in the way"),
        "too_far": t("they are beyond the range that you set"),
        "empty": t("nobody has loaded"),
        "crew_busy": t("the hands there have other work"),
        "no_crew": t("nobody is there"),
    }[caution.reason or "empty"]
    if caution.reason in BY_THEIR_COURSE:
        return t.plural(
            "If the enemy holds course, your {guns} will not fire, because {why}.",
            "If the enemy holds course, your {guns} will not fire, because {why}.",
            len(guns),
            guns=own_guns(t, guns),
            why=why,
        )
    return t.plural(
        "Your {guns} cannot fire, because {why}.",
        "Your {guns} cannot fire, because {why}.",
        len(guns),
        guns=own_guns(t, guns),
        why=why,
    )
