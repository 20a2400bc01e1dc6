import random
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import fmean

import pytest

from bot import scenarios
from bot.ai import CAPTAINS, play_battle
from bot.ai.review import Judged, fought_rounds, judge_round, review, sum_up
from bot.ai.review.accuracy import accuracy
from bot.ai.review.differences import differences
from bot.ai.review.duel import MISTAKE, chances
from bot.engine.dice import RandomDice
from bot.engine.events import Fell, Shot
from bot.engine.position import HouseRules
from bot.engine.record import play_round
from bot.engine.round import resolve
from bot.engine.sheet import EMPTY_SHEET, Sheet, find_fault
from bot.model.review import ReviewedRound, Swing
from bot.text.catalogue import LANGUAGES, words
from bot.text.review import Difference, reason_lines, verdict_line


@cache
def duel(first, second, seed, scenario="skirmish"):
    shipped = scenarios.shipped(scenario)
    record = play_battle([first, second], "auto", replace(shipped.rules, round_limit=12), seed, shipped)
    return record, review(record)


DUELS = [("easy", "hard", 1), ("normal", "hard", 2), ("normal", "easy", 3), ("random", "normal", 4, "beacon")]


@cache
def hot_round():
    """A round in which both ships fired."""
    return next(
        fought
        for each in DUELS
        for fought in fought_rounds(duel(*each)[0])
        if len({event.ship for event in fought.played.events if isinstance(event, Shot)}) == 2
    )


@pytest.mark.parametrize("each", DUELS)
def test_the_parts_of_each_swing_add_up_from_the_first_chance_to_the_result(each):
    record, found = duel(*each)
    assert [r.round for r in found.rounds] == [played.round for played in record.rounds[1:]]
    winner = record.last_sky().outcome.winner
    assert found.last_chance == {ship: 0.5 if winner is None else winner == ship for ship in "AB"}
    for ship in "AB":
        later = [*(r.chance[ship] for r in found.rounds[1:]), found.last_chance[ship]]
        for r, after in zip(found.rounds, later, strict=True):
            assert sum(r.chance.values()) == pytest.approx(1) and r.swing[ship].own_orders <= 0
            assert r.chance[ship] + sum(part for _, part in r.swing[ship]) == pytest.approx(after)
        dice = sum(r.swing[ship].dice for r in found.rounds)
        assert found.captains[ship].luck == pytest.approx(max(-1, min(dice, 1)))


def test_a_review_repeats_exactly_and_owes_nothing_to_the_seed():
    record, found = duel(*DUELS[0])
    assert review(record.without_seeds()) == found


def test_orders_are_judged_without_the_enemys_orders_or_the_dice():
    position, played = hot_round()
    judged = judge_round(position, played)
    other = play_round(position, b"other dice", orders={**played.orders, "B": EMPTY_SHEET})
    again = judge_round(position, other)
    assert again.round.swing["A"].dice != judged.round.swing["A"].dice
    assert again.round.chance == judged.round.chance
    assert again.round.swing["A"].own_orders == judged.round.swing["A"].own_orders
    assert again.round.accuracy["A"] == judged.round.accuracy["A"]
    assert again.mistakes.get("A") == judged.mistakes.get("A")


def test_only_the_dice_part_changes_with_the_dice_and_its_mean_is_nothing():
    position, played = hot_round()
    swing = judge_round(position, played).round.swing["A"]
    tries = [play_round(position, bytes([n]), orders=played.orders) for n in range(250)]
    other = next(each for each in tries if each.position.ships != played.position.ships)
    again = judge_round(position, other).round.swing["A"]
    assert (again.orders, again.guess) == (swing.orders, swing.guess) and again.dice != swing.dice
    before_dice = chances([played.position])[0] - swing.dice
    assert fmean(chances([each.position for each in tries])) == pytest.approx(before_dice, abs=0.03)


def test_a_round_without_shots_owes_little_to_the_dice():
    quiet = [
        abs(r.swing["A"].dice)
        for record, found in (duel(*each) for each in DUELS)
        for r, played in zip(found.rounds, record.rounds[1:], strict=True)
        if not any(isinstance(event, Shot) for event in played.events)
    ]
    assert len(quiet) > 5 and fmean(quiet) < 0.01


def test_hard_is_the_more_accurate_and_is_told_so():
    for each in DUELS[:2]:
        weaker, hard = duel(*each)[1].captains.values()
        assert hard.accuracy > 80 > weaker.accuracy
        assert (hard.verdict.flying, weaker.verdict.flying) == ("better", "worse")


def test_accuracy_counts_a_cost_for_more_in_a_decided_duel():
    assert accuracy([(0.5, 0), (0.9, 0)]) == 100
    assert 0 < accuracy([(0.97, 0.03)]) < accuracy([(0.5, 0.03)]) < accuracy([(0.5, 0.03), (0.5, 0)]) < 100


def test_costly_rounds_are_the_three_worst_and_each_has_legal_better_orders_and_a_reason():
    seen = 0
    for each, ship in product(DUELS, "AB"):
        record, found = duel(*each)
        costs = sorted((-r.swing[ship].own_orders for r in found.rounds), reverse=True)
        mistakes = found.captains[ship].mistakes
        assert sorted((m.cost for m in mistakes), reverse=True) == [c for c in costs[:3] if c >= MISTAKE]
        for mistake in mistakes:
            seen += 1
            assert mistake.played == record.rounds[mistake.round].orders[ship] != mistake.better
            assert not find_fault(record.rounds[mistake.round - 1].position, ship, mistake.better)
            assert all(reason_lines(words(language), mistake.differences) for language in LANGUAGES)
    assert seen >= 8


