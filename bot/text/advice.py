"""The first mate's reasons: one line for a whole sheet, and one for each change to a draft."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.parts import DRIVE, GUNS, Part, Side
from bot.engine.position import Ship
from bot.engine.sheet import Sheet
from bot.text.catalogue import Words, later
from bot.text.names import Naming
from bot.text.terms import at_part, capital, listed, part_name, setting_name, the_guns, to_part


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

    aim: Literal[
        "clear_rock", "hold_beacon", "to_beacon", "in_harbour", "to_harbour", "close", "open", "keep"
    ]
    enemy: str
    distance: int
    loads: int = 0


Reason = Broadside | DamageControl | Manoeuvre

Why = Literal[
    "clear_rock",
    "clear_ship",
    "hold_beacon",
    "better_shot",
    "less_fire",
    "wide_berth",
    "rock_later",
    "to_beacon",
    "to_harbour",
    "keep_safe",
    "escort",
    "head_off",
    "keep_moving",
    "close_in",
    "stand_off",
    "clear_sight",
    "load",
    "gun_busy",
    "hands_busy",
    "put_out",
    "douse",
    "small_fire",
    "other_fire",
    "move_first",
    "restore",
    "repair",
    "fire_first",
    "still_works",
    "to_fire",
    "to_repair",
    "to_steer",
    "to_anchor",
    "to_furnace",
    "to_sails",
    "to_race",
    "to_guns",
    "moves_spent",
    "posts_filled",
    "range",
    "last_round",
    "nearest",
    "has_points",
    "weakest",
    "quarry",
    "threat",
    "any_target",
]


@dataclass(frozen=True)
class Alteration:
    """Something in which the first mate's sheet differs from the draft, and why.

    `parts` are the cards that are turned, the place of a job, or where hands are headed.
    """

    why: Why
    parts: tuple[Part, ...] = ()
    ship: str = ""
    number: int = 0


_CHANGES: dict[Why, str] = {
    "clear_rock": later("We {steer}, to keep clear of a rock."),
    "clear_ship": later("We {steer}, so as not to collide with a ship that holds its course."),
    "hold_beacon": later("We {steer}, to end the round at the beacon."),
    "better_shot": later("We {steer}, for a better shot if the enemy holds course."),
    "less_fire": later("We {steer}, to be harder to hit if the enemy holds course."),
    "wide_berth": later("We {steer}, to keep out of another ship's way."),
    "rock_later": later("We {steer}, because your course leads toward a rock."),
    "to_beacon": later("We {steer}, to be nearer to the beacon."),
    "to_harbour": later("We {steer}, for a better way into the harbour."),
    "keep_safe": later("We {steer}, to be harder to catch next round."),
    "escort": later("We {steer}, for a better place beside the ship that we guard."),
    "head_off": later("We {steer}, to head {ship} off before the harbour."),
    "keep_moving": later("We {steer}, so as not to lie still."),
    "close_in": later("We {steer}, to be nearer to our target. I like to fight at distance {n}."),
    "stand_off": later("We {steer}, to keep further from our target. I like to fight at distance {n}."),
    "clear_sight": later("We {steer}, so that no rock hides {ship} if they hold course."),
    "load": later("We want {guns} loaded, since an empty gun cannot fire."),
    "gun_busy": later("We leave {guns} empty, since the hands there have other work."),
    "hands_busy": later("We change no setting {at}, since the hands there have other work."),
    "put_out": later("We put out the fire {at} while we can."),
    "douse": later("We douse the fire {at} to slow it, though it will not go out yet."),
    "small_fire": later("We leave the fire {at} for now, since it alone cannot down us in two rounds."),
    "other_fire": later("We leave the fire {at} for now, since another is at least as bad."),
    "move_first": later("We leave the fire {at} for now, to get under way first."),
    "restore": later("We make repairs {at}, since that part is disabled."),
    "repair": later("We repair the {part}, so that it can take more."),
    "fire_first": later("We put off a repair {at}, since the fire there comes first."),
    "still_works": later("We put off the repair {at}, since that part still works."),
    "to_fire": later("We send crew {to}, to fight the fire."),
    "to_repair": later("We send crew {to}, to get that part working again."),
    "to_steer": later("We send crew {to}, so that someone can steer."),
    "to_anchor": later("We send crew {to}, to work the anchor."),
    "to_furnace": later("We send crew {to}, so that we can change speed."),
    "to_sails": later("We send crew {to}, since setting them is the quicker way to get moving."),
    "to_race": later("We send crew {to}, since the race for the harbour needs hands there."),
    "to_guns": later("We send crew {to}, since it takes hands to load and fire."),
    "moves_spent": later("We call off your order to walk {to}, since mine use up this round's moves."),
    "posts_filled": later("We call off your order to walk {to}, since I need no more hands moved."),
    "range": later(
        "We fire within {within} squares, since beyond that a gun hits less than {n}% of the time."
    ),
    "last_round": later("We fire at any distance, since this is the last round."),
    "nearest": later("We aim at {ship}, since no enemy is nearer."),
    "has_points": later("We aim at {ship}, who has more points than the nearest enemy."),
    "weakest": later("We aim at {ship}, who is in worse shape than the nearest enemy."),
    "quarry": later("We aim at {ship}, since the enemy's task hangs on that ship."),
    "threat": later("We aim at {ship}, who threatens the ship that we guard."),
    "any_target": later("We name no target, since a hit on any enemy is as good."),
}


def change_line(t: Words, change: Alteration, ship: Ship, sheet: Sheet, name: Naming = str) -> str:
    """Tell what the sheet does instead of the draft, and why."""
    parts = change.parts

    def each(phrases: list[str]) -> str:
        return listed(t, phrases) if phrases else ""

    guns = [part for part in parts if part in GUNS]
    return capital(
        t(
            _CHANGES[change.why],
            steer=each([_steering(t, part, sheet.setting(ship, part)) for part in parts if part in DRIVE]),
            guns=the_guns(t, guns) if guns else "",
            part=each([part_name(t, part) for part in parts]),
            at=each([at_part(t, part) for part in parts]),
            to=each([to_part(t, part) for part in parts]),
            ship=name(change.ship) if change.ship else "",
            within=sheet.within,
            n=change.number,
        )
    )


def _steering(t: Words, card: Part, setting: int) -> str:
    """Word a setting as what "we" do."""
    match card:
        case "helm" if setting:
            return t("set the helm to {setting}", setting=setting_name(t, card, setting))
        case "helm":
            return t("centre the helm")
        case "furnace":
            return t("set the furnace to {n}", n=setting)
        case "sails":
            return (t("furl the sails"), t("set half sails"), t("set full sails"))[setting]
    return t("drop the anchor") if setting else t("raise the anchor")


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
        case "in_harbour":
            return t("We end the round in the harbour.")
        case "to_harbour":
            return t("We make for the harbour.")
        case "close":
            return t("We close in: distance {distance} if {ship} holds course.", **values)
        case "open":
            return t("The gap widens: distance {distance} if {ship} holds course.", **values)
        case "keep":
            return t("We keep our distance: still {distance} if {ship} holds course.", **values)
