"""Compares the trainer's copy of the game with the engine and the bot, given the same picks and dice.

Each check raises AssertionError at the first difference. The tests run the checks without compiling, on
duels made to reach every rule. This command runs them compiled, on the duels that training starts from.
"""

import argparse
import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from bot.ai.learned import views
from bot.ai.learned.picks import NO_MOVE, WITHIN, Menu, Picks
from bot.ai.learned.trial import Trial, option_of
from bot.engine.damage import ticks_a_round
from bot.engine.dice import SEED_BYTES, Dice, SeededDice
from bot.engine.events import Ended, Event, Shot, WeatherDieRolled, WeatherDrawn, WindRolled
from bot.engine.position import Position, Sky
from bot.engine.round import resolve
from bot.engine.setup import begin
from bot.engine.sheet import Orders
from bot.engine.weather import SteadyDice, move_weather_on
from training import duel
from training.arena import Arena
from training.duel import DICE, OPENING_DICE, WEATHER_DICE
from training.openings import opening
from training.records import PARTS, SKY, TABLES, Array, Record, pack
from training.sheets import MOVES, obey, open_moves, open_picks
from training.views import flip_of, look


def check_duel(start: Sky, rng: random.Random) -> Iterator[tuple[Position, list[Event]]]:
    """Plays a duel in both copies of the rules. Yields each round's opening position and its events."""
    seed = rng.randbytes(SEED_BYTES)
    position, events = begin(start, {}, SeededDice(seed, 0))
    (sky,), (pair,) = pack([position])
    for field in ("wind", "active", "die", "next", "first", "deck"):
        sky[field] = 0  # The trainer has to deal these itself.
    expected, dice = _next_round(position, events, seed)
    duel.deal_weather(sky, dice)
    while not position.outcome:
        for field in SKY.names or ():
            _assert_same(f"{field} in round {position.round}", sky[field], expected[field])
        picks, orders = _random_orders(position, rng)
        after, events = resolve(position, orders, SeededDice(seed, position.round))
        expected, dice = _next_round(after, events, seed)
        result = _play_round(sky, pair, picks, dice)
        _assert_same(f"the result of round {position.round}", result, _result(after, events))
        ships = pack([after])[1][0]
        # The trainer moves the crew before any fire burns, which shows only if that fire ends the duel.
        for field in ("x", "y", "heading", "points", *TABLES):
            if not (field == "crew" and after.outcome):
                _assert_same(f"{field} after round {position.round}", pair[field], ships[field])
        yield position, events
        position = after


def check_arena(position: Position, rng: random.Random) -> None:
    """Checks that the arena offers the bot's picks, shows the bot's views, and plays a round by the rules."""
    moving, sky, _ = _as_ships_move(position, SteadyDice(position))
    arena = Arena(pack([moving]), 1, 1)
    arena.skies[0], arena.ships[:] = sky, pack([moving])[1]
    before = [views.before_orders(moving, *pair) for pair in (position.ships, position.ships[::-1])]
    np.testing.assert_allclose(arena.look()[0], before, atol=1e-5)

    picks, orders = _random_orders(position, rng)
    _check_open_picks(position, arena.ships, picks)
    arena.try_sheets(picks)
    trial = Trial(moving, *([option_of(position, ship, orders[ship.id])] for ship in position.ships))
    stands = [trial.ours[0][0], trial.theirs[0][0]]
    fell = any(stand.wrecked for stand in stands)
    assert fell == bool(arena.results[0, 0, 0])
    if not fell:
        np.testing.assert_allclose(arena.after[0, 0, 0], np.concatenate(trial.views()), atol=1e-5)
        assert arena.idle[0, 0, 0].tolist() == [stand.idle for stand in stands]

    dice, pair = np.random.default_rng(rng.getrandbits(64)).random((1, *DICE)), arena.ships[0].copy()
    result, volleys = _play_round(sky, pair, picks, dice[0]), arena.fire_guns(dice, 2)
    assert arena.finish_round(dice).tolist() == [[result, duel.OTHER_SEAT[result]]]
    assert arena.skies[0] == sky and (arena.ships[0] == pair).all()
    for luck, seen in zip(volleys.luck, volleys.views, strict=True):
        # The volley that the arena says took place must show the decks as the round left them.
        after = np.zeros_like(seen[0])
        look(sky, pair, 0, 1, after)
        np.testing.assert_array_equal(seen[luck.argmax(), :, : views.DECK], after[:, : views.DECK])


def _check_open_picks(position: Position, ships: Array, picks: Array) -> None:
    courses, rigs, duties, links = (np.zeros((2, size), np.bool_) for size in (25, 6, 32, NO_MOVE + 1))
    crews = np.zeros((2, 9), np.int64)
    open_picks(ships, courses, rigs, duties, crews)
    for seat, menu in enumerate(_menus(position)):
        _assert_same("the courses", np.flatnonzero(courses[seat]), menu.courses)
        _assert_same("the rigs", np.flatnonzero(rigs[seat]), menu.rigs)
        by_place = [4 * place + duty for place, among in enumerate(menu.duties) for duty in among]
        _assert_same("the duties", np.flatnonzero(duties[seat]), by_place)
        for move in range(3):
            open_moves(crews, picks, move, links)
            earlier = tuple(picks[seat, MOVES : MOVES + move])
            allowed = [] if NO_MOVE in earlier else menu.moves(earlier)
            _assert_same("the crew moves", np.flatnonzero(links[seat]), [*allowed, NO_MOVE])


