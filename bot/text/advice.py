"""The first mate's reason for a sheet, in one line."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.parts import Part, Side
from bot.text.catalogue import Words
from bot.text.names import Naming
from bot.text.terms import at_part, part_name


@dataclass(frozen=True)
class Broadside:
    """The guns that fire if the target holds its course."""

    side: Side
    guns: int
    target: str
    distance: int
    chance: float


@dataclass(frozen=True)
class DamageControl:
    """`put_out` leaves no marker, `douse` does; `muster` sends crew toward a fire."""

    job: Literal["put_out", "douse", "repair", "muster"]
    part: Part


@dataclass(frozen=True)
class Manoeuvre:
    """`distance` is to the nearest enemy after the move, if that ship holds its course."""

    aim: Literal["clear_rock", "hold_beacon", "to_beacon", "close", "open", "keep"]
    enemy: str
    distance: int
    loads: int = 0


Reason = Broadside | DamageControl | Manoeuvre


def reason_line(t: Words, reason: Reason, name: Naming = str) -> str:
    if isinstance(reason, Broadside):
        return _broadside(t, reason, name)
    if isinstance(reason, DamageControl):
        return _damage_control(t, reason)
    line = _manoeuvre(t, reason, name)
    if reason.loads:
        line += " " + t.plural("Meanwhile we load {n} gun.", "Meanwhile we load {n} guns.", reason.loads)
    return line


def _broadside(t: Words, shot: Broadside, name: Naming) -> str:
    return t.plural(
        "If {ship} holds course, {n} gun fires {side} at distance {distance}: {chance}% to hit.",
        "If {ship} holds course, {n} guns fire {side} at distance {distance}: {chance}% each.",
        shot.guns,
        ship=name(shot.target),
        side=t.within("advice", "to port") if shot.side == "port" else t.within("advice", "to starboard"),
        distance=shot.distance,
        chance=round(100 * shot.chance),
    )


def _damage_control(t: Words, control: DamageControl) -> str:
    part, at = part_name(t, control.part), at_part(t, control.part)
    match control.job:
        case "put_out":
            return t("We put out the fire {at} while we can.", at=at)
        case "douse":
            return t("We fight the fire {at}, though it will not go out this round.", at=at)
        case "repair":
            return t("We repair the {part}, so that it can take more.", part=part)
        case "muster":
            return t("We send crew toward the fire {at}.", at=at)


def _manoeuvre(t: Words, move: Manoeuvre, name: Naming) -> str:
    values = {"ship": name(move.enemy), "distance": move.distance}
    match move.aim:
        case "clear_rock":
            return t("With the cards as they were we would hit a rock; this keeps us clear.")
        case "hold_beacon":
            return t("We end the round at the beacon, which scores a point.")
        case "to_beacon":
            return t("We make for the beacon.")
        case "close":
            return t("We close in: distance {distance} if {ship} holds course.", **values)
        case "open":
            return t("The gap widens: distance {distance} if {ship} holds course.", **values)
        case "keep":
            return t("We keep our distance: still {distance} if {ship} holds course.", **values)
