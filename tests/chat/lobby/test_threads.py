"""A match's thread is made once, whatever goes wrong on the way, and its captains are added to it."""

import asyncio

import pytest

from bot.chat.ui.permissions import NEEDED
from bot.matches.lobby import lobbies, threads
from bot.matches.lobby.launch import launch
from bot.matches.lobby.seating import seat_player
from bot.model.match import Options, Venue
from bot.store.maintenance import back_up, take_census
from tests.backend import add_to_thread, as_bot, deny, open_thread
from tests.chat.lobby.friends import challenge, duel, friends, lines, linked
from tests.resilience.mishaps import another_channel, go_back, hang, http_error, intercept
from tests.world import DAY, HOUR, MINUTE, text


async def start_duel(world, *captains):
    services, here = world.services, world.channel.id
    venue = Venue(guild=world.guild.id, channel=here, home=here)
    async with (
        services.transaction() as tx,
        lobbies.new_match(services, tx, venue, None, "en", Options()) as work,
    ):
        for captain in captains:
            await seat_player(work, captain.player)
        await launch(services, work)


def test_the_invite_link_asks_for_threads():
    assert NEEDED.create_public_threads and NEEDED.send_messages_in_threads


async def test_a_duel_that_another_use_case_starts_gets_one_line_and_one_thread(world, monkeypatch):
    async def lost(*_):
        monkeypatch.setattr(threads, "thread_made", record)
        raise OSError("as if the bot died before it could record the thread")

    record = threads.thread_made
    monkeypatch.setattr(threads, "thread_made", lost)
    await as_bot(world, start_duel(world, *friends(world)))
    assert (await world.match()).venue.awaits_thread and len(world.channel.threads) == 1
    await world.restart(down=MINUTE)
    [thread] = world.channel.threads
    assert lines(world) == [f"{linked(world, 1, thread)} · Ada vs Bo · Set-up"]
    assert len(world.openings(thread)) == 1


async def test_a_rematch_whose_post_was_deleted_gets_a_new_line(world):
    a, b = friends(world)
    first = await duel(world, a, b)
    await a.concede()
    await a.tap("rematch", world.post_with("rematch", first))
    world.delete(world.post_with("accept_seat"))
    await b.tap("accept_seat", b.dms[-1])
    second = world.channel.threads[-1]
    assert lines(world)[1:] == [f"{linked(world, 2, second)} · Ada vs Bo · Set-up"]
    assert world.openings(second)


@pytest.mark.parametrize("lost", ["create_public_threads", "send_messages_in_threads"])
async def test_a_permission_lost_before_the_start_gives_the_channel_to_one_and_pauses_the_next(world, lost):
    a, b, c = friends(world, 3)
    for opponent in (b, c):
        await a.run("airship challenge", opponent=opponent.member)
    deny(world, world.channel, lost)
    for opponent, post in zip((b, c), world.posts("challenges you"), strict=True):
        await opponent.tap("accept_seat", post)
    assert [await world.status(n) for n in (1, 2)] == ["running", "paused"]
    assert len(world.posts("Create Public Threads")) == 2 and len(world.openings()) == 1

    deny(world, world.channel)
    await world.moderator.run("battle resume", match=2)
    [thread] = world.channel.threads
    assert world.openings(thread) and await world.place(2) == thread.id


async def test_a_restored_match_that_lacked_its_thread_posts_only_in_a_thread(world, tmp_path):
    a, b, c = friends(world, 3)
    deny(world, world.channel, "send_messages_in_threads")
    for opponent in (b, c):
        await as_bot(world, start_duel(world, a, opponent))
    back_up(world.settings.database, tmp_path / "backup")
    deny(world, world.channel)
    await world.moderator.run("battle resume", match=2)

    await go_back(world, tmp_path / "backup")
    await world.moderator.run("battle resume", match=2)
    assert await world.place(2) == world.channel.threads[-1].id
    assert len(world.openings()) == 2  # Both are the first match's, from before and after the restore.
    assert len(world.openings(world.channel.threads[-1])) == 1


async def test_a_moderators_lobby_can_have_a_thread_and_outlives_its_line(world):
    await world.moderator.run("battle new", thread=True)
    await world.moderator.run("battle cancel")
    assert await world.status() == "cancelled"
    captains = await world.started(thread=True)
    [thread] = world.channel.threads
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.moderator.run("battle pause", thread)
    await world.moderator.run("battle resume", elsewhere, match=2)
    assert linked(world, 2, elsewhere) in lines(world)[-1]
    await world.delete_channel(world.channel)
    for captain in captains:
        await captain.tap("ready", captain.dm_with("ready"))
    assert await world.progress(2) == ("running", 1)


async def test_a_deleted_thread_shows_on_the_line_and_a_deleted_channel_closes_its_lobbies(world):
    a, b = friends(world)
    await world.delete_channel(await duel(world, a, b))
    assert "paused" in lines(world)[0]
    await a.run("airship challenge")
    await world.delete_channel(world.channel)
    assert await world.status(2) == "cancelled"


async def test_resuming_from_the_channel_keeps_a_sound_thread_and_replaces_a_deleted_one(world):
    first = await duel(world, *friends(world))
    await world.moderator.run("battle pause", first)
    await world.moderator.run("battle resume", match=1)
    assert (await world.status(), await world.place()) == ("running", first.id)

    await world.delete_channel(first)
    await world.moderator.run("battle resume")
    [second] = world.channel.threads
    assert (await world.status(), await world.place()) == ("running", second.id)
    assert lines(world)[-1] == f"{linked(world, 1, second)} · Ada vs Bo · Set-up"
    assert world.post_with("orders", second)

    elsewhere = world.guild.create_text_channel("elsewhere")
    for here, there in ((second, elsewhere), (elsewhere, world.channel)):
        await world.moderator.run("battle pause", here)
        await world.moderator.run("battle resume", there, match=1)
    assert await world.place() == world.channel.threads[-1].id != second.id


