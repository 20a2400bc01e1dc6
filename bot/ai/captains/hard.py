"""`hard`: tries many sheets against its foe's likely ones, with networks that learned by self-play."""

import random

from bot.engine.position import Position
from bot.engine.sheet import Sheet


def hard(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """The sheet that leaves the ship the best chance to win."""
    # Imported here, so that only a process in which `hard` plays gives NumPy its memory.
    from bot.ai.learned.search import choose_sheet

    return choose_sheet(position, ship_id, rng)
