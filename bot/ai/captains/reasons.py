"""Finds the first mate's reason for each order in which its sheet differs from the captain's draft."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.ai import crew_orders
from bot.ai.captains.normal import crew_jobs, fighting_distance, is_alarming
from bot.ai.combat import expected_hits, usual_guns
from bot.ai.crew_orders import CrewPlan
from bot.ai.roles import Role, charges, quarries, role_of
from bot.ai.sailing.courses import collision_risk, course_of, courses, rock_ahead, when_ships_move
from bot.ai.sailing.landings import landing_worth, needs_sail_hands
from bot.ai.sailing.routes import Routes
from bot.engine.compass import distance
from bot.engine.damage import dry_ticks
from bot.engine.gunnery import hit_chance, in_cover
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import DRIVE, GUNS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet, job_fault
from bot.text.advice import Alteration, Why

_POSTS: dict[Part, Why] = {
    "helm": "to_steer",
    "bow": "to_anchor",
    "furnace": "to_furnace",
    "sails": "to_sails",
}
# A ship in one of these roles has this reason to prefer one landing to another.
_TASKS: dict[Role, Why] = {
    "run": "to_harbour",
    "shelter": "keep_safe",
    "hold_out": "keep_safe",
    "guard": "escort",
    "hunt": "head_off",
}
_WORTH_TELLING = 0.01


def amend(position: Position, ship_id: str, draft: Sheet, advised: Sheet) -> tuple[Sheet, list[Alteration]]:
    """Return the advised sheet and the reason for each way in which it changes a legal draft.

    The draft's course stays if the advised one is no better, and so does its target if there is no choice.
    """
    ship = position.ship(ship_id)
    sheet, steering = _steer(position, ship, draft, advised)
    if len(position.enemies(ship)) == 1:
        sheet = replace(sheet, target=draft.target)
    return sheet, [
        *steering,
        *_cards(ship, draft, sheet),
        *_damage_control(ship, draft, sheet),
        *_moves(position, ship, draft, sheet),
        *_gun_orders(position, ship, draft, sheet),
    ]


def _turned(ship: Ship, draft: Sheet, sheet: Sheet) -> tuple[list[Part], list[Part]]:
    """The cards that the two sheets set differently, and those whose hands the sheet keeps busy."""
    turned = [part for part in PARTS if draft.setting(ship, part) != sheet.setting(ship, part)]
    return turned, [
        part for part in turned if job_fault(ship, sheet.with_setting(ship, part, draft.setting(ship, part)))
    ]


def _steer(position: Position, ship: Ship, draft: Sheet, sheet: Sheet) -> tuple[Sheet, list[Alteration]]:
    turned, busy = _turned(ship, draft, sheet)
    steered = tuple(part for part in DRIVE if part in turned and part not in busy)
    # The two courses are compared with the same work for the crew, so that the gain is the course's own.
    drafted = sheet
    for part in steered:
        drafted = drafted.with_setting(ship, part, draft.setting(ship, part))
    outlooks = (look_ahead(position, ship.id, each) for each in (sheet, drafted))
    gain = next(_gains(position, ship, sheet, *outlooks), None)
    return (sheet, [replace(gain, parts=steered)]) if gain else (drafted, [])


def _cards(ship: Ship, draft: Sheet, sheet: Sheet) -> Iterator[Alteration]:
    turned, busy = _turned(ship, draft, sheet)
    if loaded := tuple(gun for gun in GUNS if gun in turned and sheet.setting(ship, gun)):
        yield Alteration("load", loaded)
    yield from (
        Alteration("gun_busy" if part in GUNS else "hands_busy", (part,))
        for part in busy
        if part not in loaded
    )


def _gains(
    position: Position, ship: Ship, sheet: Sheet, ours: Outlook, theirs: Outlook
) -> Iterator[Alteration]:
    """Yield each way in which the first mate's course beats the captain's, the weightiest first."""
    sky = ours.after_moving
    here, there = (each.after_moving.ship(ship.id) for each in (ours, theirs))
    moving = when_ships_move(position, ship.id)
    foe = sky.ship(sheet.target or min(position.enemies(ship), key=lambda e: distance(ship.at, e.at)).id)
    if theirs.course.halt == "rock" != ours.course.halt:
        yield Alteration("clear_rock")
    if theirs.collisions and not ours.collisions:
        yield Alteration("clear_ship")
    if sky.beacon and sky.beacon.holds(here.at) and not sky.beacon.holds(there.at):
        yield Alteration("hold_beacon")
    if task := _TASKS.get(role_of(moving, ship)):
        worth = landing_worth(moving, ship, moving.ship(foe.id))
        if worth(here) > worth(there) + _WORTH_TELLING:
            yield Alteration(task, ship=foe.id)
    # A collision halts the ships short of where the shots are reckoned.
    if not (ours.collisions or theirs.collisions):
        if _own_hits(ours) > _own_hits(theirs):
            yield Alteration("better_shot")
        if _enemy_hits(position, sky, here) < _enemy_hits(position, sky, there):
            yield Alteration("less_fire")
    if _crossings(position, ours) < _crossings(position, theirs):
        yield Alteration("wide_berth")
    if rock_ahead(sky, here) < rock_ahead(sky, there):
        yield Alteration("rock_later")
    if sky.beacon:
        steps = Routes(sky.board, sky.beacon.corners).steps
        if steps(here.at) < steps(there.at):
            yield Alteration("to_beacon")
    if here.at != ship.at == there.at:
        yield Alteration("keep_moving")
    wanted = fighting_distance(moving, ship, foe)
    near, far = distance(here.at, foe.at), distance(there.at, foe.at)
    if abs(near - wanted) < abs(far - wanted):
        yield Alteration("close_in" if near < far else "stand_off", ship=foe.id, number=wanted)
    if in_cover(sky.board, there.at, foe.at) and not in_cover(sky.board, here.at, foe.at):
        yield Alteration("clear_sight", ship=foe.id)


def _own_hits(outlook: Outlook) -> float:
    return sum(sorted(gun.chance for gun in outlook.guns.values()))


def _enemy_hits(position: Position, landed: Position, ship: Ship) -> float:
    return sum(
        expected_hits(landed, landed.ship(enemy.id), usual_guns(enemy), ship)
        for enemy in position.enemies(ship)
    )


def _crossings(position: Position, outlook: Outlook) -> float:
    """The shares of the other ships' possible courses that touch the outlook's, added up."""
    own, others = course_of(outlook.before_moving, outlook.ship, {}), position.aloft()
    sky = replace(position, weather=outlook.before_moving.weather)
    return sum(collision_risk(own, list(courses(sky, other))) for other in others if other.id != own.ship.id)


def _damage_control(ship: Ship, draft: Sheet, sheet: Sheet) -> Iterator[Alteration]:
    for part in PARTS:
        douses, repairs = sheet.douse.count(part), sheet.repair.count(part)
        if douses > draft.douse.count(part):
            yield Alteration("put_out" if douses == ship.fire[part] else "douse", (part,))
        elif douses < draft.douse.count(part):
            yield Alteration(_why_fire_waits(ship, part), (part,))
        if repairs > draft.repair.count(part):
            yield Alteration("restore" if ship.disabled(part) else "repair", (part,))
        elif repairs < draft.repair.count(part):
            yield Alteration("fire_first" if douses else "still_works", (part,))


def _why_fire_waits(ship: Ship, part: Part) -> Why:
    if not is_alarming(ship, part):
        return "small_fire"
    return "move_first" if ship.fires_by_danger()[0] == part else "other_fire"


def _moves(position: Position, ship: Ship, draft: Sheet, sheet: Sheet) -> Iterator[Alteration]:
    added = Counter(sheet.moves) - Counter(draft.moves)
    moving = when_ships_move(position, ship.id)
    plan, _, later = crew_jobs(moving, ship, dry_ticks(position, 1))
    racing = needs_sail_hands(moving, ship)
    posts: dict[Why, list[Part]] = {}
    for move, post in zip(sheet.moves, _headed_for(later, plan, sheet), strict=True):
        if added[move]:
            posts.setdefault(_why_wanted(later, plan, post, racing), []).append(post)
    yield from (Alteration(why, tuple(dict.fromkeys(parts))) for why, parts in posts.items())
    if dropped := Counter(draft.moves) - Counter(sheet.moves):
        spent = len(sheet.moves) == ship.numbers.crew_moves
        yield Alteration(
            "moves_spent" if spent else "posts_filled", tuple(dict.fromkeys(to for _, to in dropped))
        )


def _headed_for(ship: Ship, plan: CrewPlan, sheet: Sheet) -> Iterator[Part]:
    """Yield the post that each move is a step toward. The moves serve the unfilled posts in order."""
    free, moves = dict(ship.crew), list(sheet.moves)
    for post in crew_orders.stations(ship, plan):
        if free[post]:
            free[post] -= 1
        elif moves:
            free[moves.pop(0)[0]] -= 1
            yield post


def _why_wanted(ship: Ship, plan: CrewPlan, post: Part, racing: bool) -> Why:
    if post in plan.put_out and ship.fire[post]:
        return "to_fire"
    if post == plan.repair and ship.disabled(post):
        return "to_repair"
    return "to_race" if racing and post == "sails" else _POSTS.get(post, "to_guns")


def _gun_orders(position: Position, ship: Ship, draft: Sheet, sheet: Sheet) -> Iterator[Alteration]:
    if draft.within != sheet.within:
        last = position.round >= position.rules.round_limit
        yield Alteration(
            "last_round" if last else "range", number=round(100 * hit_chance(sheet.within, position.rules))
        )
    if sheet.target and draft.target != sheet.target:
        yield Alteration(_why_target(position, ship, position.ship(sheet.target)), ship=sheet.target)
    elif draft.target != sheet.target:
        yield Alteration("any_target")


def _why_target(position: Position, ship: Ship, target: Ship) -> Why:
    enemies = list(position.enemies(ship))
    nearest = min(enemies, key=lambda enemy: (distance(ship.at, enemy.at), enemy.id != target.id))
    if target in quarries(position, ship):
        return "quarry"
    if nearest.id == target.id:
        return "nearest"
    if any(distance(each.at, target.at) < distance(each.at, nearest.at) for each in charges(position, ship)):
        return "threat"
    return "has_points" if position.points(target.team) > position.points(nearest.team) else "weakest"
