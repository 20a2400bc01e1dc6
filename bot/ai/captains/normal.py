"""`normal`: rules of thumb for the crew, and the course that is best if the others hold theirs."""

import random
from dataclasses import replace

from bot.ai import crew_orders
from bot.ai.combat import expected_hits, hit_weight, main_foe, usual_guns, volley
from bot.ai.crew_orders import CrewPlan
from bot.ai.roles import charges, stance_of
from bot.ai.sailing.courses import (
    UNSTEERED_ROUNDS,
    Course,
    collision_risk,
    courses,
    may_meet,
    rock_ahead,
    rocks_among,
    when_ships_move,
)
from bot.ai.sailing.landings import landing_worth, likely_courses, needs_sail_hands
from bot.ai.sailing.routes import Routes
from bot.ai.sailing.stranding import plan_to_move_on
from bot.engine.choices import FIRST_WITHIN, set_if_legal
from bot.engine.compass import ahead, distance
from bot.engine.crew import walk, work
from bot.engine.damage import burn, dry_ticks, live_fires
from bot.engine.ending import leader
from bot.engine.gunnery import in_cover
from bot.engine.parts import GUNS, Part
from bot.engine.position import Position, Ship
from bot.engine.ruleset import LONGEST_RANGE
from bot.engine.sheet import Sheet

CLOSEST, FURTHEST = 3, 12
ALARMING_TICKS = 6  # The crew fight a fire that would bring the ship down within this many ticks.
LATE = 0.5  # After this share of the rounds, a captain who is behind grows bolder.

# These costs and gains are counted in hits on the enemy.
WRECK = 100
PER_DAMAGE_FROM_ROCK = 1.0
COLLISION_POSSIBLE, COLLISION_AS_THEY_GO = 6.0, 2.0
WITH_CHARGE = 2.5  # A collision with a ship on which the goal hangs costs this many times more.
PER_POINT = 1.5
STALLED = 0.5
WHIM = 0.05


