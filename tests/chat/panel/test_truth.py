"""Every sentence of the panel, held against what the engine then does. A sentence with no check fails."""

import random
import re
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from bot.chat.panel import report
from bot.chat.panel.page import Page, here_of
from bot.engine.choices import card_choices
from bot.engine.compass import distance, points_between
from bot.engine.crew import ready_crew, work
from bot.engine.events import CardTurned, Collided, Doused, Fell, GunSilent, HitRock, Repaired, Sailed, Shot
from bot.engine.exchange import exchanges
from bot.engine.gunnery import why_unready
from bot.engine.parts import GUNS, MOVES_TO, PARTS
from bot.engine.position import HouseRules
from bot.engine.standing_orders import CrewOrder, possible_orders
from bot.matches.play.draft_changes import FireWithin, OrderCrew, SetCard, changed_draft
from bot.text.catalogue import words
from bot.text.terms import part_name
from tests.chat.panel.playouts import Playouts
from tests.chat.panel.scenes import battle_states

EN = words("en")
SHARES = {"few": (0, 1 / 4), "some": (1 / 4, 1 / 2), "most": (1 / 2, 0.999), "all": (0.999, 1)}
SILENCES = {
    "a rock": "cover",
    "they are beyond": "too_far",
    "nobody has loaded": "empty",
    "the hands there": "crew_busy",
    "nobody is there": "no_crew",
}
WHO, WHEN = r"\*\*Captain (\w)\*\*", r"(?:this round|within (\d+) rounds)"
CHECKS = {}


def says(pattern):
    return lambda check: CHECKS.setdefault(re.compile(pattern), check)


def parts_in(text):
    both = {"port guns": "port", "starboard guns": "starboard", "all guns": None}
    text = "all guns" if text == "guns" else text
    sides = [side for name, side in both.items() if name in text]
    return [p for p in PARTS if part_name(EN, p) in text or (p in GUNS and {GUNS[p], None} & set(sides))]


def courses_flown(p):
    """The captain's own course in every round without a collision. A collision must have been warned of."""
    return [
        x.of(Sailed, ship=p.ship.id)[0] for x in p.every_round if x.of(Sailed) and not x.collisions(p.ship.id)
    ]


def counted(p, enemy):
    """The chances of each side's shots for each course of the enemy; None if a third ship got in the way."""
    rounds, own = p.against(enemy), p.ship.id
    crowded = any({e.ship, e.other} != {own, enemy} for x in rounds for e in x.of(Collided))
    if crowded or any(x.of(Fell, cause="fire") and not x.of(Sailed, ship=enemy) for x in rounds):
        return None
    return [x.chances(own, enemy) for x in rounds], [x.chances(enemy, own) for x in rounds]


def share_is(p, enemy, side, word):
    found = counted(p, enemy)
    return not found or SHARES[word][0] < mean(map(bool, found[side])) <= SHARES[word][1]


def never(p, side, enemies=None):
    return not any(any(found[side]) for enemy in enemies or p.enemies if (found := counted(p, enemy)))


@says(r"You (?:turn (\d+)° to (\w+) and )?fly (\d+) squares?(?: straight ahead)?")
def flies(p, degrees, side, squares):
    turn = int(degrees or 0) // 45 * (1 if side == "starboard" else -1)
    flown = {(points_between(c.old_heading, c.heading), distance(c.start, c.end)) for c in courses_flown(p)}
    return flown <= {(turn, int(squares))}


@says(r"You do not move, because the furnace is (\w+) and the sails (.+)")
def lies_still(p, furnace, sails):
    ship = p.held.after.ship(p.ship.id)
    true = (ship.disabled("furnace") if furnace == "disabled" else not ship.cards["furnace"]) and {
        "are furled": not ship.cards["sails"],
        "are disabled": ship.disabled("sails"),
        "catch no wind": ship.cards["sails"],
    }[sails]
    return true and all(c.start == c.end and c.heading == c.old_heading for c in courses_flown(p))


