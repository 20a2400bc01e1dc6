"""Brackets, schedules and tables, on paper."""

import random
from collections import Counter
from itertools import combinations

import pytest

from bot.model.tournament import MOST, Pairing, Result
from bot.tournaments.pairing import knockout, league, verdicts
from tests.tournaments.fields import field, pair, played


def test_every_size_of_knockout_gives_byes_to_the_top_seeds_and_keeps_the_best_apart():
    for captains in range(3, MOST["knockout"] + 1):
        tournament = field("knockout", captains)
        first = knockout.bracket(tournament)[0]
        byes = sorted(tie.goes_on for tie in first if "nobody" in tie.sides)
        assert byes == list(range(1, 2 * len(first) - captains + 1))
        while fought := pair(tournament):
            for pairing in fought:
                pairing.result = Result(how="battle", winner=pairing.seeds[0])
        assert len(tournament.pairings) == captains - 1
        # While the favourites win, each stage is its best against its worst.
        assert all(
            sum(x.seeds) == knockout.places_in_stage(tournament, x.seeds) + 1 for x in tournament.pairings
        )
        assert verdicts.champion(tournament) == 1


def test_a_duel_is_paired_as_soon_as_both_its_captains_are_known():
    tournament = field("knockout", 8)
    assert [x.seeds for x in pair(tournament)] == [(1, 8), (4, 5), (2, 7), (3, 6)]
    tournament.pairing(1, 8).result = Result(how="battle", winner=8)
    tournament.pairing(2, 7).result = Result(how="battle", winner=2)
    assert verdicts.next_pairings(tournament) == []
    tournament.pairing(4, 5).result = Result(how="battle", winner=5)
    assert verdicts.next_pairings(tournament) == [(5, 8)]


@pytest.mark.parametrize("captains", range(3, MOST["league"] + 1))
def test_a_league_pairs_everyone_once_and_nobody_has_more_than_three_duels(captains):
    tournament, rng, most = field("league", captains), random.Random(captains), 0
    while fought := pair(tournament):
        most = max(most, *Counter(seed for pairing in fought for seed in pairing.seeds).values())
        rng.choice(fought).result = Result(how="battle", drawn=True)
    assert sorted(x.seeds for x in tournament.pairings) == list(combinations(tournament.seeds, 2))
    assert most == min(3, captains - 1)


def test_every_duel_gives_out_two_points():
    rows = league.table(played("league", 12))
    assert sum(row.points for row in rows) == 2 * 66
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    assert {row.wins + row.draws + row.losses for row in rows} == {11}


@pytest.mark.parametrize(
    ("results", "order"),
    [
        pytest.param("2>1 1>3 1>4 2>3 4>2 3>4", [2, 1, 3, 4], id="head-to-head"),
        pytest.param("1>2 2>3 3>1", [1, 2, 3], id="a circle goes by seed"),
        pytest.param("1=2 1=3 1=4 2>3 4>2 3=4", [4, 2, 1, 3], id="then most wins"),
        pytest.param("2>1 1>3 1>4 2>3 4>2 3>4 3>5 4>5 5=1 5=2", [2, 1, 3, 4, 5], id="two ties"),
    ],
)
def test_ties(results, order):
    tournament = field("league", len(order))
    for one, sign, other in results.split():
        result = Result(how="battle", drawn=sign == "=", winner=int(one) if sign == ">" else None)
        tournament.pairings.append(Pairing(seeds=sorted([int(one), int(other)]), result=result))
    assert [row.seed for row in league.table(tournament)] == order
