"""What really differs between two sheets: the engine plays both against the enemy's likely replies."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.engine.compass import distance
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, Event, HitRock, Sailed, Shot
from bot.engine.gunnery import D20, broadside, hit_chance
from bot.engine.parts import DRIVE, GUNS, MOVES_TO, PARTS, Part, Side
from bot.engine.position import Position, Ship
from bot.engine.round import resolve
from bot.engine.sheet import Sheet
from bot.text.review import Difference, Matter

MOST = 2  # So many differences are told of the round itself, and as many of the crew.
LIKELIER = 0.12  # Two chances that differ by less are not worth a word.
NEARER = 1.5  # Nor are two distances that differ by fewer squares.


@dataclass(frozen=True)
class _Round:
    """A round as it goes against one reply, if every shot misses."""

    position: Position
    ship: Ship
    foe: Ship
    events: Sequence[Event]

    def hit_by(self, ship: Ship) -> float:
        """The chance that at least one of that ship's shots hits."""
        shots = [event for event in self.events if isinstance(event, Shot) and event.ship == ship.id]
        return 1 - math.prod(1 - hit_chance(shot.distance, self.position.rules) for shot in shots)


class _Misses(RandomDice):
    def roll(self, sides: int) -> int:
        return 1 if sides == D20 else super().roll(sides)


_Measure = Callable[[_Round], float]
# The better sheet has more of each of these if the sign is 1, and less if it is -1. The weightiest is first.
_RISKS: dict[Matter, tuple[int, _Measure]] = {
    "falls": (-1, lambda r: not r.ship.aloft),
    "rock": (-1, lambda r: any(isinstance(e, HitRock) and e.ship == r.ship.id for e in r.events)),
    "collision": (-1, lambda r: any(isinstance(event, Collided) for event in r.events)),
    "ram": (1, lambda r: any(isinstance(event, Collided) for event in r.events)),
    "beacon": (1, lambda r: bool(r.position.beacon and r.position.beacon.holds(r.ship.at))),
    "hit": (1, lambda r: r.hit_by(r.ship)),
    "be_hit": (-1, lambda r: r.hit_by(r.foe)),
}
_PROSPECTS: dict[Matter, tuple[int, _Measure]] = {
    "edge": (-1, lambda r: any(_halted_at_edge(event, r.ship) for event in r.events)),
    "abeam": (1, lambda r: _loaded_toward(r.ship, r.foe)),
    "their_guns": (-1, lambda r: _loaded_toward(r.foe, r.ship)),
}


def differences(
    position: Position, ship_id: str, played: Sheet, better: Sheet, replies: Sequence[tuple[Sheet, float]]
) -> list[Difference]:
    """The weightiest ways in which the better sheet does more. `replies` are the enemy's, with chances."""
    ship = position.ship(ship_id)
    (foe,) = position.enemies(ship)

    def rounds(sheet: Sheet) -> Iterator[_Round]:
        for reply, _ in replies:
            after, events = resolve(position, {ship.id: sheet, foe.id: reply}, _Misses(random.Random(0)))
            yield _Round(after, after.ship(ship.id), after.ship(foe.id), events)

    both, chances = (list(rounds(played)), list(rounds(better))), [chance for _, chance in replies]

    def means(measure: _Measure) -> list[float]:
        return [sum(measure(r) * chance for r, chance in zip(each, chances, strict=True)) for each in both]

    def likelier(matters: dict[Matter, tuple[int, _Measure]]) -> Iterator[Difference]:
        for matter, (sign, measure) in matters.items():
            old, new = means(measure)
            if sign * (new - old) >= LIKELIER:
                yield Difference(matter, round(100 * old), round(100 * new))

    def of_the_course() -> Iterator[Difference]:
        yield from likelier(_PROSPECTS)
        old, new = means(lambda r: distance(r.ship.at, r.foe.at))
        if abs(new - old) >= NEARER:
            yield Difference("nearer" if new < old else "further", round(old), round(new))

    risks = list(likelier(_RISKS))
    if not risks and any(played.setting(ship, part) != better.setting(ship, part) for part in DRIVE):
        risks = list(of_the_course()) or [Difference("course")]
    likeliest = (each[chances.index(max(chances))].ship for each in both)
    crew = [*_in_the_jobs(ship, played, better), *_on_deck(*likeliest)]
    return [*risks[:MOST], *crew[:MOST]] or [Difference("stations")]


def _in_the_jobs(ship: Ship, played: Sheet, better: Sheet) -> Iterator[Difference]:
    for part in ship.fires_by_danger():
        if better.douse.count(part) > played.douse.count(part):
            yield Difference("douse", played.douse.count(part), better.douse.count(part), part)
    for part in PARTS:
        if better.repair.count(part) > played.repair.count(part):
            yield Difference("repair", played.repair.count(part), better.repair.count(part), part)
    if better.setting(ship, "sails") > played.setting(ship, "sails"):
        yield Difference("sails")


def _on_deck(played: Ship, better: Ship) -> Iterator[Difference]:
    """Compare the decks as the round leaves them."""
    for part in better.fires_by_danger()[:1]:
        if _walk_to(better, part, better.fire[part]) < _walk_to(played, part, better.fire[part]):
            yield Difference("to_fire", part=part)
    steering: tuple[Part, ...] = ("helm", "furnace")
    for part in steering:
        if better.disabled(part) and _walk_to(better, part, 1) < _walk_to(played, part, 1):
            yield Difference("to_repair", part=part)
        elif better.crew[part] and not (played.crew[part] or better.disabled(part)):
            yield Difference("manned", part=part)
    unset = not (better.cards["sails"] or better.disabled("sails"))
    if unset and _walk_to(better, "sails", 1) < _walk_to(played, "sails", 1):
        yield Difference("to_sails")
    if (new := len(better.loaded_guns())) > (old := len(played.loaded_guns())):
        yield Difference("loaded", old, new)
    if (new := _gunners(better)) > (old := _gunners(played)):
        yield Difference("gunners", old, new)
        return
    gains = {side: _walk_to_guns(played, side) - _walk_to_guns(better, side) for side in GUNS.values()}
    if gains[side := max(gains, key=gains.__getitem__)] > 0:
        yield Difference("to_port" if side == "port" else "to_starboard")


def _walk_to(ship: Ship, goal: Part, jobs: int) -> int:
    """How many moves it takes to bring the hands for so many jobs to a part."""
    numbers = ship.numbers
    each = max(numbers.crew_to_douse, numbers.crew_to_repair, numbers.crew_to_set_sails)
    steps = sorted(MOVES_TO[goal][part] for part in PARTS for _ in range(ship.crew[part]))
    return sum(steps[: each * jobs])


def _walk_to_guns(ship: Ship, side: Side) -> int:
    """How many moves would bring every hand to one of that side's working guns."""
    guns = [gun for gun in GUNS if GUNS[gun] == side and not ship.disabled(gun)]
    return sum(min((MOVES_TO[gun][part] for gun in guns), default=0) * ship.crew[part] for part in PARTS)


def _gunners(ship: Ship) -> int:
    return sum(bool(ship.crew[gun]) for gun in GUNS if not ship.disabled(gun))


def _loaded_toward(ship: Ship, target: Ship) -> bool:
    return broadside(ship.at, ship.heading, target.at) in {GUNS[gun] for gun in ship.loaded_guns()}


def _halted_at_edge(event: Event, ship: Ship) -> bool:
    return isinstance(event, Sailed) and event.ship == ship.id and event.halt == "edge"