@says(r"You (?:lie at anchor.*|get no further|turn .*, but get no further)")
def stays(p):
    return all(c.start == c.end for c in courses_flown(p))


@says(r"The edge of the sky is ahead: .*|You are (at) the edge of the sky, .*")
def stops_at_the_edge(p, already):
    return all(c.halt == "edge" and (c.start == c.end) == bool(already) for c in courses_flown(p))


@says(r"The ship cannot turn without speed, .*")
def does_not_turn(p):
    return all(c.heading == c.old_heading for c in courses_flown(p))


@says(r"Rock ahead: (?:you will hit it, for )?(\d+) damage to the bow( will bring your ship down)?")
def hits_a_rock(p, damage, falls):
    rounds = [x for x in p.every_round if x.of(Sailed) and not x.collisions(p.ship.id)]
    own = p.ship.id
    return all(
        x.of(HitRock, ship=own, damage=int(damage))
        and bool(x.of(Fell, ship=own, cause="rock")) == bool(falls)
        for x in rounds
    )


@says(rf"If {WHO} (?:holds course|keeps to their plan) you will collide, for (\d+) damage to each ship")
def collides(p, other, damage):
    return any(other in (e.ship, e.other) and e.damage == int(damage) for e in p.held.collisions(p.ship.id))


@says(rf"If {WHO} (?:holds course|keeps to their plan), the collision will bring your ship down")
def is_rammed_down(p, _):
    return p.held.collisions(p.ship.id) and not p.held.after.ship(p.ship.id).aloft


@says(rf"You will collide if {WHO} flies into your path")
def may_collide(p, other):
    return not counted(p, other) or any(x.collisions(p.ship.id) for x in p.against(other))


@says(rf"You can hit {WHO} on (?:a )?(\w+) of their courses(?:, and they can hit you on (?:a )?(\w+))?")
def can_hit(p, enemy, mine, theirs):
    return share_is(p, enemy, 0, mine) and (not theirs or share_is(p, enemy, 1, theirs))


@says(rf"{WHO} can hit you on (?:a )?(\w+) of their courses")
def can_be_hit(p, enemy, theirs):
    return share_is(p, enemy, 1, theirs)


@says(rf"(?:{WHO}|Others) can hit you too")
def others_can_hit(p, enemy):
    threats = [each for each in p.enemies if not counted(p, each) or not never(p, 1, [each])]
    return enemy in threats if enemy else len(threats) > 2


@says(r"Nobody can hit you")
def is_safe(p):
    return never(p, 1)


@says(r"You have no shot")
def has_no_shot(p):
    return p.sheet.within and never(p, 0)


@says(r"You are holding fire|Your guns are (being loaded)|None of your guns is ready to fire")
def does_not_fire(p, loading):
    loads = any(work(p.ship, p.sheet, []).cards[gun] > p.ship.cards[gun] for gun in GUNS)
    return (loads or not loading) and not any(x.of(Shot, ship=p.ship.id) for x in p.every_round)


@says(rf"{WHO} has (\d+) possible courses?\. (.+)\. (.+)")
def exact_odds(p, enemy, courses, *sides):
    def told(chances):
        shots = [each[0] for each in chances if each]
        return [len(shots), pytest.approx(100 * mean(shots), abs=0.501)] if shots else []

    found, numbers = counted(p, enemy), [list(map(int, re.findall(r"\d+", side))) for side in sides]
    return not found or (int(courses) == len(found[0]) and numbers == list(map(told, found)))


@says(r"You fire (first|before the enemy)|(Every enemy) fires before you|(.+) fires? before you")
def firing_order(p, first, every, named):
    order = p.position.initiative
    earlier = [ship for ship in order[: order.index(p.ship.id)] if ship in p.enemies]
    told = p.enemies if every else re.findall(WHO, named or "")
    return sorted(told) == sorted(earlier) and (first != "first" or order[0] == p.ship.id)


