"""The four captains, and how each places its crew."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Literal, get_args

from bot.ai.captains import hard, normal
from bot.ai.captains.novices import easy, haphazard
from bot.engine.parts import CREW, GUNS, NEIGHBOURS, PARTS, Part, per_part
from bot.engine.position import Position, Sky
from bot.engine.setup import CREW_PRESETS
from bot.engine.sheet import Sheet

Level = Literal["random", "easy", "normal", "hard"]
Captain = Callable[[Position, str, random.Random], Sheet]

LEVELS: tuple[Level, ...] = get_args(Level)
CAPTAINS: Mapping[Level, Captain] = MappingProxyType(
    {"random": haphazard, "easy": easy, "normal": normal.normal, "hard": hard.hard}
)


def place_crew(level: Level, sky: Sky, ship_id: str, rng: random.Random) -> dict[Part, int]:
    if level == "random":
        return per_part(Counter(rng.choices(PARTS, k=CREW)))
    if level == "hard":
        # The two at the sails set them in round 1, and go on to the fore gun of the same side.
        aft_gun = rng.choice([gun for gun in GUNS if gun in NEIGHBOURS["helm"]])
        return per_part({"helm": 1, "furnace": 1, "sails": 2, aft_gun: 2})
    return per_part(CREW_PRESETS["balanced"])
