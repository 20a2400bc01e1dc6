import random

import pytest

from bot.engine.events import Ended, Fell, Hit, Shot
from bot.engine.layout import lay_out
from bot.engine.position import HouseRules, Outcome, Position
from bot.engine.record import PlayedRound, Record, falls, luck, places, play_round
from tests.engine.skies import position, ship

SEED = bytes(32)


def test_conceding_a_duel_ends_it_at_once_and_rolls_nothing():
    before = position(ship("A", (5, 5), cards={"furnace": 3}))
    played = play_round(before, SEED, conceded=["B"])
    assert played.events == (Fell("B", "conceded"), Ended("A", "last_aloft"))
    assert played.position.outcome == Outcome("A")
    assert (played.position.ship("A"), played.position.round) == (before.ship("A"), before.round)


def test_a_team_fights_on_when_one_ship_concedes():
    before = position(
        ship("A", (5, 5), team="sun"), ship("B", (9, 9), team="sun"), ship("C", (8, 9), cards={"furnace": 2})
    )
    after = play_round(before, SEED, conceded=["B"]).position
    assert after.outcome is None
    assert sorted(after.initiative) == ["A", "C"]
    assert after.ship("C").at == (10, 9)  # It flies through the square that B has left.


@pytest.mark.parametrize(("ships", "goes_on"), [(2, False), (3, True)])
def test_conceding_before_the_first_dice(ships, goes_on):
    after = play_round(lay_out(ships, "alone", HouseRules(), random.Random(0)), SEED, conceded=["A"]).position
    assert not after.ship("A").aloft
    assert isinstance(after, Position) == goes_on
    assert sorted(after.initiative) == ["B", "C"] if goes_on else after.outcome == Outcome("B")


def test_luck_and_falls_are_read_from_the_events():
    sky = position(ship("A", (5, 5)), long_shot=True)
    events = (
        Shot("A", "port_fore", "B", 5, 3, None, None),
        Shot("B", "port_fore", "A", 5, 3, None, None),
        Shot("A", "port_aft", "B", 23, 20, 4, Hit(1, "bow", 5, 3, False)),
        Fell("B", "guns", "bow", "A"),
    )
    record = Record(
        seed="", commitment="", setup=sky, rounds=(PlayedRound(round=4, events=events, position=sky),)
    )
    tally = luck(record, "A")
    assert (tally.shots, tally.hits, tally.expected_hits) == (2, 1, pytest.approx(15 / 20 + 3 / 120))
    assert falls(record) == {"B": (4, events[-1])}


def finished(sky, *rounds):
    """The record of these rounds, each given as the arguments of `play_round`."""
    played = []
    for arguments in rounds:
        played.append(play_round(played[-1].position if played else sky, SEED, **arguments))
    assert played[-1].position.outcome
    return Record(seed="", commitment="", setup=sky, rounds=tuple(played))


def four(**options):
    hurt = ship("A", (5, 5), damage={"bow": 2})
    return position(hurt, ship("B", (9, 9)), ship("C", (20, 9)), ship("D", (30, 9)), round=29, **options)


def test_places_follow_the_round_limit_and_then_the_order_of_falling():
    assert places(finished(four(), {"conceded": ["D"]}, {})) == {"B": 0, "C": 0, "A": 2, "D": 3}
    assert places(finished(four(), {"conceded": ["D", "B", "C"]})) == {"A": 0, "C": 1, "B": 2, "D": 3}


def test_points_come_first_but_only_among_teams_aloft():
    beacon = {"area": [(5, 5), (6, 6)], "goal": 2, "points": {"C": 1, "D": 9}}
    record = finished(four(beacon=beacon), {"conceded": ["D"]}, {})
    assert record.rounds[-1].events[-1] == Ended("A", "beacon")
    assert places(record) == {"A": 0, "C": 1, "B": 2, "D": 3}


def test_an_agreed_draw_is_shared_by_the_teams_aloft_whatever_their_damage():
    record = finished(four(), {"conceded": ["D"], "agreed_draw": True})
    assert record.rounds[-1].events == (Fell("D", "conceded"), Ended(None, "agreed"))
    assert (record.version, places(record)) == (2, {"A": 0, "B": 0, "C": 0, "D": 3})
