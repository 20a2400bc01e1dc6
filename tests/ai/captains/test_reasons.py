"""The first mate's reason for each change, held against what the engine then does."""

import random
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from bot.ai import advise, play_battle
from bot.ai.captains.novices import haphazard
from bot.ai.captains.reasons import amend
from bot.ai.combat import usual_guns
from bot.ai.sailing.courses import course_of, courses, rock_ahead, when_ships_move
from bot.ai.sailing.landings import landing_worth
from bot.ai.sailing.routes import Routes
from bot.ai.sailing.stranding import all_stranded
from bot.engine.choices import opening_sheet
from bot.engine.compass import distance
from bot.engine.crew import work
from bot.engine.damage import burn
from bot.engine.events import Collided, HitRock
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.movement import move_ships
from bot.engine.outlook import look_ahead
from bot.engine.parts import DRIVE, GUNS, MOVES_TO, PARTS
from bot.engine.position import HouseRules
from bot.engine.sheet import Sheet, find_fault
from bot.scenarios import MISSIONS, shipped
from bot.text.advice import Alteration, Why, change_line
from bot.text.catalogue import words
from tests.engine.skies import crowded, position, ship

COURSE = get_args(Why)[: get_args(Why).index("load")]
SUBJECTS = {
    "card": (*COURSE, "load", "gun_busy", "hands_busy"),
    "douse": ("put_out", "douse", "small_fire", "other_fire", "move_first"),
    "repair": ("restore", "repair", "fire_first", "still_works"),
    "walk": ("to_fire", "to_repair", "to_steer", "to_anchor", "to_furnace", "to_sails", "to_race", "to_guns"),
    "stay": ("moves_spent", "posts_filled"),
    "within": ("range", "last_round"),
    "target": ("nearest", "has_points", "weakest", "quarry", "threat", "any_target"),
}
SUBJECT_OF = {why: subject for subject, whys in SUBJECTS.items() for why in whys}


def positions(battles, crowds):
    """Yield positions of real battles, and then battered ships in crowded skies."""
    for seed in range(battles):
        levels = ["normal", "easy", "random"][: 2 + seed % 2]
        rules = HouseRules(clock="turn" if seed % 5 == 4 else "round", round_limit=14)
        set_up = (shipped("beacon"),) if seed % 4 == 1 else ()
        yield from (each.position for each in play_battle(levels, "alone", rules, seed, *set_up).rounds[:-1])
    for seed, name in enumerate([*MISSIONS, "melee"]):
        record = play_battle(["easy"] * 3, "alone", seed=seed, scenario=name)
        yield from (each.position for each in record.rounds[:-1])
    yield from (crowded(random.Random(seed), odd=seed % 2) for seed in range(crowds))


def cases(battles=16, crowds=250):
    for seed, sky in enumerate(positions(battles, crowds)):
        if sky.ship("A").aloft and not sky.outcome:
            rng = random.Random(seed)
            sheet = advise(sky, "A", rng).sheet
            for draft in (opening_sheet(sky, "A"), haphazard(sky, "A", rng)):
                yield sky, draft, *amend(sky, "A", draft, sheet)


@pytest.fixture(scope="module")
def advised():
    return list(cases())


def test_every_change_is_told_once_and_nothing_else(advised):
    for sky, draft, sheet, changes in advised:
        own = sky.ship("A")
        assert not find_fault(sky, "A", sheet)
        told = {s: [c for c in changes if SUBJECT_OF[c.why] == s] for s in SUBJECTS}
        parts = {subject: sorted(p for c in told[subject] for p in c.parts) for subject in SUBJECTS}
        assert parts["card"] == sorted(p for p in PARTS if draft.setting(own, p) != sheet.setting(own, p))
        assert parts["douse"] == sorted(p for p in PARTS if draft.douse.count(p) != sheet.douse.count(p))
        assert parts["repair"] == sorted(p for p in PARTS if draft.repair.count(p) != sheet.repair.count(p))
        assert len(told["within"]) == (draft.within != sheet.within)
        assert len(told["target"]) == (draft.target != sheet.target)
        added, dropped = (
            Counter(sheet.moves) - Counter(draft.moves),
            Counter(draft.moves) - Counter(sheet.moves),
        )
        assert set(parts["stay"]) == {goal for _, goal in dropped}
        assert all(any(nears(move, post) for post in parts["walk"]) for move in added)
        assert all(any(nears(move, post) for move in added) for post in parts["walk"])


