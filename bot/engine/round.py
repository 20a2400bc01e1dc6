"""One round, step by step."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.crew import ready_crew, walk, work
from bot.engine.damage import burn, live_fires
from bot.engine.dice import Dice
from bot.engine.ending import brought_down, score_round, see_who_is_aloft
from bot.engine.events import Event, InitiativeRolled
from bot.engine.gunnery import fire_guns
from bot.engine.movement import move_ships
from bot.engine.position import Position
from bot.engine.sheet import EMPTY_SHEET, IllegalSheet, Orders, find_fault
from bot.engine.weather import move_weather_on


class BattleOver(ValueError):
    """There is no round left to play."""


def resolve(position: Position, orders: Orders, dice: Dice) -> tuple[Position, list[Event]]:
    """Play a round. A ship without a sheet has an empty one; any illegal sheet raises IllegalSheet."""
    check_orders(position, orders)
    log: list[Event] = []
    ready = {ship.id: ready_crew(ship, orders.get(ship.id, EMPTY_SHEET)) for ship in position.aloft()}

    position = crew_turns(position, orders, dice, log)
    if not position.outcome:
        position = see_who_is_aloft(move_ships(position, log), log)
    before_gunnery = position
    if not position.outcome:
        position = see_who_is_aloft(fire_guns(position, orders, ready, dice, log), log)
    if not position.outcome:
        position = _run_clock(position, before_gunnery, orders, dice, log)
    if not position.outcome:
        position = score_round(position, log)
    if not position.outcome:
        position = _next_round(position, dice, log)
    return position, log


def crew_turns(position: Position, orders: Orders, dice: Dice, log: list[Event]) -> Position:
    """Turns 1 and 2: all that comes before the ships move."""
    for turn in (work, walk):
        if position.outcome:
            break
        position = position.with_ships(
            [turn(ship, orders[ship.id], log) for ship in position.aloft() if ship.id in orders]
        )
        if position.rules.clock == "turn":
            position = _run_clock(position, position, orders, dice, log)
    return position


def check_orders(position: Position, orders: Orders) -> None:
    if position.outcome:
        raise BattleOver("the battle is already over")
    for ship_id, sheet in orders.items():
        if fault := find_fault(position, ship_id, sheet):
            raise IllegalSheet(ship_id, fault)


def roll_initiative(
    ships: Sequence[str], dice: Dice, log: list[Event], tiebreak: bool = False
) -> tuple[str, ...]:
    rolls = tuple((ship, dice.roll(6)) for ship in ships)
    log.append(InitiativeRolled(rolls, tiebreak))
    order: list[str] = []
    for face in range(6, 0, -1):
        group = [ship for ship, roll in rolls if roll == face]
        order += roll_initiative(group, dice, log, tiebreak=True) if len(group) > 1 else group
    return tuple(order)


def _run_clock(
    position: Position, earlier: Position, orders: Orders, dice: Dice, log: list[Event]
) -> Position:
    """Let the fires burn and the weather move on. A fire burns only if it was already there in `earlier`."""
    burnt = [
        burn(ship, live_fires(earlier, earlier.ship(ship.id), orders.get(ship.id, EMPTY_SHEET)), log)
        for ship in position.aloft()
    ]
    position = see_who_is_aloft(position.with_ships(burnt), log)
    return position if position.outcome else move_weather_on(position, dice, log)


def _next_round(position: Position, dice: Dice, log: list[Event]) -> Position:
    position = position.goal.bring_back(position, brought_down(position, log), log)
    initiative = roll_initiative([ship.id for ship in position.aloft()], dice, log)
    return replace(position, round=position.round + 1, initiative=initiative)
