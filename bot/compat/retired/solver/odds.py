"""How much more a ship can take, and which of two ships will probably fall first."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.ai.combat.targets import D6, mean_hit
from bot.engine.gunnery import harm
from bot.engine.parts import PARTS
from bot.engine.position import HouseRules, Ship
from bot.engine.ruleset import CLASSIC, ShipNumbers

FIRE_AS_DAMAGE = 1  # what a fire that is not lit yet will probably add
DISARRAY = 0.1  # the share of its shots that a ship loses for each hit, to broken guns and fires
LATE = 0.25  # lead for each marker of damage or fire that is left when the race ends
UPSET = 0.0005  # the least chance that any ship has
DOUBT = 6.0  # leads this big are trusted less and less
LEAST_BLOW = 0.5  # so that damage can be counted in hits even if the guns only start fires


class Frailty(NamedTuple):
    """A ship is still aloft after `n` more hits with a chance of about exp(-(a n + b n² + c n³))."""

    a: float
    b: float
    c: float


class Matchup(NamedTuple):
    """A ship's hull, and the guns that fire at it."""

    durability: int = CLASSIC.ship.durability
    guns: ShipNumbers = CLASSIC.ship

    @classmethod
    def of(cls, ship: Ship, foe: Ship) -> "Matchup":
        return cls(ship.numbers.durability, foe.numbers)


_CLASSIC = Matchup()


class Prospect(NamedTuple):
    """One of a ship's coming rounds."""

    shots: float
    handling: float
    frailty: Frailty | None  # after it; None if fire has brought the ship down
    damage: int
    fire: int


@lru_cache(maxsize=64)
def _breaking(rules: HouseRules, guns: ShipNumbers, left: int) -> tuple[float, ...]:
    """A part's terms in `Frailty`: the chance that it breaks at exactly the first, second or third hit."""
    blows = [damage + FIRE_AS_DAMAGE * fire for damage, fire in (harm(d6, rules, guns) for d6 in D6)]
    return tuple(
        sum(sum(hits[:-1]) < left <= sum(hits) for hits in product(blows, repeat=n))
        / (len(blows) * len(PARTS)) ** n
        / math.factorial(n)
        for n in (1, 2, 3)
    )


@lru_cache(maxsize=2048)
def frailty(damage: tuple[int, ...], rules: HouseRules, matchup: Matchup = _CLASSIC) -> Frailty | None:
    """None for a ship that has fallen."""
    if max(damage) >= matchup.durability:
        return None
    return Frailty(
        *map(
            sum,
            zip(
                *(_breaking(rules, matchup.guns, matchup.durability - taken) for taken in damage), strict=True
            ),
        )
    )


@lru_cache(maxsize=2048)
def toughness(damage: tuple[int, ...], rules: HouseRules, matchup: Matchup = _CLASSIC) -> float:
    """About how many more hits the ship will take."""
    if not (terms := frailty(damage, rules, matchup)):
        return 0.0
    return sum(math.exp(-n * (terms.a + n * (terms.b + n * terms.c))) for n in range(16))


@lru_cache(maxsize=2048)
def fatal_chance(damage: tuple[int, ...], rules: HouseRules, matchup: Matchup = _CLASSIC) -> float:
    """That the next hit brings the ship down."""
    blows = [harm(d6, rules, matchup.guns)[0] for d6 in D6]
    return sum(taken + blow >= matchup.durability for taken in damage for blow in blows) / (
        len(damage) * len(blows)
    )


def crash_in_hits(before: Ship, after: Ship, rules: HouseRules, matchup: Matchup = _CLASSIC) -> float:
    """How many hits would have done as much harm."""
    old, new = tuple(before.damage.values()), tuple(after.damage.values())
    return max(
        toughness(old, rules, matchup) - toughness(new, rules, matchup),
        (sum(new) - sum(old)) / mean_blow(rules, matchup.guns),
    )


def mean_blow(rules: HouseRules, guns: ShipNumbers = CLASSIC.ship) -> float:
    """The damage of a hit by these guns."""
    return max(LEAST_BLOW, mean_hit(guns, rules)[0])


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
