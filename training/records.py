"""Duels as NumPy records, which compiled code can play."""

from typing import Any

import numpy as np

from bot.engine import compass, parts
from bot.engine.gunnery import harm
from bot.engine.position import Position, Ship
from bot.engine.ruleset import WEATHER_CARDS

Record = Any  # It is a SHIP or a SKY, whose fields are read as attributes.
Array = np.ndarray[Any, Any]

MOST_ROCKS, WIDEST = 160, 48
PARTS = parts.PARTS
BOW, SAILS, FURNACE, HELM = map(PARTS.index, ("bow", "sails", "furnace", "helm"))
SIDE = np.array([{"port": -1, "starboard": 1, None: 0}[parts.GUNS.get(part)] for part in PARTS])
STEP = np.array([compass.STEP[direction] for direction in compass.DIRECTIONS])

_NUMBERS = (
    *("durability", "disabled_at", "max_fire", "crew_to_douse", "crew_to_repair"),
    *("crew_to_set_sails", "crew_moves", "top_furnace", "top_helm"),
)
TABLES = ("crew", "cards", "damage", "fire")
_CONDITIONS = ("copies", "gun_range", "wind_strength", "shifts_wind", "wet")


def _record_type(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """A type whose fields are attributes, with or without Numba."""
    return np.dtype((np.record, list(fields)))


# Without Numba, sums and products keep the type of their fields, so one byte would overflow.
SHIP = _record_type(
    *((name, "i2") for name in ("x", "y", "heading", "within", "points", *_NUMBERS)),
    *((name, "i2", 8) for name in TABLES),
    # These last one round: hands who can fire, hands who move, fires doused, guns that fire, fires that burn.
    *((name, "i2", 8) for name in ("ready", "arriving", "doused", "firing", "live")),
    *(("sails", "i2", 20), ("harm", "i2", 6), ("ignites", "i2", 6)),
)
SKY = _record_type(
    *((name, "i2") for name in ("width", "height", "rocks", "round_number", "limit", "ticks")),
    *((name, "i2") for name in ("holds", "long_shot", "wind", "active", "die", "next", "first")),
    *((name, "i2") for name in ("goal", "left", "top", "right", "bottom")),  # A goal of 0 means no beacon.
    *((name, "i2", len(WEATHER_CARDS)) for name in (*_CONDITIONS, "deck")),
    # A sky holds the weather that the ships move in. With the turn clock, two ticks come before that.
    ("was_wet", "i2", 2),
    *(("rock_x", "i2", MOST_ROCKS), ("rock_y", "i2", MOST_ROCKS), ("rock_rows", "i8", WIDEST)),
)


def pack(positions: list[Position]) -> tuple[Array, Array]:
    """The skies of these duels, and their pairs of ships."""
    skies, ships = np.zeros(len(positions), SKY), np.zeros((len(positions), 2), SHIP)
    for position, sky, pair in zip(positions, skies, ships, strict=True):
        _pack_sky(position, sky)
        for ship, record in zip(position.ships, pair, strict=True):
            _pack_ship(position, ship, record)
    return skies, ships


def _pack_sky(position: Position, sky: Record) -> None:
    board, rules, weather = position.board, position.rules, position.weather
    sky["width"], sky["height"], sky["rocks"] = board.width, board.height, len(board.rocks)
    for index, (x, y) in enumerate(board.rocks):
        sky["rock_x"][index], sky["rock_y"][index] = x, y
        sky["rock_rows"][y] |= 1 << x
    sky["round_number"], sky["limit"] = position.round, rules.round_limit
    sky["ticks"] = 3 if rules.clock == "turn" else 1
    sky["holds"], sky["long_shot"] = rules.doused_fire == "holds", rules.long_shot
    sky["wind"], sky["die"] = compass.DIRECTIONS.index(position.wind), weather.die
    sky["active"], sky["next"] = WEATHER_CARDS.index(weather.active), WEATHER_CARDS.index(weather.next)
    sky["first"] = position.initiative[0] != position.ships[0].id
    sky["deck"] = [weather.deck.count(card) for card in WEATHER_CARDS]
    if position.beacon:
        (sky["left"], sky["top"]), (sky["right"], sky["bottom"]) = position.beacon.corners
        sky["goal"] = position.beacon.goal
    for name in _CONDITIONS:
        sky[name] = [getattr(position.ruleset.weather[card], name) for card in WEATHER_CARDS]


def _pack_ship(position: Position, ship: Ship, record: Record) -> None:
    record["x"], record["y"] = ship.at
    record["heading"] = compass.DIRECTIONS.index(ship.heading)
    record["points"] = position.points(ship.team)
    for name in _NUMBERS:
        record[name] = getattr(ship.numbers, name)
    for name in TABLES:
        record[name] = [getattr(ship, name)[part] for part in PARTS]
    record["sails"] = [speed for strength in range(4) for speed in ship.numbers.full_sails(strength)]
    record["harm"], record["ignites"] = zip(
        *(harm(d6, position.rules, ship.numbers) for d6 in range(1, 7)), strict=True
    )
