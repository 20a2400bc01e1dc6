"""Turns what a captain's orders cost into an accuracy from 0 to 100."""

import math
from collections.abc import Sequence

COSTLY = 0.12  # In an even duel, orders that cost this much in every round have 1/e of the full accuracy.


def accuracy(rounds: Sequence[tuple[float, float]]) -> float:
    """The accuracy over some rounds, each given as the winning chance before it and what the orders cost."""
    return 100 * math.exp(-sum(cost for _, cost in rounds) / sum(_stakes(c) for c, _ in rounds) / COSTLY)


def _stakes(chance: float) -> float:
    """A decided duel leaves little to lose, so its rounds count for as little as a fifth of an even one."""
    return 0.2 + 3.2 * chance * (1 - chance)
