"""How `hard` picks its sheet: the planner's ideas, tried against what the enemies may do."""

import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np

from bot.ai.captains.normal import collision_weight, fighting_distance, named_target, normal
from bot.ai.combat import expected_hits, main_foe, usual_guns
from bot.ai.crew_orders import CrewPlan, jobs
from bot.ai.learned.networks import Planner
from bot.ai.learned.picks import Picks
from bot.ai.learned.trial import Option, Trial, option_of
from bot.ai.learned.views import Row
from bot.ai.roles import STANCES, role_of, stance_of
from bot.ai.sailing.courses import Course, collision_risk, courses, holding_course, may_meet, when_ships_move
from bot.ai.sailing.landings import landing_worth, likely_courses
from bot.ai.sailing.routes import Routes
from bot.ai.sailing.stranding import all_stranded
from bot.engine.choices import FIRST_WITHIN
from bot.engine.compass import distance
from bot.engine.position import HouseRules, Position, Ship
from bot.engine.sheet import Sheet

Replies = list[tuple[Sheet, float]]  # An enemy's possible sheets, each with its chance.

IDEAS, SHARPNESS = 32, 0.9
CUNNING_REPLIES, PLAIN_REPLIES = 16, 10
SIDE_REPLIES = 3  # So many replies are tried for each enemy but the main foe.
REPLY_SHARPNESS = 0.75  # It is below 1 because no enemy thinks just as the planner does.
PLAIN_FOE = 0.45  # This is the chance that the main foe's reply is a plain one.
PLAIN_TEMPERATURE = 0.25  # A plain foe takes a course e times less often if it looks this many hits worse.
STEPS = 12  # Fictitious play takes this many steps.
NEAR = 20  # A third ship further off than this is left out.

# The weights below are in units of "lead", which is about the log of our odds to win.
PER_VOTE = 0.015  # It multiplies the log of how often the planner drew a sheet.
SIDE_FOE = 0.5  # It multiplies our lead over any enemy but the main foe.
COLLISION = 6.0
PER_POINT = 0.25  # The judge counts points too, but sees neither a third team nor a way round rocks.
PER_DETOUR = 0.015  # It multiplies the squares that rocks add to the way to the foe.
# These count in a melee or a mission, of which the judge knows nothing.
JUDGE = 0.4  # It multiplies the judge's lead in a duel with an enemy.
PER_HIT = 0.7  # It multiplies what the ship's stance makes of the hits dealt and taken.
PER_GOAL_POINT = 1.0
DECIDED = 6.0  # A protected ship is wrecked.


