"""The hard cases, played by the real engine. The tests check them and the gallery shows them."""

import random
from dataclasses import dataclass, field, replace
from functools import cache

from bot.engine.choices import legal_moves, legal_settings, opening_sheet
from bot.engine.dice import RandomDice
from bot.engine.goals import Beacon, Harbour, Melee, Mission
from bot.engine.layout import SHIP_IDS, lay_out
from bot.engine.parts import GUNS, per_part
from bot.engine.placement import default_crew
from bot.engine.position import Board, HouseRules, Position, Ship, Sky, Weather
from bot.engine.record import Record, play_round
from bot.engine.round import resolve
from bot.engine.ruleset import CLASSIC, WEATHER_CARDS, Conditions, Ruleset, ShipNumbers
from bot.engine.setup import begin
from bot.engine.sheet import Sheet
from bot.text.names import Name
from tests.engine.skies import played_out

LOADED = dict.fromkeys(GUNS, 1)
ROCKS = frozenset({(14, 9), (15, 9), (15, 10), (24, 20), (25, 20), (24, 19), (9, 21), (30, 8), (28, 13)})
CLASSES = Ruleset(
    classes={
        "cutter": ShipNumbers(durability=5, top_furnace=4),
        "ironclad": ShipNumbers(durability=8, disabled_at=4, top_furnace=2, top_helm=1),
        "galleon": ShipNumbers(),
    }
)
LARGEST = Ruleset(
    ship=ShipNumbers(
        crew=9,
        durability=9,
        disabled_at=7,
        max_fire=4,
        crew_to_douse=1,
        crew_to_repair=1,
        crew_to_set_sails=3,
        crew_moves=3,
        top_furnace=4,
        sails=((6,) * 5,) * 3,
        damage=(0, 0, 1, 4, 5, 6),
        fire_on=(1, 6),
    ),
    weather={"calm": Conditions(0, 25, 0), "fog": Conditions(6, 0, 3, shifts_wind=True, wet=True)},
)
ODD_NAMES = {
    "A": Name("W" * 32),
    "B": Name("🔥🚀💀"),
    "C": Name("سفينة الهواء"),
    "D": Name("Żółć @everyone **x** Z̷̢̛͎a̵͙͝l̶g̸o"),
    "E": Name("Twin"),
    "F": Name("Twin"),
}


@dataclass(frozen=True)
class Scene:
    sky: Sky
    events: tuple = ()
    names: dict = field(default_factory=dict)
    rolls: tuple = ()  # These are all the dice that the engine rolled.


def ship(ship_id, at, heading, team="", damage=None, fire=None, kind=None, crew=None, **cards):
    return Ship(
        id=ship_id,
        team=team,
        at=at,
        heading=heading,
        ship_class=kind,
        crew=per_part(crew or default_crew(CLASSIC.ship)),
        cards=per_part(cards),
        damage=per_part(damage),
        fire=per_part(fire),
    )


def position(*ships, weather="fair", size=(40, 30), rocks=ROCKS, rules=None, ruleset=CLASSIC, **goal):
    return Position(
        ruleset=ruleset,
        **goal,
        rules=rules or HouseRules(),
        board=Board(*size, frozenset(rocks)),
        ships=ships,
        round=5,
        wind="E",
        weather=Weather(active=weather, die=4, next="rain", deck=("fair", "fog")),
        initiative=tuple(each.id for each in ships),
    )


class LoadedDice:
    """Rolls what is listed for each kind of die, then at random."""

    def __init__(self, seed=1, **rolls):
        self._rolls = {int(kind[1:]): list(listed) for kind, listed in rolls.items()}
        self._rest = RandomDice(random.Random(seed))
        self.rolled = []

    def roll(self, sides):
        roll = self._rolls[sides].pop(0) if self._rolls.get(sides) else self._rest.roll(sides)
        self.rolled.append(f"d{sides} {roll}")
        return roll


def played(before, dice=None, names=None):
    dice = dice or LoadedDice()
    after, events = resolve(before, {}, dice) if isinstance(before, Position) else begin(before, {}, dice)
    return Scene(after, tuple(events), names or {}, tuple(dice.rolled))


def fleet(places, teams=("sun",) * 3 + ("moon",) * 3, **cards):
    return [
        ship(i, at, heading, team, **cards)
        for i, (at, heading), team in zip(SHIP_IDS, places, teams, strict=True)
    ]


def skirmish(weather):
    return position(
        ship("A", (12, 13), "E", furnace=2, sails=2, **LOADED),
        ship("B", (22, 17), "W", fire={"sails": 1}, furnace=3, sails=1, **LOADED),
        weather=weather,
    )


