"""Holds the compiled copies to the engine and the bot: the same picks must lead to the same views."""

import argparse
import random

import numpy as np

from bot.ai.learned import views
from bot.ai.learned.picks import NO_MOVE, WITHIN, Menu, Picks
from bot.ai.learned.trial import Trial, option_of
from bot.engine.dice import RandomDice
from bot.engine.position import Position
from bot.engine.round import resolve
from bot.engine.weather import SteadyDice, move_weather_on
from training.arena import Arena
from training.openings import opening
from training.records import pack
from training.sheets import open_picks


def by_lot(menu: Menu, rng: random.Random) -> Picks:
    moves: tuple[int, ...] = ()
    while (links := menu.moves(moves)) and rng.random() < 0.6:
        moves += (rng.choice(links),)
    duties = tuple(map(rng.choice, menu.duties))
    return Picks(rng.choice(menu.courses), rng.choice(menu.rigs), moves, duties, rng.randrange(len(WITHIN)))


def check_round(position: Position, rng: random.Random) -> Position:
    """Plays a round both ways, and gives the position after it. Raises AssertionError at a difference."""
    moving, was_wet = position, [False, False]
    for tick in range(2 * (position.rules.clock == "turn")):
        was_wet[tick], moving = moving.conditions.wet, move_weather_on(moving, SteadyDice(position), [])
    arena = Arena(pack([moving]), 1, 1)
    arena.skies[:], arena.ships[:] = pack([moving])
    arena.skies["was_wet"] = was_wet
    pairs = [position.ships, position.ships[::-1]]
    before = [views.before_orders(moving, *pair) for pair in pairs]
    np.testing.assert_allclose(arena.look()[0], before, atol=1e-5)

    menus = [Menu(*pair, position.rules) for pair in pairs]
    masks = [np.zeros((2, size), np.bool_) for size in (25, 6, 32)]
    open_picks(arena.ships, *masks, np.zeros((2, 9), np.int64))
    for menu, *rows in zip(menus, *masks, strict=True):
        duties = [4 * place + duty for place, among in enumerate(menu.duties) for duty in among]
        assert [np.flatnonzero(row).tolist() for row in rows] == [menu.courses, menu.rigs, duties]

    picks = [by_lot(menu, rng) for menu in menus]
    rows = [[p.course, p.rig, *(*p.moves, *[NO_MOVE] * 3)[:3], *p.duties, p.within] for p in picks]
    arena.try_sheets(np.array(rows))
    sheets = {s.id: menu.sheet(p) for s, menu, p in zip(position.ships, menus, picks, strict=True)}
    trial = Trial(moving, *([option_of(position, ship, sheets[ship.id])] for ship in position.ships))
    stands = [trial.ours[0][0], trial.theirs[0][0]]
    fell = any(stand.wrecked for stand in stands)
    assert fell == bool(arena.results[0, 0, 0])
    if not fell:
        np.testing.assert_allclose(arena.after[0, 0, 0], np.concatenate(trial.views()), atol=1e-5)
        assert arena.idle[0, 0, 0].tolist() == [stand.idle for stand in stands]
    return resolve(position, sheets, RandomDice(rng))[0]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.check", description=__doc__)
    parser.add_argument("--duels", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, rounds = random.Random(options.seed), 0
    for _ in range(options.duels):
        position = opening(rng)
        while not position.outcome:
            position, rounds = check_round(position, rng), rounds + 1
    print(f"No difference in {rounds} rounds.")


if __name__ == "__main__":
    main()