def _menus(position: Position) -> list[Menu]:
    one, other = position.ships
    return [Menu(one, other, position.rules), Menu(other, one, position.rules)]


def _random_orders(position: Position, rng: random.Random) -> tuple[Array, Orders]:
    """Draws both ships' orders, as rows of picks for the trainer and as sheets for the engine."""
    rows, orders = [], {}
    for ship, menu in zip(position.ships, _menus(position), strict=True):
        moves: tuple[int, ...] = ()
        while (links := menu.moves(moves)) and rng.random() < 0.4:
            moves += (rng.choice(links),)
        course, rig, within = rng.choice(menu.courses), rng.choice(menu.rigs), rng.randrange(len(WITHIN))
        duties = tuple(map(rng.choice, menu.duties))
        rows.append([course, rig, *moves, *[NO_MOVE] * (3 - len(moves)), *duties, within])
        orders[ship.id] = menu.sheet(Picks(course, rig, moves, duties, within))
    return np.array(rows), orders


def _play_round(sky: Record, pair: Array, picks: Array, dice: Array) -> int:
    for seat, row in enumerate(picks):
        obey(sky, pair[seat], flip_of(pair[seat], pair[1 - seat]), row)
    return duel.sail(sky, pair[0], pair[1]) or duel.roll(sky, pair, dice)


def _as_ships_move(position: Position, dice: Dice) -> tuple[Position, Record, list[list[Event]]]:
    """Runs the weather through the crew's turns. Returns the position, its sky, and each tick's events."""
    was_wet, ticks = [False, False], [list[Event]() for _ in range(ticks_a_round(position.rules) - 1)]
    for tick, events in enumerate(ticks):
        was_wet[tick], position = position.conditions.wet, move_weather_on(position, dice, events)
    sky = pack([position])[0][0]
    sky.was_wet = was_wet
    return position, sky, ticks


def _next_round(position: Position, events: list[Event], seed: bytes) -> tuple[Record, Array]:
    """Returns the sky that the trainer should have after these events, and their dice as it reads them.

    The trainer rolls a round's first two weather ticks at the end of the round before.
    """
    _, sky, ticks = _as_ships_move(position, SeededDice(seed, position.round))
    dice = np.zeros(DICE)
    dice[OPENING_DICE, 0] = _share(sky.first + 1, 2)
    for tick, happened in enumerate((events, *ticks)):
        for event in happened:
            match event:
                case Shot():
                    seat = event.ship != position.ships[0].id
                    # A high d20 hits in the engine and a low number in the trainer. Long shots add a d6.
                    shot = dice[8 * seat + PARTS.index(event.gun)]
                    shot[0] = 1 - _share(6 * (event.d20 - 1) + (event.long_shot_d6 or 3), 120)
                    if event.hit:
                        shot[1:] = _share(event.hit.d8, 8), _share(event.hit.d6, 6)
                case WeatherDieRolled():
                    dice[WEATHER_DICE + tick, 0] = _share(event.d6, 6)
                case WeatherDrawn():
                    row = OPENING_DICE if event.place == "active" else WEATHER_DICE + tick
                    dice[row, 1] = _share(event.roll or 1, event.sides)
                case WindRolled():
                    dice[WEATHER_DICE + tick, 2] = _share(event.d8, 8)
    dice[OPENING_DICE, 2] = dice[WEATHER_DICE, 2]
    return sky, dice


def _share(face: int, sides: int) -> float:
    """The number from 0 up to 1 that stands for this face of a die."""
    return (face - 0.5) / sides


def _result(position: Position, events: list[Event]) -> int:
    match events[-1]:
        case Ended(winner=None):
            return duel.DRAWN
        case Ended(winner=winner, reason="last_aloft" | "beacon"):
            return duel.WON if winner == position.ships[0].team else duel.LOST
        case Ended(winner=winner):
            return duel.WON_AT_LIMIT if winner == position.ships[0].team else duel.LOST_AT_LIMIT
    return duel.GOES_ON


def _assert_same(what: str, trainers: ArrayLike, engines: ArrayLike) -> None:
    assert np.array_equal(trainers, engines), f"{what}: the trainer has {trainers!s}, the engine {engines!s}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.check", description=__doc__)
    parser.add_argument("--duels", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, rounds = random.Random(options.seed), 0
    for _ in range(options.duels):
        for position, _events in check_duel(opening(rng), rng):
            check_arena(position, rng)
            rounds += 1
    print(f"No difference in {rounds} rounds.")


if __name__ == "__main__":
    main()
