"""A restore, as the captains see it."""

import pytest

from bot.engine.audit import first_difference
from bot.engine.formats import dump_record
from bot.matches import viewing
from bot.store import battles
from bot.store.maintenance import back_up
from tests.backend import deny
from tests.resilience.mishaps import another_channel, copy_to_a_new_machine, go_back, sql, visit
from tests.world import DAY, HOUR, controls, record_on, text


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.sqlite3"


async def test_a_match_that_had_ended_goes_on_with_new_dice_and_its_record_verifies(
    world, slow_pulse, backup
):
    a, b = await world.battle()
    await a.tap("set", value="helm=-1")
    await b.run("airship offer", what="draw")
    assert (await world.match()).offer
    draft = await world.draft("A")
    await world.wait(23 * HOUR)
    back_up(world.settings.database, backup)
    await world.all_ready([a, b])
    lost_panel, lost_question = await a.run("airship orders"), await a.run("airship concede")
    await b.concede()
    published = (await viewing.record_so_far(world.services, 1))[1].seed
    seen = len(world.posts())

    await go_back(world, backup)
    notice, *_, board = world.posts()[seen:]
    assert "back at round 1" in text(notice) and controls(board, "orders")
    assert all(captain.dms_saying("back at round 1") and captain.panel.id > notice.id for captain in (a, b))
    match = await world.match()
    assert (match.round, match.offer, await world.draft("A")) == (1, None, draft)
    assert await world.time_left() == DAY
    async with world.services.db.read() as tx:
        new_seed = (await battles.seeds(tx, 1)).dice.hex()
    assert new_seed != published
    assert new_seed not in dump_record((await viewing.record_so_far(world.services, 1))[1])

    await world.restart()  # A restart must not be taken for another restore.
    assert len(world.told("Restored")) == 1
    await world.all_ready([a, b])
    before = await world.match()
    assert before.round == 2  # The lost panel was for this round too.
    for action, message in (("ready", lost_panel), ("concede_now", lost_question)):
        answer = await a.tap(action, message)
        assert "from before I was restored" in text(answer) and controls(answer, "orders")
    assert await world.match() == before
    assert controls(await a.tap("orders", answer), "ready")

    await b.concede()
    ending = world.post
    record = await record_on(ending)
    [later] = record.later_seeds
    assert (record.seed, later.seed, later.from_round) == (published, new_seed, 1)
    assert later.commitment in text(notice)
    assert first_difference(record) is None
    assert sql(world, "SELECT count(*) FROM results") == [(2,)]


async def test_buttons_of_a_lost_match_reach_no_other_and_a_kept_lobby_works(world, backup):
    kept_channel = world.channel
    await world.lobby(0)
    back_up(world.settings.database, backup)
    await world.wait(HOUR)
    await world.person("Captain A").tap("join")
    another_channel(world, "lost")
    await world.lobby(0)
    lost_lobby = world.post_with("join")
    another_channel(world, "lost too")
    await world.started()
    lost_question = await world.moderator.run("battle cancel")

    await go_back(world, backup, copy_to_a_new_machine)
    another_channel(world, "new")
    await world.lobby(0)
    stranger = world.person("Captain B")
    assert "That match was lost" in text(await stranger.tap("join", lost_lobby))
    assert "That match was lost" in text(await world.moderator.tap("cancel_now", lost_question))
    [kept, new] = sql(world, "SELECT id, status FROM matches")
    assert (kept, new[1], sql(world, "SELECT * FROM captains")) == ((1, "lobby"), "lobby", [])

    visit(world, kept_channel)
    assert world.posts("back in its lobby")
    assert "Captain A" not in text(world.post_with("join"))
    await stranger.tap("join")
    assert await world.captains() == [stranger.id]


async def test_a_notice_that_waited_in_the_backup_and_has_gone_elsewhere_is_not_sent_again(world, backup):
    sky, _ = world.channel, await world.battle()
    deny(world, sky, "send_messages")
    await world.moderator.run("battle extend")
    assert await world.unsent("Extended")
    back_up(world.settings.database, backup)
    other = another_channel(world)
    await world.moderator.run("battle resume", match=1)
    assert world.told("Extended")

    deny(world, sky)
    await go_back(world, backup)
    await world.moderator.run("battle resume", sky)
    assert await world.status() == "running"
    assert len(world.told("Extended", sky) + world.told("Extended", other)) == 1


async def test_paused_practice_and_unreadable_matches_are_all_resealed_at_each_restore(
    world, backup, tmp_path, logged_errors
):
    a, _ = await world.started()
    await world.moderator.run("battle pause")
    await a.run("airship practice")
    another_channel(world)
    await world.started()
    sql(world, "UPDATE matches SET state = '{}' WHERE id = 3")
    for number, file in enumerate((backup, tmp_path / "second.sqlite3"), 1):
        back_up(world.settings.database, file)
        await go_back(world, file)
        assert sql(world, "SELECT count(DISTINCT seed) FROM later_seeds GROUP BY match") == [(number,)] * 3
        # They are told once for each of their matches.
        assert len(a.dms_saying("back at placing the crews")) == 2 * number
    assert await world.status(1) == "paused"
    assert all("Match 3" in error for error in logged_errors.take())
