"""`normal`: rules of thumb for the crew, and the course that is best if the others hold theirs."""

import random
from dataclasses import replace

from bot.ai.combat.odds import main_foe
from bot.ai.crew import crew_orders
from bot.ai.crew.crew_forecast import Climate, follow
from bot.ai.crew.crew_orders import Bill
from bot.ai.sailing.courses import (
    Course,
    collision_risk,
    course_of,
    courses,
    rock_ahead,
    rocks_among,
    when_ships_move,
)
from bot.engine.choices import FIRST_WITHIN, set_if_legal
from bot.engine.compass import distance
from bot.engine.crew import work
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.parts import CREW_TO_DOUSE, GUNS, Part
from bot.engine.position import MAX_RANGE, Position, Ship
from bot.engine.sheet import EMPTY_SHEET, Sheet
from bot.engine.weather import WEATHER

FIGHTING_DISTANCE = 8
NEAR = 12  # ships further off are not worth a thought about collisions
ALARMING = 3  # damage and fire on one part, from which the crew is called to it

# What things cost, counted in hits on the enemy.
WRECK = 100
PER_HIT_TAKEN = 0.6
PER_DAMAGE_FROM_ROCK = 1.0
COLLISION_POSSIBLE, COLLISION_AS_THEY_GO = 6.0, 2.0
PER_SQUARE_OFF = 0.06
STALLED = 0.5
WHIM = 0.05


def normal(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    position = when_ships_move(position, ship_id)
    ship = position.ship(ship_id)
    foe = main_foe(position, ship, rng)
    sheet, later = follow(ship, _bill(ship), Climate.of(position.rules, position.weather.active))
    options = courses(position, ship, sheet)

    others = [other for other in position.aloft() if other.id != ship_id]
    held = {other.id: _holding_course(position, other) for other in others}
    possible = [courses(position, other) for other in others if distance(ship.at, other.at) <= NEAR]
    threats = [
        (held[enemy.id].landed, crew_orders.ready_guns(enemy, crew_orders.jobs(enemy, Bill())))
        for enemy in position.enemies(ship)
        if distance(ship.at, enemy.at) <= MAX_RANGE
    ]
    in_sight = [course.landed.at for course in options] + [enemy.at for enemy, _ in threats]
    sights = replace(position, board=rocks_among(position.board, in_sight))
    guns, target = crew_orders.ready_guns(ship, sheet), held[foe.id].landed
    wanted = min(FIGHTING_DISTANCE, WEATHER[position.weather.active].gun_range - 1)

    def score(course: Course) -> float:
        landed = course.landed
        return (
            _hits(sights, landed, guns, target)
            - PER_HIT_TAKEN * sum(_hits(sights, enemy, ready, landed) for enemy, ready in threats)
            - PER_SQUARE_OFF * abs(distance(landed.at, target.at) - wanted)
            - COLLISION_POSSIBLE * sum(collision_risk(course, theirs) for theirs in possible)
            - COLLISION_AS_THEY_GO * sum(collision_risk(course, [theirs]) for theirs in held.values())
            - _trouble(position, course, later)
            + WHIM * rng.random()
        )

    last_round = position.round >= position.rules.round_limit
    return replace(
        max(options, key=score).on(sheet), within=MAX_RANGE if last_round else FIRST_WITHIN, target=foe.id
    )


def _bill(ship: Ship) -> Bill:
    """Both sides manned; the worst fire fought once it is alarming, and any that can be put out at once."""
    fires = crew_orders.fires_by_danger(ship)
    tended = [part for part in fires[:1] if ship.damage[part] + ship.fire[part] >= ALARMING]
    tended += [
        part for part in fires if part not in tended and ship.crew[part] >= CREW_TO_DOUSE * ship.fire[part]
    ]
    broken: list[Part] = [part for part in ("helm", "furnace") if ship.disabled(part)]
    broken = broken or list(GUNS) * all(map(ship.disabled, GUNS))
    return Bill(put_out=tuple(tended), repair=min(broken, key=ship.damage.__getitem__, default=None))


def _holding_course(position: Position, ship: Ship) -> Course:
    return course_of(position, work(ship, set_if_legal(ship, EMPTY_SHEET, "helm", 0), []), {})


def _hits(position: Position, ship: Ship, guns: list[Part], target: Ship) -> float:
    apart = distance(ship.at, target.at)
    side = broadside(ship.at, ship.heading, target.at)
    bearing = sum(GUNS[gun] == side for gun in guns)
    if not bearing or apart > min(FIRST_WITHIN, WEATHER[position.weather.active].gun_range):
        return 0.0
    return (
        0.0 if in_cover(position.board, ship.at, target.at) else bearing * hit_chance(apart, position.rules)
    )


def _trouble(position: Position, course: Course, later: Ship) -> float:
    """Rocks, now and next round, and cards that would leave the ship lying still."""
    ship = replace(course.landed, crew=later.crew)
    if ship.broken_part():
        return WRECK
    from_rocks = ship.damage["bow"] - course.ship.damage["bow"] + rock_ahead(position, ship)
    if ship.disabled("furnace"):
        stalled = crew_orders.adrift(ship)
    else:
        stalled = bool(ship.working("bow")) or not (ship.crew["furnace"] or ship.cards["furnace"])
    return PER_DAMAGE_FROM_ROCK * from_rocks + STALLED * stalled
