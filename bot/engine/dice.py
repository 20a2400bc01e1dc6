"""Sources of dice rolls. docs/dice.md says how they are derived from a seed, with a test vector."""

import hashlib
import hmac
import random
from collections.abc import Iterable
from typing import Protocol

SEED_BYTES = 32
_SPAN = 2**32


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


def commitment(seed: bytes) -> str:
    """The seed's SHA-256, which is posted before play so that the seed cannot be changed."""
    return hashlib.sha256(seed).hexdigest()


class SeededDice:
    """One round's rolls. The same seed and round always give the same ones, so a retry changes nothing."""

    def __init__(self, seed: bytes, round: int) -> None:
        self._seed = seed
        self._round = round
        self._counter = 0

    def roll(self, sides: int) -> int:
        while True:
            digest = hmac.digest(self._seed, f"{self._round}:{self._counter}".encode(), "sha256")
            self._counter += 1
            value = int.from_bytes(digest[:4], "big")
            if value < _SPAN - _SPAN % sides:  # The few values above this would favour low faces.
                return value % sides + 1


class RandomDice:
    """Rolls from a random generator."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def roll(self, sides: int) -> int:
        return self._rng.randint(1, sides)


class WrongDice(ValueError):
    """The listed dice are not the ones that the round rolls."""


class ScriptedDice:
    """Dice already rolled at a table, as (sides, result)."""

    def __init__(self, rolls: Iterable[tuple[int, int]]) -> None:
        self._rolls = list(rolls)
        self._used = 0

    def roll(self, sides: int) -> int:
        self._used += 1
        if self._used > len(self._rolls):
            raise WrongDice(f"too few dice: roll {self._used}, a d{sides}, is missing")
        listed, result = self._rolls[self._used - 1]
        if listed != sides:
            raise WrongDice(f"roll {self._used} must be a d{sides}, not a d{listed}")
        if not 1 <= result <= sides:
            raise WrongDice(f"roll {self._used}: a d{sides} cannot show {result}")
        return result
