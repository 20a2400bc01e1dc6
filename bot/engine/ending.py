"""How a battle ends."""

from dataclasses import replace
from typing import TypeVar

from bot.engine.events import Ended, Ending, Event, Fell, Scored
from bot.engine.position import Outcome, Position, Sky

AnySky = TypeVar("AnySky", bound=Sky)


def see_who_is_aloft(sky: AnySky, log: list[Event]) -> AnySky:
    """End the battle if at most one team is aloft."""
    teams = {ship.team for ship in sky.aloft()}
    if len(teams) > 1:
        return sky
    return _end(sky, Ended(teams.pop(), "last_aloft") if teams else Ended(None, "none_aloft"), log)


def standing(sky: Sky, team: str) -> tuple[int, int]:
    """The number of the team's ships aloft, and their damage as a negative number, so higher is better."""
    ships = [ship for ship in sky.aloft() if ship.team == team]
    return len(ships), -sum(sum(ship.damage.values()) for ship in ships)


def scores(sky: Sky) -> dict[str, tuple[int, int, int]]:
    """What counts at the round limit, for each team aloft: its points, then its `standing`."""
    return {ship.team: (sky.points(ship.team), *standing(sky, ship.team)) for ship in sky.aloft()}


def leader(sky: Sky) -> Ended:
    """Who would win, and on what, if the round limit came now. At least two teams must be aloft."""
    score = scores(sky)
    first, second, *_ = sorted(score, key=score.__getitem__, reverse=True)
    reasons: tuple[Ending, ...] = ("most_points", "most_ships", "least_damage")
    for reason, best, next_best in zip(reasons, score[first], score[second], strict=True):
        if best > next_best:
            return Ended(first, reason)
    return Ended(None, "level")


def end_at_round_limit(position: Position, log: list[Event]) -> Position:
    return _end(position, leader(position), log)


def score_beacon(position: Position, log: list[Event]) -> Position:
    """Give each team at the beacon its point, and end the battle if one leads with the goal reached."""
    beacon = position.beacon
    if beacon is None:
        return position
    points = dict(beacon.points)
    for team in dict.fromkeys(ship.team for ship in position.aloft() if beacon.holds(ship.at)):
        points[team] = points.get(team, 0) + 1
        log.append(Scored(team, points[team], beacon.goal))
    position = replace(position, beacon=replace(beacon, points=points))
    ahead = leader(position)
    if ahead.winner and ahead.reason == "most_points" and points[ahead.winner] >= beacon.goal:
        return _end(position, Ended(ahead.winner, "beacon"), log)
    return position


def agree_draw(sky: AnySky, log: list[Event]) -> AnySky:
    """End the battle as a draw between the teams aloft."""
    return _end(sky, Ended(None, "agreed"), log)


def concede(sky: AnySky, ship_id: str, log: list[Event]) -> AnySky:
    """Let the ship fall at once, and end the battle if that leaves one team."""
    log.append(Fell(ship_id, "conceded"))
    sky = see_who_is_aloft(sky.with_ships([replace(sky.ship(ship_id), aloft=False)]), log)
    if isinstance(sky, Position) and not sky.outcome:
        return replace(sky, initiative=tuple(other for other in sky.initiative if other != ship_id))
    return sky


def _end(sky: AnySky, ended: Ended, log: list[Event]) -> AnySky:
    log.append(ended)
    return replace(sky, outcome=Outcome(ended.winner))
