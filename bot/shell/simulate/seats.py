"""Who flies what, on which side: `--captains`, `--ships` and `--teams`, fitted to a scenario."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import typer

from bot.ai import LEVELS, Level
from bot.ai.battle import fill_seats, side_sizes, split
from bot.engine.layout import SHIP_IDS
from bot.engine.position import MAX_SHIPS, MIN_SHIPS
from bot.scenarios import Scenario
from bot.shell.simulate.own_captain import OwnCaptain

Flyer = Level | OwnCaptain

_LEVELS: dict[str, Level] = {level: level for level in LEVELS}
# Commas or spaces part the captains, but a file's path may hold spaces too.
_CAPTAIN = re.compile(
    rf"(?:{'|'.join(LEVELS)}|(?P<own>[^,\s][^,]*?\.py:\w+)|[^,\s]+)(?=[,\s]|$)", re.IGNORECASE
)


def read_captains(text: str) -> list[Flyer]:
    captains: list[Flyer] = []
    for found in _CAPTAIN.finditer(text):
        if found["own"]:
            captains.append(OwnCaptain(found[0]))
        elif level := _LEVELS.get(found[0].lower()):
            captains.append(level)
        else:
            choices = f"choose from {', '.join(LEVELS)}, or name your own as FILE.py:FUNCTION"
            _refuse("--captains", f"there is no captain '{found[0]}'; {choices}")
    return captains


def usual_count(scenario: Scenario, others: Sequence[Scenario], teams: str, classes: int) -> int:
    """How many ships play if `--captains` does not say: the fewest that suit the other options."""
    if told := sum(side_sizes(teams)) or classes:
        return min(MAX_SHIPS, max(MIN_SHIPS, told))
    return min(
        scenario.ship_counts,
        key=lambda ships: (not _splits(ships, teams), sum(ships not in other.starts for other in others)),
    )


def captains_of(
    scenario: Scenario, named: Sequence[Flyer] | None, teams: str, usual: int
) -> tuple[Flyer, ...]:
    """Each ship's captain. One captain stands for all, wherever the sides say how many ships there are."""
    if named is None or (len(named) == 1 and (scenario.sides or side_sizes(teams))):
        one: Flyer = named[0] if named else "normal"
        named = [one] * (len(scenario.open_ships) if scenario.sides else usual)
    if not scenario.sides and not MIN_SHIPS <= len(named) <= MAX_SHIPS:
        _refuse(
            "--captains", f"name {MIN_SHIPS} to {MAX_SHIPS} captains, such as hard,normal (got {len(named)})"
        )
    try:
        return tuple(fill_seats(scenario, named))
    except ValueError as error:
        _refuse("--captains", str(error))


def check_teams(scenario: Scenario, name: str, ships: int, teams: str) -> None:
    try:
        sides = split(ships, teams)
    except ValueError as error:
        if not scenario.sides:
            _refuse("--teams", str(error))
        sides = ()
    if scenario.sides and teams != "auto" and _pattern(sides) != _pattern(scenario.sides):
        _refuse("--teams", f"{name} fixes its own sides, so leave this option out")


def classes_of(scenario: Scenario, name: str, named: Sequence[str], ships: int) -> tuple[str | None, ...]:
    """The key of each ship's class."""
    seats = scenario.open_ships if scenario.ai and len(named) != ships else tuple(SHIP_IDS[:ships])
    openings = scenario.opening.ships
    if unknown := [each for each in named if not scenario.class_key(each)]:
        _refuse("--ships", f"{name} has no class {unknown[0]!r}; choose from {', '.join(scenario.classes)}")
    if len(named) != len(seats):
        _refuse("--ships", f"name a class for each of the {len(seats)} captains (got {len(named)})")
    if any(openings[ship].ship_class or openings[ship].crew for ship in openings.keys() & seats):
        _refuse("--ships", f"{name} sets a ship's class or crew itself, in its [opening]")
    chosen = {ship: scenario.class_key(each) for ship, each in zip(seats, named, strict=True)}
    return tuple(chosen.get(ship) for ship in SHIP_IDS[:ships])


def _splits(ships: int, teams: str) -> bool:
    with suppress(ValueError):
        return bool(split(ships, teams))
    return False


def _pattern(sides: Sequence[str]) -> list[int]:
    """Which seats are team-mates, whatever their teams are called."""
    return [sides.index(side) for side in sides]


def _refuse(option: str, message: str) -> NoReturn:
    raise typer.BadParameter(message, param_hint=option) from None
