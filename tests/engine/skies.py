"""Positions for tests: small ones written in a line, and crowded random ones."""

import random
from collections import Counter
from dataclasses import replace

from bot.engine.compass import DIRECTIONS
from bot.engine.formats import load_position
from bot.engine.parts import GUNS, NEIGHBOURS, PARTS, SETTINGS
from bot.engine.sheet import Sheet, find_fault
from bot.engine.weather import FULL_DECK


def ship(ship_id, at, heading="E", **fields):
    return {"id": ship_id, "at": at, "heading": heading, "crew": {"helm": 6}, **fields}


def position(*ships, rocks=(), active="fair", die=6, forecast="fog", round=2, **rules):
    """In an east wind. A lone ship gets an enemy in the far corner."""
    ships = ships if len(ships) > 1 else (*ships, ship("B", (39, 29)))
    return load_position(
        {
            "rules": rules,
            "board": {"rocks": rocks},
            "round": round,
            "wind": "E",
            "weather": {"active": active, "die": die, "next": forecast, "deck": ["fair", "rain"]},
            "initiative": [s["id"] for s in ships if s.get("aloft", True)],
            "ships": ships,
        }
    )


def crowded(rng):
    """Two to six battered ships on a small board, under any house rules."""
    width, height = rng.choice([(3, 3), (5, 4), (8, 8), (12, 12), (28, 24)])
    squares = rng.sample([(x, y) for x in range(width) for y in range(height)], 6 + min(12, width - 1))
    teams = rng.choice(["ABCDEF", "xyxyxy", "xyzzyx"])
    ships = [_battered(rng, "ABCDEF"[seat], teams[seat], squares[seat]) for seat in range(rng.randint(2, 6))]
    active, forecast, *deck = rng.sample(FULL_DECK, rng.choice([2, 3, 12]))
    return load_position(
        {
            "rules": {
                "clock": rng.choice(["round", "turn"]),
                "damage": rng.choice(["half", "full"]),
                "doused_fire": rng.choice(["grows", "holds"]),
                "long_shot": rng.random() < 0.5,
                "round_limit": 8,
            },
            "board": {"width": width, "height": height, "rocks": squares[rng.randint(6, len(squares)) :]},
            "round": rng.randint(1, 8),
            "wind": rng.choice(DIRECTIONS),
            "weather": {"active": active, "die": rng.randint(1, 6), "next": forecast, "deck": deck},
            "initiative": rng.sample([s["id"] for s in ships], len(ships)),
            "ships": ships,
        }
    )


def _battered(rng, ship_id, team, at):
    wear = rng.choice([0, 0.15, 0.4])
    cards = {part: rng.choice(SETTINGS[part]) for part in PARTS}
    return ship(
        ship_id,
        at,
        rng.choice(DIRECTIONS),
        team=team,
        crew=Counter(rng.choices(rng.choice([list(GUNS), rng.sample(PARTS, rng.randint(1, 8))]), k=6)),
        cards={**cards, "bow": int(rng.random() < 0.15)},
        damage={part: rng.randint(1, 5) for part in PARTS if rng.random() < wear},
        fire={part: rng.randint(1, 3) for part in PARTS if rng.random() < wear},
    )


def any_sheet(rng, sky, ship):
    """A legal sheet, found by trial so that it owes nothing to the engine's list of choices."""
    sheet = Sheet()
    manned = [part for part in PARTS if ship.crew[part]]
    for _ in range(rng.randint(0, 12)):
        part = rng.choice(manned)
        change = rng.choice(
            [
                {"set": {**sheet.set, part: rng.choice(SETTINGS[part])}},
                {"douse": (*sheet.douse, part)},
                {"repair": (*sheet.repair, part)},
                {"moves": (*sheet.moves, (part, rng.choice(NEIGHBOURS[part])))},
                {"within": rng.choice([0, 3, 25, 25]), "target": rng.choice(sky.ships).id},
            ]
        )
        if not find_fault(sky, ship.id, changed := replace(sheet, **change)):
            sheet = changed
    return sheet


def crowded_rounds(count):
    """Seeded (generator, position, orders)."""
    for seed in range(count):
        rng = random.Random(seed)
        sky = crowded(rng)
        yield rng, sky, {ship.id: any_sheet(rng, sky, ship) for ship in sky.aloft()}