def nears(move, post):
    return MOVES_TO[post][move[1]] < MOVES_TO[post][move[0]]


def test_every_reason_is_true(advised):
    seen = Counter()
    for sky, draft, sheet, changes in advised:
        for change in changes:
            check = course_gains if change.why in COURSE else holds
            assert check(change, sky, draft, sheet), change
            seen[change.why] += 1
    assert len(seen) >= len(get_args(Why)) - 4


class Flight:
    """What a sheet comes to if the others hold course."""

    def __init__(self, sky, sheet):
        outlook, log = look_ahead(sky, "A", sheet), []
        move_ships(outlook.before_moving, log)
        after = outlook.after_moving
        nearest = min(sky.enemies(sky.ship("A")), key=lambda enemy: distance(sky.ship("A").at, enemy.at))
        own, foe = after.ship("A"), after.ship(sheet.target or nearest.id)
        self.worth = landing_worth(when_ships_move(sky, "A"), sky.ship("A"), sky.ship(foe.id))(own)
        self.at, self.gap = own.at, distance(own.at, foe.at)
        self.rock = outlook.course.halt == "rock" or any(
            isinstance(e, HitRock) and e.ship == "A" for e in log
        )
        self.crash = any(isinstance(e, Collided) and "A" in (e.ship, e.other) for e in log)
        self.hits = round(sum(gun.chance for gun in outlook.guns.values()), 6)
        self.taken = sum(
            hit_chance(apart, sky.rules)
            for enemy in sky.enemies(own)
            for gun in usual_guns(enemy)
            if GUNS[gun] == broadside((there := after.ship(enemy.id)).at, there.heading, own.at)
            and (apart := distance(own.at, there.at)) <= min(15, after.conditions.gun_range)
            and not in_cover(sky.board, there.at, own.at)
        )
        wake = course_of(outlook.before_moving, outlook.ship, {}).wake
        others = [other for other in sky.aloft() if other.id != "A"]
        self.crossings = [
            sum(bool(wake & way.wake) for way in courses(replace(sky, weather=after.weather), other))
            for other in others
        ]
        self.rock_later, self.hidden = rock_ahead(after, own), in_cover(sky.board, own.at, foe.at)
        self.to_beacon = sky.beacon and Routes(sky.board, sky.beacon.corners).steps(own.at)


def course_gains(change, sky, draft, sheet):
    own = sky.ship("A")
    drafted = replace(sheet, set=sheet.set | {part: draft.setting(own, part) for part in change.parts})
    ours, theirs = Flight(sky, sheet), Flight(sky, drafted)
    return {
        "clear_rock": lambda: theirs.rock and not ours.rock,
        "clear_ship": lambda: theirs.crash and not ours.crash,
        "hold_beacon": lambda: sky.beacon.holds(ours.at) and not sky.beacon.holds(theirs.at),
        "better_shot": lambda: ours.hits > theirs.hits,
        "less_fire": lambda: ours.taken < theirs.taken - 1e-6,
        "wide_berth": lambda: any(a < b for a, b in zip(ours.crossings, theirs.crossings, strict=True)),
        "rock_later": lambda: ours.rock_later < theirs.rock_later,
        "to_beacon": lambda: ours.to_beacon < theirs.to_beacon,
        "to_harbour": lambda: "A" in sky.goal.harbour.ships and ours.worth > theirs.worth,
        "keep_safe": lambda: ours.worth > theirs.worth,
        "escort": lambda: own.team == sky.goal.team and ours.worth > theirs.worth,
        "head_off": lambda: change.ship in sky.goal.harbour.ships and ours.worth > theirs.worth,
        "keep_moving": lambda: ours.at != own.at == theirs.at,
        "close_in": lambda: ours.gap < theirs.gap > change.number,
        "stand_off": lambda: ours.gap > theirs.gap < change.number,
        "clear_sight": lambda: theirs.hidden and not ours.hidden,
    }[change.why]()


def ticks_to_fall(own, part):
    ticks = 0
    while own.damage[part] < own.numbers.durability:
        own, ticks = burn(own, [part], []), ticks + 1
    return ticks


