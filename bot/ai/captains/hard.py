"""`hard`: solves the round as a game against its main foe, and draws its orders from the solution."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from operator import add
from statistics import fmean

from bot.ai.combat.odds import main_foe
from bot.ai.combat.options import WRECKED, Option, fighters
from bot.ai.combat.payoff import Duel
from bot.ai.sailing.courses import collision_risk, courses, when_ships_move
from bot.engine.compass import distance
from bot.engine.position import MAX_RANGE, Position, Ship
from bot.engine.sheet import Sheet

STEPS = 60
PLAIN_FOE = 0.5  # how far the foe is trusted to play plainly, and not to see through us
PLAIN_REPLIES = 3
WHIM = 0.01  # lead dealt at random, so that nearly equal options all get played
# The weight of shots traded with an enemy other than the main foe: both ships have other targets.
SIDE_SHOTS_DEALT, SIDE_SHOTS_TAKEN = 0.3, 0.6


def hard(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    position = when_ships_move(position, ship_id)
    ship = position.ship(ship_id)
    foe = main_foe(position, ship, rng)
    duel = Duel(position, *fighters(position, ship, foe))
    for option in duel.us.options:
        option.lead += WHIM * rng.random()
    for other in position.aloft():
        if other not in (ship, foe) and distance(ship.at, other.at) <= MAX_RANGE:
            _mind(position, duel, other)

    played, replies = _solve(duel)
    option = rng.choice(played)
    bearing = Counter(duel.meeting(option, reply).ours.side for reply in replies)
    _, battery = max(enumerate(option.batteries), key=lambda pair: (1 + bearing[pair[0]]) * pair[1].ready)
    return replace(option.course.on(option.plan.sheet), within=battery.within, target=foe.id)


def _mind(position: Position, duel: Duel, other: Ship) -> None:
    """Counts a third ship into our options' leads: it may be in the way, and it may shoot."""
    us = duel.us
    possible = courses(position, other)
    for option in us.options:
        option.lead -= 2 * WRECKED * collision_risk(option.course, possible)
    if other.team == us.ship.team:
        return
    aside = Duel(position, us, fighters(position, other, us.ship)[0])
    replies = _plain_replies(aside)
    for option in us.options:
        dealt, taken = map(fmean, zip(*(aside.hits(option, reply) for reply in replies), strict=True))
        option.lead += (
            SIDE_SHOTS_DEALT * dealt * duel.them.stakes.hit - SIDE_SHOTS_TAKEN * taken * us.stakes.hit
        )


def _steady(options: Sequence[Option]) -> Option:
    """The option that is nearest to holding course and speed."""
    return min(
        options, key=lambda o: (abs(o.course.ship.cards["helm"]), len(o.course.cards.keys() - {"helm"}))
    )


def _plain_replies(duel: Duel) -> list[Option]:
    """What most captains do: hold their course, or take a wise or a greedy one, as if we held ours."""
    ours, theirs = _steady(duel.us.options), duel.them.options
    wise = sorted(theirs, key=lambda reply: duel.value(ours, reply))
    greedy = sorted(theirs, key=lambda reply: -duel.hits(ours, reply)[1] - reply.lead)
    return [_steady(theirs), *wise[:PLAIN_REPLIES], *greedy[:PLAIN_REPLIES]]


def _solve(duel: Duel) -> tuple[list[Option], list[Option]]:
    """Fictitious play: in turn, each ship takes its best option against all that the other has taken.

    How often an option is taken comes close to its share in a mix that the other ship cannot exploit.
    """
    ours, theirs = duel.us.options, duel.them.options

    @cache
    def our_values(reply: Option) -> list[float]:
        return [duel.value(option, reply) for option in ours]

    @cache
    def their_values(option: Option) -> list[float]:
        return [duel.value(option, reply) for reply in theirs]

    plain = [fmean(values) for values in zip(*map(our_values, _plain_replies(duel)), strict=True)]
    gains, losses = [0.0] * len(ours), [0.0] * len(theirs)
    played, replies = [], []
    for step in range(STEPS):
        trust = PLAIN_FOE * (step + 1)
        scores = [(1 - PLAIN_FOE) * gain + trust * guess for gain, guess in zip(gains, plain, strict=True)]
        played.append(ours[scores.index(max(scores))])
        losses = list(map(add, losses, their_values(played[-1])))
        replies.append(theirs[losses.index(min(losses))])
        gains = list(map(add, gains, our_values(replies[-1])))
    settled = STEPS // 3  # the first steps answer too little
    return played[settled:], replies[settled:]
