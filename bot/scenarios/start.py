"""Start a battle from a scenario: lay out the sky, and open round 1."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine import setup
from bot.engine.compass import Square
from bot.engine.dice import Dice
from bot.engine.events import Event, WeatherDieRolled, WeatherDrawn, WindRolled
from bot.engine.goals import LAST_ALOFT
from bot.engine.layout import REEFS, SHIP_IDS, STARTS, Start, deal, scatter_rocks, standard_starts
from bot.engine.parts import GUNS, PerPart, per_part
from bot.engine.placement import default_crew
from bot.engine.position import Board, HouseRules, Position, Ship, Sky, Weather
from bot.engine.ruleset import CLASSIC, Ruleset
from bot.scenarios.playable import cut_off, reachable
from bot.scenarios.scenario import DEFAULT_CLASS, Opening, Scenario, ShipOpening


def lay_out(
    scenario: Scenario,
    teams: Sequence[str],
    classes: Sequence[str | None] | None,
    rules: HouseRules | None,
    rng: random.Random,
) -> Sky:
    """Place ships and rocks. `teams` is each seat's team, as `team_ids` gives it, and `classes` its class.

    A class of None is the frigate, and rules of None are the scenario's own. Raises ValueError for a number
    of ships, sides or a class that the scenario does not have.
    """
    if len(teams) not in scenario.starts:
        raise ValueError(f"the scenario has no starts for {len(teams)} ships")
    if scenario.sides and tuple(teams) != scenario.sides:
        raise ValueError(f"the scenario fixes the sides as {', '.join(scenario.sides)}")
    if classes is not None and len(classes) != len(teams):
        raise ValueError(f"{len(teams)} ships need as many classes, not {len(classes)}")
    ships, guns = [], dict.fromkeys(GUNS, int(scenario.opening.loaded))
    for seat, (at, heading) in enumerate(_spots(scenario, teams, rng)):
        opening = scenario.opening.ships.get(SHIP_IDS[seat], ShipOpening())
        ship_class = opening.ship_class or (classes[seat] if classes else None) or DEFAULT_CLASS
        if ship_class not in scenario.classes:
            raise ValueError(f"the scenario has no class {ship_class!r}")
        numbers = scenario.ruleset.numbers(ship_class)
        ship = Ship(
            id=SHIP_IDS[seat],
            team=teams[seat],
            at=at,
            heading=heading,
            ship_class=None
            if ship_class == DEFAULT_CLASS and numbers == scenario.ruleset.ship
            else ship_class,
            crew=per_part(opening.crew or default_crew(numbers)),
            cards=per_part({**guns, **opening.cards}),
            damage=per_part(opening.damage),
            fire=per_part(opening.fire),
        )
        ships.append(ship)
    return Sky(
        rules=rules or scenario.rules,
        board=_with_reefs(scenario, [ship.at for ship in ships], rng),
        ships=tuple(ships),
        ruleset=_ruleset_in_use(scenario, ships),
    ).with_goal(scenario.goal)


def begin(
    scenario: Scenario, sky: Sky, crews: Mapping[str, PerPart], dice: Dice
) -> tuple[Position, list[Event]]:
    """Open round 1 as the engine does, then put in the wind and weather that the scenario fixes.

    The rolls for whatever is fixed are left out of the events.
    """
    position, events = setup.begin(sky, crews, dice)
    opening = scenario.opening
    if opening.wind:
        position = replace(position, wind=opening.wind)
        events = [event for event in events if not isinstance(event, WindRolled)]
    if opening.lasts:
        position = replace(position, weather=replace(position.weather, die=opening.lasts))
        events = [event for event in events if not isinstance(event, WeatherDieRolled)]
    if opening.weather or opening.forecast:
        position = replace(position, weather=_first_weather(position, opening, dice))
        events = [event for event in events if not isinstance(event, WeatherDrawn)]
    return position, events


def _spots(scenario: Scenario, teams: Sequence[str], rng: random.Random) -> Sequence[Start]:
    if scenario.has_standard_starts:
        return standard_starts(teams, rng)
    starts = scenario.starts[len(teams)]
    return starts if scenario.opening.ships or scenario.sides else deal(starts, teams, rng)


def _with_reefs(scenario: Scenario, starts: list[Square], rng: random.Random) -> Board:
    """Add random reefs. If they cut off a ship or the goal, try again with one reef fewer."""
    clear = starts + [square for square, _ in scenario.berths]
    for reefs in range(scenario.reefs, 0, -1):
        rocks = scenario.board.rocks | scatter_rocks(scenario.board, clear, reefs, rng)
        board = replace(scenario.board, rocks=rocks)
        reached = reachable(board, starts[0])
        if reached.issuperset(starts) and not cut_off(scenario, reached):
            return board
    return scenario.board


def _ruleset_in_use(scenario: Scenario, ships: Sequence[Ship]) -> Ruleset:
    """Return the ruleset without the classes that no ship has.

    It is given the scenario's name unless the battle is wholly classic, because `verify` demands a classic
    set-up under the classic ruleset.
    """
    used = {ship.ship_class for ship in ships}
    classes = {key: numbers for key, numbers in scenario.ruleset.classes.items() if key in used}
    ruleset = replace(scenario.ruleset, classes=classes)
    start = (scenario.board, scenario.reefs, scenario.starts, scenario.goal, scenario.opening)
    if ruleset == CLASSIC and start == (Board(), REEFS, STARTS, LAST_ALOFT, Opening()):
        return CLASSIC
    return replace(ruleset, name=scenario.name.en or scenario.name.pl)


def _first_weather(position: Position, opening: Opening, dice: Dice) -> Weather:
    deck = list(position.ruleset.deck)
    for card in filter(None, (opening.weather, opening.forecast)):
        deck.remove(card)
    active = opening.weather or deck.pop(dice.roll(len(deck)) - 1)
    forecast = opening.forecast or deck.pop(dice.roll(len(deck)) - 1)
    return replace(position.weather, active=active, next=forecast, deck=tuple(deck))
