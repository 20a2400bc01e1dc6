"""The crew's plans worth a thought in a fight between two ships, each judged by the race that it leads to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.ai.crew import crew_orders
from bot.ai.crew.crew_orders import SIDES, Bill
from bot.compat.retired.solver.crew_forecast import (
    Climate,
    Deck,
    Handling,
    after_jobs,
    drill,
    follow,
    ticks_a_round,
)
from bot.compat.retired.solver.odds import Matchup, Prospect, frailty, mean_blow, race
from bot.engine.compass import distance
from bot.engine.crew import walk
from bot.engine.gunnery import hit_chance
from bot.engine.parts import PARTS
from bot.engine.position import Position, Ship, WeatherCard
from bot.engine.sheet import Sheet

ROUNDS_AHEAD = 7
USUAL_DISTANCE = 12  # at which ships trade shots, once they have met
AMPLE_RANGE = 15  # weather with a shorter range slows the fight
CLOSING = 4  # squares a round
OTHER_SIDE = 0.45  # the chance to bring the other broadside to bear by the next round
LEAST_HIT = 0.1  # of lead: no battle is so surely won or lost that a hit means nothing
# How well a ship brings its guns to bear, and keeps out of the way of its foe's.
HANDLING: dict[Handling, float] = {"free": 1.0, "no_stoker": 0.9, "no_furnace": 0.7, "no_steering": 0.45}


@dataclass(frozen=True)
class Plan:
    sheet: Sheet  # without helm, furnace, sails and anchor
    bill: Bill
    later: Ship  # after the round, if no gun fires
    lead: float


class Stakes(NamedTuple):
    """What the race says about one of its two ships."""

    plans: list[Plan]  # the best first
    hit: float  # the lead that it loses by being hit
    usual_chance: float  # of a hit, as the race has it for the next round
    climate: Climate  # of the next round
    matchup: Matchup = Matchup()


class _Run(NamedTuple):
    sheet: Sheet
    bill: Bill
    later: Ship
    prospects: list[Prospect]


def weather_in(position: Position, rounds: int) -> WeatherCard:
    """As far as the table tells: the forecast is taken to last three ticks, and then it is fair."""
    weather = position.weather
    ticks = rounds * ticks_a_round(position.rules)
    return weather.active if ticks < weather.die else weather.next if ticks < weather.die + 3 else "fair"


def weigh(position: Position, ship: Ship, foe: Ship) -> tuple[Stakes, Stakes]:
    """Each ship's plans, raced against the other's best."""
    rules = position.rules
    left = rules.round_limit - position.round
    weathers = [weather_in(position, n) for n in range(min(left, ROUNDS_AHEAD) + 1)]
    climates = [Climate.of(rules, weather, position.ruleset) for weather in weathers]
    apart, blow = (
        distance(ship.at, foe.at),
        (mean_blow(rules, ship.numbers) + mean_blow(rules, foe.numbers)) / 2,
    )
    chances = [
        hit_chance(max(USUAL_DISTANCE, apart - CLOSING * (n + 1)), rules)
        * min(1, position.ruleset.weather[weather].gun_range / AMPLE_RANGE)
        for n, weather in enumerate(weathers)
    ]

    def lead(ours: _Run, theirs: _Run, taken: float = 0) -> float:
        return race(ours.prospects, theirs.prospects, chances, blow, left <= ROUNDS_AHEAD, taken)

    def stakes(runs: list[_Run], against: _Run, matchup: Matchup) -> tuple[Stakes, _Run]:
        ranked = sorted(((lead(run, against), run) for run in runs), key=lambda pair: -pair[0])
        best, run = ranked[0]
        plans = [Plan(run.sheet, run.bill, run.later, value) for value, run in ranked]
        hit = max(LEAST_HIT, best - lead(run, against, taken=1))
        return Stakes(plans, hit, chances[min(1, left)], climates[min(1, left)], matchup), run

    at_us, at_them = Matchup.of(ship, foe), Matchup.of(foe, ship)
    our_runs, their_runs = _runs(ship, climates, at_us), _runs(foe, climates, at_them)
    theirs, their_best = stakes(their_runs, max(our_runs, key=lambda run: lead(run, their_runs[0])), at_them)
    return stakes(our_runs, their_best, at_us)[0], theirs


def _bills(ship: Ship) -> Iterator[Bill]:
    fires = tuple(crew_orders.fires_by_danger(ship))
    duties = [Bill(put_out=fires), Bill()]
    for fire in fires[:2]:
        others = tuple(other for other in fires if other != fire)
        duties += [Bill(put_out=(fire,)), Bill(hold=(fire,)), Bill(put_out=(fire,), hold=others[:1])]
    duties.append(Bill(hold=fires[:2]))
    broken = sorted(filter(ship.disabled, PARTS), key=lambda part: (part != "helm", -ship.damage[part]))
    duties += [Bill(repair=part, put_out=(part,) if ship.fire[part] else ()) for part in broken[:2]]
    if broken:
        duties.append(Bill(put_out=fires, repair=broken[0]))
    for duty in dict.fromkeys(duties):
        for side in (*SIDES, None):
            yield duty._replace(side=side)


def _runs(ship: Ship, climates: list[Climate], matchup: Matchup) -> list[_Run]:
    """Each bill begun at once, or after one more round at the guns."""
    runs = []
    for bill in _bills(ship):
        sheet, later = follow(ship, bill, climates[0])
        runs.append(_Run(sheet, bill, later, _prospects(later, bill, climates, matchup)))
        if bill.side and bill.hold == () and bill.repair is None:
            standing = crew_orders.jobs(ship, Bill())
            later = after_jobs(ship, standing, climates[0])
            for opening in (standing, *islice(crew_orders.volleys(ship, standing, bill.side), 2)):
                if opening != sheet:
                    walked = walk(later, opening, [])
                    runs.append(_Run(opening, bill, walked, _prospects(walked, bill, climates, matchup)))
    return runs


def _left_of(bill: Bill, deck: Deck) -> Bill:
    """Without the fires that are out, so that bills which have come to the same share their drills."""
    if all(deck.fire[PARTS.index(part)] for part in bill.put_out):
        return bill
    return bill._replace(put_out=tuple(part for part in bill.put_out if deck.fire[PARTS.index(part)]))


def _prospects(ship: Ship, bill: Bill, climates: list[Climate], matchup: Matchup) -> list[Prospect]:
    """The first is this round's, whose shots are counted elsewhere."""
    rules = climates[0].rules
    deck = Deck.of(ship)
    prospects = [Prospect(0, 1, frailty(deck.damage, rules, matchup), sum(deck.damage), sum(deck.fire))]
    last = None
    for climate in climates[1:]:
        if prospects[-1].frailty is None:
            prospects.append(prospects[-1])
            continue
        bill = _left_of(bill, deck)
        deck, guns, side, handling = drill(deck, bill, climate)
        shots = guns[side] * (1 if last in (None, side) else OTHER_SIDE)
        last = side if shots else None
        prospects.append(
            Prospect(
                shots,
                HANDLING[handling],
                frailty(deck.damage, rules, matchup),
                sum(deck.damage),
                sum(deck.fire),
            )
        )
    return prospects
