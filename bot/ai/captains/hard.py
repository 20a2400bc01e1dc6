"""`hard`: solves the round as a game against its main foe, and draws its orders from the solution."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from operator import add
from statistics import fmean

from bot.ai.combat.options import WRECKED, Option, fighters
from bot.ai.combat.payoff import PULL, Duel
from bot.ai.combat.shots import expected_hits
from bot.ai.combat.targets import main_foe
from bot.ai.crew.crew_orders import ready_guns
from bot.ai.sailing.beacon import beacon_points
from bot.ai.sailing.courses import collision_risk, courses, when_ships_move
from bot.ai.sailing.routes import Routes
from bot.engine.compass import distance
from bot.engine.position import Position, Ship
from bot.engine.ruleset import LONGEST_RANGE
from bot.engine.sheet import Sheet

STEPS = 36
# The chances that the foe plays plainly, and that it reckons on plain play from us. Else it sees through us.
PLAIN_FOE, CLEVER_FOE = 0.3, 0.55
CLEVER_TRUST = 0.5  # how far a clever foe trusts us to play plainly
PER_POINT = 0.7  # lead for a point at the beacon
IDLE = 0.3  # lead lost by lying still with no shot
PLAIN_REPLIES = 3
WHIM = 0.01  # lead dealt at random, so that nearly equal options all get played
# The weight of shots traded with an enemy other than the main foe: both ships have other targets.
SIDE_SHOTS_DEALT, SIDE_SHOTS_TAKEN = 0.3, 0.6


def hard(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """The sheet of a captain who first solves the round from the foe's seat, and then from its own."""
    position = when_ships_move(position, ship_id)
    ship = position.ship(ship_id)
    foe = main_foe(position, ship, rng)
    duel = Duel(position, *fighters(position, ship, foe))
    for fighter in (duel.us, duel.them):
        points = beacon_points(position, fighter.ship)
        for option in fighter.options:
            option.lead += PER_POINT * points(option.course.landed)
    clever, _ = _solve(
        mirrored := Duel(position, duel.them, duel.us), [(CLEVER_TRUST, _plain_replies(mirrored))]
    )

    to_foe = Routes(position.board, (foe.at, foe.at))
    for option in duel.us.options:
        at = option.course.landed.at
        detour = max(0, to_foe.steps(at) - distance(at, foe.at))
        idle = at == ship.at and not expected_hits(
            position, option.course.landed, ready_guns(ship, option.course.on(option.plan.sheet)), foe
        )
        option.lead += WHIM * rng.random() - PULL * detour - IDLE * idle
    for other in position.aloft():
        if other not in (ship, foe) and distance(ship.at, other.at) <= LONGEST_RANGE:
            _mind(position, duel, other)

    played, replies = _solve(duel, [(PLAIN_FOE, _plain_replies(duel)), (CLEVER_FOE, clever)])
    option = rng.choice(played)
    bearing = Counter(duel.meeting(option, reply).ours.side for reply in replies + clever)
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


def _solve(duel: Duel, guesses: list[tuple[float, list[Option]]]) -> tuple[list[Option], list[Option]]:
    """Fictitious play: in turn, each ship takes its best option against all that the other has taken.

    How often an option is taken comes close to its share in a mix that the other ship cannot exploit.
    Each of `guesses` is a chance that the foe does not see through us, with the options that it then takes.
    """
    ours, theirs = duel.us.options, duel.them.options

    @cache
    def our_values(reply: Option) -> list[float]:
        return [duel.value(option, reply) for option in ours]

    @cache
    def their_values(option: Option) -> list[float]:
        return [duel.value(option, reply) for reply in theirs]

    guessed = [0.0] * len(ours)
    for chance, options in guesses:
        for reply, times in Counter(options).items():
            share = chance * times / len(options)
            guessed = [sum_ + share * value for sum_, value in zip(guessed, our_values(reply), strict=True)]
    doubt = 1 - sum(chance for chance, _ in guesses)
    gains, losses = [0.0] * len(ours), [0.0] * len(theirs)
    played, replies = [], []
    for step in range(STEPS):
        scores = [doubt * gain + (step + 1) * guess for gain, guess in zip(gains, guessed, strict=True)]
        played.append(ours[scores.index(max(scores))])
        losses = list(map(add, losses, their_values(played[-1])))
        replies.append(theirs[losses.index(min(losses))])
        gains = list(map(add, gains, our_values(replies[-1])))
    settled = STEPS // 3  # the first steps answer too little
    return played[settled:], replies[settled:]
