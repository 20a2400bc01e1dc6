"""Battles against captains that `airship simulate` does not have. See docs/ai.md and docs/scenarios.md.

The rival takes each seat in turn, and captains of one level take the others.
"""

import argparse
import json
import random
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.ai import CAPTAINS, LEVELS, Captain, Level, crew_orders, play_battle
from bot.ai.combat import expected_hits
from bot.ai.sailing.courses import Course, collision_risk, courses, holding_course, rock_ahead
from bot.engine import CLASSIC, GUNS, Part, Position, Sheet, distance, dump_position
from bot.engine.layout import SHIP_IDS
from bot.engine.parts import DRIVE, PARTS
from bot.scenarios import Scenario, find_scenario
from bot.scenarios.scenario import Opening, ShipOpening
from bot.shell.simulate.batch import share

# Run in a checkout of the first release: a position, a ship and a seed in, and its `hard`'s sheet out.
RELEASED_HARD = """
import dataclasses, json, random, sys
from bot.ai import CAPTAINS
from bot.engine.formats import load_position
for line in sys.stdin:
    position, ship, seed = json.loads(line)
    sheet = CAPTAINS["hard"](load_position(position), ship, random.Random(seed))
    print(json.dumps(dataclasses.asdict(sheet)), flush=True)
"""


def released_hard(checkout: Path) -> Captain:
    """The `hard` of the first release, which plays in a process of its own."""
    command = [sys.executable, "-E", "-c", RELEASED_HARD]
    process = subprocess.Popen(
        command, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )

    def captain(position: Position, ship_id: str, rng: random.Random) -> Sheet:
        assert process.stdin and process.stdout
        plain = dump_position(replace(position, ruleset=CLASSIC))  # The first release knows no rulesets.
        print(json.dumps([plain, ship_id, rng.random()]), file=process.stdin, flush=True)
        sheet = json.loads(process.stdout.readline())
        lists = {key: tuple(sheet[key]) for key in ("douse", "repair")}
        return Sheet(**{**sheet, **lists, "moves": tuple(map(tuple, sheet["moves"]))})

    return captain


def with_released_crew(scenario: Scenario, seat: int, game: int) -> Scenario:
    """The scenario with this seat's crew placed as the first release's `hard` placed it."""
    aft_gun: Part = "port_aft" if game // 2 % 2 else "starboard_aft"
    opening = ShipOpening(crew={"helm": 1, "furnace": 1, "sails": 2, aft_gun: 2})
    return scenario.model_copy(update={"opening": Opening(ships={SHIP_IDS[seat]: opening})})


def at_distance(wanted: int) -> Captain:
    """A captain who mans one broadside, fights its worst fire, and keeps this far from the nearest enemy."""

    def captain(position: Position, ship_id: str, rng: random.Random) -> Sheet:
        ship = position.ship(ship_id)
        plan = crew_orders.CrewPlan(
            side=min(GUNS.values(), key=lambda side: sum(ship.disabled(g) for g in GUNS if GUNS[g] == side)),
            put_out=tuple(ship.fires_by_danger()[:1]),
            repair="helm" if ship.disabled("helm") else "furnace",
        )
        sheet = crew_orders.jobs(ship, plan)
        sheet = replace(sheet, moves=crew_orders.moves(ship, plan), within=16)
        guns = crew_orders.ready_guns(ship, sheet)
        held = [holding_course(position, enemy) for enemy in position.enemies(ship)]

        def score(course: Course) -> float:
            landed = course.landed
            foe = min((other.landed for other in held), key=lambda other: distance(landed.at, other.at))
            crashes = (
                (course.sailed.halt is not None)
                + bool(rock_ahead(position, landed))
                + collision_risk(course, held)
            )
            off = abs(distance(landed.at, foe.at) - wanted)
            return (
                min(1, 4 * expected_hits(position, landed, guns, foe))
                - 0.15 * off
                - 3 * crashes
                + rng.random() / 20
            )

        return max(courses(position, ship, sheet), key=score).on(sheet)

    return captain


def hanging_back(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """Keeps far from everyone until one enemy is left, and then plays as `normal`."""
    alone = len(position.enemies(position.ship(ship_id))) == 1
    return (CAPTAINS["normal"] if alone else at_distance(20))(position, ship_id, rng)


def crashing(level: Level, position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """Plays as that level until a part is disabled, and then rams what it can, to come back repaired."""
    ship, sheet = position.ship(ship_id), CAPTAINS[level](position, ship_id, rng)
    if not any(map(ship.disabled, PARTS)):
        return sheet
    held = [holding_course(position, enemy) for enemy in position.enemies(ship)]

    def crash(course: Course) -> tuple[float, float]:
        gap = min(distance(course.landed.at, other.landed.at) for other in held)
        return collision_risk(course, held) * course.sailed.speed, -gap

    unsteered = replace(sheet, set={part: card for part, card in sheet.set.items() if part not in DRIVE})
    return max(courses(position, ship, unsteered), key=crash).on(unsteered)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", choices=["released", "close", "middle", "far", "hanging-back", "crashing"])
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--captains", type=int, default=2, help="how many ships, with the rival's")
    parser.add_argument("--ships", default="frigate,frigate", help="the rival's class, and the others'")
    parser.add_argument("--scenario", default="classic")
    parser.add_argument("--checkout", type=Path, help="of the first release, for its hard")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if (options.rival == "released") != bool(options.checkout):
        parser.error("released and --checkout go together")
    rivals = {
        "close": at_distance(4),
        "middle": at_distance(8),
        "far": at_distance(13),
        "hanging-back": hanging_back,
        "crashing": partial(crashing, options.level),
    }
    rival = rivals.get(options.rival) or released_hard(options.checkout)
    scenario, (own_class, other_class) = find_scenario(options.scenario), options.ships.split(",")

    wins = {"the rival": 0, options.level: 0, "drawn": 0}
    for game in range(options.games):
        seats = [seat == game % options.captains for seat in range(options.captains)]
        record = play_battle(
            [rival if own else options.level for own in seats],
            "alone",
            scenario.rules,
            options.seed * options.games + game,
            with_released_crew(scenario, seats.index(True), game) if options.checkout else scenario,
            [own_class if own else other_class for own in seats],
        )
        outcome, own_team = record.last_sky().outcome, record.setup.ships[seats.index(True)].team
        winner = outcome and outcome.winner
        wins["drawn" if not winner else "the rival" if winner == own_team else options.level] += 1
    for who, count in wins.items():
        low, high = share(count, options.games).interval
        print(f"{who:10} {count:5} {count / options.games:6.1%}  ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
