"""A whole battle between AI captains."""

import random
from collections.abc import Sequence

from bot import scenarios
from bot.ai.captains import CAPTAINS, Captain, Level, place_crew
from bot.engine.dice import SEED_BYTES, SeededDice, commitment
from bot.engine.layout import Teams, lay_out, team_ids
from bot.engine.position import HouseRules, Position
from bot.engine.record import PlayedRound, Record, play_round
from bot.scenarios import Scenario


def play_battle(
    levels: Sequence[Level | Captain],
    teams: Teams | Sequence[str],
    rules: HouseRules,
    seed: int,
    scenario: Scenario | None = None,
    classes: Sequence[str | None] | None = None,
) -> Record:
    """Play a battle to its end. The same arguments give the same record.

    `levels` and `classes` are in seat order; in place of a level, a seat may have a captain of your own.
    `teams` is a way to split the seats evenly, or each seat's team. A scenario's own sides come first.
    """

    def generator(purpose: str) -> random.Random:
        # Text seeds are hashed, so no generator tells anything about another.
        return random.Random(f"{seed}:{purpose}")

    dice = generator("dice").randbytes(SEED_BYTES)
    if scenario or classes:
        scenario = scenario or scenarios.shipped()
        sides = scenario.sides or _sides(len(levels), teams)
        setup = scenarios.lay_out(scenario, sides, classes, rules, generator("layout"))
    else:
        setup = lay_out(len(levels), teams, rules, generator("layout"))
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


def _sides(ships: int, teams: Teams | Sequence[str]) -> Sequence[str]:
    sides = team_ids(ships, teams) if isinstance(teams, str) else teams  # type: ignore[arg-type]
    if sides is None or len(sides) != ships:
        raise ValueError(f"{ships} ships cannot play with teams={teams}")
    return sides


def _crew_is_placed(scenario: Scenario | None, ship_id: str) -> bool:
    opening = scenario.opening.ships.get(ship_id) if scenario else None
    return bool(opening and opening.crew)