def refuse_threads(world, code, status=400, times=None):
    world.env.inject_error("POST", "/channels/*/threads", status=status, code=code, times=times)


def added(world, thread):
    """Whom the bot has added to a thread, and so pinged, in order."""
    path = f"/channels/{thread.id}/thread-members/"
    return [int(r.path.removeprefix(path)) for r in world.env.http_requests if r.path.startswith(path)]


async def test_a_refused_title_gives_way_to_a_neutral_one(world):
    a, b = friends(world)
    for number, (status, code) in enumerate([(400, 200001), (403, 200001), (400, 20031), (400, 50035)], 1):
        refuse_threads(world, code, status, times=1)
        await as_bot(world, start_duel(world, a, b))
        thread = world.channel.threads[-1]
        assert (thread.name, await world.place(number)) == (f"Match {number}", thread.id)
    assert not world.told("NoThread")


async def test_each_refusal_of_a_thread_is_told_with_its_own_cause(world):
    a, b = friends(world)
    causes = [
        (403, 160006, "open threads", "no_thread"),
        (400, 200001, "AutoMod", "no_thread"),
        (403, 99999, "the log", "no_thread"),
        (403, 50013, "Create Public Threads", "no_permission"),
    ]
    for number, (status, code, cause, pause) in enumerate(causes):
        another_channel(world)
        world.end_faults()
        refuse_threads(world, code, status)
        for _ in range(2):  # The first takes the channel.
            await as_bot(world, start_duel(world, a, b))
        told = [[words for _, _, words, _ in causes if words in text(m)] for m in world.told("NoThread")]
        assert told == [[cause], [cause]]
        assert [await world.pause(2 * number + n) for n in (1, 2)] == [None, pause]


async def test_a_league_outlasts_a_server_that_has_no_room_for_threads(world, slow_pulse):
    await world.moderator.run("tournament new", name="Cup", format="league", time="14d")
    for captain in friends(world, 4):
        await captain.tap("cup_join")
    refuse_threads(world, 160006)
    await world.moderator.tap("cup_start")
    for _ in range(5):
        await world.wait(DAY)
    assert [await world.pause(n) for n in (1, 2)] == [None, "no_thread"]
    world.end_faults()
    await world.wait(DAY)
    assert await world.status(2) == "running" and await world.place(2) in [
        x.id for x in world.channel.threads
    ]


async def test_slow_threads_hold_up_only_their_own_posts(world, monkeypatch):
    async def meddle(route, send):
        if route.path.endswith("/threads") and next(slow, None):
            await hang(world, until=done)
            raise http_error(429)
        return await send()

    monkeypatch.setattr("bot.outbox.courier._AT_ONCE", 2)
    slow, done = iter([True, True]), asyncio.Event()
    intercept(world, meddle)
    a, b, c, d = friends(world, 4)
    for opponent in (b, c):
        await duel(world, a, opponent)
    await world.wait(5)
    assert b.panels(0) and c.panels(0)
    assert world.openings(await duel(world, a, d))

    done.set()  # Now they wait for another try.
    await world.env.settle()
    assert await challenge(world, b, c) and len(world.channel.threads) == 1
    await world.wait(5)
    assert [len(world.openings(thread)) for thread in world.channel.threads] == [1, 1, 1]
    assert not world.openings() and len(lines(world)) == 4


async def test_each_new_captain_is_added_to_the_thread_once_their_quiet_hours_are_over(world, slow_pulse):
    a, b, c, d = friends(world, 4)
    for sleeper in (b, d):
        await sleeper.run("airship settings", quiet_hours="22-7")
    thread = await duel(world, a, b)
    await a.run("airship handover", thread, friend=c.member)
    await c.tap_in_dm("take_ship")
    await world.moderator.run("battle replace", thread, ship="A", newcomer=d.member)
    await world.restart()
    await world.wait(6 * HOUR)
    assert added(world, thread) == [a.id, c.id]
    assert d.panels(0) and take_census(world.settings.database).oldest_unsent is None
    await world.wait(HOUR + MINUTE)
    assert sorted(added(world, thread)[2:]) == [b.id, d.id] and not await world.unsent()


async def test_whoever_joins_a_lobby_in_a_thread_is_added_unless_it_is_private(world):
    [a] = friends(world, 1)
    public, private = open_thread(world), open_thread(world, private=True)
    for user in (world.bot.user, world.moderator, a):
        add_to_thread(world, private, user)
    for thread in (public, private):
        await world.moderator.run("battle new", thread)
        await a.tap("join", world.post_with("join", thread))
    assert (added(world, public), added(world, private)) == ([a.id], [])
    assert await world.captains(2) == [a.id]


async def test_a_refused_rename_is_tried_again_and_holds_up_no_other(world, slow_pulse):
    a, b = friends(world)
    locked, other = await duel(world, a, b), await duel(world, a, b)
    world.env.inject_error("PATCH", f"/channels/{locked.id}", status=403, code=50013, times=2)
    await a.confirm("airship forget")
    assert (locked.name, other.name) == ("Ada vs Bo (1)", "Match 2")
    for _ in range(2):
        await world.wait(DAY + MINUTE)
    assert locked.name == "Match 1"
