"""Who fires first."""

from collections.abc import Sequence

from bot.engine.dice import Dice
from bot.engine.events import Event, InitiativeRolled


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
