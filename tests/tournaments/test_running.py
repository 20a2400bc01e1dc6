"""Whatever happens, every pairing is made exactly once and the tournament ends."""

import asyncio
import random
from datetime import timedelta

import pytest

from bot.matches import moderation as battle
from bot.matches.limits import MATCHES_PER_PERSON
from bot.matches.lobby import lobbies
from bot.matches.lobby.channels import WritableChannel
from bot.matches.personal import forget
from bot.matches.play import away, handover, offers, orders
from bot.matches.timing import auto_pause
from bot.model.match import Options
from bot.model.request import Refusal
from bot.solo import battles
from bot.store import ladders
from bot.store.ladders import Rating
from bot.tournaments import duels, entering, moderation, scheduler
from bot.tournaments.pairing import league
from tests.tournaments.cup import CHANNEL, GUILD, MODERATOR, Cup
from tests.use_cases import player
from tests.world import seeds as dice_seeds


async def test_sixty_four_captains_are_played_through(cup):
    await cup.sign_up("knockout", 64)
    with pytest.raises(Refusal, match="full"):
        await entering.join(cup.services, cup.number, player(65))
    await cup.start()
    rng, standing, draws = random.Random(64), set(range(1, 65)), {}
    while fought := await cup.open():
        seeds = rng.choice(fought)
        assert set(seeds) <= standing
        if rng.random() < 0.2:
            await cup.draw(*seeds)
            draws[seeds] = draws.get(seeds, 0) + 1
            standing -= {seeds[1]} if draws[seeds] == 2 else set()
        else:
            winner, loser = rng.sample(seeds, 2)
            await cup.beat(winner, loser)
            standing.remove(loser)
    [champion] = standing
    tournament = await cup.check_ended(champion)
    assert len(tournament.pairings) == 63 and 2 in draws.values()
    assert sum(len(pairing.duels) for pairing in tournament.pairings) == 63 + len(draws)


async def test_the_ladder_seeds_an_odd_field_and_its_leader_gets_the_bye(cup):
    async with cup.services.db.write() as tx:
        await ladders.save_rating(tx, GUILD, Rating(3, "P3", 40, 3, 9))
    await cup.start("knockout", 3)
    with pytest.raises(Refusal, match="already started"):
        await cup.start()
    assert [x.user for x in (await cup.state()).contestants] == [3, 1, 2]
    assert [seat.user for seat in (await cup.duel(2, 3)).seats] == [1, 2]
    assert [await cup.told(user) for user in (1, 2, 3)] == [["Paired"], ["Paired"], ["Bye"]]


async def test_the_order_of_joining_has_no_bearing_on_the_seeds(empty_db):
    cup = Cup(empty_db)

    async def seeded(joining, lot):
        await cup.sign_up("knockout", 0)
        for user in joining:
            await entering.join(cup.services, cup.number, player(user))
        cup.services.new_seed = dice_seeds(lot)
        await cup.start()
        await moderation.cancel(cup.services, cup.number, MODERATOR)
        return [x.user for x in (await cup.state()).contestants]

    assert await seeded([1, 2, 3], 0) == await seeded([3, 1, 2], 0)
    assert {entering.draw_lots(cup.services, [1, 2, 3])[0] for _ in range(20)} == {1, 2, 3}


async def test_a_draw_is_replayed_once_with_ships_swapped_and_then_the_higher_seed_goes_on(cup):
    await cup.start("knockout", 3)
    await cup.draw(2, 3)
    assert [seat.user for seat in (await cup.duel(2, 3)).seats] == [3, 2]
    await cup.draw(2, 3)
    assert await cup.open() == [(1, 2)]
    await cup.draw(1, 2)
    await cup.beat(2, 1)
    await cup.check_ended(2)


async def test_an_odd_league_counts_a_draw_at_once(cup):
    await cup.start("league", 5)
    while fought := await cup.open():
        high, low = fought[0]
        await (cup.draw(high, low) if high == 1 else cup.beat(low, high))
    assert [len(pairing.duels) for pairing in (await cup.check_ended(5)).pairings] == [1] * 10


