"""Who gains and who loses points."""

from datetime import timedelta

import pytest

from bot.chat.describe.results import own_points_line, points_lines, rated_line
from bot.matches import moderation
from bot.matches.personal import forget
from bot.matches.play import offers, orders
from bot.standings import ladder
from bot.standings.points import UNKNOWN, after_match, points_of
from bot.standings.rated import why_unrated
from bot.text.catalogue import words
from tests.use_cases import player

t = words("en")
WIN, LOSS = 1138, 927  # These are the points after a duel between two newcomers.


async def test_a_duel_moves_both_and_counts_no_round_for_crew_placement(club):
    match = await club.duel(1, 2)
    assert await club.points() == {1: WIN, 2: LOSS}
    assert points_lines(t, match)[1:] == ["P1: **+138**, now 1138", "P2: **−73**, now 927"]
    tally = (await ladder.stats(club.services, 1, club.guild)).career.tally
    assert (tally.rounds, tally.rounds_taken_part) == (1, 1)


@pytest.mark.parametrize(
    ("present", "told"),
    [
        ("xx-", "**+138**, now 1138"),
        ("-x-x-", "**+138**, now 1138"),
        ("xx--", "no gain (orders in 1 of 3 rounds; it takes half)"),
        ("----", "no gain (gave no orders)"),
        ("x-", "no gain (gave no orders)"),
    ],
)
async def test_gaining_takes_orders_in_half_of_the_rounds(club, present, told):
    number = await club.start(1, 2)
    for mark in present:  # The first mark is crew placement.
        await club.round(number, 2, *[1] * (mark == "x"))
    match = await club.concede(number, 2)
    assert own_points_line(t, match, 1) == f"Your ladder points: {told}."
    assert await club.points() == ({2: LOSS} if "no gain" in told else {1: WIN, 2: LOSS})


async def test_only_looking_at_the_panel_gives_no_orders_but_misses_no_round(club):
    number = await club.battle(1, 2)
    for round in (2, 3):
        await orders.open_panel(club.services, number, player(1))
        await orders.name_ship(club.services, orders.Tap(number, round, "A", player(1)), "Idler")
        await club.round(number, 2)
    match = await club.concede(number, 2)
    assert "no gain (orders in 1 of 3 rounds" in own_points_line(t, match, 1)
    assert match.seats[0].absence.missed == 0


async def test_a_round_cut_short_is_held_against_nobody(club):
    number = await club.battle(1, 2)
    for _ in range(2):
        await club.round(number, forced=True)
    await club.concede(number, 2)
    assert await club.points() == {1: WIN, 2: LOSS}


async def test_a_starter_who_stays_away_still_loses_and_nobody_gains_from_them(club):
    async def end(captains, absent, losers, **options):
        number = await club.start(*captains, **options)
        for _ in range(2):
            await club.round(number, *(user for user in captains if user not in absent))
        return await club.concede(number, *losers)

    match = await end((1, 2), absent=[2], losers=[2])
    assert own_points_line(t, match, 1) == "Your ladder points: no gain (no opponent gave any orders)."
    await end((3, 4, 5), absent=[5], losers=[5, 4])  # For the other two it is a duel.
    await end((6, 7, 8, 9), absent=[8, 9], losers=[8, 9], teams="two")
    await end((10, 11), absent=[11], losers=[10])  # Staying away is no shelter for the opponent either.
    points = await club.points()
    assert points.keys() == {2, 3, 4, 5, 8, 9, 10}
    assert [points[user] for user in (2, 3, 4, 10)] == [LOSS, WIN, LOSS, LOSS]


@pytest.mark.parametrize("plays", [False, True])
async def test_handing_on_a_lost_ship_spares_nobody_but_a_newcomer_who_never_played(club, plays):
    await club.rate(3, mu=5)
    before = await club.points()
    number = await club.battle(1, 2)
    await club.replace(number, "B", 3)
    if plays:
        await club.round(number, 1, 3)
    match = await club.concede(number, 3)
    after = await club.points()
    assert (after[1], after[2]) == (WIN, LOSS)
    assert (after[3] < before[3]) == plays
    assert ("played no round" in own_points_line(t, match, 3)) != plays
    assert (await ladder.stats(club.services, 3, club.guild)).career.lost == plays


async def test_a_win_by_a_successor_is_the_successors(club):
    number = await club.battle(1, 2)
    await club.replace(number, "A", 3)
    for _ in range(2):
        await club.round(number, 2, 3)
    await club.concede(number, 2)
    assert await club.points() == {3: WIN, 2: LOSS}


async def test_giving_a_ship_to_the_ai_leaves_the_match_rated(club):
    number = await club.battle(1, 2)
    await club.replace(number, "B", None)
    assert not (await club.concede(number, 1)).battle.had_ai
    assert await club.points() == {1: LOSS, 2: WIN}


async def test_being_forgotten_takes_nothing_from_the_others(club):
    for first, forgets in ((10, False), (20, True)):
        a, b, c = range(first, first + 3)
        await club.rate(c, mu=40)
        number = await club.battle(a, b, c)
        await club.concede(number, c)
        if forgets:
            await forget(club.services, c)
        match = await club.concede(number, b)
    points = await club.points()
    assert (points[20], points[21]) == (points[10], points[11]) and 22 not in points
    assert not match.battle.had_ai
    assert "P22" not in match.model_dump_json() and not any(one.strength for one in match.scoring.entrants)