@says(r"(If the enemy holds course, y|Y)our (.+) (?:cannot|will not) fire, because (.+)")
def gun_is_silent(p, lead, guns, why):
    [reason] = [reason for words, reason in SILENCES.items() if why.startswith(words)]
    rounds, own = [p.held] if lead != "Y" else p.every_round, p.ship.id
    told = {e.reason for gun in parts_in(guns) for e in p.held.of(GunSilent, ship=own, gun=gun)}
    fired = any(x.of(Shot, ship=own, gun=gun) for x in rounds for gun in parts_in(guns))
    return parts_in(guns) and not fired and (told <= {reason} or bool(p.held.of(Collided)))


@says(r"Your (.+) (?:is|are) being loaded")
def is_being_loaded(p, guns):
    fired = any(x.of(Shot, ship=p.ship.id, gun=gun) for x in p.every_round for gun in parts_in(guns))
    return not fired and all(
        p.held.of(CardTurned, ship=p.ship.id, part=gun, setting=1) for gun in parts_in(guns)
    )


@says(r"You cannot (steer|set the furnace), because .* disabled|Nobody is at the (\w+): .*")
def is_stuck(p, disabled, unmanned):
    part = unmanned or ("helm" if disabled == "steer" else "furnace")
    return not p.ship.crew[part] if unmanned else p.ship.disabled(part)


@says(r"Nobody stays at the helm.*")
def leaves_the_helm(p):
    return not p.held.after.ship(p.ship.id).crew["helm"]


def dousers(p, part):
    return len(p.held.of(Doused, ship=p.ship.id, part=part)) * p.ship.numbers.crew_to_douse


@says(r"There (?:is a fire|are fires) (.+), and nobody is dousing (?:it|them)")
def nobody_douses(p, fires):
    p.fire = parts_in(fires)[0]
    return all(p.ship.fire[part] and not dousers(p, part) for part in parts_in(fires))


@says(r"Help is on its way")
def help_is_coming(p):
    return any(MOVES_TO[p.fire][goal] < MOVES_TO[p.fire][source] for source, goal in p.sheet.moves)


@says(r"You have (\d+) hands? dousing the fire (.+)")
def some_douse(p, hands, at):
    [p.fire] = parts_in(at)
    return dousers(p, p.fire) == int(hands)


@says(r"Your crew put out the fire (.+) this round")
def goes_out(p, at):
    return not p.held.after.ship(p.ship.id).fire[parts_in(at)[0]]


@says(r"Dousing will not shrink the fire (.+), since it grows back")
def grows_back(p, at):
    after = p.held.after.ship(p.ship.id)
    return (
        p.held.after.outcome or not after.aloft or all(after.fire[x] >= p.ship.fire[x] for x in parts_in(at))
    )


def comes_true(p, rounds, done, order=None):
    """Whether it is done in time."""
    return any(done(*played) for played in p.later(order, int(rounds or 1)))


@says(rf"(?:It|(Give the order), and it) will be out {WHEN}")
def will_be_out(p, not_ordered, rounds):
    order = CrewOrder("put_out", p.fire) if not_ordered else None
    return comes_true(p, rounds, lambda _, __, ship: not ship.fire[p.fire], order)


@says(r"Without rain, your crew can only slow it")
def will_not_be_out(p):
    for hands in p.later(CrewOrder("put_out", p.fire), 4):
        ship = hands[-1]
    return ship.fire[p.fire] or p.position.conditions.wet or p.position.weather.die < 5


@says(rf"The repair (.+) will be done {WHEN}(, and the part works again {WHEN})?")
def will_be_repaired(p, at, done, disabled, works):
    [part] = parts_in(at)
    return comes_true(p, done, lambda _, __, ship: not ship.damage[part]) and (
        not disabled or comes_true(p, works, lambda _, __, ship: not ship.disabled(part))
    )


@says(r"The crew repair your (.+)")
def repairs(p, parts):
    return all(p.held.of(Repaired, ship=p.ship.id, part=part) for part in parts_in(parts))


