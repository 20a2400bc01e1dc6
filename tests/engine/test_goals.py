"""The melee and missions over whole battles, and what is refused. Single rounds are in goal-cases.jsonl."""

import json
import random
from dataclasses import replace

import pytest
from pydantic import ValidationError

from bot import scenarios
from bot.ai import play_battle
from bot.engine import (
    GUNS,
    ImpossiblePosition,
    RandomDice,
    Record,
    dump_position,
    dump_record,
    first_difference,
    load_position,
    load_record,
    places,
    play_round,
    resolve,
)
from bot.engine.ending import concede
from bot.engine.events import Ended, Fell, Returned, Shot
from bot.engine.record import falls
from tests.engine.skies import goal_rounds, position, ship

SEED = bytes(32)
BERTHS = [[5, 5, "E"], [35, 5, "W"], [20, 25, "N"], [20, 2, "S"]]
THREE = ship("A", (5, 5)), ship("B", (35, 5)), ship("C", (20, 25))
CONVOY = ship("A", (5, 5), team="sun"), ship("B", (8, 8), team="sun"), ship("C", (20, 25), team="moon")
HARBOUR = {"ships": ["A", "B"], "area": [[36, 0], [39, 5]]}
DOOMED = {"damage": {"helm": 5}, "fire": {"helm": 3}}


@pytest.fixture(scope="module")
def rounds():
    return [(sky, *resolve(sky, orders, RandomDice(rng))) for rng, sky, orders in goal_rounds(600)]


def record_of(start, *steps):
    """The record of rounds without orders, each with the concessions or the agreed draw in its step."""
    played = []
    for step in steps:
        played.append(play_round(played[-1].position if played else start, SEED, **step))
    return Record(seed="", commitment="", setup=start, rounds=tuple(played))


def test_every_position_with_a_goal_survives_saving_and_loading(rounds):
    for _, after, _ in rounds:
        assert load_position(json.loads(json.dumps(dump_position(after)))) == after


def test_in_a_melee_every_captain_has_orders_to_give_until_the_last_round(rounds):
    melees = [each for each in rounds if each[0].melee]
    for before, after, events in melees:
        assert bool(after.outcome) == (before.round == before.rules.round_limit)
        if not after.outcome:
            assert sorted(after.initiative) == [each.id for each in before.ships]
        for back in (after.ship(event.ship) for event in events if isinstance(event, Returned)):
            assert (*back.at, back.heading) in before.melee.berths
            assert {part for part, setting in back.cards.items() if setting} == set(GUNS)
            assert not any([*back.damage.values(), *back.fire.values()])
    assert sum(isinstance(event, Returned) for *_, events in melees for event in events) > 100


def test_a_melee_s_points_are_its_hits_less_its_falls(rounds):
    for before, after, events in rounds:
        for team in {each.team for each in before.ships} if before.melee else ():
            own = [x for x in events if isinstance(x, Shot | Fell) and before.ship(x.ship).team == team]
            hits = sum(x.hit.damage for x in own if isinstance(x, Shot) and x.hit)
            cost = before.melee.fall_costs * sum(isinstance(x, Fell) for x in own)
            assert after.points(team) == before.points(team) + hits - cost


def test_missions_end_in_their_own_ways_and_never_by_a_count_of_ships_or_damage(rounds):
    reasons = {x.reason for sky, _, events in rounds if sky.mission for x in events if isinstance(x, Ended)}
    assert reasons - {"none_aloft"} == {"last_aloft", "protected_fell", "harbour", "held_out", "out_of_time"}


def test_conceding_a_melee_costs_at_once_and_the_ship_never_returns():
    sky = concede(position(*THREE, melee={"berths": BERTHS, "points": {"A": 2}}), "A", [])
    assert sky.points("A") == -3
    after, _ = resolve(sky, {}, RandomDice(random.Random(1)))
    assert (after.points("A"), after.ship("A").aloft, after.outcome) == (-3, False, None)


def test_a_concession_that_leaves_one_team_ends_a_melee_whatever_the_points():
    start = position(*THREE, melee={"berths": BERTHS, "points": {"A": 20, "B": 10, "C": -5}})
    record = record_of(start, {"conceded": ["A"]}, {"conceded": ["B"]})
    assert places(record) == {"C": 0, "B": 1, "A": 2}


def test_a_ship_that_falls_in_the_last_round_is_placed_by_its_points_and_one_that_conceded_last():
    ships = ship("A", (5, 5), **DOOMED), *THREE[1:]
    start = position(*ships, round=5, round_limit=5, melee={"berths": BERTHS, "points": {"A": 6, "C": 30}})
    record = record_of(start, {"conceded": ["C"]})
    assert record.last_sky().outcome.winner == "A"
    assert places(record) == {"A": 0, "B": 1, "C": 2}


