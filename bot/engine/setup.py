"""Round 0: the crew are placed, then initiative, weather and wind are rolled."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.events import Event
from bot.engine.parts import GUNS, Part, PerPart, per_part
from bot.engine.position import Position, Sky
from bot.engine.round import roll_initiative
from bot.engine.ruleset import ShipNumbers
from bot.engine.weather import first_weather, roll_wind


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


def begin(sky: Sky, crews: Mapping[str, PerPart], dice: Dice) -> tuple[Position, list[Event]]:
    """Open round 1. A ship left out of `crews` keeps the placement that it has."""
    for ship_id, crew in crews.items():
        numbers = sky.ship(ship_id).numbers
        if not is_full_crew(crew, numbers):
            raise ValueError(f"ship {ship_id}: crew must be {numbers.crew} in all")
    sky = sky.with_ships(replace(sky.ship(ship_id), crew=per_part(crew)) for ship_id, crew in crews.items())
    log: list[Event] = []
    initiative = roll_initiative([ship.id for ship in sky.aloft()], dice, log)
    weather = first_weather(dice, log, sky.ruleset)
    wind = roll_wind(dice, log)
    position = Position(
        rules=sky.rules,
        board=sky.board,
        ships=sky.ships,
        ruleset=sky.ruleset,
        beacon=sky.beacon,
        wind=wind,
        weather=weather,
        initiative=initiative,
    )
    return position, log