@says(r"The fire (.+) can bring you down first")
def burns_down_first(p, at):
    return p.ship.fire[parts_in(at)[0]]


@says(rf"The sails will be (set|furled) {WHEN}")
def sails_will_be(p, state, rounds):
    return comes_true(p, rounds, lambda _, __, ship: ship.cards["sails"] == (2 if state == "set" else 0))


@says(rf"The guns will be manned {WHEN}, to fire every round")
def guns_will_be_manned(p, rounds):
    def manned(before, sheet, ship):
        worked, ready = work(before, sheet, []), ready_crew(before, sheet)
        sound = [gun for gun in GUNS if GUNS[gun] == p.draft.crew_orders[0].job and not ship.disabled(gun)]
        return all(ship.crew[gun] > 1 and not why_unready(worked, gun, ready) for gun in sound)

    return comes_true(p, rounds, manned)


@says(rf"The hands will be spread over the guns {WHEN}")
def will_be_spread(p, rounds):
    def spread(_, __, ship):
        hands = [ship.crew[gun] for gun in GUNS if not ship.disabled(gun)]
        return all(hands) or max(hands) == 1 or any(ship.fire.values())

    return comes_true(p, rounds, spread)


@says(r"The crew cannot do that while a fire is burning|Those guns are (disabled), so .*")
def cannot_be_done(p, disabled):
    guns = [gun for gun in GUNS if GUNS[gun] == p.draft.crew_orders[0].job]
    return all(map(p.ship.disabled, guns)) if disabled else any(p.ship.fire.values())


@says(r"The fire (.+) will bring your ship down this round")
def burns_down(p, _):
    return all(x.after.outcome or not x.after.ship(p.ship.id).aloft for x in p.every_round)


@says(r"Your ship burns down before it can move")
def burns_down_early(p):
    return (p.held.after.outcome or p.held.of(Fell, ship=p.ship.id, cause="fire")) and not p.held.of(
        Sailed, ship=p.ship.id
    )


@says(r"Without more help, the fire (.+) can bring your ship down in (\d+) rounds, counting this one")
def would_burn_down(p, at, rounds):
    after = p.held.after.ship(p.ship.id)
    ticks = (int(rounds) - 1) * (3 if p.position.rules.clock == "turn" else 1)
    most = after.numbers.max_fire + after.numbers.durability
    left = max(most - after.fire[part] - after.damage[part] for part in parts_in(at))
    return p.held.after.outcome or p.held.of(Collided) or left <= ticks


@says(r"Damage has disabled your (.+)")
def is_disabled(p, parts):
    return all(map(work(p.ship, p.sheet, []).disabled, parts_in(parts)))


@says(r"Another (\d+) damage (.+) will bring you down")
def is_frail(p, damage, at):
    return work(p.ship, p.sheet, []).damage[parts_in(at)[0]] + int(damage) == p.ship.numbers.durability


@says(r"This course ends (?:(\d+) squares? from|at|in) the (?:beacon|harbour)")
def ends_at(p, gap):
    area = p.position.goal.marked
    return {distance(c.end, area.nearest(c.end)) for c in courses_flown(p)} <= {int(gap or 0)}


@says(r"In this weather guns reach (\d+) squares?")
def guns_reach(p, squares):
    return all(shot.distance <= int(squares) for x in p.every_round for shot in x.of(Shot))


@says(r"The forecast for the next round is (\w+)")
def forecast(p, card):
    return p.held.after.outcome or p.held.after.weather.active == card


# These state the position or the rules, and have tests of their own.
NOT_FORECASTS = re.compile(
    r"The last \w+ aloft wins|It takes \d+ points?.*|Nobody has scored yet|You have \d+, and .*"
    r"|.* plans to .*|There are \d+ rounds left|This is the last round|.*leads?\b.*|The forecast is .*"
    r"|Before the ships move .*|The anchor is under .*"
    r"|Hits score, .*|Everyone has .*|You have .* points?.*|A fall costs .*|If you fall, your side loses"
    r"|Bring .*|You lose if .*|Holding out .*"
)


