"""What one person can make the bot start, post or send has a rate, and a no holds."""

import re

import pytest

from bot.chat.needs import NEEDS
from bot.runtime.allowance import RATES
from tests.backend import tap_any
from tests.chat.every_request import commands, controls_of, options_of
from tests.chat.lobby.friends import challenge, duel, friends, open_lobby
from tests.world import DAY, HOUR, actions, controls, text


def sent_to_others(world, *others):
    channels = [world.channel, *world.channel.threads]
    return sum(len(world.posts(channel=x)) for x in channels) + sum(len(other.dms) for other in others)


async def every_request(world, a, b):
    """Yield the name of each command and action, with a function that has the first captain make it."""
    for name, command in commands(world).items():
        yield name, lambda name=name, command=command: a.run(name, **options_of(command, b.member))
    yield "Challenge", lambda: a.challenge_from_menu(b)
    for control in controls_of(match=1):

        async def tap(control=control):
            return await tap_any(a, control, await a.run("airship privacy"))

        yield control.action, tap


async def test_each_request_with_a_rate_is_refused_once_that_is_used_up(world):
    a, (b,) = world.moderator, await world.lobby(1)
    await a.tap("join")
    await a.tap("start")
    for what, rate in RATES.items():
        for _ in range(rate.most - len(world.services.allowance._spent.get((a.id, what, 0), []))):
            world.services.allowance.spend(a.id, what, world.env.now())
    before = sent_to_others(world, b)
    async for name, make in every_request(world, a, b):
        if NEEDS[name].rate:
            assert re.search("very often|a minute for each", text(await make())), name
    assert sent_to_others(world, b) == before


async def going_away_by_taps(world, a, b):
    page = await a.run("airship settings")
    if controls(gone := await a.tap("away", page, value="3 d"), "come_back"):
        await a.tap("come_back", gone)


async def going_away(world, a, b):
    await a.run("airship away", time="2 days")
    await a.run("airship away", time="off")


async def challenging(world, a, b):
    if controls(answer := await a.run("airship challenge", opponent=b.member), "lobby_close"):
        await a.tap("lobby_close", answer)


async def opening_lobbies(world, a, b):
    if controls(answer := await a.run("airship challenge"), "lobby_close"):
        await a.tap("lobby_close", answer)


async def offering(world, a, b):
    await a.run("airship offer", what="draw")
    if offer := world.post_with("disagree"):
        await a.tap("disagree", offer)


async def handing_over(world, a, b):
    await a.run("airship handover", friend=world.moderator.member)
    if offer := world.post_with("refuse_ship"):
        await a.tap("refuse_ship", offer)


async def posting_the_ladder(world, a, b):
    await tap_any(
        a, next(x for x in controls_of(0) if x.action == "ladder_post"), await a.run("airship privacy")
    )


@pytest.mark.parametrize(
    "pester",
    [
        going_away,
        going_away_by_taps,
        challenging,
        opening_lobbies,
        offering,
        handing_over,
        posting_the_ladder,
    ],
)
async def test_doing_and_undoing_something_soon_stops_reaching_others(world, pester):
    a, b = await world.started()
    if pester is posting_the_ladder:
        await world.all_ready([a, b])
        await world.all_ready([a, b])
        await b.concede()
    counts = [sent_to_others(world, b, world.moderator)]
    for times in (20, 3):
        for _ in range(times):
            await pester(world, a, b)
        counts.append(sent_to_others(world, b, world.moderator))
    assert counts[0] < counts[1] == counts[2]


async def test_a_request_without_a_rate_sends_nothing_more_when_it_is_repeated(world):
    a, (b, _) = world.moderator, await world.lobby(2)
    await a.tap("join")
    await a.tap("start")
    last = ("concede_now", "cancel_now", "forget_now")  # Little could be tried after these.
    requests = [request async for request in every_request(world, a, b) if not NEEDS[request[0]].rate]
    for name, make in sorted(requests, key=lambda request: request[0] in last):
        if name not in ("airship away", "away"):  # Only going is counted, so that anyone can come back.
            await make()
            once = sent_to_others(world, b)
            await make()
            assert sent_to_others(world, b) == once, name


async def test_a_match_that_its_humans_leave_is_played_out_in_one_post(world):
    [a] = friends(world, 1)
    await open_lobby(world, a)
    for _ in range(2):
        await a.tap("add_ai", world.post_with("add_ai"))
    await a.tap("start")
    thread = world.channel.threads[-1]
    await a.confirm("airship concede", thread)
    assert await world.status() == "finished" and await world.round() > 1
    assert not world.told_rounds(thread) and "played the battle out" in text(world.ending(thread))


async def test_a_match_counts_toward_its_makers_limit_until_it_ends(world, monkeypatch):
    monkeypatch.setattr("bot.matches.limits.MATCHES_PER_PERSON", 1)
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    await a.tap("start")
    thread = world.channel.threads[-1]
    await a.confirm("airship concede", thread)
    assert "only so many matches" in text(await a.run("airship challenge"))
    await b.confirm("airship concede", thread)
    assert "lobby is open" in text(await a.run("airship challenge"))


