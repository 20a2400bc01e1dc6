"""What an enemy may do this round: sheets, each with its chance."""

import math
import random
from collections import Counter
from dataclasses import replace

from bot.ai.captains.normal import PER_HIT_TAKEN
from bot.ai.combat.shots import expected_hits, usual_guns
from bot.ai.crew.crew_orders import Bill, jobs
from bot.ai.learned.networks import Planner
from bot.ai.sailing.courses import Course, courses, holding_course
from bot.engine.choices import FIRST_WITHIN
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet

Replies = list[tuple[Sheet, float]]

SHARPNESS = 0.75  # below 1, since no enemy thinks just as the planner does
HALF_HEARTED = 0.25  # in hits: a course that looks so much worse is taken e times less often


def cunning_replies(position: Position, enemy: Ship, ship: Ship, draws: int, rng: random.Random) -> Replies:
    """What `hard` would think of in the enemy's place."""
    planner = Planner(position, enemy, ship)
    drawn = Counter(planner.draw(rng, SHARPNESS) for _ in range(draws))
    return [(planner.menu.sheet(picks), times / draws) for picks, times in drawn.items()]


def plain_replies(position: Position, enemy: Ship, ship: Ship, most: int, rng: random.Random) -> Replies:
    """What most captains do: leave the crew at their posts, and steer for a shot as if we held our course."""
    sheet = replace(jobs(enemy, Bill()), within=FIRST_WITHIN)
    target, our_guns, their_guns = holding_course(position, ship).landed, usual_guns(ship), usual_guns(enemy)

    def appeal(course: Course) -> float:
        dealt = expected_hits(position, course.landed, their_guns, target)
        taken = expected_hits(position, target, our_guns, course.landed)
        return math.exp((dealt - PER_HIT_TAKEN * taken - (course.sailed.halt == "rock")) / HALF_HEARTED)

    by_landing = {(c.landed.at, c.landed.heading): c for c in reversed(courses(position, enemy, sheet))}
    appeals = [(course.on(sheet), appeal(course)) for course in by_landing.values()]
    rng.shuffle(appeals)  # far from us, all courses tie
    best = sorted(appeals, key=lambda pair: -pair[1])[:most]
    total = sum(weight for _, weight in best)
    return [(reply, weight / total) for reply, weight in best]