@cache
def hard_cases():
    heap = [
        ((18, 14), "N"),
        ((19, 14), "NE"),
        ((20, 14), "S"),
        ((18, 15), "W"),
        ((19, 15), "E"),
        ((20, 15), "SW"),
    ]
    corners = [
        ((0, 0), "NW"),
        ((20, 0), "E"),
        ((39, 0), "N"),
        ((39, 29), "SE"),
        ((20, 29), "W"),
        ((0, 29), "S"),
    ]
    ring = [
        ((18, 13), "NE"),
        ((22, 14), "SE"),
        ((23, 17), "N"),
        ((21, 18), "W"),
        ((17, 17), "SE"),
        ((19, 15), "E"),
    ]
    # Each of these has an enemy on both sides, so that all 24 guns fire.
    windmill = [
        ((17, 12), "SE"),
        ((22, 12), "SW"),
        ((24, 16), "W"),
        ((22, 20), "NW"),
        ((17, 20), "NE"),
        ((15, 16), "E"),
    ]
    alone = ("",) * 6
    crashes = position(
        ship("A", (11, 9), "E", furnace=3),
        ship("B", (17, 13), "E", furnace=2),
        ship("C", (20, 13), "W", damage={"bow": 2}, furnace=2),
        ship("D", (12, 14), "NE", bow=1, **LOADED),
        ship("E", (17, 17), "W", damage={"helm": 5, "sails": 3}, fire={"helm": 3}, furnace=1),
    )
    beacon = position(
        ship("A", (13, 12), "E", "sun", kind="cutter", furnace=3, sails=2, **LOADED),
        ship("B", (12, 22), "NE", "sun", kind="ironclad", furnace=2, sails=1, **LOADED),
        ship("C", (29, 17), "W", "moon", kind="ironclad", furnace=2, **LOADED),
        ship("D", (29, 6), "SW", "moon", kind="cutter", furnace=2, sails=1),
        ship("E", (25, 24), "W", "moon", kind="galleon", furnace=2, sails=2),
        ruleset=CLASSES,
        beacon=Beacon(area=((23, 18), (16, 11)), goal=8, points={"sun": 3, "moon": 5}),
    )
    # The highest numbers that a ruleset allows, and the widest score.
    battered = {
        "damage": {"bow": 8, "port_aft": 2},
        "fire": {"port_aft": 4},
        "furnace": 4,
        "sails": 2,
        **LOADED,
    }
    hands = {"port_aft": 7, "port_fore": 1, "starboard_fore": 1}
    largest = position(
        *fleet([((x, y), "E") for x in (2, 18) for y in (3, 12, 26)], alone, crew=hands, **battered),
        rocks=(),
        ruleset=LARGEST,
        beacon=Beacon(area=((0, 0), (1, 0)), goal=50, points=dict.fromkeys(SHIP_IDS, 48)),
    )
    ten_rounds = HouseRules(round_limit=10)
    berths = ((11, 14, "N"), (18, 6, "E"), (27, 10, "SE"), (27, 19, "SW"), (18, 24, "W"), (12, 23, "NW"))
    melee = position(
        ship("A", (14, 13), "E", furnace=3, **LOADED),
        ship("B", (20, 17), "W", damage={"furnace": 5}, furnace=2, sails=1),
        ship("C", (24, 9), "SE", fire={"sails": 1}, furnace=2, **LOADED),
        ship("D", (24, 23), "W", furnace=2, sails=2, **LOADED),
        rules=ten_rounds,
        melee=Melee(berths=berths, points={"A": 7, "B": -2, "C": 11}),
    )
    # Every ship burns down, and the score is as wide as it gets.
    wrecks = position(
        *fleet(ring, alone, damage={"helm": 5}, fire={"helm": 3}, furnace=1, **LOADED),
        rules=HouseRules(round_limit=200),
        melee=Melee(berths=berths, fall_costs=20, points=dict.fromkeys(SHIP_IDS, -108)),
    )
    escort = position(
        ship("A", (17, 12), "E", "sun", furnace=2, sails=1, **LOADED),
        ship("B", (16, 17), "E", "sun", furnace=2),
        ship("C", (23, 6), "W", "moon", furnace=3, **LOADED),
        ship("D", (21, 23), "NE", "moon", furnace=2, sails=2, **LOADED),
        rules=ten_rounds,
        mission=Mission(team="sun", protect=("B",), harbour=Harbour(area=((30, 13), (34, 18)), ships=("B",))),
    )
    # This task takes the most signs to tell.
    harbour = Harbour(area=((0, 0), (2, 2)), ships=("B", "C", "D", "E"), needed=3)
    convoy = position(
        *fleet(ring, ("sun",) * 5 + ("moon",), furnace=1),
        rules=HouseRules(round_limit=200),
        mission=Mission(team="sun", protect=("A", "B", "C", "D", "E"), harbour=harbour, holds_out=True),
    )
    return {
        "melee": played(melee, LoadedDice(d20=[19, 3, 12, 4], d8=[6, 3], d6=[3, 4, 1])),
        "six-return": played(wrecks, names=ODD_NAMES),
        "escort": played(escort),
        "convoy": played(convoy, names=ODD_NAMES),
        "beacon": played(beacon),
        "largest": played(largest, LoadedDice(d20=[20] * 4, d8=[3, 6, 8, 3], d6=[1, 6, 2, 3])),
        "round-0": Scene(lay_out(6, "three", HouseRules(), random.Random(2))),
        "far-duel": played(lay_out(2, "auto", HouseRules(), random.Random(4))),
        "heap": played(position(*fleet(heap, **LOADED))),
        "heap-and-stray": played(position(*fleet([*heap[:5], ((39, 0), "W")]))),
        "corners": played(position(*fleet(corners, furnace=1, sails=2), weather="clouds")),
        "corner-heap": played(position(*fleet([((x - 18, y - 14), h) for (x, y), h in heap], bow=1))),
        "crashes": played(crashes),
        "24-shots": played(
            position(*fleet(windmill, alone, **LOADED)),
            LoadedDice(d6=[1, 2] * 12, d8=[1, 3, 6, 8, 3, 1, 8] * 4, d20=[2, 15, 9, 1, 18] * 5),
        ),
        "ties": played(position(*fleet(ring, alone)), LoadedDice(d6=[4] * 30 + [2, 2, 2, 5, 5, 1] + [3] * 8)),
        "odd-names": played(position(*fleet(ring, **LOADED), weather="calm"), names=ODD_NAMES),
        "victory": played(skirmish("fair"), LoadedDice(d20=[20, 20], d8=[6, 6], d6=[5, 6]), ODD_NAMES),
        "long-shot": played(
            position(
                ship("A", (5, 3), "N", **LOADED),
                ship("B", (27, 3), "S", **LOADED),
                rules=HouseRules(long_shot=True),
            ),
            LoadedDice(d20=[20, 20], d6=[6, 2, 1]),
        ),
        "tiny-board": played(position(ship("A", (0, 0), "E"), ship("B", (1, 1), "W"), size=(2, 2), rocks=())),
        "huge-board": played(
            position(
                ship("red baron", (0, 3), "E", "pirates", furnace=3),
                ship("🚀", (199, 190), "N", "navy 🚀"),
                size=(200, 200),
            )
        ),
        **{card: played(skirmish(card)) for card in WEATHER_CARDS},
    }


