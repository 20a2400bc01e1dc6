"""Tells in short sentences how better orders differ from those that were given."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce

from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.position import Ship
from bot.engine.sheet import Move, Sheet
from bot.text.catalogue import Words, later
from bot.text.terms import at_part, setting_name, the_guns, to_part

_FROM_PARTS: dict[Part, str] = {
    "bow": later("from the bow"),
    "port_fore": later("from the port fore gun"),
    "sails": later("from the sails"),
    "starboard_fore": later("from the starboard fore gun"),
    "port_aft": later("from the port aft gun"),
    "furnace": later("from the furnace"),
    "starboard_aft": later("from the starboard aft gun"),
    "helm": later("from the helm"),
}


def better_order_lines(t: Words, ship: Ship, played: Sheet, better: Sheet) -> list[str]:
    """Name every order of a duel in which the sheets differ. A duel has no choice of target."""
    return [
        line for part in (_course, _guns, _damage_control, _moves) for line in part(t, ship, played, better)
    ]


def _course(t: Words, ship: Ship, played: Sheet, better: Sheet) -> Iterator[str]:
    def differs(part: Part) -> bool:
        return played.setting(ship, part) != better.setting(ship, part)

    def names(part: Part) -> dict[str, str]:
        return {
            "better": setting_name(t, part, better.setting(ship, part)),
            "played": setting_name(t, part, played.setting(ship, part)),
        }

    if differs("helm"):
        yield t("Steer **{better}** instead of {played}.", **names("helm"))
    if differs("furnace"):
        speeds = {"better": better.setting(ship, "furnace"), "played": played.setting(ship, "furnace")}
        yield t("Set the furnace to **{better}**, not {played}.", **speeds)
    if differs("sails"):
        yield t("Have the sails **{better}**, not {played}.", **names("sails"))
    if differs("bow"):
        yield t("Lie at anchor.") if better.setting(ship, "bow") else t("Fly with the anchor raised.")


def _guns(t: Words, ship: Ship, played: Sheet, better: Sheet) -> Iterator[str]:
    changed = [gun for gun in GUNS if played.setting(ship, gun) != better.setting(ship, gun)]
    loaded = [gun for gun in changed if better.setting(ship, gun)]
    if to_load := [gun for gun in loaded if not ship.cards[gun]]:
        yield t("Load {guns}.", guns=the_guns(t, to_load))
    if to_keep := [gun for gun in loaded if ship.cards[gun]]:
        yield t("Leave {guns} loaded.", guns=the_guns(t, to_keep))
    if empty := [gun for gun in changed if gun not in loaded]:
        yield t("Leave {guns} empty.", guns=the_guns(t, empty))
    if played.within != better.within:
        yield (
            t.plural("Fire within {n} square.", "Fire within {n} squares.", better.within)
            if better.within
            else t("Hold fire.")
        )


def _damage_control(t: Words, ship: Ship, played: Sheet, better: Sheet) -> Iterator[str]:
    for part in PARTS:
        at = at_part(t, part)
        if (douses := better.douse.count(part)) != played.douse.count(part):
            hands = douses * ship.numbers.crew_to_douse
            yield (
                t.plural(
                    "Fight the fire {at} with {n} hand.", "Fight the fire {at} with {n} hands.", hands, at=at
                )
                if douses
                else t("Let the fire {at} burn for now.", at=at)
            )
        if (repairs := better.repair.count(part)) != played.repair.count(part):
            yield (
                t.plural("Repair {n} damage {at}.", "Repair {n} damage {at}.", repairs, at=at)
                if repairs
                else t("Leave the repairs {at} for later.", at=at)
            )


def _moves(t: Words, ship: Ship, played: Sheet, better: Sheet) -> Iterator[str]:
    """Spell out the better moves that are new, and then the played ones that are better left out."""
    for move, hands in Counter(better.moves).items():
        if hands != played.moves.count(move):
            yield t.plural("Send a hand {way}.", "Send {n} hands {way}.", hands, way=_way(t, move))
    if needless := [_way(t, move) for move in dict.fromkeys(played.moves) if move not in better.moves]:
        ways = reduce(lambda first, last: t("{first}, or {last}", first=first, last=last), needless)
        yield t("Send nobody {ways}.", ways=ways) if better.moves else t("Keep all hands where they are.")


def _way(t: Words, move: Move) -> str:
    return f"{t(_FROM_PARTS[move[0]])} {to_part(t, move[1])}"
