"""How much more a ship can take, and which of two ships will probably fall first."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.engine.compass import distance
from bot.engine.gunnery import harm
from bot.engine.parts import DURABILITY, PARTS
from bot.engine.position import HouseRules, Position, Ship

FIRE_AS_DAMAGE = 1  # what a fire that is not lit yet will probably add
DISARRAY = 0.1  # the share of its shots that a ship loses for each hit, to broken guns and fires
LATE = 0.25  # lead for each marker of damage or fire that is left when the race ends
UPSET = 0.0005  # the least chance that any ship has
DOUBT = 6.0  # leads this big are trusted less and less
_D6 = range(1, 7)


class Frailty(NamedTuple):
    """A ship is still aloft after `n` more hits with a chance of about exp(-(a n + b n² + c n³))."""

    a: float
    b: float
    c: float


class Prospect(NamedTuple):
    """One of a ship's coming rounds."""

    shots: float
    handling: float
    frailty: Frailty | None  # after it; None if fire has brought the ship down
    damage: int
    fire: int


@lru_cache(maxsize=64)
def _breaking(rules: HouseRules, left: int) -> tuple[float, ...]:
    """A part's terms in `Frailty`: the chance that it breaks at exactly the first, second or third hit."""
    blows = [damage + FIRE_AS_DAMAGE * fire for damage, fire in (harm(d6, rules) for d6 in _D6)]
    return tuple(
        sum(sum(hits[:-1]) < left <= sum(hits) for hits in product(blows, repeat=n))
        / (len(blows) * len(PARTS)) ** n
        / math.factorial(n)
        for n in (1, 2, 3)
    )


@lru_cache(maxsize=2048)
def frailty(damage: tuple[int, ...], rules: HouseRules) -> Frailty | None:
    if max(damage) >= DURABILITY:
        return None
    return Frailty(*map(sum, zip(*(_breaking(rules, DURABILITY - taken) for taken in damage), strict=True)))


@lru_cache(maxsize=2048)
def toughness(damage: tuple[int, ...], rules: HouseRules) -> float:
    """About how many more hits the ship will take."""
    if not (terms := frailty(damage, rules)):
        return 0.0
    return sum(math.exp(-n * (terms.a + n * (terms.b + n * terms.c))) for n in range(16))


@lru_cache(maxsize=2048)
def fatal_chance(damage: tuple[int, ...], rules: HouseRules) -> float:
    """That the next hit brings the ship down."""
    blows = [harm(d6, rules)[0] for d6 in _D6]
    return sum(taken + blow >= DURABILITY for taken in damage for blow in blows) / (len(damage) * len(blows))


def crash_in_hits(before: Ship, after: Ship, rules: HouseRules) -> float:
    """How many hits would have done as much harm."""
    old, new = tuple(before.damage.values()), tuple(after.damage.values())
    return max(toughness(old, rules) - toughness(new, rules), (sum(new) - sum(old)) / mean_blow(rules))


def main_foe(position: Position, ship: Ship, rng: random.Random) -> Ship:
    """The nearest enemy, or one a little further off that is nearer to falling. Ties go by lot."""

    def remoteness(enemy: Ship) -> float:
        hits_left = toughness(tuple(enemy.damage.values()), position.rules)
        return distance(ship.at, enemy.at) + hits_left + rng.random()

    return min(position.enemies(ship), key=remoteness)


def mean_blow(rules: HouseRules) -> float:
    return sum(harm(d6, rules)[0] for d6 in _D6) / len(_D6)


def logistic(lead: float) -> float:
    """The chance that a lead stands for."""
    return 0.5 + 0.5 * math.tanh(lead / 2)


def race(
    ours: Sequence[Prospect],
    theirs: Sequence[Prospect],
    chances: Sequence[float],
    blow: float,
    to_the_limit: bool,
    taken: float = 0.0,
) -> float:
    """Our lead, as the log of our odds, if both ships trade shots at these chances, round by round.

    `blow` is a hit's damage, and `taken` the hits that we start with.
    `to_the_limit` says that the last round is the battle's last.
    """
    dealt, won, we_fly, they_fly = 0.0, 0.0, 1.0, 1.0
    for us, them, chance in zip(ours, theirs, chances, strict=True):
        taken, dealt = (
            taken
            + chance * them.shots * them.handling / math.sqrt(us.handling) * math.exp(-DISARRAY * dealt),
            dealt + chance * us.shots * us.handling / math.sqrt(them.handling) * math.exp(-DISARRAY * taken),
        )
        we_still, they_still = min(we_fly, _aloft(us, taken)), min(they_fly, _aloft(them, dealt))
        won += (they_fly - they_still) * (we_fly + we_still) / 2
        we_fly, they_fly = we_still, they_still
    ahead = theirs[-1].damage - ours[-1].damage + blow * (dealt - taken)
    if not to_the_limit:
        ahead = LATE * (ahead + theirs[-1].fire - ours[-1].fire)
    chance = UPSET + (1 - 2 * UPSET) * (won + we_fly * they_fly * logistic(ahead))
    return DOUBT * math.asinh(math.log(chance / (1 - chance)) / DOUBT)


def _aloft(prospect: Prospect, hits: float) -> float:
    if prospect.frailty is None:
        return 0.0
    a, b, c = prospect.frailty
    return math.exp(-hits * (a + hits * (b + hits * c)))
