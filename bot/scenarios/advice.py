"""Advice for an author: what is allowed in a scenario, but is likely to spoil its goal."""

import random
from collections.abc import Iterator

from bot.engine.compass import distance
from bot.engine.goals import Melee, Mission
from bot.engine.movement import FACING
from bot.engine.position import Ship, Sky
from bot.engine.ruleset import ShipNumbers
from bot.scenarios.scenario import Scenario
from bot.scenarios.start import lay_out
from bot.text.catalogue import Words


def advice(t: Words, scenario: Scenario) -> Iterator[str]:
    """A sentence or two for each thing that the author should think about again."""
    if scenario.melee and scenario.melee.fall_costs < Melee.fall_costs:
        yield t(
            "With fall_costs at {cost}, crashing on purpose is a cheap repair, since the ship returns as "
            "good as new. The usual cost is {usual}.",
            cost=scenario.melee.fall_costs,
            usual=Melee.fall_costs,
        )
    if mission := scenario.mission:
        sky = lay_out(scenario, scenario.sides, None, None, random.Random(0))
        yield from _rams(t, scenario, mission, sky)
        yield from _harbour(t, scenario, mission, sky)
    if (by_round := scenario.stars.by_round) and by_round >= scenario.rules.round_limit:
        yield t(
            "Every win earns the star for by_round, since round {n} is the last.",
            n=scenario.rules.round_limit,
        )


def _rams(t: Words, scenario: Scenario, mission: Mission, sky: Sky) -> Iterator[str]:
    for ship in map(sky.ship, mission.protect):
        raider = max(sky.enemies(ship), key=lambda enemy: _top_speed(scenario, enemy))
        durability = min(numbers.durability for numbers in _may_have(scenario, ship))
        fatal = durability - max(ship.damage[part] for part in FACING.values())
        if (speed := _top_speed(scenario, raider)) >= fatal:
            yield t(
                "One ram at speed {fatal} can bring down the protected ship {ship} with no dice, and "
                "{raider} can reach speed {speed}. Give {ship} more durability, or slow its enemies.",
                fatal=fatal,
                ship=ship.id,
                raider=raider.id,
                speed=speed,
            )


def _harbour(t: Words, scenario: Scenario, mission: Mission, sky: Sky) -> Iterator[str]:
    if not (harbour := mission.harbour):
        return
    if len(harbour.arrived(sky)) >= harbour.needed:
        yield t("Enough ships start in the harbour to win in round 1.")
    rounds = scenario.rules.round_limit
    in_time = [
        ship
        for ship in map(sky.ship, harbour.ships)
        if distance(ship.at, harbour.nearest(ship.at)) <= rounds * _top_speed(scenario, ship)
    ]
    if len(in_time) < harbour.needed:
        yield t("The harbour is too far to reach by round {n}, even at top speed.", n=rounds)


def _may_have(scenario: Scenario, ship: Ship) -> list[ShipNumbers]:
    """The ship's numbers, or those of every class if its captain may choose one."""
    opening = scenario.opening.ships.get(ship.id)
    if ship.id in scenario.ai or (opening and opening.ship_class):
        return [ship.numbers]
    return [scenario.ruleset.numbers(key) for key in scenario.classes]


def _top_speed(scenario: Scenario, ship: Ship) -> int:
    """Its speed with a full furnace and full sails, in the best wind that the weather deck holds."""
    winds = {scenario.ruleset.weather[card].wind_strength for card in scenario.ruleset.deck}
    return max(numbers.top_speed(wind) for numbers in _may_have(scenario, ship) for wind in winds)
