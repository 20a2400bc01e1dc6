"""The review of a battle that is over. The same record always gives the same review.

`review` does it all. A caller that must not hold a thread for long takes its steps one by one.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.ai.review import gunfire
from bot.ai.review.accuracy import accuracy
from bot.ai.roles import is_plain_duel
from bot.engine.events import was_fought
from bot.engine.position import Position
from bot.engine.record import PlayedRound, Record
from bot.model.review import Mistake, Review, ReviewedCaptain, ReviewedRound, Swing
from bot.text.review import Dice, Flying, Guessing, Verdict

MOST_MISTAKES = 3
FLEW_BETTER_BY = 5  # Accuracies that differ by less count as level.
ORDERS_MATTERED = 0.04  # So do any, if both sides' orders moved the chance by less in all.
LUCKY_IN_A_DUEL, LUCKY = 0.15, 0.5  # The dice count as fair within these bounds of luck.
OUTGUESSED_BY = 0.3  # A smaller total of guessing may be the judge's own error.


class Fought(NamedTuple):
    """A round in which orders were carried out, and the position in which they were given."""

    position: Position
    played: PlayedRound


class Judged(NamedTuple):
    round: ReviewedRound
    chance_after: dict[str, float] | None
    mistakes: dict[str, Mistake]  # By ship.


def review(record: Record) -> Review:
    """Review a whole battle."""
    return sum_up(record, [judge_round(*fought) for fought in fought_rounds(record)])


def fought_rounds(record: Record) -> list[Fought]:
    """The rounds to review: not the set-up, nor one in which a concession or an agreed draw ended all."""
    return [
        Fought(before.position, played)
        for before, played in pairwise(record.rounds)
        if isinstance(before.position, Position) and was_fought(played.events)
    ]


def judge_round(position: Position, played: PlayedRound) -> Judged:
    """Judge one round. The networks know only plain duels, so any other battle's gets no numbers."""
    if not is_plain_duel(position):
        return Judged(ReviewedRound(round=played.round), None, {})
    # NumPy takes much memory, so it is imported only once a duel is reviewed.
    from bot.ai.review import duel

    return Judged(*duel.judge_round(position, played))


def sum_up(record: Record, rounds: Sequence[Judged]) -> Review:
    """Put the judged rounds of a battle together."""
    ships, reviewed = [ship.id for ship in record.setup.ships], [judged.round for judged in rounds]
    is_duel, played = is_plain_duel(record.setup), [fought.played for fought in fought_rounds(record)]
    accuracies = {ship: _accuracy(reviewed, ship) for ship in ships}

    def captain(ship: str) -> ReviewedCaptain:
        dealt, taken, luck = gunfire.damage_and_luck(record.setup, played, ship)
        swings = [each.swing[ship] for each in reviewed if each.swing]
        if is_duel:
            luck = max(-1, min(sum(swing.dice for swing in swings), 1))
        dice = _dice(luck, LUCKY_IN_A_DUEL if is_duel else LUCKY)
        mistakes = [judged.mistakes[ship] for judged in rounds if ship in judged.mistakes]
        worst = sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
        return ReviewedCaptain(
            accuracy=accuracies[ship],
            luck=luck,
            verdict=Verdict(_flying(accuracies, ship, swings), dice, _guessing(swings)),
            dealt=dealt,
            taken=taken,
            mistakes=sorted(worst, key=lambda mistake: mistake.round),
        )

    return Review(
        rounds=reviewed,
        last_chance=rounds[-1].chance_after if rounds else None,
        turning_points=[] if is_duel else gunfire.turning_points(played),
        captains={ship: captain(ship) for ship in ships},
    )


def _accuracy(rounds: Sequence[ReviewedRound], ship: str) -> float | None:
    costs = [
        (each.chance[ship], -each.swing[ship].own_orders) for each in rounds if each.chance and each.swing
    ]
    return accuracy(costs) if costs else None


def _flying(accuracies: dict[str, float | None], ship: str, swings: Sequence[Swing]) -> Flying | None:
    if (own := accuracies[ship]) is None:
        return None
    lead = own - max(theirs or 0 for other, theirs in accuracies.items() if other != ship)
    if abs(lead) < FLEW_BETTER_BY or abs(sum(swing.orders for swing in swings)) < ORDERS_MATTERED:
        return "level"
    return "better" if lead > 0 else "worse"


def _guessing(swings: Sequence[Swing]) -> Guessing | None:
    guess = sum(swing.guess for swing in swings)
    orders, dice = sum(swing.orders for swing in swings), sum(swing.dice for swing in swings)
    if abs(guess) < max(OUTGUESSED_BY, abs(orders), abs(dice)):
        return None
    return "won" if guess > 0 else "lost"


def _dice(luck: float, bound: float) -> Dice:
    return "kind" if luck >= bound else "unkind" if luck <= -bound else "fair"
