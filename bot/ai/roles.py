"""What the goal asks of a ship. This is the only place where the captains tell one goal from another."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.compass import distance
from bot.engine.ending import leader
from bot.engine.goals import Area, Harbour
from bot.engine.position import Ship, Sky, rounds_left

Role = Literal["fight", "score", "run", "shelter", "guard", "hunt", "hold_out", "press"]
EARLY = 1.0  # A ship that would reach the harbour over this many rounds before its charge stays to guard it.


@dataclass(frozen=True)
class Stance:
    """How a ship in some role weighs a course. Costs and gains are counted in hits on its foe."""

    hit_taken: float = 0.6
    stray_hit: float = 0.7  # This is the worth of a hit on any other enemy.
    distance: int = 8  # Equal ships fight at this distance; a stronger one closes in further.
    square_off: float = 0.06  # Each square off that distance costs so much.
    collision: float = 1.0  # It multiplies the usual cost of risking one.
    idle: float = 0.6  # This is the cost of a round with no move and no shot.


STANCES: dict[Role, Stance] = {
    "fight": Stance(stray_hit=0),
    "score": Stance(hit_taken=0.2, stray_hit=1, distance=4, collision=0.5),
    "run": Stance(hit_taken=1.0, stray_hit=1, square_off=0, collision=1.5, idle=0),
    "shelter": Stance(hit_taken=2.0, stray_hit=1, square_off=0, collision=2.5, idle=0),
    "guard": Stance(hit_taken=0.3, distance=6),
    "hunt": Stance(hit_taken=0.2, stray_hit=0.3, distance=4, square_off=0.1, collision=0.5),
    "hold_out": Stance(hit_taken=1.5, stray_hit=1, distance=12, collision=1.5, idle=0),
    "press": Stance(hit_taken=0.3, distance=5, square_off=0.1),
}


def role_of(sky: Sky, ship: Ship) -> Role:
    """The ship's part in its team's goal. It changes when a fall leaves the team another way to win."""
    if sky.goal.ships_return:
        return "score"
    at_limit = leader(sky)
    if at_limit.reason not in ("held_out", "out_of_time"):
        return "fight"  # The round limit favours neither side.
    can_wait = at_limit.winner == ship.team
    if harbour := harbour_for(sky, ship):
        return "guard" if _is_early(sky, ship, harbour) else "run"
    if ship.id in sky.goal.protect and (can_wait or sky.mates(ship)):
        return "shelter"
    if quarries(sky, ship):
        return "hunt"
    if charges(sky, ship):
        return "guard"
    return "hold_out" if can_wait else "press"


def is_plain_duel(sky: Sky) -> bool:
    """Whether it is the kind of battle that the networks have learned: two ships, which only fight."""
    return len(sky.ships) == 2 and not (sky.melee or sky.mission)


def stance_of(sky: Sky, ship: Ship) -> Stance:
    return STANCES[role_of(sky, ship)]


def harbour_for(sky: Sky, ship: Ship) -> Harbour | None:
    """The harbour that the ship is bound for, while it and enough others may still get there in time."""
    harbour = sky.goal.bound_for(ship)
    if not isinstance(harbour, Harbour):
        return None
    rounds = rounds_left(sky)
    in_time = [
        each.id
        for each in map(sky.ship, harbour.ships)
        if each.aloft and squares_from(each, harbour) <= rounds * _top_speed(each)
    ]
    return harbour if ship.id in in_time and len(in_time) >= harbour.needed else None


def squares_from(ship: Ship, area: Area) -> int:
    return distance(ship.at, area.nearest(ship.at))


def charges(sky: Sky, ship: Ship) -> list[Ship]:
    """The team-mates on which the ship's own goal hangs."""
    return _vital(sky, sky.mates(ship))


def quarries(sky: Sky, ship: Ship) -> list[Ship]:
    """The enemies on which the other side's goal hangs."""
    return _vital(sky, sky.enemies(ship))


def _vital(sky: Sky, ships: list[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.id in sky.goal.protect or harbour_for(sky, ship)]


def _is_early(sky: Sky, ship: Ship, harbour: Harbour) -> bool:
    """Whether the ship would only wait in the harbour for a protected ship that is needed there too."""

    def rounds(one: Ship) -> float:
        return squares_from(one, harbour) / one.numbers.top_furnace

    if ship.id in sky.goal.protect or harbour.needed < len(harbour.ships):
        return False
    awaited = [mate for mate in sky.mates(ship) if mate.id in sky.goal.protect and mate.id in harbour.ships]
    return any(rounds(mate) > max(rounds(ship), 1) + EARLY for mate in awaited)


def _top_speed(ship: Ship) -> int:
    return max(map(ship.numbers.top_speed, (1, 2, 3)))
