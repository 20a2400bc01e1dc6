"""A duel as the judge sees it from outside: each ship's winning chance, and what any sheet would be worth."""

import random
from collections.abc import Sequence

import numpy as np

from bot.ai.learned import views
from bot.ai.learned.networks import Planner, judge
from bot.ai.learned.search import ideas_of
from bot.ai.learned.trial import DRAW, Option, Trial, option_of
from bot.ai.learned.views import Row
from bot.ai.sailing.courses import when_ships_move
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet

IDEAS = 28
SURE = 1.15  # It multiplies the log of the judge's odds, and was fitted to duels of `normal`.
DOUBT = 0.01  # Each ship is granted this much, so that two hopeless ships come out even.
TEMPERATURE = 0.015  # A good captain takes a sheet e times less often if it is worth this much less.
STEPS = 200
RARE = 0.004  # A sheet that is less likely than this is not expected of an enemy.


def first_ships_chances(positions: Sequence[Position]) -> list[float]:
    """For each position of a duel that goes on, the winning chance of its first ship."""
    pairs = [
        (views.before_orders(position, *position.ships), views.before_orders(position, *position.ships[::-1]))
        for position in positions
    ]
    first, second = (np.array(rows) for rows in zip(*pairs, strict=True))
    chances: list[float] = _between(first, second).tolist()
    return chances


class Appraisal:
    """One round of a duel, judged by what both captains know before they give their orders.

    Each ship gets the planner's ideas. Good captains mix those so that neither can gain by guessing, and any
    sheet is worth what it wins against the enemy's mix. The same position always gives the same appraisal.
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        first, second = position.ships
        self._moving = when_ships_move(position, first.id)
        ours, theirs = self._ideas(first, second), self._ideas(second, first)
        table, both_fall = _table(Trial(self._moving, ours, theirs), len(ours))
        # A captain is out to win, so neither is expected or advised to ram the other for a draw.
        our_table, their_table = np.where(both_fall, DRAW, table), np.where(both_fall, DRAW, 1 - table).T
        our_mix, their_mix = _mixes(our_table, their_table)
        self.expected = {first.id: _likely(ours, our_mix), second.id: _likely(theirs, their_mix)}
        self.best = {
            first.id: ours[int((our_table @ their_mix).argmax())].sheet,
            second.id: theirs[int((their_table @ our_mix).argmax())].sheet,
        }

    def cost(self, ship_id: str, sheet: Sheet) -> float:
        """How much less of a winning chance the sheet keeps than the best one."""
        best, own = self.worths(ship_id, [self.best[ship_id], sheet])
        return max(0, best - own)

    def worths(self, ship_id: str, sheets: Sequence[Sheet]) -> list[float]:
        """The ship's winning chance with each of these sheets."""
        (foe,) = self._position.enemies(ship := self._position.ship(ship_id))
        replies = self.expected[foe.id]
        options = [option_of(self._position, ship, sheet) for sheet in sheets]
        table, _ = _table(Trial(self._moving, options, list(replies)), len(options))
        worths: list[float] = (table @ list(replies.values())).tolist()
        return worths

    def _ideas(self, ship: Ship, foe: Ship) -> list[Option]:
        planner = Planner(self._moving, ship, foe)
        ideas = ideas_of(planner, IDEAS, random.Random(self._position.round))
        return [option_of(self._position, ship, planner.menu.sheet(picks)) for picks in ideas]


def _between(ours: Row, theirs: Row) -> Row:
    """Ask the judge from both sides, so that the two ships' chances add up to 1."""
    odds: Row = ((judge(ours, theirs) + DOUBT) / (judge(theirs, ours) + DOUBT)) ** SURE
    return odds / (1 + odds)


def _table(trial: Trial, options: int) -> tuple[Row, Row]:
    """Our chance with each option against each reply, and where both ships are wrecked."""
    we_fall, they_fall = (np.array([end[0].wrecked for end in ends]) for ends in (trial.ours, trial.theirs))
    chances = np.where(we_fall | they_fall, (1.0 + they_fall - we_fall) / 2, _between(*trial.views()))
    return chances.reshape(options, -1), (we_fall & they_fall).reshape(options, -1)


def _mixes(ours: Row, theirs: Row) -> tuple[Row, Row]:
    """Smooth fictitious play: step by step, each captain leans toward what does best against the other."""

    def leaning(mix: Row, worths: Row, step: int) -> Row:
        weights = np.exp((worths - worths.max()) / TEMPERATURE)
        leant: Row = mix + (weights / weights.sum() - mix) * 2 / (step + 3)
        return leant

    one, other = np.full(len(ours), 1 / len(ours)), np.full(len(theirs), 1 / len(theirs))
    for step in range(STEPS):
        one, other = leaning(one, ours @ other, step), leaning(other, theirs @ one, step)
    return one, other


def _likely(options: list[Option], mix: Row) -> dict[Option, float]:
    kept = {option: chance for option, chance in zip(options, mix.tolist(), strict=True) if chance >= RARE}
    total = sum(kept.values())
    return {option: chance / total for option, chance in kept.items()}