def restless_sheet(sky, ship_id, rng):
    """Legal orders that keep a ship turning and its crew walking."""
    own, sheet = sky.ship(ship_id), opening_sheet(sky, ship_id)
    for part in ("helm", "furnace", "sails"):
        sheet = sheet.with_setting(own, part, rng.choice(legal_settings(own, sheet, part)))
    if rng.random() < 0.2:
        sheet = replace(sheet, moves=(rng.choice(legal_moves(sky, own, sheet)),))
    return sheet


def battle(ships, seed, captain=restless_sheet, rules=None):
    rng = random.Random(seed)
    return played_out(lay_out(ships, "auto", rules or HouseRules(), rng), bytes([seed]) * 32, captain, rng)


def endless_battle(rounds):
    """The heaviest replay: six ships circle and fire all the time, and are mended between rounds."""
    places = [((x, y), "E") for x in (6, 18, 30) for y in (5, 20)]
    ships = fleet(places, ("",) * 6, furnace=3, helm=1, **LOADED)
    sky = replace(position(*ships, rules=HouseRules(clock="turn", round_limit=rounds)), round=1)
    setup = Sky(rules=sky.rules, board=sky.board, ships=sky.ships)
    history = []
    for _ in range(rounds):
        history.append(play_round(sky, bytes(32), orders={each.id: Sheet() for each in ships}))
        sky = history[-1].position
        sky = sky.with_ships(
            replace(new, at=old.at, heading=old.heading) for new, old in zip(ships, sky.ships, strict=True)
        )
    return Record(seed="", commitment="", setup=setup, rounds=tuple(history))