async def test_three_missed_rounds_in_a_row_forfeit_and_the_ai_never_flies_not_even_on_leave(cup):
    await cup.start("knockout", 3)
    await away.go_away(cup.services, 2, timedelta(days=30))
    await cup.rounds((2, 3), 2, present=[3])
    assert await cup.sql("SELECT address FROM outbox WHERE kind = 'LastWarning'") == [(2,)]
    await cup.rounds((2, 3), 1, present=[2, 3])
    assert (await cup.rounds((2, 3), 2, present=[3])).status == "running"
    assert (await cup.rounds((2, 3), 1, present=[3])).tournament.forfeits == {"A": "absent"}
    assert await cup.open() == [(1, 3)]
    assert (await cup.state()).pairing(2, 3).result.how == "forfeit"


async def test_when_both_are_absent_both_are_out(cup):
    await cup.start("knockout", 4)
    assert (await cup.rounds((1, 4), 3)).status == "cancelled"
    await cup.beat(3, 2)
    assert len((await cup.check_ended(3)).pairings) == 2


@pytest.mark.parametrize("format", ["knockout", "league"])
async def test_a_tournament_that_nobody_plays_ends_with_no_champion(cup, format):
    await cup.start(format, 4)
    while fought := await cup.open():
        await cup.rounds(fought[0], 3)
    await cup.check_ended(None)


async def is_forgotten(cup, user):
    await forget(cup.services, user)


async def leaves_the_server(cup, user):
    """The bot learns of it from a duel's roll call, or else when it has something to tell them."""
    if live := [seeds for seeds in await cup.open() if user in seeds]:
        await auto_pause.captain_left(cup.services, (await cup.duel(*live[0])).id, user)
    else:
        await entering.withdraw(cup.services, cup.number, user, None)


@pytest.mark.parametrize("goes", [Cup.withdraw, is_forgotten, leaves_the_server])
async def test_captains_go_before_during_and_between_duels(cup, goes):
    await cup.sign_up("knockout", 6)
    await goes(cup, 6)
    await cup.start()
    assert await cup.open() == [(2, 3), (4, 5)]
    await goes(cup, 2)  # This captain goes during a duel.
    assert await cup.open() == [(4, 5)]
    assert (await cup.duel(2, 3)).status == "finished"
    await goes(cup, 1)  # This one goes while waiting after a bye.
    await cup.beat(5, 4)
    assert await cup.open() == [(3, 5)]
    assert (await cup.state()).pairing(1, 5).duels == []
    await cup.beat(3, 5)
    await cup.check_ended(3)


@pytest.mark.parametrize("goes", [Cup.withdraw, is_forgotten, leaves_the_server])
async def test_a_league_leader_who_goes_loses_the_rest_and_is_overtaken(cup, goes):
    await cup.start("league", 6)
    for _ in range(3):
        await cup.beat(*next(seeds for seeds in await cup.open() if 1 in seeds))
    await goes(cup, 1)
    while fought := await cup.open():
        assert all(1 not in seeds for seeds in fought)
        await cup.draw(*fought[0])
    tournament = await cup.state()
    assert sum(pairing.result.winner == 1 for pairing in tournament.pairings) == 3
    await cup.check_ended(min(x.result.winner for x in tournament.pairings if x.result.how == "withdrawal"))


async def test_a_captain_who_won_every_league_duel_and_then_withdrew_is_champion(cup):
    await cup.start("league", 4)
    for loser in (1, 2, 3):
        await cup.beat(4, loser)
    await cup.withdraw(4)
    for seeds in await cup.open():
        await cup.beat(*seeds)
    assert [row.seed for row in league.table(await cup.check_ended(4))] == [4, 1, 2, 3]


async def test_a_captain_who_withdrew_is_not_champion_by_default(cup):
    await cup.start("knockout", 3)
    await cup.withdraw(1)
    await cup.rounds((2, 3), 3)
    await cup.check_ended(None)


async def test_forgetting_leaves_no_trace_in_tournaments_open_or_over(cup):
    user = 123456789012345678
    for channel in (CHANNEL, CHANNEL + 1):
        await cup.sign_up("league", 2, channel)
        await entering.join(cup.services, cup.number, player(user))
        await cup.start()
    await moderation.cancel(cup.services, cup.number, user)
    await cup.sql("UPDATE tournaments SET maker = ?", user)
    await forget(cup.services, user)
    await cup.state()
    assert str(user) not in await cup.everything_stored()


