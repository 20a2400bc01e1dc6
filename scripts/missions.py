"""Play the missions in many ways, and print how often each way wins. See docs/missions.md.

A way is a level, `ready` or a trick. It flies all three players' ships, or with `--alone` only ship A,
beside two `normal` wingmen.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from statistics import median

from bot.ai import CAPTAINS, Captain, play_battle
from bot.ai.sailing.routes import Routes
from bot.engine.choices import legal_settings, opening_sheet
from bot.engine.compass import Square, ahead, distance
from bot.engine.crew import moves_toward, work
from bot.engine.events import Sailed
from bot.engine.gunnery import broadside
from bot.engine.movement import sail_alone
from bot.engine.parts import DRIVE, GUNS
from bot.engine.position import Position, Ship, round_number
from bot.engine.record import Record
from bot.engine.sheet import Sheet
from bot.scenarios import MISSIONS, Scenario, find_scenario
from bot.scenarios.scenario import AI_LEVELS

# A trick steers by a cost, which it gives to each way that the ship could fly this round.
Cost = Callable[[Sailed], tuple[float, ...]]
Trick = Callable[[Position, Ship], Cost]


def only_ready() -> Captain:
    """A captain for one battle, who sends the sheet that the panel opens with."""
    last: dict[str, Sheet] = {}

    def captain(position: Position, ship_id: str, rng: random.Random) -> Sheet:
        last[ship_id] = opening_sheet(position, ship_id, last.get(ship_id))
        return last[ship_id]

    return captain


def quarry(position: Position, ship: Ship) -> Ship:
    """The enemy that its side must protect, or else the nearest one."""
    return min(
        position.enemies(ship),
        key=lambda enemy: (enemy.id not in position.goal.protect, distance(ship.at, enemy.at)),
    )


def toward(position: Position, corners: tuple[Square, Square]) -> Cost:
    """Fly round the rocks to a rectangle, as fast as the ship can."""
    routes = Routes(position.board, corners)

    def cost(sailed: Sailed) -> tuple[float, ...]:
        onward = ahead(sailed.end, sailed.heading)
        return routes.steps(sailed.end), not position.board.holds(onward) or routes.steps(onward)

    return cost


def ramming(position: Position, ship: Ship, victim: Ship) -> Cost:
    """Strike the victim as hard as possible if it holds its course, or else close in."""
    held = sail_alone(position, victim.changed(cards=victim.cards | {"helm": 0}))
    near = toward(position, (held.end, held.end))

    def cost(sailed: Sailed) -> tuple[float, ...]:
        path = [ahead(ship.at, sailed.heading, n + 1) for n in range(distance(ship.at, sailed.end))]
        return (-sailed.speed if held.end in path else 0, *near(sailed))

    return cost


def ram_nearest(position: Position, ship: Ship) -> Cost:
    return ramming(position, ship, min(position.enemies(ship), key=lambda foe: distance(ship.at, foe.at)))


def ram_quarry(position: Position, ship: Ship) -> Cost:
    return ramming(position, ship, quarry(position, ship))


def dash(position: Position, ship: Ship) -> Cost:
    """Make for the harbour, whoever's it is, and ignore the enemy."""
    assert position.goal.marked
    return toward(position, position.goal.marked.corners)


def stand(position: Position, ship: Ship) -> Cost:
    """Lie still, and once at anchor turn the loaded guns to the quarry."""
    foe = quarry(position, ship)

    def cost(sailed: Sailed) -> tuple[float, ...]:
        side = broadside(sailed.end, sailed.heading, foe.at)
        return sailed.speed, -sum(ship.working(gun) for gun in GUNS if GUNS[gun] == side)

    return cost


def flee(position: Position, ship: Ship) -> Cost:
    """Make for the corner that is farthest from the enemy."""
    corner = max(
        product((0, position.board.width - 1), (0, position.board.height - 1)),
        key=lambda corner: min(distance(corner, enemy.at) for enemy in position.enemies(ship)),
    )
    return toward(position, (corner, corner))


TRICKS: dict[str, Trick] = {
    "ram": ram_nearest,
    "ram-quarry": ram_quarry,
    "dash": dash,
    "anchor": stand,
    "flee": flee,
}
WAYS = (*AI_LEVELS, "ready", *TRICKS)


def playing(trick: Trick) -> Captain:
    """A captain who steers by the trick and avoids only rocks. Its crew and guns work as `normal`'s do."""

    def captain(position: Position, ship_id: str, rng: random.Random) -> Sheet:
        ship, sheet = position.ship(ship_id), CAPTAINS["normal"](position, ship_id, rng)
        sheet = replace(sheet, set={part: card for part, card in sheet.set.items() if part not in DRIVE})
        cost = trick(position, ship)
        if trick is stand and not ship.cards["bow"]:
            sheet = replace(sheet, moves=moves_toward(ship, ["bow", "helm", *GUNS]))

        def rank(option: Sheet) -> tuple[float, ...]:
            sailed = sail_alone(position, work(ship, option, []))
            return (sailed.halt == "rock", *cost(sailed), option.setting(ship, "bow") != (trick is stand))

        return min(_steerings(ship, sheet), key=rank)

    return captain


def _steerings(ship: Ship, sheet: Sheet) -> Iterator[Sheet]:
    for settings in product(*(legal_settings(ship, sheet, part) for part in DRIVE)):
        yield replace(sheet, set=sheet.set | dict(zip(DRIVE, settings, strict=True)))


def applies(way: str, scenario: Scenario) -> bool:
    """Whether the mission has the harbour or the quarry that this way needs."""
    if way == "ram-quarry":
        return any(scenario.side_of(ship) != scenario.open_sides[0] for ship in scenario.goal.protect)
    return way != "dash" or scenario.goal.marked is not None


def play(scenario: Scenario, way: str, seed: int, *, alone: bool = False) -> Record:
    """Play one battle. Every captain is passed as a function, so that the crews stand as the file says."""
    captains = {**CAPTAINS, "ready": only_ready(), **{name: playing(trick) for name, trick in TRICKS.items()}}
    seats = dict.fromkeys(scenario.open_ships, "normal" if alone else way) | {
        scenario.open_ships[0]: way,
        **scenario.ai,
    }
    return play_battle(
        [captains[seats[ship]] for ship in sorted(seats)], "alone", scenario.rules, seed, scenario
    )


def figures(scenario: Scenario, way: str, seeds: range, alone: bool) -> list[str]:
    """The share of battles that earn each star, the first being the win, and how long they last."""
    ends = [play(scenario, way, seed, alone=alone).last_sky() for seed in seeds]
    stars = zip(*(scenario.stars.earned(sky, scenario.open_sides[0]) for sky in ends), strict=True)
    won, *feats = (f"{100 * sum(star) / len(ends):.0f}" for star in stars)
    rounds = [round_number(sky) for sky in ends]
    short = 100 * sum(n < 6 for n in rounds) / len(ends)
    return [won, ", ".join(feats), f"{median(rounds):g}", f"{short:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="*", default=MISSIONS, help="shipped missions, or files")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--alone", action="store_true")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    seeds = range(options.seed * 10_000, options.seed * 10_000 + options.games)
    print("| Mission | Way | Wins, % | With each feat, % | Median rounds | Under 6 rounds, % |")
    print("|---|---|--:|--:|--:|--:|")
    for name, way in product(options.missions, options.ways):
        if applies(way, scenario := find_scenario(name)):
            cells = [scenario.name.en, f"`{way}`", *figures(scenario, way, seeds, options.alone)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
