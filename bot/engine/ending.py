"""How a battle ends, by the verdicts of its goal."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from bot.engine.events import Ended, Event, Fell
from bot.engine.position import Outcome, Position, Ship, Sky

AnySky = TypeVar("AnySky", bound=Sky)


def see_who_is_aloft(sky: AnySky, log: list[Event]) -> AnySky:
    """End the battle if the ships that have fallen in this round decide it."""
    return sky if sky.goal.ships_return else _end(sky, sky.goal.verdict_on_falls(sky), log)


def score_round(position: Position, log: list[Event]) -> Position:
    """Score the round that `log` tells, and end the battle if its goal is reached or this was the last."""
    position = position.with_goal(position.goal.scored(position, log))
    ended = position.goal.verdict_on_round(position)
    if not ended and position.round >= position.rules.round_limit:
        ended = leader(as_judged(position, log))
    return _end(position, ended, log)


def leader(sky: Sky) -> Ended:
    """Who would win, and on what, if the round limit came now. At least two teams must be aloft."""
    return sky.goal.verdict_at_limit(sky)


def brought_down(sky: Sky, events: Iterable[Event]) -> list[Ship]:
    """The ships that fell in these events and did not concede, in seat order."""
    fell = {event.ship for event in events if isinstance(event, Fell) and event.cause != "conceded"}
    return [ship for ship in sky.ships if ship.id in fell]


def as_judged(sky: Sky, last_round: Iterable[Event]) -> Sky:
    """The last sky, in which a ship that would have returned counts as aloft."""
    returning = brought_down(sky, last_round) if sky.goal.ships_return else []
    return sky.with_ships(ship.changed(aloft=True) for ship in returning)


def agree_draw(sky: AnySky, log: list[Event]) -> AnySky:
    """End the battle as a draw between the teams aloft."""
    return _end(sky, Ended(None, "agreed"), log)


def concede(sky: AnySky, ship_id: str, log: list[Event]) -> AnySky:
    """Let the ship fall at once and for good, and end the battle if that decides it."""
    ship = sky.ship(ship_id)
    log.append(Fell(ship_id, "conceded"))
    sky = sky.with_ships([ship.changed(aloft=False)]).with_goal(sky.goal.after_concession(ship, log))
    sky = _end(sky, sky.goal.verdict_on_falls(sky), log)
    if isinstance(sky, Position) and not sky.outcome:
        return replace(sky, initiative=tuple(other for other in sky.initiative if other != ship_id))
    return sky


def _end(sky: AnySky, ended: Ended | None, log: list[Event]) -> AnySky:
    if ended is None:
        return sky
    log.append(ended)
    return replace(sky, outcome=Outcome(ended.winner))