@pytest.mark.parametrize(("format", "winner"), [("knockout", 2), ("league", None)])
async def test_a_cancelled_duel_is_played_again_once(cup, format, winner):
    await cup.start(format, 3)
    for _ in range(2):
        assert (2, 3) in await cup.open()
        await battle.cancel(cup.services, (await cup.duel(2, 3)).id, MODERATOR)
    result = (await cup.state()).pairing(2, 3).result
    assert (result.how, result.winner, result.drawn) == ("level", winner, winner is None)


async def test_captains_can_neither_stall_a_duel_nor_give_up_its_seats(cup):
    await cup.start("knockout", 3)
    number, services = (await cup.duel(2, 3)).id, cup.services
    for kind in ("pause", "wait", "call_off"):
        with pytest.raises(Refusal, match="only a moderator"):
            await offers.propose(services, number, player(2), kind)
    with pytest.raises(Refusal, match="reserved"):
        await handover.offer(services, number, player(2), 7)
    for newcomer in (None, player(7)):
        with pytest.raises(Refusal, match="reserved"):
            await battle.replace(services, number, MODERATOR, "A", newcomer)


@pytest.mark.parametrize("why", ["no_permission", "channel_gone"])
async def test_a_duel_that_keeps_pausing_itself_is_retried_then_replaced_and_then_all_is_called_off(cup, why):
    await cup.start("knockout", 3)
    halts = 0
    while (await cup.state()).status == "running":
        await auto_pause.halt(cup.services, (await cup.duel(2, 3)).id, why)
        await cup.state()
        await cup.wait_until(cup.next_due or cup.now)
        halts += 1
    assert halts == 2 * (duels.RESCUES + 1)
    assert (await cup.told(CHANNEL)).count("DuelStuck") == 2
    assert (await cup.state()).champion is None and await cup.told(1) == ["Bye", "lost_place"]
    assert await cup.sql("SELECT status FROM matches") == [("cancelled",)] * 2


async def test_a_moderators_pause_is_respected_but_not_for_ever(cup):
    await cup.start("knockout", 3)
    await battle.pause(cup.services, (await cup.duel(2, 3)).id, MODERATOR)
    await cup.state()
    assert cup.next_due == cup.now + duels.MODERATORS_PAUSE
    await cup.wait_until(cup.next_due)
    assert (await cup.duel(2, 3)).status == "running"


async def test_a_captain_at_the_limit_of_matches_still_gets_their_duel(cup):
    for channel in range(MATCHES_PER_PERSON):
        await lobbies.open_lobby(
            cup.services, GUILD, 1 + channel, player(2), "en", Options(), maker_plays=True
        )
    with pytest.raises(Refusal, match="only so many matches"):
        await battles.start_practice(cup.services, player(2), "easy", Options())
    await cup.start("knockout", 3)
    assert (await cup.duel(2, 3)).status == "running"


async def test_two_duels_ending_at_once_make_one_final(cup):
    await cup.start("knockout", 4)
    semis = {loser: (await cup.duel(winner, loser)).id for winner, loser in ((1, 4), (2, 3))}
    await asyncio.gather(*(orders.concede(cup.services, n, player(loser)) for loser, n in semis.items()))
    await asyncio.gather(*(scheduler.tick(cup.services) for _ in range(3)))
    await cup.beat(2, 1)
    assert [len(pairing.duels) for pairing in (await cup.check_ended(2)).pairings] == [1, 1, 1]


async def test_a_crash_between_a_result_and_the_next_pairing(cup, monkeypatch):
    await cup.start("knockout", 3)
    await cup.beat(3, 2)
    begin = duels.begin

    async def begin_and_crash(*arguments):
        await begin(*arguments)
        raise ZeroDivisionError

    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(duels, "begin", begin_and_crash)
        await scheduler.tick(cup.services)
    await cup.services.db.close()
    await cup.services.db.open()
    await cup.beat(3, 1)
    await cup.check_ended(3)
    assert await cup.told(1) == ["Bye", "Paired", "TournamentEnded"]


