"""A whole battle between AI captains."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar, get_args

from bot import scenarios
from bot.ai.captains import CAPTAINS, LEVELS, Captain, Level, place_crew
from bot.engine.dice import SEED_BYTES, SeededDice, commitment
from bot.engine.layout import SHIP_IDS, TEAM_IDS, Teams, lay_out, team_ids
from bot.engine.position import MAX_SHIPS, MIN_SHIPS, HouseRules, Position
from bot.engine.record import PlayedRound, Record, play_round
from bot.scenarios import AiLevel, Scenario

_Named = TypeVar("_Named")


def play_battle(
    levels: Sequence[Level | Captain],
    teams: Teams | Sequence[str] = "auto",
    rules: HouseRules | None = None,
    seed: int = 0,
    scenario: Scenario | str | Path | None = None,
    classes: Sequence[str | None] | None = None,
) -> Record:
    """Play a battle to its end. The same arguments give the same record, and bad ones raise ValueError.

    `levels` and `classes` are in seat order; in place of a level, a seat may have a captain of your own.
    `levels` may leave out the ships that the scenario gives to the AI. `teams` is as `split` takes it, and a
    scenario's own sides come first. `scenario` may be a shipped one's name, or a file. Rules of None are the
    scenario's.
    """

    def generator(purpose: str) -> random.Random:
        # Text seeds are hashed, so no generator tells anything about another.
        return random.Random(f"{seed}:{purpose}")

    if isinstance(levels, str) or not all(callable(level) or level in LEVELS for level in levels):
        raise ValueError(f"levels must list functions, or some of {', '.join(LEVELS)}; got {levels!r}")
    if isinstance(scenario, str | Path):
        scenario = scenarios.find_scenario(str(scenario))
    dice = generator("dice").randbytes(SEED_BYTES)
    if scenario or classes:
        scenario = scenario or scenarios.shipped()
        levels = fill_seats(scenario, levels)
        sides = scenario.sides or split(len(levels), teams)
        setup = scenarios.lay_out(scenario, sides, classes, rules, generator("layout"))
    else:
        setup = lay_out(len(levels), split(len(levels), teams), rules or HouseRules(), generator("layout"))
    seats = {ship.id: level for ship, level in zip(setup.ships, levels, strict=True)}
    captains = {ship: level if callable(level) else CAPTAINS[level] for ship, level in seats.items()}
    rng = {ship: generator(f"captain {ship}") for ship in seats}

    crews = {
        ship: setup.ship(ship).crew
        if callable(level) or _crew_is_placed(scenario, ship)
        else place_crew(level, setup, ship, rng[ship])
        for ship, level in seats.items()
    }
    if scenario:
        opened, events = scenarios.begin(scenario, setup, crews, SeededDice(dice, 0))
        rounds = [PlayedRound(round=0, crews=crews, events=tuple(events), position=opened)]
    else:
        rounds = [play_round(setup, dice, crews=crews)]
    while isinstance(position := rounds[-1].position, Position) and not position.outcome:
        orders = {s.id: captains[s.id](position, s.id, rng[s.id]) for s in position.aloft()}
        rounds.append(play_round(position, dice, orders=orders))
    return Record(seed=dice.hex(), commitment=commitment(dice), setup=setup, rounds=tuple(rounds))


def fill_seats(scenario: Scenario, named: Sequence[_Named]) -> Sequence[_Named | AiLevel]:
    """Each ship's captain, given those of all the ships or of the open seats alone."""
    ships, open_ships = SHIP_IDS[: len(scenario.sides)], scenario.open_ships
    if not ships or len(named) == len(ships):
        return named
    if len(named) != len(open_ships):
        seats = f"each open seat ({', '.join(open_ships)}), or for " if scenario.ai else ""
        raise ValueError(f"name a captain for {seats}all {len(ships)} ships (got {len(named)})")
    return [scenario.ai[ship] if ship in scenario.ai else named[open_ships.index(ship)] for ship in ships]


def split(ships: int, teams: Teams | Sequence[str]) -> tuple[str, ...]:
    """Each seat's team, given a way to split evenly, the sides' sizes as in "2v3", or the teams as a list."""
    if not MIN_SHIPS <= ships <= MAX_SHIPS:
        raise ValueError(f"a battle has {MIN_SHIPS} to {MAX_SHIPS} ships, not {ships}")
    if not isinstance(teams, str):
        sides = tuple(teams)
    elif sizes := side_sizes(teams):
        sides = tuple(team for team, size in zip(TEAM_IDS, sizes, strict=False) for _ in range(size))
    elif teams not in get_args(Teams):
        ways = ", ".join(get_args(Teams))
        raise ValueError(f"{teams!r} is not {ways}, or the sizes of two or three sides, such as 2v3")
    elif even := team_ids(ships, teams):  # type: ignore[arg-type]
        sides = even
    else:
        raise ValueError(f"{ships} ships cannot be split into {teams} equal teams; give sizes, such as 2v3")
    if len(sides) != ships:
        raise ValueError(f"these teams need {len(sides)} captains, not {ships}")
    return sides


def side_sizes(teams: str) -> list[int]:
    """The numbers in a text such as "2v3". Any other text has none."""
    return [int(size) for size in teams.split("v")] if re.fullmatch(r"[1-5](v[1-5]){1,2}", teams) else []


def _crew_is_placed(scenario: Scenario | None, ship_id: str) -> bool:
    if scenario is None:
        return False
    opening = scenario.opening.ships.get(ship_id)
    return not scenario.captains_place_crews or bool(opening and opening.crew)
