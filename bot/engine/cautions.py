"""Warnings about a legal sheet. They never block it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from bot.engine.choices import routine
from bot.engine.compass import distance
from bot.engine.crew import work
from bot.engine.damage import burn, dry_ticks, live_fires, unheld_fires
from bot.engine.events import Silence
from bot.engine.exchange import Exchange
from bot.engine.gunnery import aim, hit_chance
from bot.engine.outlook import Outlook
from bot.engine.parts import GUNS, PARTS, Part, PerPart
from bot.engine.position import Position, Ship
from bot.engine.sheet import EMPTY_SHEET, Sheet

FIRE_WARNING_ROUNDS = 3
# A gun is silent for these reasons only if the other ships hold their courses.
BY_THEIR_COURSE: tuple[Silence, ...] = ("cover", "too_far")


@dataclass(frozen=True)
class Caution:
    """One warning, with the `part`, the `other` ship or the gun's `reason` where its kind has one.

    `amount` is the damage of a crash, the setting at which a helm is abandoned, or the rounds until a fire
    brings the ship down, where 1 is this round. With "at_edge" the ship cannot fly a single square.
    """

    kind: Literal[
        "rock",
        "rock_fells",
        "ship_ahead",
        "ship_fells",
        "ship_near",
        "edge",
        "at_edge",
        "helm_abandoned",
        "no_turn",
        "gun_silent",
        "douse_holds",
        "fire_fells",
        "weather_may_turn",
    ]
    part: Part | None = None
    other: str | None = None
    amount: int = 0
    reason: Silence | None = None
    planned: bool = False  # It is True if `other` is a team-mate whose own sheet leads to the collision.


def cautions(position: Position, sheet: Sheet, outlook: Outlook) -> list[Caution]:
    """Everything that a captain should know before playing the sheet, given its outlook."""
    ship = position.ship(outlook.ship.id)
    return [*_course(ship, outlook), *_fires(position, ship, sheet, outlook), *_guns(ship, outlook)]


def near_misses(outlook: Outlook, exchanges: Iterable[Exchange]) -> list[Caution]:
    """Warn of each enemy that the ship would collide with on some course, but not on the one it holds."""
    warned = {ship for crash in outlook.collisions for ship in (crash.ship, crash.other)}
    near = (x.enemy for x in exchanges if any(course.collision for course in x.courses))
    return [Caution("ship_near", other=enemy) for enemy in near if enemy not in warned]


def fatal(warnings: Iterable[Caution]) -> Caution | None:
    """The first warning that the ship falls this round, to a rock, a collision or a fire."""
    for caution in warnings:
        burns_down_now = caution.kind == "fire_fells" and caution.amount == 1
        if burns_down_now or caution.kind in ("rock_fells", "ship_fells"):
            return caution
    return None


def unmanned(crew: PerPart) -> list[Part]:
    """Which of helm and furnace a placement leaves empty, so that it cannot be worked in round 1."""
    vital: tuple[Part, ...] = ("helm", "furnace")
    return [part for part in vital if not crew.get(part)]


def _course(ship: Ship, outlook: Outlook) -> Iterator[Caution]:
    course, now = outlook.course, outlook.ship
    if course.halt == "rock":
        yield Caution("rock_fells" if outlook.falls else "rock", amount=course.speed)
    for crash in outlook.collisions:
        other = crash.other if crash.ship == ship.id else crash.ship
        yield Caution(
            "ship_fells" if outlook.rammed_down else "ship_ahead",
            other=other,
            amount=crash.damage,
            planned=other in outlook.planned,
        )
    if course.halt == "edge":
        yield Caution("at_edge" if course.end == course.start else "edge")
    helm = now.working("helm")
    if helm and course.heading == course.old_heading:
        yield Caution("no_turn")
    if ship.crew["helm"] and not now.crew["helm"]:
        yield Caution("helm_abandoned", amount=helm)
    if not outlook.certain:
        yield Caution("weather_may_turn")


def _fires(position: Position, ship: Ship, sheet: Sheet, outlook: Outlook) -> Iterator[Caution]:
    now = outlook.ship
    if now.aloft:
        if outlook.falls:  # The ship falls to a rock, which has its own warning.
            return
        now = outlook.landed or now
        now = burn(now, live_fires(outlook.before_moving, now, sheet), [])
    for part in dict.fromkeys(sheet.douse):
        if now.fire[part] >= ship.fire[part]:
            yield Caution("douse_holds", part)
    # In later rounds, the hands who are left at a fire go on dousing it, and nobody moves.
    told: list[Part] = []
    for rounds in range(1, FIRE_WARNING_ROUNDS + 1):
        wrecked = [part for part in PARTS if now.damage[part] >= now.numbers.durability and part not in told]
        yield from (Caution("fire_fells", part, amount=rounds) for part in wrecked)
        told += wrecked
        if not any(now.fire.values()) or (told and rounds == 1):
            return
        sheet = routine(now, sheet)
        now = work(now, sheet, [])
        for _ in range(dry_ticks(position, rounds + 1)):
            now = burn(now, unheld_fires(position.rules, now, sheet), [])


def _guns(ship: Ship, outlook: Outlook) -> Iterator[Caution]:
    """Warn of a silent gun only if it could have hit a target.

    That the guns hold fire, or that one is disabled, the captain is told in any case.
    """
    position = outlook.after_moving
    landed = position.ship(ship.id)
    for gun, side in GUNS.items():
        reason = outlook.guns[gun].silence
        if reason in (None, "holding", "disabled") or outlook.falls:
            continue
        target = aim(position, landed, side, EMPTY_SHEET)
        if isinstance(target, Ship):
            matters = hit_chance(distance(landed.at, target.at), position.rules) > 0
            matters = matters and bool(landed.cards[gun] or landed.crew[gun])
        else:
            matters = target == reason == "cover"
        # After a collision the ships are not where this looks for them.
        matters = matters and not (outlook.collisions and reason in BY_THEIR_COURSE)
        if matters:
            yield Caution("gun_silent", gun, reason=reason)
