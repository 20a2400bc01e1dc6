"""A match's thread is made once, whatever goes wrong on the way."""

import pytest

from bot.chat.ui.permissions import NEEDED
from bot.matches.lobby import lobbies, threads
from bot.matches.lobby.launch import launch
from bot.matches.lobby.seating import seat_player
from bot.model.match import Options, Venue
from tests.backend import as_bot, deny
from tests.chat.lobby.friends import duel, friends, lines, linked
from tests.world import MINUTE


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
