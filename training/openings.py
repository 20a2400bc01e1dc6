"""The duels that training starts from: mostly classic ones, and enough of everything else."""

import random
from collections import Counter
from dataclasses import replace

from bot import scenarios
from bot.engine.compass import DIRECTIONS
from bot.engine.dice import SEED_BYTES, SeededDice
from bot.engine.goals import Beacon
from bot.engine.layout import scatter_rocks
from bot.engine.parts import GUNS, PARTS, Part, per_part
from bot.engine.placement import crew_presets
from bot.engine.position import Board, HouseRules, Position, Ship, Sky
from bot.engine.ruleset import ShipNumbers
from bot.engine.setup import begin

_SCENARIOS = {"classic": 66, "skirmish": 5, "reef": 7, "beacon": 22}
_RANGES = {
    "crew": (4, 9),
    "durability": (3, 9),
    "disabled_at": (1, 5),
    "max_fire": (1, 4),
    "crew_to_douse": (1, 4),
    "crew_to_repair": (1, 4),
    "crew_to_set_sails": (1, 3),
    "crew_moves": (1, 3),
    "top_furnace": (1, 4),
    "top_helm": (1, 2),
}


def opening(rng: random.Random) -> Position:
    """Draws the first position of a duel."""
    scenario = scenarios.shipped(rng.choices(list(_SCENARIOS), list(_SCENARIOS.values()))[0])
    kind = rng.choices(("frigates", "classes", "house rules", "anything"), (50, 32, 8, 10))[0]
    classes = None if kind == "frigates" else rng.choices(list(scenario.classes), k=2)
    sky = scenarios.lay_out(scenario, "AB", classes, None, rng)
    if kind in ("house rules", "anything"):
        sky = replace(sky, rules=_house_rules(rng))
    if kind == "anything" or (kind == "classes" and rng.random() < 0.3):
        sky = _with_other_numbers(sky, 0.25 if kind == "anything" else 0.08, rng)
    sky = sky.with_ships(ship.changed(crew=_crew(ship.numbers, rng)) for ship in sky.ships)
    if rng.random() < 0.15:
        sky = _under_way(sky, rng)
    return begin(sky, {}, SeededDice(rng.randbytes(SEED_BYTES), 0))[0]


def _house_rules(rng: random.Random) -> HouseRules:
    return HouseRules(
        clock=rng.choice(("round", "round", "turn")),
        damage=rng.choice(("half", "half", "full")),
        doused_fire=rng.choice(("grows", "holds")),
        long_shot=rng.random() < 0.3,
        round_limit=rng.choice((8, 15, 30, 30, 40)),
    )


def _with_other_numbers(sky: Sky, share: float, rng: random.Random) -> Sky:
    """Changes about this share of each ship's numbers."""

    def changed(old: ShipNumbers) -> ShipNumbers:
        new = {name: getattr(old, name) for name in _RANGES}
        for name, (least, most) in _RANGES.items():
            if rng.random() < share:
                new[name] = max(least, min(most, new[name] + rng.choice((-3, -2, -1, -1, -1, 1, 1, 1, 2, 3))))
        new["disabled_at"] = min(new["disabled_at"], new["durability"])
        damage, fire_on = old.damage, old.fire_on
        if rng.random() < 4 * share:
            damage = tuple(max(0, blow + rng.choice((-1, 0, 0, 0, 1))) for blow in damage)
        if rng.random() < 4 * share:
            fire_on = tuple(range(rng.randint(1, 7), 7))
        return replace(old, **new, damage=damage, fire_on=fire_on)

    classes = {ship.id: changed(ship.numbers) for ship in sky.ships}
    ships = tuple(replace(ship, ship_class=ship.id) for ship in sky.ships)
    return replace(sky, ruleset=replace(sky.ruleset, classes=classes), ships=ships)


def _crew(numbers: ShipNumbers, rng: random.Random) -> dict[Part, int]:
    if rng.random() < 0.4:
        return rng.choice(list(crew_presets(numbers).values()))
    sails: list[Part] = ["sails"] * numbers.crew_to_set_sails if rng.random() < 0.6 else []
    order: list[Part] = ["helm", "furnace", *sails, *rng.choices([*GUNS, *GUNS, *GUNS, *PARTS], k=9)]
    return per_part(Counter(order[: numbers.crew]))


def _under_way(sky: Sky, rng: random.Random) -> Sky:
    """Puts the ships anywhere and in any state, as a larger battle may leave them."""
    board = sky.board
    if rng.random() < 0.3:
        board = Board(rng.randint(14, 48), rng.randint(12, 40))
        board = replace(board, rocks=scatter_rocks(board, [], rng.randint(0, 12), rng))
    squares = [(x, y) for x in range(board.width) for y in range(board.height) if (x, y) not in board.rocks]

    def worn(ship: Ship) -> Ship:
        numbers, hurt = ship.numbers, rng.sample(PARTS, rng.randrange(4))
        return ship.changed(
            at=squares.pop(rng.randrange(len(squares))),
            heading=rng.choice(DIRECTIONS),
            cards={part: rng.choice(numbers.settings(part)) for part in PARTS} | {"bow": rng.random() < 0.05},
            damage=per_part({part: rng.randint(1, min(4, numbers.durability - 1)) for part in hurt}),
            fire=per_part({part: rng.randint(1, numbers.max_fire) for part in hurt if rng.random() < 0.3}),
        )

    beacon = None
    if sky.beacon:
        (x, y), goal = rng.choice(squares), rng.randint(2, 12)
        corner = min(board.width - 1, x + rng.randint(1, 9)), min(board.height - 1, y + rng.randint(1, 9))
        beacon = Beacon(area=((x, y), corner), goal=goal, points={team: rng.randrange(goal) for team in "AB"})
    return replace(sky, board=board, beacon=beacon, ships=tuple(map(worn, sky.ships)))
