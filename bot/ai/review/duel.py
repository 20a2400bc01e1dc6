"""Judges one round of a duel: what the orders cost, what the guess won, and what the dice gave."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from bot.ai.learned.appraisal import Appraisal, first_ships_chances
from bot.ai.review.accuracy import accuracy
from bot.ai.review.mistakes import mistake_in
from bot.engine.position import Position
from bot.engine.record import PlayedRound
from bot.engine.round import resolve
from bot.engine.sheet import EMPTY_SHEET, Orders
from bot.model.review import Mistake, ReviewedRound, Swing

MISTAKE = 0.07  # Orders that cost less of the winning chance are not called a mistake.
REROLLS, QUIET_REROLLS = 100, 6  # A round is played again so often, if it had shots and if it had none.


def judge_round(
    position: Position, played: PlayedRound
) -> tuple[ReviewedRound, dict[str, float], dict[str, Mistake]]:
    """Return the round's numbers, the chances after it, and any mistakes by ship."""
    assert isinstance(played.position, Position)
    first, second = (ship.id for ship in position.ships)
    appraisal = Appraisal(position)
    sheets = {ship: played.orders.get(ship, EMPTY_SHEET) for ship in (first, second)}
    costs = {ship: appraisal.cost(ship, sheet) for ship, sheet in sheets.items()}

    before, after = chances([position, played.position])
    shots = any(event.kind == "shot" for event in played.events)
    before_dice = fmean(chances(_rerolled(position, played.orders, REROLLS if shots else QUIET_REROLLS)))
    dice, guess = after - before_dice, before_dice - before + costs[first] - costs[second]
    reviewed = ReviewedRound(
        round=played.round,
        chance={first: before, second: 1 - before},
        swing={
            first: Swing(own_orders=-costs[first], enemy_orders=costs[second], guess=guess, dice=dice),
            second: Swing(own_orders=-costs[second], enemy_orders=costs[first], guess=-guess, dice=-dice),
        },
        accuracy={ship: accuracy([(before, cost)]) for ship, cost in costs.items()},
    )
    mistakes = {
        ship: mistake_in(appraisal, position, ship, sheets[ship], cost)
        for ship, cost in costs.items()
        if cost >= MISTAKE
    }
    return reviewed, {first: after, second: 1 - after}, mistakes


def chances(positions: Sequence[Position]) -> list[float]:
    """The first ship's winning chance in each position, which is certain once the duel is over."""
    judged = zip(positions, first_ships_chances(positions), strict=True)
    return [_result(position) if position.outcome else chance for position, chance in judged]


def _result(position: Position) -> float:
    assert position.outcome
    winner = position.outcome.winner
    return 0.5 if winner is None else float(winner == position.ships[0].team)


def _rerolled(position: Position, orders: Orders, times: int) -> list[Position]:
    """Play the same orders again and again, with other dice."""
    dice = _EvenDice(times, random.Random(f"{position.round} {[ship.at for ship in position.ships]}"))
    return [resolve(position, orders, dice.for_try(number))[0] for number in range(times)]


class _EvenDice:
    """Dice for several tries of a round. Across the tries, each roll shows every face about equally often."""

    def __init__(self, tries: int, rng: random.Random) -> None:
        self._tries, self._rng = tries, rng
        self._faces: dict[tuple[int, int], list[int]] = {}
        self._try, self._rolled = 0, Counter[int]()

    def for_try(self, number: int) -> "_EvenDice":
        self._try, self._rolled = number, Counter()
        return self

    def roll(self, sides: int) -> int:
        self._rolled[sides] += 1
        if (key := (sides, self._rolled[sides])) not in self._faces:
            places = self._rng.sample(range(self._tries), self._tries)
            shares = [(place + self._rng.random()) / self._tries for place in places]
            self._faces[key] = [int(share * sides) + 1 for share in shares]
        return self._faces[key][self._try]