def test_in_an_agreed_draw_the_teams_still_in_share_first_place():
    ships = ship("A", (5, 5), **DOOMED), *THREE[1:]
    start = position(*ships, melee={"berths": BERTHS, "points": {"B": 9}})
    record = record_of(start, {}, {"conceded": ["C"], "agreed_draw": True})
    assert places(record) == {"A": 0, "B": 0, "C": 2}
    assert list(falls(record)) == ["C"]


def test_conceding_a_protected_ship_loses_the_mission():
    record = record_of(position(*CONVOY, mission={"team": "sun", "protect": ["B"]}), {"conceded": ["B"]})
    assert record.rounds[0].events[-1] == Ended("moon", "protected_fell")
    assert places(record) == {"moon": 0, "sun": 1}


def test_a_mission_s_winner_is_first_though_it_has_no_ship_left():
    ships = CONVOY[0], ship("B", (8, 8), team="sun", **DOOMED), ship("C", (20, 25), team="moon", **DOOMED)
    record = record_of(position(*ships, mission={"team": "sun", "protect": ["B"]}), {})
    assert places(record) == {"moon": 0, "sun": 1}


def test_a_harbour_needs_all_its_ships_unless_it_says_otherwise():
    assert position(*CONVOY, mission={"team": "sun", "harbour": HARBOUR}).mission.harbour.needed == 2


@pytest.mark.parametrize(
    ("ships", "goal", "told"),
    [
        (THREE, {"melee": {"berths": BERTHS[:2]}}, "melee, berths: must have one for each ship"),
        (THREE, {"melee": {"berths": [[x, 0, "S"] for x in range(13)]}}, "at most 12"),
        (THREE, {"melee": {"berths": [*BERTHS, [5, 5, "N"]]}}, "berths: two are on the same square"),
        (THREE, {"melee": {"berths": [*BERTHS, [40, 5, "N"]]}}, r"berths: \[40, 5\] is off the board"),
        (THREE, {"melee": {"berths": BERTHS}, "rocks": [[20, 2]]}, r"berths: \[20, 2\] is a rock"),
        (THREE, {"melee": {"berths": BERTHS, "fall_costs": 21}}, "fall_costs"),
        (THREE, {"melee": {"berths": BERTHS, "points": {"Z": 1}}}, "melee, points: there is no team Z"),
        (THREE, {"melee": {}}, "berths"),
        (THREE, {"mission": {"team": "A"}}, "mission, team: the ships must form exactly two teams"),
        (CONVOY, {"mission": {"team": "star"}}, "mission, team: there is no team star"),
        (CONVOY, {"mission": {"team": "sun", "protect": ["C"]}}, "protect: team sun has no ship C"),
        (CONVOY, {"mission": {"team": "moon", "harbour": HARBOUR}}, "ships: team moon has no ship A"),
        (CONVOY, {"mission": {"team": "sun", "harbour": HARBOUR | {"ships": []}}}, "at least 1"),
        (CONVOY, {"mission": {"team": "sun", "harbour": HARBOUR | {"ships": ["A", "A"]}}}, "named twice"),
        (CONVOY, {"mission": {"team": "sun", "harbour": HARBOUR | {"needed": 3}}}, "must be from 1 to 2"),
        (CONVOY, {"mission": {"team": "sun", "harbour": HARBOUR | {"needed": 0}}}, "needed"),
        (
            CONVOY,
            {"mission": {"team": "sun", "harbour": HARBOUR | {"area": [[0, 0], [0, 30]]}}},
            r"mission, harbour, area: \[0, 30\] is off the board",
        ),
        (
            (CONVOY[0] | {"aloft": False}, *CONVOY[1:]),
            {"mission": {"team": "sun", "protect": ["A"]}},
            "protect: the battle is already over",
        ),
        (CONVOY, {"mission": {"team": "sun"}, "melee": {"berths": BERTHS}}, "at most one goal"),
    ],
)
def test_a_goal_that_breaks_a_limit_is_refused_by_name(ships, goal, told):
    with pytest.raises((ImpossiblePosition, ValidationError), match=told):
        position(*ships, **goal)


@pytest.mark.parametrize("key", ["melee", scenarios.MISSIONS[0]])
def test_a_record_with_a_goal_verifies_and_a_changed_goal_does_not(key):
    scenario = scenarios.shipped(key)
    record = play_battle(["easy"] * min(scenario.ship_counts), "alone", scenario.rules, 1, scenario)
    text = dump_record(record)
    assert (json.loads(text)["version"], load_record(text), first_difference(record)) == (3, record, None)
    second = record.rounds[1]
    forged = replace(second, position=replace(second.position, **dict.fromkeys(("melee", "mission"))))
    told = first_difference(replace(record, rounds=(record.rounds[0], forged, *record.rounds[2:])))
    assert told.startswith(f"round 1, position, {scenario.goal.key}")
