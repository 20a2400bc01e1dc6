"""What can be said of any battle from its events alone: luck with the guns, and the turning points."""

import math
from collections.abc import Sequence
from statistics import fmean

from bot.ai.combat import D6
from bot.engine.events import Collided, Event, Fell, HitRock, Shot
from bot.engine.gunnery import harm, hit_chance
from bot.engine.position import Sky
from bot.engine.record import PlayedRound
from bot.text.review import Damage

MOST_TURNING_POINTS = 3
TURNING = 4  # A turning point has at least this much damage.
FALL = 12  # A fall counts as this much.


def damage_and_luck(setup: Sky, rounds: Sequence[PlayedRound], ship: str) -> tuple[Damage, Damage, float]:
    """The damage that a ship's guns dealt, the damage that it took from guns, and its luck from -1 to 1.

    A luck of 0.5 says that the same shots would go worse for the ship about three times in four.
    """
    shots = [event for played in rounds for event in played.events if isinstance(event, Shot)]
    dealt, dealt_variance = _damage(setup, [shot for shot in shots if shot.ship == ship])
    taken, taken_variance = _damage(setup, [shot for shot in shots if shot.target == ship])
    gain = (dealt.rolled - dealt.expected) - (taken.rolled - taken.expected)
    variance = dealt_variance + taken_variance
    return dealt, taken, math.erf(gain / math.sqrt(2 * variance)) if variance > 0 else 0.0


def turning_points(rounds: Sequence[PlayedRound]) -> list[int]:
    """The few rounds in which the most ships fell, and the most damage was done."""
    weights = {played.round: sum(map(_weight, played.events)) for played in rounds}
    heaviest = sorted(weights, key=lambda number: -weights[number])[:MOST_TURNING_POINTS]
    return sorted(number for number in heaviest if weights[number] >= TURNING)


def _damage(setup: Sky, shots: Sequence[Shot]) -> tuple[Damage, float]:
    """What the shots did, and the variance of that."""
    expected = variance = 0.0
    for shot in shots:
        chance = hit_chance(shot.distance, setup.rules)
        blows = [harm(d6, setup.rules, setup.ship(shot.ship).numbers)[0] for d6 in D6]
        expected += chance * fmean(blows)
        variance += chance * fmean(blow**2 for blow in blows) - (chance * fmean(blows)) ** 2
    return Damage(rolled=sum(shot.hit.damage for shot in shots if shot.hit), expected=expected), variance


def _weight(event: Event) -> int:
    match event:
        case Shot(hit=hit) if hit:
            return hit.damage
        case HitRock() | Collided():
            return event.damage
        case Fell():
            return FALL
    return 0
