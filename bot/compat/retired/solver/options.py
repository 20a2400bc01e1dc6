"""The sheets that `hard` chooses among, and those that it expects its foe to choose among."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ai.crew import crew_orders
from bot.ai.crew.crew_orders import SIDES
from bot.ai.sailing.courses import Course, choices, courses, rock_ahead
from bot.compat.retired.solver.crew_forecast import Deck, drill
from bot.compat.retired.solver.odds import crash_in_hits
from bot.compat.retired.solver.plans import Plan, Stakes, weigh
from bot.engine.choices import legal_settings
from bot.engine.gunnery import hit_chance
from bot.engine.harm import damaged
from bot.engine.parts import GUNS, Part
from bot.engine.position import Position, Ship
from bot.engine.ruleset import LONGEST_RANGE

PLANS = 4
PLAN_MARGIN = 1.5  # in hits: a plan further behind the best one cannot make it up in a round
LONE_CHANCE = 0.1  # a shot that leaves its gun silent next round must be likelier than this

# Leads, won or lost.
WRECKED = 3.0
STALLED = 0.3
PER_SQUARE_CORNERED = 0.02
UNATTENDED = (0.4, 0.12, 0.0, 0.0)  # by the setting that the furnace is left at
SAILS = (0.0, 0.12, 0.08)  # by setting: speed picks the distance, but full sails cannot slow down

SEA_ROOM = 4


class Battery(NamedTuple):
    """One side's guns."""

    ready: int
    within: int
    next_if_held: int
    next_if_fired: int


@dataclass(eq=False, slots=True)
class Option:
    plan: Plan
    course: Course
    lead: float  # whatever the foe does, against the best plan's
    batteries: tuple[Battery, ...]  # by side
    helms: tuple[int, ...]  # the settings open to it next round


class Fighter(NamedTuple):
    ship: Ship
    stakes: Stakes
    options: list[Option]


def fighters(position: Position, ship: Ship, foe: Ship) -> tuple[Fighter, Fighter]:
    ours, theirs = weigh(position, ship, foe)
    margin = PLAN_MARGIN * max(ours.hit, theirs.hit)
    return (
        Fighter(ship, ours, _options(position, ship, ours, margin)),
        Fighter(foe, theirs, _options(position, foe, theirs, margin)),
    )


def _options(position: Position, ship: Ship, stakes: Stakes, margin: float) -> list[Option]:
    known: dict[object, list[Course]] = {}  # plans share their courses, and so all that is found about them
    options = []
    for plan in _short_list(ship, stakes, margin):
        key = (choices(ship, plan.sheet), plan.sheet.repair)
        if key not in known:
            known[key] = courses(position, ship, plan.sheet)
        helms = tuple(legal_settings(plan.later, crew_orders.jobs(plan.later, plan.bill), "helm"))
        batteries: dict[tuple[Part, ...], tuple[Battery, ...]] = {}
        for course in known[key]:
            busy = tuple(source for source, _ in plan.sheet.moves if source in course.cards)
            if busy not in batteries:
                batteries[busy] = _batteries(position, ship, plan, course, stakes)
            lead = plan.lead - stakes.plans[0].lead
            if position.round < position.rules.round_limit:
                lead += _seamanship(position, course.landed.changed(crew=plan.later.crew), stakes)
            options.append(Option(plan, course, lead, batteries[busy], _open_helms(plan, course, helms)))
    return options


def _short_list(ship: Ship, stakes: Stakes, margin: float) -> list[Plan]:
    """The best plan, and those that fire more guns soon, or leave more courses open, than any better one."""
    kept: list[tuple[Plan, tuple[int, ...]]] = []
    seen = []
    for plan in stakes.plans:
        if len(kept) == PLANS or plan.lead < stakes.plans[0].lead - margin:
            break
        if plan.sheet in seen:
            continue
        seen.append(plan.sheet)
        ready = [GUNS[gun] for gun in crew_orders.ready_guns(ship, plan.sheet)]
        coming = drill(Deck.of(plan.later), plan.bill, stakes.climate).guns
        merits = (*map(ready.count, SIDES), *coming, *map(len, choices(ship, plan.sheet)))
        if all(any(new > old for new, old in zip(merits, better, strict=True)) for _, better in kept):
            kept.append((plan, merits))
    return [plan for plan, _ in kept]


def _open_helms(plan: Plan, course: Course, legal: tuple[int, ...]) -> tuple[int, ...]:
    stoked = plan.later.crew["furnace"] and not plan.later.disabled("furnace")
    if not (stoked or course.sailed.speed or course.ship.working("bow")):
        return (0,)
    return legal if len(legal) > 1 else (course.ship.working("helm"),)


def _seamanship(position: Position, ship: Ship, stakes: Stakes) -> float:
    """What a landing is worth apart from the foe: rocks, sea room, and cards left as they are."""
    lost = 0.0
    if blow := rock_ahead(position, ship):
        struck = damaged(ship, "bow", blow, [])
        lost += (
            WRECKED
            if struck.broken_part()
            else stakes.hit * crash_in_hits(ship, struck, position.rules, stakes.matchup)
        )
    for at, size in zip(ship.at, (position.board.width, position.board.height), strict=True):
        lost += PER_SQUARE_CORNERED * max(0, SEA_ROOM - min(at, size - 1 - at))
    if ship.disabled("furnace"):
        lost += STALLED * crew_orders.adrift(ship)
    else:
        lost += STALLED * ship.working("bow")
        lost += 0 if ship.crew["furnace"] else UNATTENDED[min(len(UNATTENDED) - 1, ship.cards["furnace"])]
    return SAILS[ship.working("sails")] - lost


def _batteries(
    position: Position, ship: Ship, plan: Plan, course: Course, stakes: Stakes
) -> tuple[Battery, ...]:
    rules = position.rules
    ready = crew_orders.ready_guns(ship, course.on(plan.sheet))
    deck = Deck.of(plan.later)
    found = []
    for index, side in enumerate(SIDES):
        guns = [gun for gun in ready if GUNS[gun] == side]
        held = fired = 0
        if position.round < rules.round_limit:
            held = drill(deck, plan.bill, stakes.climate).guns[index]
            fired = min(held, drill(deck.fired(guns), plan.bill, stakes.climate).guns[index])
        least = LONE_CHANCE * (held - fired) / max(1, len(guns))
        within = next(
            squares for squares in range(LONGEST_RANGE, -1, -1) if hit_chance(squares, rules) > least
        )
        found.append(Battery(len(guns), within, held, fired))
    return tuple(found)
