"""Positions for tests: small ones written in a line, and crowded random ones."""

import random
from collections import Counter
from dataclasses import replace

from bot.engine.compass import DIRECTIONS
from bot.engine.dice import commitment
from bot.engine.formats import adapter, load_position
from bot.engine.goals import GOAL_KEYS, Harbour, Melee, Mission
from bot.engine.parts import GUNS, NEIGHBOURS, PARTS
from bot.engine.placement import crew_presets
from bot.engine.record import Record, play_round
from bot.engine.ruleset import CLASSIC, WEATHER_CARDS, Ruleset
from bot.engine.sheet import Sheet, find_fault

CREWS = crew_presets(CLASSIC.ship)


def ship(ship_id, at, heading="E", **fields):
    return {"id": ship_id, "at": at, "heading": heading, "crew": {"helm": 6}, **fields}


def position(*ships, rocks=(), active="fair", die=6, forecast="fog", round=2, ruleset=None, **rules):
    """In an east wind. A lone ship gets an enemy in the far corner. `rules` may also hold a goal."""
    goal = {key: rules.pop(key) for key in GOAL_KEYS if key in rules}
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
            "ruleset": ruleset,
            **goal,
        }
    )


def any_numbers(rng):
    """Some of a ship's numbers, as JSON."""
    durability = rng.randint(3, 9)
    numbers = {
        "crew": rng.randint(4, 9),
        "max_fire": rng.randint(1, 4),
        "crew_to_douse": rng.randint(1, 4),
        "crew_to_repair": rng.randint(1, 4),
        "crew_to_set_sails": rng.randint(1, 3),
        "crew_moves": rng.randint(1, 3),
        "top_furnace": rng.randint(1, 4),
        "top_helm": rng.randint(1, 2),
        "sails": [[rng.randint(0, 6) for _ in range(5)] for _ in range(3)],
        "damage": [rng.randint(0, 6) for _ in range(6)],
        "fire_on": rng.sample(range(1, 7), rng.randint(0, 6)),
    }
    some = {key: value for key, value in numbers.items() if rng.random() < 0.7}
    return some | {"durability": durability, "disabled_at": rng.randint(1, durability)}


def any_ruleset(rng):
    """A legal ruleset, as JSON."""
    weather = {
        card: {
            "copies": rng.randint(1 if card in ("fair", "rain", "fog") else 0, 3),
            "gun_range": rng.randint(0, 25),
            "wind_strength": rng.randint(0, 3),
            "shifts_wind": rng.random() < 0.3,
            "wet": rng.random() < 0.3,
        }
        for card in WEATHER_CARDS
    }
    classes = {name: any_numbers(rng) for name in ("cutter", "ironclad")}
    return {"name": "Odd", "ship": any_numbers(rng), "classes": classes, "weather": weather}


def crowded(rng, odd=False):
    """Two to six battered ships on a small board, under any house rules; if `odd`, under any ruleset."""
    given = {"ruleset": any_ruleset(rng)} if odd else {}
    ruleset = adapter(Ruleset).validate_python(given.get("ruleset", {}))
    width, height = rng.choice([(3, 3), (5, 4), (8, 8), (12, 12), (28, 24)])
    squares = rng.sample([(x, y) for x in range(width) for y in range(height)], 6 + min(12, width - 1))
    teams = rng.choice(["ABCDEF", "xyxyxy", "xyzzyx"])
    ships = [
        _battered(rng, "ABCDEF"[seat], teams[seat], squares[seat], ruleset)
        for seat in range(rng.randint(2, 6))
    ]
    active, forecast, *deck = rng.sample(ruleset.deck, rng.choice([2, 3, len(ruleset.deck)]))
    if odd and rng.random() < 0.5:
        points = {each["team"]: rng.randint(1, 3) for each in ships if rng.random() < 0.7}
        given["beacon"] = {"area": rng.sample(squares, 2), "goal": rng.randint(1, 5), "points": points}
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
            **given,
        }
    )


