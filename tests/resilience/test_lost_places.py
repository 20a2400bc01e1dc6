"""Messages, threads, channels, permissions, captains and servers go away."""

import pytest

from tests.backend import deny, open_thread, remove_bot_for_a_while, set_thread
from tests.resilience.mishaps import another_channel, requests_to, sql, visit
from tests.world import DAY, HOUR, text


async def resume_and_play(world, captains, told):
    """The match is in round 2, and `told` is what the channel must hold once it has resumed."""
    await world.moderator.run("battle resume")
    assert await world.status() == "running" and not await world.pause()
    assert world.told_rounds() == told
    await world.all_ready(captains)
    assert world.told_rounds() == [*told, 2]
    assert not await world.unsent()


async def test_a_deleted_panel_is_opened_again_with_its_draft(world):
    a, b = await world.battle()
    await a.tap("set", value="helm=-1")
    draft = await world.draft("A")
    world.delete(a.panel)
    panel = await a.tap("orders")
    assert await world.draft("A") == draft
    await a.tap("ready", panel)
    await b.tap("ready")
    assert world.told_rounds() == [0, 1]


async def test_a_deleted_post_comes_back_once_while_it_is_needed(world):
    a, b, c = await world.battle(3)
    world.delete(world.round_post(0))
    await world.all_ready([a, b])
    assert world.told_rounds() == [0]
    world.delete(world.round_post(0))
    await c.tap("ready")
    assert world.told_rounds() == [1]


async def test_a_deleted_lobby_comes_back_when_someone_looks_for_it(world):
    await world.lobby()
    world.delete(world.post_with("join"))
    assert "already open" in text(await world.moderator.run("battle new"))
    assert "Captain B" in text(world.post_with("join"))


@pytest.mark.parametrize(("archived", "status", "code"), [(True, 400, 50083), (False, 429, 30046)])
async def test_the_match_goes_on_where_no_message_can_be_edited(world, archived, status, code):
    if archived:
        visit(world, open_thread(world))
    captains = await world.battle()
    if archived:
        set_thread(world, world.channel, archived=True)
    path = f"/channels/{world.channel.id if archived else '*'}/messages/*"
    world.env.inject_error("PATCH", path, status=status, code=code, times=None)
    await world.all_ready(captains)
    assert await world.status() == "running" and not await world.pause()
    assert world.told_rounds() == [0, 1]
    assert not await world.unsent()


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize(("status", "code"), [(403, 160005), (400, 50083)])
async def test_a_locked_thread_pauses_the_match_until_it_is_unlocked_or_left(world, status, code, moved):
    thread = visit(world, open_thread(world))
    captains = await world.battle()
    set_thread(world, thread, locked=True)
    world.env.inject_error("*", f"/channels/{thread.id}/*", status=status, code=code, times=None)
    await world.all_ready(captains)
    assert await world.pause() == "thread_locked"
    assert len(world.moderator.dms_saying("thread is locked")) == 1
    assert "thread is locked" in text(await world.moderator.run("battle resume"))

    if moved:
        another_channel(world)
    else:
        set_thread(world, thread, locked=False)
        world.end_faults()
    await resume_and_play(world, captains, [1] if moved else [0, 1])


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_deleted_channel_pauses_the_match_and_resume_moves_it(world, in_thread):
    if in_thread:
        visit(world, open_thread(world))
    captains = await world.played()
    await captains[0].tap("set", value="helm=-1")
    draft = await world.draft("A")
    await world.delete_channel(world.channel)
    another_channel(world)
    assert await world.pause() == "channel_gone"
    for person in (world.moderator, *captains):
        [told] = person.told("Paused")
        assert "channel was deleted" in text(told)
    await world.wait(3 * DAY)
    assert await world.draft("A") == draft
    assert "paused" in text(await world.moderator.run("battle list"))
    await resume_and_play(world, captains, [1])


async def test_a_channel_deleted_unnoticed_is_found_out_by_the_next_post(world, slow_pulse):
    captains = await world.battle()
    world.env.inject_error("*", f"/channels/{world.channel.id}/*", status=404, code=10003, times=None)
    await world.wait(DAY)
    assert await world.pause() == "channel_gone"
    assert len(world.moderator.dms_saying("channel was deleted")) == 1
    another_channel(world)
    await resume_and_play(world, captains, [1])