def holds(change, sky, draft, sheet):
    own, part = sky.ship("A"), change.parts[0] if change.parts else None
    worked, enemies = work(own, sheet, []), list(sky.enemies(own))
    target = sheet.target and sky.ship(sheet.target)
    gap = min(distance(own.at, enemy.at) for enemy in enemies)
    nearest = [enemy for enemy in enemies if distance(own.at, enemy.at) == gap]

    def busy():
        turned = sheet.with_setting(own, part, draft.setting(own, part))
        return part not in sheet.set and part in sheet.douse + sheet.repair and find_fault(sky, "A", turned)

    def in_worse_shape(other):
        left = [one.numbers.durability - max(one.damage.values()) for one in (target, other)]
        return left[0] < left[1] or sum(target.damage.values()) > sum(other.damage.values())

    return {
        "load": lambda: all(worked.cards[gun] and not draft.setting(own, gun) for gun in change.parts),
        "gun_busy": lambda: busy() and not worked.cards[part],
        "hands_busy": lambda: busy() and part in DRIVE,
        "put_out": lambda: own.fire[part] and not worked.fire[part],
        "douse": lambda: own.fire[part] > worked.fire[part] > 0,
        "small_fire": lambda: part not in sheet.douse and ticks_to_fall(own, part) > 6,
        "other_fire": lambda: (
            part not in sheet.douse
            and any(
                ticks_to_fall(own, p) <= ticks_to_fall(own, part) for p in PARTS if own.fire[p] and p != part
            )
        ),
        "move_first": lambda: part not in sheet.douse and all_stranded(sky),
        "restore": lambda: own.disabled(part) and part in sheet.repair,
        "repair": lambda: worked.damage[part] < own.damage[part],
        "fire_first": lambda: part in sheet.douse,
        "still_works": lambda: not own.disabled(part),
        "to_fire": lambda: all(worked.fire[post] for post in change.parts),
        "to_repair": lambda: worked.disabled(part) or worked.fire[part],
        "to_steer": lambda: change.parts == ("helm",) and not worked.disabled("helm"),
        "to_anchor": lambda: change.parts == ("bow",),
        "to_furnace": lambda: change.parts == ("furnace",) and not worked.disabled("furnace"),
        "to_sails": lambda: change.parts == ("sails",) and (own.disabled("furnace") or all_stranded(sky)),
        "to_race": lambda: change.parts == ("sails",) and sky.goal.harbour,
        "to_guns": lambda: all(post in GUNS and not worked.disabled(post) for post in change.parts),
        "moves_spent": lambda: len(sheet.moves) == own.numbers.crew_moves,
        "posts_filled": lambda: len(sheet.moves) < own.numbers.crew_moves,
        "range": lambda: 100 * hit_chance(sheet.within + 1, sky.rules) < change.number,
        "last_round": lambda: sky.round >= sky.rules.round_limit and sheet.within == 25,
        "nearest": lambda: target in nearest,
        "has_points": lambda: any(sky.points(target.team) > sky.points(other.team) for other in nearest),
        "weakest": lambda: target not in nearest and any(map(in_worse_shape, nearest)),
        "quarry": lambda: target.id in sky.goal.protect or target.id in sky.goal.harbour.ships,
        "threat": lambda: own.team == sky.goal.team and target not in nearest,
        "any_target": lambda: draft.target and not target,
    }[change.why]()


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_reason_is_a_short_sentence_of_its_own(language, advised):
    t, own = words(language), position(ship("A", (5, 5))).ship("A")
    samples = [
        Alteration(why, ("helm",) if why in COURSE else ("port_aft",), "B", 8) for why in get_args(Why)
    ]
    assert len({change_line(t, change, own, Sheet()) for change in samples}) == len(samples)
    for sky, _, sheet, changes in advised:
        for line in (change_line(t, change, sky.ship("A"), sheet) for change in changes):
            assert line[0].isupper() and line.endswith(".") and "  " not in line and len(line) < 200


def test_a_course_is_told_with_its_cards_and_its_gain():
    sky = position(ship("A", (5, 5), crew={"helm": 3, "furnace": 3}, cards={"furnace": 2}), rocks=[(7, 5)])
    sheet = Sheet(set={"helm": 2, "furnace": 3}, target="B")
    _, [change] = amend(sky, "A", Sheet(target="B"), sheet)
    assert change_line(words("en"), change, sky.ship("A"), sheet) == (
        "We set the helm to 90° starboard and set the furnace to 3, to keep clear of a rock."
    )


def test_a_course_that_is_as_good_and_the_only_target_are_left_as_drafted():
    sky = position(ship("A", (5, 5), crew={"helm": 3, "furnace": 3}))
    assert amend(sky, "A", Sheet(), Sheet(set={"helm": 1}, target="B")) == (Sheet(), [])
