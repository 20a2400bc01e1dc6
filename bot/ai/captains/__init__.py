"""The four captains, and how each places its crew."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Literal, get_args

from bot.ai.captains import normal
from bot.ai.captains.novices import easy, haphazard
from bot.ai.roles import harbour_for
from bot.engine.parts import PARTS, Part, per_part
from bot.engine.placement import crew_presets
from bot.engine.position import Position, Sky
from bot.engine.sheet import Sheet

Level = Literal["random", "easy", "normal", "hard"]
Captain = Callable[[Position, str, random.Random], Sheet]


def hard(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """Choose the sheet that the trained networks give the best chance to win."""
    # NumPy takes much memory, so it is imported only once `hard` plays.
    from bot.ai.learned.search import choose_sheet

    return choose_sheet(position, ship_id, rng)


LEVELS: tuple[Level, ...] = get_args(Level)
CAPTAINS: Mapping[Level, Captain] = MappingProxyType(
    {"random": haphazard, "easy": easy, "normal": normal.normal, "hard": hard}
)
_CROSSWISE: tuple[tuple[Part, ...], ...] = (
    ("port_fore", "starboard_aft", "port_aft", "starboard_fore"),
    ("starboard_fore", "port_aft", "starboard_aft", "port_fore"),
)


def place_crew(level: Level, sky: Sky, ship_id: str, rng: random.Random) -> dict[Part, int]:
    """Where a captain of this level places the ship's crew before round 1."""
    numbers = sky.ship(ship_id).numbers
    if level == "random":
        return per_part(Counter(rng.choices(PARTS, k=numbers.crew)))
    if level == "hard":
        # Two guns are loaded in round 1, one on each side. The hands at the sails set them, and then leave.
        guns = rng.choice(_CROSSWISE)
        sails: list[Part] = ["sails"] * numbers.crew_to_set_sails
        order: list[Part] = ["helm", "furnace", *sails, *guns, *guns]
        return per_part(Counter(order[: numbers.crew]))
    runs = harbour_for(sky, sky.ship(ship_id)) is not None
    handy_sails = level == "normal" and (runs or numbers.crew_to_set_sails == 1)
    return crew_presets(numbers)["under_sail" if handy_sails else "balanced"]
