"""Positions, sheets and events as JSON, and the checks that a position from outside must pass."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from bot.engine.events import Event
from bot.engine.parts import CREW, DURABILITY, MAX_FIRE, PARTS, SETTINGS
from bot.engine.position import Position, Ship, Sky
from bot.engine.setup import is_full_crew
from bot.engine.sheet import Sheet

POSITION = TypeAdapter(Position)
SHEET = TypeAdapter(Sheet)
EVENTS = TypeAdapter(list[Event])


class ImpossiblePosition(ValueError):
    """No battle can come to this. The message names the ship and the field."""


def load_position(data: object) -> Position:
    """Raises pydantic's ValidationError for a wrong shape, and ImpossiblePosition for a wrong content."""
    position = POSITION.validate_python(data)
    check_sky(position)
    return position


def dump_position(position: Position) -> Any:
    return POSITION.dump_python(position, mode="json")


def dump_events(events: Iterable[Event]) -> Any:
    return EVENTS.dump_python(list(events), mode="json")


def check_sky(sky: Sky) -> None:
    for rock in sorted(sky.board.rocks):
        if not sky.board.holds(rock):
            raise ImpossiblePosition(f"board, rocks: {list(rock)} is off the board")
    for seat, ship in enumerate(sky.ships):
        if problem := _ship_problem(sky, ship, sky.ships[:seat]):
            raise ImpossiblePosition(f"ship {ship.id}, {problem}")
    if sky.outcome:
        return
    if len({ship.team for ship in sky.aloft()}) < 2:
        raise ImpossiblePosition("ships: the battle is already over, since fewer than two teams are aloft")
    if isinstance(sky, Position):
        aloft = [ship.id for ship in sky.aloft()]
        if sorted(sky.initiative) != sorted(aloft):
            raise ImpossiblePosition(f"initiative: must list each ship aloft once ({', '.join(aloft)})")
        if sky.round > sky.rules.round_limit:
            raise ImpossiblePosition(f"round: {sky.round} is past the round_limit of {sky.rules.round_limit}")


def _ship_problem(sky: Sky, ship: Ship, earlier: tuple[Ship, ...]) -> str | None:
    if not sky.board.holds(ship.at):
        return f"at: {list(ship.at)} is off the board"
    if ship.at in sky.board.rocks:
        return f"at: {list(ship.at)} is a rock"
    for other in earlier:
        if other.id == ship.id:
            return "id: two ships have this id"
        if other.aloft and ship.aloft and other.at == ship.at:
            return f"at: ship {other.id} is on the same square, {list(ship.at)}"
    for part in PARTS:
        for name, value, allowed in (
            ("crew", ship.crew[part], range(CREW + 1)),
            ("cards", ship.cards[part], SETTINGS[part]),
            ("damage", ship.damage[part], range(DURABILITY + 1)),
            ("fire", ship.fire[part], range(MAX_FIRE + 1)),
        ):
            if value not in allowed:
                return f"{name}: {part} must be from {allowed[0]} to {allowed[-1]}, not {value}"
    if not is_full_crew(ship.crew):
        return f"crew: a ship has {CREW} crew, not {sum(ship.crew.values())}"
    if ship.aloft and (part_lost := ship.broken_part()):
        return f"damage: with {DURABILITY} damage to {part_lost} a ship is not aloft"
    return None
