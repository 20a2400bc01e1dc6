"""A whole battle between AI captains."""

import random
from collections.abc import Sequence

from bot.ai.captains import CAPTAINS, Level, place_crew
from bot.engine.dice import SEED_BYTES, commitment
from bot.engine.layout import Teams, lay_out
from bot.engine.position import HouseRules, Position
from bot.engine.record import Record, play_round


def play_battle(levels: Sequence[Level], teams: Teams, rules: HouseRules, seed: int) -> Record:
    """`levels` are in seat order. The same arguments give the same record."""

    def generator(purpose: str) -> random.Random:
        # Text seeds are hashed, so no generator tells anything about another.
        return random.Random(f"{seed}:{purpose}")

    dice = generator("dice").randbytes(SEED_BYTES)
    setup = lay_out(len(levels), teams, rules, generator("layout"))
    level = {ship.id: level for ship, level in zip(setup.ships, levels, strict=True)}
    rng = {ship: generator(f"captain {ship}") for ship in level}

    crews = {ship: place_crew(level[ship], setup, ship, rng[ship]) for ship in level}
    rounds = [play_round(setup, dice, crews=crews)]
    while isinstance(position := rounds[-1].position, Position) and not position.outcome:
        orders = {s.id: CAPTAINS[level[s.id]](position, s.id, rng[s.id]) for s in position.aloft()}
        rounds.append(play_round(position, dice, orders=orders))
    return Record(seed=dice.hex(), commitment=commitment(dice), setup=setup, rounds=tuple(rounds))
