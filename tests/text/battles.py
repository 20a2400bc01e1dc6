"""Positions and battles for the text tests, all played by the real engine."""

import random
from dataclasses import replace

from bot.ai import CAPTAINS
from bot.engine.layout import lay_out
from bot.engine.parts import per_part
from bot.engine.position import Board, HouseRules, Position, Ship, Weather
from tests.engine.skies import CREWS, played_out

STANDARD = HouseRules()


def units(text):
    return len(text.encode("utf-16-le")) // 2


def ship(ship_id, at, heading, team="", crew=CREWS["balanced"], **tables):
    tables = {name: per_part(table) for name, table in tables.items()}
    return Ship(id=ship_id, team=team, at=at, heading=heading, crew=per_part(crew), **tables)


def position(*ships, rocks=(), rules=STANDARD, die=2, forecast="fog"):
    return Position(
        ships=ships,
        rules=rules,
        board=Board(rocks=frozenset(rocks)),
        wind="E",
        weather=Weather(active="fair", die=die, next=forecast, deck=("rain",)),
        initiative=tuple(one.id for one in ships),
    )


def random_battle(number):
    """Up to six ships on a small board, so that much happens."""
    rng = random.Random(number)
    rules = HouseRules(clock=rng.choice(["round", "turn"]), round_limit=20)
    sky = lay_out(rng.choice([2, 4, 6]), rng.choice(["auto", "alone"]), rules, rng)
    squares = rng.sample([(x, y) for x in range(9) for y in range(9)], 12)
    crews = [
        CREWS["port"],
        CREWS["balanced"],
        per_part({"port_aft": 4, "helm": 1, "furnace": 1}),
    ]
    setup = replace(
        sky,
        board=Board(9, 9, frozenset(squares[6:])),
        ships=tuple(
            replace(one, at=at, crew=rng.choice(crews)) for one, at in zip(sky.ships, squares, strict=False)
        ),
    )
    return played_out(setup, rng.randbytes(32), CAPTAINS["random"], rng)
