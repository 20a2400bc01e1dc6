"""Round 0: the crew are placed, then initiative, weather and wind are rolled."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.events import Event
from bot.engine.initiative import roll_initiative
from bot.engine.parts import CREW, GUNS, Part, PerPart, per_part
from bot.engine.position import Position, Sky
from bot.engine.weather import first_weather, roll_wind

CREW_PRESETS: dict[str, dict[Part, int]] = {
    "balanced": per_part({"helm": 1, "furnace": 1, **dict.fromkeys(GUNS, 1)}),
    "port": per_part({"helm": 1, "furnace": 1, "port_fore": 2, "port_aft": 2}),
    "starboard": per_part({"helm": 1, "furnace": 1, "starboard_fore": 2, "starboard_aft": 2}),
    "under_sail": per_part({"helm": 1, "furnace": 1, "sails": 2, "port_fore": 1, "starboard_fore": 1}),
}


def is_full_crew(crew: PerPart) -> bool:
    return sum(crew.values()) == CREW and min(crew.values()) >= 0


def begin(sky: Sky, crews: Mapping[str, PerPart], dice: Dice) -> tuple[Position, list[Event]]:
    """Open round 1. A ship left out of `crews` keeps the placement that it has."""
    for ship_id, crew in crews.items():
        if not is_full_crew(crew):
            raise ValueError(f"ship {ship_id}: crew must be {CREW} in all")
    sky = sky.with_ships(replace(sky.ship(ship_id), crew=per_part(crew)) for ship_id, crew in crews.items())
    log: list[Event] = []
    initiative = roll_initiative([ship.id for ship in sky.aloft()], dice, log)
    weather = first_weather(dice, log)
    wind = roll_wind(dice, log)
    position = Position(
        rules=sky.rules, board=sky.board, ships=sky.ships, wind=wind, weather=weather, initiative=initiative
    )
    return position, log