async def test_a_ruling_ends_the_duel_and_can_be_corrected_until_the_next_is_paired(cup):
    await cup.start("knockout", 4)
    await cup.rule(4, 1)
    assert (await cup.duel(1, 4)).status == "cancelled"
    with pytest.raises(Refusal, match="changed meanwhile"):
        await cup.rule(4, 1, stamp="open")
    with pytest.raises(Refusal, match="cannot be a draw"):
        await cup.rule(2, 3, drawn=True)
    await cup.rule(1, 4)
    await cup.beat(2, 3)
    with pytest.raises(Refusal, match="no longer be changed"):
        await cup.rule(3, 2)
    await cup.rule(2, 1)
    await cup.check_ended(2)
    assert await cup.told(CHANNEL) == ["TournamentStarted", "Ruled", "Ruled", "Ruled", "TournamentEnded"]


async def test_a_finished_tournament_takes_no_ruling_that_needs_another_duel(cup):
    await cup.start("knockout", 3)
    await cup.rounds((2, 3), 3)
    with pytest.raises(Refusal, match="another duel"):
        await cup.rule(2, 3)
    await cup.check_ended(1)


async def test_a_leagues_last_post_shows_the_last_battle_that_its_champion_won(cup):
    await cup.start("league", 4)
    last, first = sorted([2, 3], key=lambda seed: league.schedule(4).index((1, seed)))
    for winner, loser in ((1, first), (1, last), (4, 1), (2, 3), (2, 4), (3, 4)):
        await cup.beat(winner, loser)
    await cup.rule(1, 4)
    shown = "SELECT json_extract(content, '$.duel') FROM outbox WHERE kind = 'TournamentEnded' ORDER BY id"
    assert (await cup.sql(shown))[-1] == ((await cup.duel(1, last)).id,)


async def test_a_sign_up_refuses_what_cannot_be_and_closes_if_never_started(cup):
    await cup.sign_up("league", 2)
    for call, reason in (
        (cup.start(), "at least 3"),
        (entering.join(cup.services, cup.number, player(1)), "already joined"),
        (entering.leave(cup.services, cup.number, 7), "not in this tournament"),
        (cup.sign_up("league", 0), "already open here"),
    ):
        with pytest.raises(Refusal, match=reason):
            await call
    for name, threads, reason in (
        (" \u200b", "allowed", "a name"),
        ("Cup", "forbidden", "Create Public Threads"),
        ("Cup", "impossible", "text channel"),
    ):
        with pytest.raises(Refusal, match=reason):
            await entering.open_tournament(
                cup.services, WritableChannel(GUILD, 7, threads), 1, name, "league", "en", Options()
            )
    await cup.state()
    await cup.wait_until(cup.next_due)
    assert (await cup.state()).status == "cancelled" and await cup.told(1) == ["expired"]


async def test_an_unreadable_duel_is_played_again_and_an_unreadable_tournament_can_be_cancelled(cup):
    await cup.start("knockout", 3)
    spoilt = (await cup.duel(2, 3)).id
    await cup.sql("UPDATE matches SET state = '{'")
    await auto_pause.halt(cup.services, spoilt, "fault")
    await cup.state()
    await cup.wait_until(cup.next_due)
    again = await cup.duel(2, 3)
    assert again.id != spoilt
    await cup.sql("UPDATE tournaments SET state = '{'")
    await moderation.cancel(cup.services, cup.number, MODERATOR)
    assert await cup.sql("SELECT status FROM matches UNION SELECT status FROM tournaments") == [
        ("cancelled",)
    ]


@pytest.mark.parametrize("days", [-400, 9, 400])
async def test_an_outage_or_a_step_of_the_clock_leaves_the_timers_their_time(cup, days):
    await cup.sign_up("knockout", 4)
    cup.now += timedelta(days=days)
    await cup.services.keep_pulse()
    assert (await cup.state()).status == "sign_up" and cup.next_due == cup.now + entering.SIGN_UP_LIFE

    await cup.start()
    await battle.pause(cup.services, (await cup.duel(1, 4)).id, MODERATOR)
    await cup.state()
    cup.now += timedelta(days=days)
    await cup.services.keep_pulse()
    assert (await cup.duel(1, 4)).status == "paused" and cup.next_due == cup.now + duels.MODERATORS_PAUSE
