"""The rules of members' matches, through the use cases alone."""

import itertools
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from bot.engine.layout import TEAM_IDS, team_ids
from bot.engine.placement import crew_presets
from bot.engine.ruleset import CLASSIC
from bot.matches import asking, listing, moderation, viewing
from bot.matches.lobby import configuring, invitations, lobbies
from bot.matches.lobby.channels import WritableChannel
from bot.matches.lobby.options import sides, with_scenario
from bot.matches.personal import forget
from bot.model.match import Options, Seat
from bot.model.request import Player, Refusal
from bot.scenarios import parse_scenario
from bot.solo import attempts, battles
from tests.chat.panel.scenes import match_with
from tests.use_cases import UseCases

NOW = datetime(2026, 1, 1, tzinfo=UTC)
WHERE = WritableChannel(1, 2, "allowed")
PORT_GUNS = crew_presets(CLASSIC.ship)["port"]
A, B, C, *OTHERS = (Player(900_000_000 + n, f"Player {n}") for n in range(9))


@pytest.fixture
def services(empty_db):
    return UseCases(empty_db).services


def challenge(services, maker, opponent):
    return invitations.challenge(services, WHERE, maker, opponent, "en", Options())


async def lobby_of(services, maker, *others):
    match = await invitations.open_to_all(services, WHERE, maker, "en", Options())
    for other in others:
        await lobbies.join(services, match.id, other)
    return match.id


def teams_for(split, *picks):
    return sides(match_with(options=Options(teams=split), seats=[Seat(picks={"team": x}) for x in picks]))


@pytest.mark.parametrize("split", ["auto", "alone", "two", "three"])
def test_without_picks_even_teams_are_the_engines(split):
    for ships in range(2, 7):
        teams = teams_for(split, *[None] * ships)
        sizes = Counter(teams).values()
        assert teams == (team_ids(ships, split) or teams) and max(sizes) - min(sizes) <= 1


def test_every_pick_holds_and_the_rest_fill_the_smallest_team():
    for picks in itertools.product((None, *TEAM_IDS), repeat=4):
        teams = teams_for("auto", *picks)
        assert all(pick in (None, team) for pick, team in zip(picks, teams, strict=True))
    assert teams_for("auto", None, "sun", None) == ("sun", "sun", "moon")
    assert teams_for("auto", "sun", "sun", "sun", None, None) == ("sun", "sun", "sun", "moon", "moon")


async def test_invitations_are_limited_for_sender_receiver_and_pair(services):
    first = await challenge(services, A, B)
    for maker, opponent in ((A, B), (B, A)):
        with pytest.raises(Refusal, match="already open"):
            await challenge(services, maker, opponent)
    for opponent in OTHERS[: invitations.OPEN_LOBBIES - 1]:
        await challenge(services, A, opponent)
    with pytest.raises(Refusal, match="limit of open invitations"):
        await lobby_of(services, A)
    for maker in OTHERS[: invitations.UNANSWERED_CHALLENGES - 1]:
        await challenge(services, maker, B)
    with pytest.raises(Refusal, match="too many"):
        await challenge(services, C, B)
    await invitations.accept(services, first.id, B)
    with pytest.raises(Refusal, match="already started"):
        await invitations.accept(services, first.id, B)
    await challenge(services, C, B)
    await lobby_of(services, A)


async def test_challenging_and_withdrawing_cannot_go_on_for_ever(services):
    for _ in range(asking.IN_VAIN_A_DAY):
        await lobbies.call_off(services, (await challenge(services, A, B)).id, A)
    with pytest.raises(Refusal, match="Try again tomorrow"):
        await challenge(services, A, B)
    services.now = lambda: NOW + timedelta(days=1)
    assert (await challenge(services, A, B)).status == "lobby"


async def test_nobody_else_takes_a_seat_in_a_challenge(services):
    number = (await challenge(services, A, B)).id
    for attempt in (lobbies.join(services, number, C), lobbies.start(services, number, A)):
        with pytest.raises(Refusal, match=r"someone else|Yet to accept"):
            await attempt


async def test_a_rematch_that_one_of_three_declines_becomes_an_open_lobby(services):
    old = await lobby_of(services, A, B, C)
    await lobbies.start(services, old, A)
    await moderation.cancel(services, old, 1)
    new = (await invitations.rematch(services, old, B, WHERE)).id
    await invitations.decline(services, new, C)
    assert (await invitations.accept(services, new, A)).status == "lobby"
    await lobbies.join(services, new, OTHERS[0])
    match = await lobbies.start(services, new, B)
    assert [seat.user for seat in match.seats] == [A.id, B.id, OTHERS[0].id]


async def test_forgetting_hands_a_lobby_on_and_leaves_no_trace(services):
    own, other, running = [await lobby_of(services, *people) for people in ((A, B), (B, A), (B, C))]
    await configuring.place_crew(services, own, A, PORT_GUNS)
    await configuring.remove_captain(services, other, B, A.id)
    await lobbies.start(services, running, B)
    await listing.follow(services, running, A)
    invited = (await challenge(services, C, A)).id

    await forget(services, A.id)

    assert (await viewing.match(services, own)).maker == B.id
    assert (await viewing.match(services, invited)).over
    stored = await UseCases(services.db).everything_stored()
    assert str(B.id) in stored and str(A.id) not in stored and A.name not in stored


async def test_a_placement_lapses_when_the_ship_gets_another_number_of_crew(services):
    scenario = parse_scenario('name = "Big"\n[ruleset.classes.ironclad]\ncrew = 8\n')
    match = await invitations.open_to_all(services, WHERE, A, "en", with_scenario(Options(), scenario))
    await configuring.place_crew(services, match.id, A, PORT_GUNS)
    assert (await configuring.pick_ship(services, match.id, A, "cutter")).seats[0].this_round.ready
    assert not (await configuring.pick_ship(services, match.id, A, "ironclad")).seats[0].this_round.ready
    with pytest.raises(Refusal, match="just changed"):
        await configuring.place_crew(services, match.id, A, PORT_GUNS)


async def test_a_practice_can_open_in_round_1_as_its_scenario_fixes_it(services):
    scenario = parse_scenario('name = "Lesson"\n[opening]\nwind = "NE"\nweather = "fog"\n')
    match = await battles.start_practice(services, A, "easy", with_scenario(Options(), scenario), placed=True)
    assert (match.round, match.sky.wind, match.sky.weather.active) == (1, "NE", "fog")


def test_another_scenario_brings_its_own_house_rules_and_keeps_the_chosen_ones():
    short = parse_scenario('name = "Short"\n[rules]\nround_limit = 9\n')
    options = with_scenario(Options(rules={"damage": "full"}), short)
    assert (options.rules.round_limit, options.rules.damage) == (9, "full")
    assert with_scenario(options, Options().scenario) == Options(rules={"damage": "full"})


async def test_only_invitations_count_as_called_off(services):
    for channel in range(10, 10 + asking.IN_VAIN_A_DAY):
        lesson = await attempts.open_attempt(services, A, 1)
        practice = await battles.start_practice(services, A, "easy", Options())
        moderators = await lobbies.open_lobby(services, WHERE.guild, channel, A, "en", Options())
        for number in (lesson.id, practice.id, moderators.id):
            await moderation.cancel(services, number, A.id)
    assert (await challenge(services, A, B)).status == "lobby"