async def test_a_lobby_whose_channel_is_deleted_closes(world):
    a, _ = await world.lobby()
    await world.delete_channel(world.channel)
    assert await world.status() == "cancelled" and not await world.pause()
    assert len(a.dms_saying("close a lobby")) == len(world.moderator.dms_saying("close a lobby")) == 1


async def test_a_match_cancelled_without_its_channel_reveals_its_seed_by_dm(world):
    captains = await world.battle()
    await world.delete_channel(world.channel)
    another_channel(world)
    await world.moderator.confirm("battle cancel", match=1)
    [(seed,)] = sql(world, "SELECT seed FROM battles")
    assert [len(captain.dms_saying(seed.hex())) for captain in captains] == [1, 1]
    assert not await world.unsent()


@pytest.mark.parametrize(
    ("permission", "name"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_a_withdrawn_permission_pauses_the_match_and_resume_names_it(world, permission, name):
    captains = await world.battle()
    deny(world, world.channel, permission)
    await world.all_ready(captains)
    assert await world.pause() == "no_permission"
    assert len(world.moderator.dms_saying("lack permission")) == 1
    tries = len(world.env.http_requests)
    await world.wait(2 * DAY)
    assert not [r for r in world.env.http_requests[tries:] if r.path.startswith("/channels")]
    assert name in text(await world.moderator.run("battle resume"))

    deny(world, world.channel)
    await resume_and_play(world, captains, [0, 1])
    assert not any(await world.missed_rounds())


async def test_posts_keep_their_order_when_only_the_first_of_them_is_refused(world):
    captains = await world.battle()
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=503)
    world.env.inject_error("POST", path, status=403, code=50013)
    await world.all_ready(captains * 2)
    await world.wait(10)
    assert await world.pause() == "no_permission"
    await world.moderator.run("battle resume")
    assert world.told_rounds() == [0, 1, 2]


async def test_the_match_stops_waiting_for_a_captain_who_has_left_the_server(world):
    a, b = await world.battle(time="1 h")
    world.guild.remove_member(b.member)
    await a.tap("ready")
    await world.wait(HOUR)
    [notice] = world.told("LeftServer")
    assert "/battle replace" in text(notice)
    await a.tap("ready")
    assert world.told_rounds() == [0, 1, 2]


async def test_a_removed_bot_pauses_that_servers_matches_and_says_so_once(world):
    captains = await world.battle()
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503)
    await world.all_ready(captains)  # A post is still to be sent, and will be refused.
    channel = world.channel
    await world.remove_bot()
    await world.wait(2 * DAY)
    assert await world.pause() == "bot_removed"
    assert await world.round() == 2
    for person in (world.moderator, *captains):
        [told] = person.told("Paused")
        assert "invite me back" in text(told)
    assert len(requests_to(world, channel, "GET")) == 1


async def test_a_bot_that_is_invited_back_resumes(world):
    captains = await world.played()
    await remove_bot_for_a_while(world, DAY)
    assert await world.pause() == "bot_removed"
    await resume_and_play(world, captains, [0, 1])


@pytest.mark.parametrize(
    ("in_thread", "denied", "named"),
    [
        (False, ["attach_files", "read_message_history"], "Attach Files, Read Message History."),
        (False, ["send_messages"], "Send Messages"),
        (True, ["send_messages_in_threads"], "Send Messages in Threads"),
        (True, ["embed_links"], ": Embed Links."),
    ],
)
async def test_new_names_the_missing_permissions_and_opens_nothing(world, in_thread, denied, named):
    place = open_thread(world) if in_thread else world.channel
    deny(world, world.channel, *denied)
    assert named in text(await world.moderator.run("battle new", place))
    assert not sql(world, "SELECT * FROM matches")


async def test_new_asks_for_no_permission_that_the_place_does_not_need(world):
    deny(world, world.channel, "send_messages_in_threads")
    await world.check_a_lobby_opens()