@pytest.mark.parametrize("unreadable", [False, True])
async def test_a_captain_who_was_replaced_is_forgotten_too(club, unreadable):
    user = 7070707070707
    await club.duel(user, 1)
    number = await club.battle(1, user)
    await club.replace(number, "B", 3)
    if unreadable:
        await club.sql("UPDATE matches SET state = json_set(state, '$.unknown', 1)")
    await forget(club.services, user)
    stored = b"".join(file.read_bytes() for file in club.services.db.path.parent.iterdir())
    assert b"P3" in stored and str(user).encode() not in stored and user.to_bytes(6) not in stored


@pytest.mark.parametrize("placed", [False, True])
async def test_a_match_that_ends_before_round_1_is_played_is_not_rated(club, placed):
    number = await club.start(1, 2)
    if placed:
        await club.round(number, 1, 2)
    match = await club.concede(number, 2)
    assert rated_line(t, match) == "Not rated: it ended before round 1 was played."
    assert await club.points() == {}


async def test_the_same_captains_get_three_rated_matches_a_day(club):
    await club.concede(await club.start(1, 2), 2)  # These two matches use up none.
    await moderation.cancel(club.services, await club.start(1, 2), 99)
    await club.duel(1, 2)
    await club.duel(2, 1)
    third, fourth = await club.battle(1, 2), await club.battle(2, 1)
    assert [why_unrated(await club.match(n)) for n in (third, fourth)] == [None, "daily_limit"]
    before = await club.points()
    assert "at most 3 rated matches a day" in own_points_line(t, await club.concede(fourth, 2), 1)
    assert await club.points() == before
    await club.concede(third, 2)
    assert await club.points() != before

    assert why_unrated(await club.duel(1, 3)) is None
    club.now += timedelta(hours=23)
    assert why_unrated(await club.duel(1, 2)) == "daily_limit"
    club.now += timedelta(hours=1)
    assert why_unrated(await club.duel(1, 2)) is None


async def test_being_forgotten_does_not_lift_the_daily_limit(club):
    for _ in range(3):
        await club.duel(1, 2)
    await forget(club.services, 2)
    assert why_unrated(await club.duel(1, 2)) == "daily_limit"


async def test_an_ai_captain_at_the_start_unrates_the_match(club):
    match = await club.match(await club.start(1, 2, ai=("easy",)))
    assert rated_line(t, match) == "Not rated: it has an AI captain."
    assert match.battle.had_ai


@pytest.mark.parametrize(
    ("options", "why"),
    [({"unrated": True}, "chosen"), ({"unrated": True, "scenario_attached": True}, "scenario")],
)
async def test_a_match_set_up_as_unrated_moves_no_points(club, options, why):
    assert why_unrated(await club.concede(await club.battle(1, 2, **options), 2)) == why
    assert await club.points() == {}


async def test_an_agreed_draw_is_rated_and_puts_both_ahead_of_the_fallen(club):
    number = await club.battle(1, 2, 3)
    await club.concede(number, 3)
    for user in (1, 2):
        await offers.propose(club.services, number, player(user), "draw")
    points = await club.points()
    assert points[1] == points[2] > 1000 > points[3]
    assert (await ladder.stats(club.services, 1, club.guild)).career.drawn == 1


async def test_a_fallen_captain_who_takes_over_a_team_mates_ship_is_rated_once(club):
    number = await club.battle(1, 2, 3, 4, teams="two")
    await club.concede(number, 1)
    await club.replace(number, "B", 1)
    for _ in range(2):
        await club.round(number, 1, 3, 4)
    match = await club.concede(number, 3, 4)
    assert [(one.user, one.rounds_played, one.rounds) for one in match.scoring.entrants[:2]] == [
        (1, 3, 3),
        (2, 1, 3),
    ]
    points = await club.points()
    assert points[1] > 1000 > points[3] == points[4] and 2 not in points


async def test_a_lone_ship_that_beats_two_gains_more_than_in_a_duel(club):
    await club.concede(await club.battle(2, 3, 1, teams="two"), 2, 3)
    points = await club.points()
    assert points[1] > WIN and points[2] == points[3] < LOSS


def change(own, others, places, agreed_draw=False):
    teams = {"own": own, "others": others}
    after = after_match(teams, dict(zip(teams, places, strict=True)), "own", agreed_draw=agreed_draw)
    return points_of(after) - points_of(own[0])


def test_the_smaller_team_has_more_to_gain_and_less_to_lose():
    two, three = [UNKNOWN] * 2, [UNKNOWN] * 3
    assert change(two, three, (0, 1)) > change(three, two, (0, 1)) > 0
    assert 0 > change(two, three, (1, 0)) > change(three, two, (1, 0))


def test_an_agreed_draw_only_moves_points_from_the_favourite_to_the_underdog():
    strong, weak = [(35, 4)], [(20, 4)]
    assert change([UNKNOWN], [UNKNOWN], (0, 0), agreed_draw=True) == 0
    assert (
        change(weak, strong, (0, 0), agreed_draw=True) == -change(strong, weak, (0, 0), agreed_draw=True) > 0
    )


def test_no_defeat_gains_points_and_no_win_costs_any():
    strengths = [(mu, sigma) for mu in (0, 15, 25, 40, 70) for sigma in (0.5, 3, UNKNOWN[1])]
    for own in strengths:
        for other in strengths:
            assert change([own], [other], (1, 0)) <= 0 <= change([own], [other], (0, 1))