def choose_sheet(position: Position, ship_id: str, rng: random.Random) -> Sheet:
    """Choose `hard`'s sheet. The networks know only duels, so rules add other ships, goals and detours."""
    moving = when_ships_move(position, ship_id)
    ship = position.ship(ship_id)
    foe = main_foe(moving, ship, rng)
    others = [o for o in position.aloft() if o not in (ship, foe) and distance(ship.at, o.at) <= NEAR]

    by_rule = role_of(moving, ship) != "fight"
    duel = _without_limit(moving) if by_rule else moving

    planner = Planner(duel, ship, foe)
    ideas = ideas_of(planner, IDEAS // 2 if others else IDEAS, rng)
    sheets, votes = [planner.menu.sheet(picks) for picks in ideas], list(ideas.values())
    if by_rule:  # The planner may think of no sheet that serves the goal.
        sheets, votes = [*sheets, normal(position, ship_id, rng)], [*votes, 1]
        sheets = [replace(sheet, target=named_target(moving, ship, foe)) for sheet in sheets]
    ours = [option_of(position, ship, sheet) for sheet in sheets]

    def leads_over(enemy: Ship, replies: Replies, share: float = 1) -> tuple[Row, Row]:
        """Each option's lead against each reply, and what it comes to over all of them."""
        theirs = [option_of(position, enemy, sheet) for sheet, _ in replies]
        trial = Trial(duel, ours, theirs)
        table = share * _as_leads(trial.chances())
        if by_rule:
            table = JUDGE * table + _for_the_goal(moving, trial, enemy is foe).reshape(table.shape)
        return table, table @ [chance for _, chance in replies]

    replies = _share(PLAIN_FOE, plain_replies(moving, foe, ship, PLAIN_REPLIES, rng))
    replies += _share(1 - PLAIN_FOE, cunning_replies(duel, foe, ship, CUNNING_REPLIES, rng))
    table, expected = leads_over(foe, replies)
    # This is how much we expect the foe to guess our sheet. It is mostly small, but at times breaks a habit.
    wary = rng.random() ** 5
    leads = (1 - wary) * expected + PER_VOTE * np.log(votes)
    leads += _for_the_landing(moving, ship, foe, ours, PER_GOAL_POINT if by_rule else PER_POINT)
    if by_rule:
        leads += _for_the_distance(moving, ship, foe, ours)
    for other in others:
        if may_meet(moving, ship, other):
            possible, cost = list(courses(moving, other)), COLLISION * collision_weight(moving, ship, other)
            leads -= [cost * collision_risk(option.course, possible) for option in ours]
        if other.team != ship.team:
            leads += leads_over(other, plain_replies(moving, other, ship, SIDE_REPLIES, rng), SIDE_FOE)[1]
    chosen = ours[rng.choice(_mix(leads, wary * table))]
    if all_stranded(moving) and not expected_hits(moving, chosen.course.landed, list(chosen.guns), foe):
        return normal(position, ship_id, rng)  # Left to the judge, each ship may wait for another to move.
    return chosen.sheet


def ideas_of(planner: Planner, draws: int, rng: random.Random) -> Counter[Picks]:
    """Count the planner's picks over so many draws, and add one for each course that it left out."""
    ideas = Counter(planner.draw(rng, SHARPNESS) for _ in range(draws))
    # The planner sees no third ship, and can overlook a rare chance such as a ramming.
    overlooked = sorted(set(planner.menu.courses) - {picks.course for picks in ideas})
    ideas.update(planner.draw(rng, 2 * SHARPNESS, course) for course in overlooked)
    return ideas


def _share(share: float, replies: Replies) -> Replies:
    return [(sheet, share * chance) for sheet, chance in replies]


def _as_leads(chances: Row) -> Row:
    """Approximate the log of the odds by a straight line through the mean, so that a sure win is finite."""
    mean = float(chances.mean())
    return (chances - mean) / (0.05 + 0.8 * mean * (1 - mean))


def _mix(leads: Row, table: Row) -> list[int]:
    """Fictitious play: in turn, the foe takes its best reply to our options so far, and we ours to its."""
    options, replies = [int(leads.argmax())], []
    for _ in range(STEPS):
        replies.append(int(table[options].sum(0).argmin()))
        options.append(int((leads + table[:, replies].mean(1)).argmax()))
    return options[1:]


def _without_limit(position: Position) -> Position:
    """The position as if a long battle began, since the judge expects the limit to be decided by damage."""
    return replace(position, round=1, rules=replace(position.rules, round_limit=HouseRules().round_limit))


def _for_the_goal(position: Position, trial: Trial, main: bool) -> Row:
    """What the shots and wrecks of each pair of options are worth to the goal."""
    stance, protect = stance_of(position, position.ship(trial.ours[0][0].ship.id)), position.goal.protect
    dealt = 1 if main else stance.stray_hit
    return np.array(
        [
            PER_HIT * sight.chance * (dealt * us.shots - stance.hit_taken * them.shots)
            + DECIDED * (them.wrecked and them.ship.id in protect)
            - DECIDED * (us.wrecked and us.ship.id in protect)
            for (us, sight), (them, _) in zip(trial.ours, trial.theirs, strict=True)
        ]
    )


def _for_the_landing(
    position: Position, ship: Ship, foe: Ship, options: list[Option], per_point: float
) -> list[float]:
    points, to_foe = landing_worth(position, ship, foe), Routes(position.board, (foe.at, foe.at))
    return [
        per_point * points(landed)
        - PER_DETOUR * max(0, to_foe.steps(landed.at) - distance(landed.at, foe.at))
        for landed in (option.course.landed for option in options)
    ]


def _for_the_distance(position: Position, ship: Ship, foe: Ship, options: list[Option]) -> list[float]:
    """The cost of landing off the distance that the ship's stance wants. The judge is in no hurry."""
    there, wanted = likely_courses(position)[foe.id].landed.at, fighting_distance(position, ship, foe)
    to_foe = Routes(position.board, (there, there))
    per_square = PER_HIT * stance_of(position, ship).square_off
    return [-per_square * abs(to_foe.steps(option.course.landed.at) - wanted) for option in options]


def cunning_replies(position: Position, enemy: Ship, ship: Ship, draws: int, rng: random.Random) -> Replies:
    """The sheets that `hard` would consider in the enemy's place."""
    planner = Planner(position, enemy, ship)
    drawn = Counter(planner.draw(rng, REPLY_SHARPNESS) for _ in range(draws))
    return [(planner.menu.sheet(picks), times / draws) for picks, times in drawn.items()]


def plain_replies(position: Position, enemy: Ship, ship: Ship, most: int, rng: random.Random) -> Replies:
    """The sheets of a plain enemy, who moves no crew, and steers for its harbour or for a shot."""
    sheet = replace(jobs(enemy, CrewPlan()), within=FIRST_WITHIN)
    target, our_guns, their_guns = holding_course(position, ship).landed, usual_guns(ship), usual_guns(enemy)
    runs = role_of(position, enemy) == "run"
    onward = landing_worth(position, enemy, ship) if runs else lambda landed: 0.0
    so_far = onward(enemy)

    def appeal(course: Course) -> float:
        dealt = expected_hits(position, course.landed, their_guns, target)
        taken = expected_hits(position, target, our_guns, course.landed)
        looks = dealt - STANCES["fight"].hit_taken * taken - (course.sailed.halt == "rock")
        return math.exp((looks + onward(course.landed) - so_far) / PLAIN_TEMPERATURE)

    by_landing = {(c.landed.at, c.landed.heading): c for c in reversed([*courses(position, enemy, sheet)])}
    appeals = [(course.on(sheet), appeal(course)) for course in by_landing.values()]
    rng.shuffle(appeals)  # Far from us, all courses tie.
    best = sorted(appeals, key=lambda pair: -pair[1])[:most]
    total = sum(weight for _, weight in best)
    return [(reply, weight / total) for reply, weight in best]
