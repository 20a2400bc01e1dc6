import math
import random
from collections import Counter
from itertools import combinations

import pytest

from bot.engine.audit import unusual_start
from bot.engine.compass import DIRECTIONS, STEP, distance
from bot.engine.formats import check_sky
from bot.engine.layout import lay_out, team_ids
from bot.engine.position import HouseRules

CENTRE = (19.5, 14.5)
SET_UPS = [(n, "alone") for n in range(2, 7)] + [(4, "two"), (6, "two"), (6, "three")]


def skies(ships, teams, count=30):
    return [lay_out(ships, teams, HouseRules(), random.Random(seed)) for seed in range(count)]


def ring(sky):
    """Each ship with its neighbour round the centre."""
    ships = sorted(sky.ships, key=lambda ship: math.atan2(ship.at[1] - CENTRE[1], ship.at[0] - CENTRE[0]))
    return list(zip(ships, ships[1:] + ships[:1], strict=True))


@pytest.mark.parametrize(("ships", "teams"), SET_UPS)
def test_ships_start_switched_off_and_clear_of_rocks(ships, teams):
    for sky in skies(ships, teams):
        check_sky(sky)
        assert sky.board.rocks
        for ship in sky.ships:
            assert not any(ship.cards.values())
            assert min(distance(ship.at, rock) for rock in sky.board.rocks) > 4


@pytest.mark.parametrize(("ships", "teams"), SET_UPS)
def test_no_heading_points_nearer_to_the_centre(ships, teams):
    for ship in skies(ships, teams, 1)[0].ships:
        dx, dy = CENTRE[0] - ship.at[0], CENTRE[1] - ship.at[1]
        toward = {d: (STEP[d][0] * dx + STEP[d][1] * dy) / math.hypot(*STEP[d]) for d in DIRECTIONS}
        assert ship.heading == max(toward, key=toward.get)


@pytest.mark.parametrize("ships", range(2, 7))
def test_spots_are_evenly_spaced_round_the_centre(ships):
    sky = skies(ships, "alone", 1)[0]
    (gap,) = {distance(one.at, other.at) for one, other in ring(sky)}
    assert min(distance(one.at, other.at) for one, other in combinations(sky.ships, 2)) == gap
    radii = [distance(ship.at, CENTRE) for ship in sky.ships]
    assert max(radii) - min(radii) <= 1


@pytest.mark.parametrize(("ships", "teams", "sides"), [(4, "auto", 2), (6, "auto", 2), (6, "three", 3)])
def test_team_mates_stand_side_by_side(ships, teams, sides):
    for sky in skies(ships, teams):
        assert sum(one.team != other.team for one, other in ring(sky)) == sides


def test_a_duel_starts_29_apart_among_symmetric_rocks():
    for sky in skies(2, "auto"):
        one, other = sky.ships
        assert distance(one.at, other.at) == 29
        assert other.at == (39 - one.at[0], 29 - one.at[1])
        assert sky.board.rocks == {(39 - x, 29 - y) for x, y in sky.board.rocks}


@pytest.mark.parametrize("ships", range(3, 7))
def test_with_any_teams_the_start_is_the_rulebook_s_and_team_mates_are_near(ships):
    rng = random.Random(ships)
    for _ in range(250):
        teams = rng.choices("stuvw"[: rng.randint(2, 5)], k=ships)
        if len(set(teams)) == 1:
            continue
        sky = lay_out(ships, teams, HouseRules(), rng)
        check_sky(sky)
        assert [ship.team for ship in sky.ships] == teams
        assert list(unusual_start(sky)) == []
        for ship in sky.ships:
            if mates := sky.mates(ship):
                nearest = min(distance(ship.at, mate.at) for mate in mates)
                assert nearest in (3, 4, 5)
                assert min(distance(ship.at, enemy.at) for enemy in sky.enemies(ship)) >= 2 * nearest


@pytest.mark.parametrize("ships", [4, 6])
def test_two_even_teams_start_as_images_of_each_other(ships):
    for sky in skies(ships, "two", 5):
        sun, moon = ({ship.at for ship in sky.ships if ship.team == team} for team in ("sun", "moon"))
        assert moon == {(39 - x, 29 - y) for x, y in sun}


@pytest.mark.parametrize("teams", [["sun", "sun", "sun"], ["sun", "moon"]])
def test_teams_that_make_no_battle_are_refused(teams):
    with pytest.raises(ValueError, match="3 ships"):
        lay_out(3, teams, HouseRules(), random.Random(0))


@pytest.mark.parametrize(("ships", "teams"), SET_UPS[1:])
def test_every_seat_gets_every_spot_about_as_often(ships, teams):
    dealt = Counter((ship.id, ship.at) for sky in skies(ships, teams, 60 * ships) for ship in sky.ships)
    assert len(dealt) == ships**2
    assert all(30 < times < 90 for times in dealt.values())


def test_the_generator_alone_decides_the_sky():
    assert skies(5, "auto", 3) == skies(5, "auto", 3)
    assert len({sky.board for sky in skies(5, "auto", 3)}) == 3


@pytest.mark.parametrize(("ships", "teams"), [(1, "auto"), (7, "alone"), (3, "two"), (4, "three")])
def test_ships_that_cannot_be_split_are_refused(ships, teams):
    assert team_ids(ships, teams) is None
    with pytest.raises(ValueError, match=f"{ships} ships"):
        lay_out(ships, teams, HouseRules(), random.Random(0))
