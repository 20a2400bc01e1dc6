"""How a battle ends."""

from dataclasses import replace
from typing import TypeVar

from bot.engine.events import Ended, Event, Fell
from bot.engine.position import Outcome, Position, Sky

AnySky = TypeVar("AnySky", bound=Sky)


def see_who_is_aloft(sky: AnySky, log: list[Event]) -> AnySky:
    teams = {ship.team for ship in sky.aloft()}
    if len(teams) > 1:
        return sky
    return _end(sky, Ended(teams.pop(), "last_aloft") if teams else Ended(None, "none_aloft"), log)


def standing(sky: Sky, team: str) -> tuple[int, int]:
    """What counts at the round limit; higher is better."""
    ships = [ship for ship in sky.aloft() if ship.team == team]
    return len(ships), -sum(sum(ship.damage.values()) for ship in ships)


def end_at_round_limit(position: Position, log: list[Event]) -> Position:
    scores = {ship.team: standing(position, ship.team) for ship in position.aloft()}
    first, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    if scores[first] == scores[second]:
        return _end(position, Ended(None, "level"), log)
    by_ships = scores[first][0] > scores[second][0]
    return _end(position, Ended(first, "most_ships" if by_ships else "least_damage"), log)


def concede(sky: AnySky, ship_id: str, log: list[Event]) -> AnySky:
    log.append(Fell(ship_id, "conceded"))
    sky = see_who_is_aloft(sky.with_ships([replace(sky.ship(ship_id), aloft=False)]), log)
    if isinstance(sky, Position) and not sky.outcome:
        return replace(sky, initiative=tuple(other for other in sky.initiative if other != ship_id))
    return sky


def _end(sky: AnySky, ended: Ended, log: list[Event]) -> AnySky:
    log.append(ended)
    return replace(sky, outcome=Outcome(ended.winner))