def normal(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """The sheet of a steady captain, who looks one round ahead."""
    ticks = dry_ticks(position, 1)
    position = when_ships_move(position, ship_id)
    ship = position.ship(ship_id)
    foe, stance = main_foe(position, ship, rng), stance_of(position, ship)
    sheet, later = _crew_sheet(position, ship, ticks)
    options = list(courses(position, ship, sheet))

    others = [other for other in position.aloft() if other.id != ship_id]
    held = likely_courses(position)
    near = [other for other in others if may_meet(position, ship, other)]
    possible = [list(courses(position, other)) for other in near]
    expected = [[held[other.id]] for other in near]
    costs = [collision_weight(position, ship, other) for other in near]
    caution = _caution(position, ship)
    threats = [
        (held[enemy.id].landed, usual_guns(enemy), caution * hit_weight(enemy, ship, position.rules))
        for enemy in position.enemies(ship)
        if distance(ship.at, enemy.at) <= LONGEST_RANGE
    ]
    guns, target = crew_orders.ready_guns(ship, sheet), held[foe.id].landed
    in_sight = [course.landed.at for course in options] + [target.at, *(enemy.at for enemy, *_ in threats)]
    sights = replace(position, board=rocks_among(position.board, in_sight))
    targets = [(target, hit_weight(ship, foe, position.rules))]
    targets += [
        (enemy, stance.stray_hit * hit_weight(ship, enemy, position.rules))
        for enemy, *_ in threats
        if stance.stray_hit and enemy.id != foe.id
    ]
    wanted = fighting_distance(position, ship, foe)
    to_target, points = Routes(position.board, (target.at, target.at)), landing_worth(position, ship, foe)

    def risk(course: Course, of_each: list[list[Course]]) -> float:
        return sum(cost * collision_risk(course, theirs) for cost, theirs in zip(costs, of_each, strict=True))

    def score(course: Course) -> float:
        landed = course.landed
        hits = volley(sights, landed, guns, targets)
        # A rock in the line of fire counts as two more squares off the wanted distance.
        off = abs(to_target.steps(landed.at) - wanted) + 2 * in_cover(sights.board, landed.at, target.at)
        return (
            hits
            - sum(cost * expected_hits(sights, enemy, ready, landed) for enemy, ready, cost in threats)
            + PER_POINT * points(landed)
            - stance.square_off * off
            - COLLISION_POSSIBLE * risk(course, possible)
            - COLLISION_AS_THEY_GO * risk(course, expected)
            - _trouble(position, course, later)
            - stance.idle * (landed.at == ship.at and not hits)
            + WHIM * rng.random()
        )

    last_round = position.round >= position.rules.round_limit
    return replace(
        max(options, key=score).on(sheet),
        within=LONGEST_RANGE if last_round else FIRST_WITHIN,
        target=named_target(position, ship, foe),
    )


def named_target(position: Position, ship: Ship, foe: Ship) -> str | None:
    """The foe, unless any hit is as good: with no target, each gun fires at the nearest enemy that it can."""
    return foe.id if stance_of(position, ship).stray_hit < 1 else None


def collision_weight(position: Position, ship: Ship, other: Ship) -> float:
    """How many times worse than usual it is to collide with the other ship."""
    return WITH_CHARGE if other in charges(position, ship) else stance_of(position, ship).collision


def crew_jobs(position: Position, ship: Ship, ticks: int) -> tuple[CrewPlan, Sheet, Ship]:
    """The plan for the crew, this round's jobs, and the ship after those and after `ticks` of its fires."""
    plan = plan_to_move_on(position, ship, _plan(ship, needs_sail_hands(position, ship)))
    sheet = crew_orders.jobs(ship, plan)
    later = work(ship, sheet if ship.cards["furnace"] else set_if_legal(ship, sheet, "furnace", 1), [])
    for _ in range(ticks):
        later = burn(later, live_fires(position, later, sheet), [])
    return plan, sheet, later


def is_alarming(ship: Ship, part: Part) -> bool:
    """Whether the fire there would soon bring the ship down."""
    numbers = ship.numbers
    return numbers.max_fire - ship.fire[part] + numbers.durability - ship.damage[part] <= ALARMING_TICKS


def _crew_sheet(position: Position, ship: Ship, ticks: int) -> tuple[Sheet, Ship]:
    """The sheet without a course, and the ship after it and after `ticks` of its fires."""
    plan, sheet, later = crew_jobs(position, ship, ticks)
    sheet = replace(sheet, moves=crew_orders.moves(later, plan))
    return sheet, walk(later, sheet, [])


def _plan(ship: Ship, sail_hands: bool) -> CrewPlan:
    """Man both sides. Fight the worst fire once it is alarming, and any that can be put out at once."""
    numbers, fires = ship.numbers, ship.fires_by_danger()
    tended = [part for part in fires[:1] if is_alarming(ship, part)]
    tended += [
        part
        for part in fires
        if part not in tended and ship.crew[part] >= numbers.crew_to_douse * ship.fire[part]
    ]
    broken: list[Part] = [part for part in ("helm", "furnace") if ship.disabled(part)]
    broken = broken or list(GUNS) * all(map(ship.disabled, GUNS))
    # Sails are quicker than a long repair of the furnace. The hands who are there set them as they leave.
    long_repair = (
        ship.disabled("furnace") and ship.damage["furnace"] + ship.fire["furnace"] > numbers.disabled_at
    )
    unset = not (
        ship.cards["sails"] or ship.disabled("sails") or ship.crew["sails"] >= numbers.crew_to_set_sails
    )
    return CrewPlan(
        put_out=tuple(tended),
        repair=min(broken, key=ship.damage.__getitem__, default=None),
        set_sails=sail_hands or (long_repair and unset),
    )


def _caution(position: Position, ship: Ship) -> float:
    """What a hit taken costs. For a captain who is behind, it sinks to nothing by the last round."""
    cost = stance_of(position, ship).hit_taken
    if leader(position).winner == ship.team or ship.id in position.goal.protect:
        return cost
    return cost * min(1, (1 - position.round / position.rules.round_limit) / (1 - LATE))


def fighting_distance(position: Position, ship: Ship, foe: Ship) -> int:
    """The distance to keep from the foe: within the guns' range, and nearer the stronger our ship is."""

    def strength(one: Ship) -> float:
        return one.numbers.durability * (1 + sum(one.numbers.damage))

    wanted = min(FURTHEST, round(stance_of(position, ship).distance * strength(foe) / strength(ship)))
    return max(CLOSEST, min(wanted, position.conditions.gun_range - 1))


def _trouble(position: Position, course: Course, later: Ship) -> float:
    """The cost of rocks on this course, now and next round, and of cards that leave the ship lying still."""
    ship = course.landed.changed(crew=later.crew)
    if ship.broken_part():
        return WRECK
    from_rocks = ship.damage["bow"] - course.ship.damage["bow"] + rock_ahead(position, ship)
    if ship.disabled("furnace"):
        stalled = crew_orders.adrift(ship)
    else:
        stalled = bool(ship.working("bow")) or not (ship.crew["furnace"] or ship.cards["furnace"])
    if ship.disabled("helm"):  # A ship that reaches the edge would lie there until the helm is repaired.
        stalled |= not position.board.holds(
            ahead(ship.at, ship.heading, UNSTEERED_ROUNDS * course.sailed.speed)
        )
    return PER_DAMAGE_FROM_ROCK * from_rocks + STALLED * stalled
