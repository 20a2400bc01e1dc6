"""What a review of a battle found. docs/review.md says how each number is worked out.

Only a duel has chances, swings, accuracies and mistakes. A chance runs from 0 to 1, and a draw counts half.
"""

from pydantic import Field

from bot.engine.sheet import Sheet
from bot.model import Stored
from bot.text.review import Damage, Difference, Verdict


def percent(chance: float) -> int:
    """A chance in whole percent. Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


class Swing(Stored):
    """How a round changed one ship's chance. The four parts add up to the whole change."""

    own_orders: float  # It is never above 0: the best orders only keep a chance.
    enemy_orders: float
    guess: float
    dice: float

    @property
    def orders(self) -> float:
        return self.own_orders + self.enemy_orders


class ReviewedRound(Stored):
    """One round that was fought. Each table is by ship."""

    round: int
    chance: dict[str, float] | None = None  # Before the round's orders.
    swing: dict[str, Swing] | None = None
    accuracy: dict[str, float] | None = None  # Of this round's orders alone, from 0 to 100.


class Mistake(Stored):
    """Orders that cost much of a ship's chance, and better ones that differ only where it matters."""

    round: int
    cost: float
    played: Sheet
    better: Sheet
    differences: list[Difference]  # The weightiest is first.


class ReviewedCaptain(Stored):
    accuracy: float | None = None  # From 0 to 100.
    luck: float  # From -1 to 1.
    verdict: Verdict
    dealt: Damage
    taken: Damage
    mistakes: list[Mistake] = Field(default_factory=list)  # In the order of play.


class Review(Stored):
    rounds: list[ReviewedRound]
    last_chance: dict[str, float] | None = None  # After the last round that was fought.
    turning_points: list[int] = Field(default_factory=list)  # These are rounds, in the order of play.
    captains: dict[str, ReviewedCaptain]  # By ship.

    def in_points(self, ship: str) -> tuple[int, int, int, int, int]:
        """A duel's first chance, what the orders, the guessing and the dice added, and its last chance.

        They are whole percents that add up, since the guessing takes up what rounding leaves.
        """
        first, swings = self.rounds[0].chance, [each.swing[ship] for each in self.rounds if each.swing]
        assert first and self.last_chance
        start, end = percent(first[ship]), percent(self.last_chance[ship])
        orders, dice = round(100 * sum(x.orders for x in swings)), round(100 * sum(x.dice for x in swings))
        return start, orders, end - start - orders - dice, dice, end