def any_draft(rng, state):
    """Steer, and now and then give the crew an order or change the range, as a player would."""
    sky, draft = state.match.sky, state.draft
    ship = sky.ship(state.seat.ship)
    changes = [SetCard(x, rng.choice(list(card_choices(ship, draft.sheet, x)))) for x in ("helm", "furnace")]
    changes += [OrderCrew(rng.choice(possible_orders(ship)[:5]))] * (rng.random() < 0.4)
    changes += [FireWithin(rng.choice([0, 6, 25]))] * (rng.random() < 0.2)
    for change in changes:
        draft = changed_draft(sky, ship, draft, change)
    return replace(state, draft=draft, last_round=None)


def untrue(state, seen):
    """Yield what the panel says that the engine does not bear out."""
    page, p = Page(EN, state, state.match.sky, here_of(state)), Playouts(state)
    said = [*report.briefing_lines(page), *report.course_lines(page), *report.crew_lines(page)]
    if "this outlook is a guess" in " ".join(said):
        return
    sentences = [s for line in said for s in re.sub(r"^(-# )?([^\w*]+ )?", "", line)[:-1].split(". ")]
    for sentence in [*sentences, *(line[:-1] for line in report.odds_lines(page) if "possible" in line)]:
        found = [
            (check, match) for pattern, check in CHECKS.items() if (match := pattern.fullmatch(sentence))
        ]
        if found:
            check, match = found[0]
            seen[check.__name__] += 1
            if not check(p, *match.groups()):
                yield sentence
        elif not NOT_FORECASTS.fullmatch(sentence):
            yield f"no check: {sentence}"
    for enemy in p.enemies:
        warned = any(f"Captain {enemy}" in line and "colli" in line for line in said)
        if counted(p, enemy) and any(x.collisions(p.ship.id) for x in p.against(enemy)) and not warned:
            yield f"no warning of {enemy}"
    burns_down = any(p.ship.fire.values()) and not all(ship.aloft for *_, ship in p.later(None, 2))
    if burns_down and not re.search(r"bring (you|your ship) down|only slow|burns down", " ".join(said)):
        yield "no warning of a fire"
    helm, promised = list(page.helm_choices.items())[p.position.round % len(page.helm_choices)]
    steered = changed_draft(p.position, p.ship, p.draft, SetCard("helm", helm))
    if exchanges(p.position, p.ship.id, steered.sheet) != promised.exchanges:
        yield "the helm's menu promises other shots than its pick gives"


BATTLES = {
    "classic": (700, {"ships": 2}),
    "reef": (500, {"ships": 2, "scenario": "reef", "classes": ["cutter", "ironclad"]}),
    "skirmish": (400, {"ships": 2, "scenario": "skirmish", "rules": HouseRules(doused_fire="holds")}),
    "turns": (200, {"ships": 2, "scenario": "skirmish", "rules": HouseRules(clock="turn", long_shot=True)}),
    "beacon": (120, {"ships": 3, "scenario": "beacon"}),
    "teams": (80, {"ships": 4, "scenario": "skirmish"}),
    "melee": (60, {"ships": 3, "scenario": "melee"}),
    "mission": (50, {"ships": 5, "scenario": "smuggler"}),
}


@pytest.mark.parametrize("name", BATTLES)
def test_every_sentence_of_the_first_page_and_the_odds_comes_true(name):
    (positions, battle), rng, seen, wrong = BATTLES[name], random.Random(name), Counter(), []
    states = (
        s
        for seed in range(999)
        for s in battle_states(**battle, seed=seed, level=("easy", "normal")[seed % 2])
    )
    for number, state in zip(range(positions), states, strict=False):
        wrong += [(number, sentence) for sentence in untrue(any_draft(rng, state), seen)]
    assert wrong == []
    assert seen.total() > 5 * positions * 0.7 and len(seen) > 18
