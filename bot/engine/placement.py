"""Where a ship's crew stand at the start."""

from collections import Counter

from bot.engine.parts import GUNS, Part, PerPart, per_part
from bot.engine.ruleset import ShipNumbers


def crew_presets(numbers: ShipNumbers) -> dict[str, dict[Part, int]]:
    """Ready-made crew placements for such a ship. Each fills its parts in order until the crew runs out."""
    sails: list[Part] = ["sails"] * numbers.crew_to_set_sails
    port: list[Part] = ["port_fore", "port_aft"]
    starboard: list[Part] = ["starboard_fore", "starboard_aft"]
    orders: dict[str, list[Part]] = {
        "balanced": ["helm", "furnace", *GUNS, "sails", "sails", "bow"],
        "port": ["helm", "furnace", *port, *port, *sails, *starboard],
        "starboard": ["helm", "furnace", *starboard, *starboard, *sails, *port],
        "under_sail": ["helm", *sails, "furnace", *GUNS, *GUNS],
    }
    return {name: per_part(Counter(order[: numbers.crew])) for name, order in orders.items()}


def default_crew(numbers: ShipNumbers) -> dict[Part, int]:
    """Where the crew stand unless the captain places them."""
    return crew_presets(numbers)["balanced"]


def is_full_crew(crew: PerPart, numbers: ShipNumbers) -> bool:
    """Whether this places exactly the crew of a ship with these numbers."""
    return sum(crew.values()) == numbers.crew and min(crew.values()) >= 0
