"""Round 0: the crew are placed, then initiative, weather and wind are rolled."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.events import Event
from bot.engine.parts import PerPart, per_part
from bot.engine.placement import is_full_crew
from bot.engine.position import Position, Sky
from bot.engine.round import roll_initiative
from bot.engine.weather import first_weather, roll_wind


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
        wind=wind,
        weather=weather,
        initiative=initiative,
    )
    return position.with_goal(sky.goal), log
