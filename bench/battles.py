"""Real battles between AI captains: the positions, orders and histories that everything is measured on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, pairwise

from bot.ai import play_battle
from bot.engine.position import MAX_SHIPS, HouseRules, Position
from bot.engine.record import PlayedRound, Record


@dataclass(frozen=True)
class Round:
    before: Position
    played: PlayedRound
    seed: bytes


@cache
def battle(ships: int, number: int) -> Record:
    return play_battle(["normal"] * ships, "auto", HouseRules(), number)


def six_ship_rounds() -> Iterator[Round]:
    """Without end or repeat: every round that all six ships begin aloft, battle after battle."""
    for number in count():
        record = battle(MAX_SHIPS, number)
        for earlier, played in pairwise(record.rounds):
            if isinstance(earlier.position, Position) and len(earlier.position.aloft()) == MAX_SHIPS:
                yield Round(earlier.position, played, bytes.fromhex(record.seed))


def twenty_round_battles() -> Iterator[Record]:
    """Without end: six-ship battles that last until a round limit of 20."""
    for number in count():
        record = play_battle(["normal"] * MAX_SHIPS, "auto", HouseRules(round_limit=20), number)
        if record.rounds[-1].round == 20:
            yield record