def _battered(rng, ship_id, team, at, ruleset):
    ship_class = rng.choice([None, *ruleset.classes]) if ruleset.classes else None
    numbers = ruleset.numbers(ship_class)
    wear = rng.choice([0, 0.15, 0.4])
    cards = {part: rng.choice(numbers.settings(part)) for part in PARTS}
    return ship(
        ship_id,
        at,
        rng.choice(DIRECTIONS),
        team=team,
        crew=Counter(
            rng.choices(rng.choice([list(GUNS), rng.sample(PARTS, rng.randint(1, 8))]), k=numbers.crew)
        ),
        cards={**cards, "bow": int(rng.random() < 0.15)},
        damage={part: rng.randint(1, numbers.durability - 1) for part in PARTS if rng.random() < wear},
        fire={part: rng.randint(1, numbers.max_fire) for part in PARTS if rng.random() < wear},
        **{"class": ship_class},
    )


def any_sheet(rng, sky, ship):
    """A legal sheet, found by trial so that it owes nothing to the engine's list of choices."""
    sheet = Sheet()
    manned = [part for part in PARTS if ship.crew[part]]
    for _ in range(rng.randint(0, 12)):
        part = rng.choice(manned)
        change = rng.choice(
            [
                {"set": {**sheet.set, part: rng.choice(ship.numbers.settings(part))}},
                {"douse": (*sheet.douse, part)},
                {"repair": (*sheet.repair, part)},
                {"moves": (*sheet.moves, (part, rng.choice(NEIGHBOURS[part])))},
                {"within": rng.choice([0, 3, 25, 25]), "target": rng.choice(sky.ships).id},
            ]
        )
        if not find_fault(sky, ship.id, changed := replace(sheet, **change)):
            sheet = changed
    return sheet


def crowded_rounds(count, odd=False):
    """Seeded (generator, position, orders). With `odd`, every other one has a random ruleset."""
    for seed in range(count):
        rng = random.Random(seed)
        sky = crowded(rng, odd and seed % 2 == 1)
        yield rng, sky, {ship.id: any_sheet(rng, sky, ship) for ship in sky.aloft()}


def as_melee(rng, sky):
    """A crowded position, fought as a melee."""
    squares = [(x, y) for x in range(sky.board.width) for y in range(sky.board.height)]
    free = [square for square in squares if square not in sky.board.rocks]
    berths = rng.sample(free, rng.randint(len(sky.ships), min(12, len(free))))
    melee = Melee(
        berths=tuple((*square, rng.choice(DIRECTIONS)) for square in berths),
        fall_costs=rng.choice([0, 2, 5]),
        points={each.team: rng.choice([-5, 1, 3]) for each in sky.ships if rng.random() < 0.6},
    )
    return replace(sky, beacon=None, melee=melee)


def as_mission(rng, sky):
    """A crowded position with its ships in two teams, one of which has any task."""
    ships = tuple(replace(each, team="xy"[seat % 2]) for seat, each in enumerate(sky.ships))
    team = rng.choice("xy")
    own = [each.id for each in ships if each.team == team]
    bound = tuple(rng.sample(own, rng.randint(1, len(own))))
    area = tuple((rng.randrange(sky.board.width), rng.randrange(sky.board.height)) for _ in range(2))
    mission = Mission(
        team=team,
        protect=tuple(rng.sample(own, rng.randint(0, len(own)))),
        harbour=rng.choice([None, Harbour(area=area, ships=bound, needed=rng.randint(1, len(bound)))]),
        holds_out=rng.random() < 0.5,
    )
    return replace(sky, ships=ships, beacon=None, mission=mission)


def goal_rounds(count):
    """Like `crowded_rounds`, with melees and missions by turns."""
    for seed in range(count):
        rng = random.Random(seed)
        sky = (as_melee, as_mission)[seed % 2](rng, crowded(rng, seed % 3 == 0))
        yield rng, sky, {ship.id: any_sheet(rng, sky, ship) for ship in sky.aloft()}


def played_out(setup, seed, captain, rng, crews=None):
    """The record of a battle in which this captain commands every ship."""
    rounds = [play_round(setup, seed, crews=crews)]
    while not (sky := rounds[-1].position).outcome:
        orders = {each.id: captain(sky, each.id, rng) for each in sky.aloft()}
        rounds.append(play_round(sky, seed, orders=orders))
    return Record(seed=seed.hex(), commitment=commitment(seed), setup=setup, rounds=tuple(rounds))
