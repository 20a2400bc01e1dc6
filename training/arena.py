"""Plays many duels at once, a round at a time."""

from typing import NamedTuple

import numpy as np
from numba import njit

from bot.ai.learned import views
from training.duel import DICE, OTHER_SEAT, apart, burn, deal_weather, fire, hit_chance, let_burn, roll, sail
from training.records import SHIP, Array
from training.sheets import obey
from training.views import flip_of, look


@njit(cache=True)
def seed_dice(seed: int) -> None:
    np.random.seed(seed)


@njit(cache=True)
def _look(skies: Array, ships: Array, out: Array) -> None:
    for duel in range(len(skies)):
        look(skies[duel], ships[duel], skies[duel].first, 0, out[duel])


@njit(cache=True)
def _try(
    skies: Array, ships: Array, picks: Array, moved: Array, results: Array, idle: Array, out: Array
) -> None:
    crewed, later = np.empty(picks.shape[1:3], SHIP), np.empty(2, SHIP)
    for duel in range(len(skies)):
        sky, start = skies[duel], ships[duel]
        for seat, sheet in np.ndindex(crewed.shape):
            crewed[seat, sheet] = start[seat]
            obey(sky, crewed[seat, sheet], flip_of(start[seat], start[1 - seat]), picks[duel, seat, sheet])
        for seat, sheet in np.ndindex(crewed.shape):
            later[0], later[1] = crewed[seat, sheet], crewed[1 - seat, 0]
            results[duel, seat, sheet] = sail(sky, later[0], later[1])
            if seat == sheet == 0:
                moved[duel, 0], moved[duel, 1] = later[0], later[1]
            for side in range(2):
                ship = later[side]
                busy = apart(ship, start[seat ^ side]) > 0
                for gun in range(8):
                    if ship.firing[gun]:
                        ship.cards[gun], busy = 0, True
                idle[duel, seat, sheet, side] = not busy
                burn(ship)
            look(sky, later, sky.first ^ seat, 1, out[duel, seat, sheet])


@njit(cache=True)
def _volleys(
    skies: Array, moved: Array, sailed: Array, dice: Array, fates: int, out: Array
) -> tuple[Array, Array, Array]:
    duels = np.zeros(len(skies), np.int64)
    results, luck = np.zeros((len(skies), fates, 2), np.int64), np.zeros((len(skies), fates), np.float32)
    start, pair, row = np.empty(2, SHIP), np.empty(2, SHIP), 0
    for duel in range(len(skies)):
        sky, start[0], start[1] = skies[duel], moved[duel, 0], moved[duel, 1]
        chance = hit_chance(sky, apart(start[0], start[1]))
        all_miss = (1 - chance) ** (start[0].firing.sum() + start[1].firing.sum())
        if sailed[duel] or all_miss == 1:
            continue
        pair[0], pair[1] = start[0], start[1]
        real = int(fire(sky, pair, chance, dice[duel]) > 0)
        for fate in range(fates):
            pair[0], pair[1] = start[0], start[1]
            thrown = dice[duel] if fate == real else np.random.random(DICE)
            while not fire(sky, pair, chance if fate else 0.0, thrown) and fate:
                pair[0], pair[1], thrown = start[0], start[1], np.random.random(DICE)
            results[row, fate, 0] = let_burn(pair)
            results[row, fate, 1] = OTHER_SEAT[results[row, fate, 0]]
            luck[row, fate] = (fate == real) - ((1 - all_miss) / (fates - 1) if fate else all_miss)
            look(sky, pair, sky.first, 1, out[row, fate])
        duels[row], row = duel, row + 1
    return duels[:row], results[:row], luck[:row]


@njit(cache=True)
def _finish(skies: Array, moved: Array, sailed: Array, dice: Array, results: Array) -> None:
    for duel in range(len(skies)):
        results[duel, 0] = sailed[duel] or roll(skies[duel], moved[duel], dice[duel])
        results[duel, 1] = OTHER_SEAT[results[duel, 0]]


@njit(cache=True)
def _restart(skies: Array, ships: Array, ended: Array, new_skies: Array, new_ships: Array) -> None:
    for duel in np.flatnonzero(ended):
        lot = np.random.randint(len(new_skies))
        skies[duel], ships[duel, 0], ships[duel, 1] = new_skies[lot], new_ships[lot, 0], new_ships[lot, 1]
        deal_weather(skies[duel], np.random.random(DICE))


class Volleys(NamedTuple):
    """Several outcomes of each duel's gunfire: all shots miss in the first, and some hit in the others."""

    duels: Array
    results: Array
    luck: Array  # It is 1 for the outcome that came true and 0 for the others, less each one's chance.
    views: Array


class Arena:
    """Each ship tries several sheets against its foe's first one. The two first sheets are then played."""

    def __init__(self, openings: tuple[Array, Array], duels: int, sheets: int) -> None:
        self._openings = openings
        self.skies, self.ships = (np.zeros((duels, *each.shape[1:]), each.dtype) for each in openings)
        self._moved = self.ships.copy()
        self._before = np.zeros((duels, 2, views.VIEW), np.float32)
        # These are indexed by duel, seat and sheet. `idle` and `after` then hold that ship and its foe.
        self.results = np.zeros((duels, 2, sheets), np.int64)
        self.idle = np.zeros((duels, 2, sheets, 2), np.bool_)
        self.after = np.zeros((duels, 2, sheets, 2, views.VIEW), np.float32)
        self.restart(np.ones(duels, np.bool_))

    def restart(self, ended: Array) -> None:
        _restart(self.skies, self.ships, ended, *self._openings)

    def look(self) -> Array:
        _look(self.skies, self.ships, self._before)
        return self._before

    def try_sheets(self, picks: Array) -> None:
        picks = picks.reshape(*self.results.shape, -1)
        _try(self.skies, self.ships, picks, self._moved, self.results, self.idle, self.after)

    def fire_guns(self, dice: Array, fates: int) -> Volleys:
        """Shows what the guns will do with these dice, and what else they might have done."""
        seen = np.empty((len(self.skies), fates, 2, views.VIEW), np.float32)
        duels, results, luck = _volleys(self.skies, self._moved, self.results[:, 0, 0], dice, fates, seen)
        return Volleys(duels, results, luck, seen[: len(duels)])

    def finish_round(self, dice: Array) -> Array:
        """Plays the rest of the round with each duel's dice, and returns each ship's result."""
        results = np.zeros(self.ships.shape, np.int64)
        _finish(self.skies, self._moved, self.results[:, 0, 0], dice, results)
        self.ships[:] = self._moved
        return results