def test_a_reason_gives_the_real_chance_to_hit():
    position, played = hot_round()
    firing, reply = played.orders["A"], played.orders["B"]
    found = differences(position, "A", replace(firing, within=0), firing, [(reply, 1.0)])
    silenced = {"A": firing, "B": replace(reply, within=0)}
    rounds = [resolve(position, silenced, RandomDice(random.Random(n)))[1] for n in range(600)]
    hits = fmean(any(isinstance(event, Shot) and event.hit for event in events) for events in rounds)
    assert (found[0].matter, found[0].played) == ("hit", 0)
    assert found[0].better == pytest.approx(100 * hits, abs=6)


def test_a_reason_names_the_rock_and_the_fire():
    position = duel(*DUELS[0])[0].rounds[0].position
    ship = position.ship("A")
    crew = {**dict.fromkeys(ship.crew, 0), "helm": 1, "sails": 2, "furnace": 3}
    ship = ship.changed(at=(2, 2), heading="E", crew=crew, fire={**ship.fire, "sails": 1})
    position = replace(position.with_ships([ship]), board=replace(position.board, rocks=frozenset({(4, 2)})))
    played, better = Sheet(set={"furnace": 3}), Sheet(set={"furnace": 3, "helm": 1}, douse=("sails",))
    assert differences(position, "A", played, better, [(EMPTY_SHEET, 1.0)]) == [
        Difference("rock", 100, 0),
        Difference("douse", 0, 1, "sails"),
    ]


@pytest.mark.parametrize("ending", [{"conceded": ["B"]}, {"agreed_draw": True}])
def test_a_concession_or_an_agreed_draw_is_nobodys_luck(ending):
    record, found = duel(*DUELS[0])
    ended = play_round(record.rounds[2].position, b"", **ending)
    cut = review(replace(record, rounds=(*record.rounds[:3], ended)))
    assert (cut.rounds, cut.last_chance) == (found.rounds[:2], pytest.approx(found.rounds[2].chance))


@pytest.mark.parametrize(
    "goal", ["[melee]", 'sides = { sun = ["A"], moon = ["B"] }\n[mission]\nteam = "sun"\nholds_out = true']
)
def test_two_ships_with_a_goal_that_the_networks_have_not_learned_are_not_judged(goal):
    scenario = scenarios.parse_scenario(f'name = "Two"\n{goal}')
    found = review(play_battle(["easy"] * 2, "auto", HouseRules(round_limit=6), 0, scenario))
    assert found.rounds and found.last_chance is None
    assert [captain.accuracy for captain in found.captains.values()] == [None, None]


def test_the_concessions_that_end_a_melee_are_no_round():
    record = play_battle(["easy"] * 3, "alone", HouseRules(round_limit=5), 0, "melee")
    ended = play_round(record.rounds[2].position, b"", conceded=["A", "B"])
    assert [each.round for each in review(replace(record, rounds=(*record.rounds[:3], ended))).rounds] == [
        1,
        2,
    ]


def test_a_battle_without_a_round_has_no_accuracy():
    record, _ = duel(*DUELS[0])
    found = review(replace(record, rounds=record.rounds[:1], cancelled=True))
    assert (found.rounds, found.captains["A"].accuracy, found.captains["A"].luck) == ([], None, 0)


def test_the_review_follows_every_house_rule():
    rules = HouseRules(clock="turn", damage="full", doused_fire="holds", long_shot=True, round_limit=6)
    scenario = scenarios.shipped("skirmish")
    record = play_battle([CAPTAINS["random"], "easy"], "auto", rules, 5, scenario, ["cutter", "ironclad"])
    found = review(record)
    assert len(found.rounds) == len(record.rounds) - 1
    assert all(0 < captain.accuracy < 100 for captain in found.captains.values())


def test_a_larger_battle_gets_turning_points_and_luck_and_no_more():
    lucks = []
    for seed in range(25):
        record = play_battle(
            ["easy"] * 3, "alone", HouseRules(round_limit=14), seed, scenarios.shipped("skirmish")
        )
        found, shots = review(record), [event for _, event in record.events() if isinstance(event, Shot)]
        assert {(r.chance, r.swing, r.accuracy) for r in found.rounds} == {(None, None, None)}
        assert {n for n, event in record.events() if isinstance(event, Fell)} <= {*found.turning_points}
        for ship, captain in found.captains.items():
            assert (captain.accuracy, captain.mistakes, captain.verdict.flying) == (None, [], None)
            assert captain.dealt.rolled == sum(
                shot.hit.damage for shot in shots if shot.hit and shot.ship == ship
            )
            gain = (
                captain.dealt.rolled - captain.dealt.expected - captain.taken.rolled + captain.taken.expected
            )
            assert -1 <= captain.luck <= 1 and gain * captain.luck >= 0
            lucks.append(captain.luck)
    assert abs(fmean(lucks)) < 0.1 < 0.5 < max(lucks)


@pytest.mark.parametrize(
    ("guess", "dice", "told"),
    [(0.5, 0.2, ["won", "lost"]), (-0.4, 0, ["lost", "won"]), (0.4, -0.5, [None] * 2), (0.2, 0, [None] * 2)],
)
def test_the_verdict_tells_of_guessing_only_if_that_did_the_most(guess, dice, told):
    swings = {
        ship: Swing(own_orders=0, enemy_orders=0, guess=sign * guess, dice=sign * dice)
        for ship, sign in (("A", 1), ("B", -1))
    }
    judged = Judged(ReviewedRound(round=1, chance={"A": 0.5, "B": 0.5}, swing=swings), None, {})
    verdicts = [captain.verdict for captain in sum_up(duel(*DUELS[0])[0], [judged]).captains.values()]
    assert [verdict.guessing for verdict in verdicts] == told
    assert all(
        ("utguessed" in verdict_line(words("en"), each, own=True)) == bool(told[0]) for each in verdicts
    )