async def test_a_declined_challenge_holds_for_a_day_against_a_rematch_too(world):
    a, b = friends(world)
    thread = await duel(world, a, b)
    await b.confirm("airship concede", thread)
    await b.tap("decline_seat", await challenge(world, a, b))
    await world.wait(DAY - HOUR)
    before = sent_to_others(world, b)
    assert "has said no" in text(await a.run("airship challenge", opponent=b.member))
    assert "has said no" in text(await a.tap("rematch", world.ending(thread)))
    assert sent_to_others(world, b) == before
    assert await challenge(world, b, a)  # It holds one way only.
    await a.tap("decline_seat")
    await world.wait(HOUR)
    assert await challenge(world, a, b)


async def test_a_declined_offer_holds_for_the_round_and_a_declined_ship_for_a_day(world):
    a, b = await world.battle(time="2 days")
    friend = world.person("Friend")
    await a.run("airship offer", what="draw")
    await b.tap("disagree")
    await a.run("airship handover", friend=friend.member)
    await friend.tap_in_dm("refuse_ship")
    assert "in this round" in text(await a.run("airship offer", what="draw"))
    await world.all_ready([a, b])
    assert "You offer" in text(await a.run("airship offer", what="draw"))
    assert "has said no" in text(await a.run("airship handover", friend=friend.member))


@pytest.mark.parametrize("how", ["block_seat", "block_offer", "block_ship", "settings", "challenges_off"])
async def test_a_block_covers_every_way_to_reach_someone_and_can_be_undone(world, how):
    a, (b, c) = world.moderator, friends(world)
    finished = await duel(world, a, b)
    await b.confirm("airship concede", finished)
    shared, own = await duel(world, a, b), await duel(world, a, c)
    ways = {
        "block_seat": lambda: a.run("airship challenge", opponent=b.member),
        "rematch": lambda: a.tap("rematch", world.ending(finished)),
        "block_ship": lambda: a.run("airship handover", own, friend=b.member),
        "replace": lambda: a.run("battle replace", own, ship="B", newcomer=b.member),
        "block_offer": lambda: a.run("airship offer", shared, what="draw"),
    }
    if how in ways:
        await ways[how]()
        asked = b.dm_with(how) or world.post_with(how)
        assert actions(asked).index(how) == 2  # It stands beside Decline.
        assert "blocked" in text(await b.tap(how, asked))
    elif how == "settings":
        assert f"Blocked: <@{a.id}>" in text(await b.run("airship settings", block=a.member))
    else:
        await b.run("airship settings", challenges=False)
        del ways["block_offer"]  # They have agreed to that match, and so to its offers.
    await world.restart(down=2 * DAY)

    before = sent_to_others(world, b)
    for name, reach in ways.items():
        assert "takes no" in text(await reach()), name
    assert sent_to_others(world, b) == before

    assert "Blocked" not in text(await b.run("airship settings", unblock=a.member, challenges=True))
    assert await challenge(world, a, b)


async def test_block_is_aimed_at_who_called_a_rematch_even_if_they_have_left_it(world):
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    await a.tap("start")
    thread = world.channel.threads[-1]
    for captain in (b, c):
        await captain.confirm("airship concede", thread)
    await a.tap("rematch", world.ending(thread))
    await c.tap_in_dm("accept_seat")
    await a.tap("leave", await a.tap("lobby_open", world.post_with("lobby_open", value="more"), value="more"))
    assert f"blocked <@{a.id}>" in text(await b.tap_in_dm("block_seat"))


async def test_being_forgotten_gives_no_more_invitations(world):
    a, b = friends(world)
    for _ in range(3):
        await challenging(world, a, b)
    await a.confirm("airship forget")
    assert "in vain" in text(await a.run("airship challenge", opponent=b.member))


async def test_a_moderator_cannot_press_a_ship_on_someone(world):
    await world.battle()
    refuser, other = friends(world)
    for _ in range(3):
        await world.moderator.run("battle replace", ship="B", newcomer=other.member)
        await world.moderator.run("battle replace", ship="B")
    assert "very often" in text(await world.moderator.run("battle replace", ship="B", newcomer=other.member))

    await world.moderator.run("battle replace", ship="B", newcomer=world.moderator.member)
    await world.moderator.run("airship handover", friend=refuser.member)
    await refuser.tap_in_dm("refuse_ship")
    assert "said no" in text(await world.moderator.run("battle replace", ship="B", newcomer=refuser.member))


async def test_one_moderator_cannot_fill_the_server(world, monkeypatch):
    monkeypatch.setattr("bot.matches.limits.MATCHES_PER_MODERATOR", 1)
    await world.moderator.run("battle new", thread=True)
    assert "only so many matches open" in text(await world.moderator.run("battle new", thread=True))


async def test_a_blocked_team_mates_note_is_not_shown(world):
    captains, sky = await world.battle(4), await world.sky()
    a, mate = captains[0], captains["ABCD".index(sky.mates(sky.ship("A"))[0].id)]
    await a.tap("page", value="more")
    await a.fill_in("note", note="Turn, you fool")
    assert "you fool" in text(await mate.run("airship orders"))
    await mate.run("airship settings", block=a.member)
    assert "you fool" not in text(await mate.run("airship orders"))


async def test_a_refused_request_uses_up_no_rate(world):
    a, _ = await world.started()
    for _ in range(RATES["replay"].most + 1):
        assert "nothing to replay" in text(await a.run("airship replay"))
