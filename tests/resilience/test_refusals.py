"""Discord refuses a picture, an edit or a DM, or its proxy refuses everything for a while."""

import json

import pytest

from tests.resilience.mishaps import http_error, intercept, sql
from tests.world import MINUTE, OPENING, controls, files, round_of, shown_ready, text


def refuse_uploads(world, status, code, ending=""):
    """Refuse each of the courier's requests that carries a file whose name ends like this."""
    request = world.bot.http.request

    async def picky(route, **options):
        if any(file.filename.endswith(ending) for file in options.get("files") or ()):
            raise http_error(status, code)
        return await request(route, **options)

    world.bot.http.request = picky


async def check_nothing_is_stuck(world):
    assert await world.status() == "running"
    assert not await world.unsent()


@pytest.mark.parametrize(("status", "code"), [(400, 20009), (403, 400001), (413, 40005)])
async def test_posts_and_panels_go_without_the_pictures_that_are_refused(world, pictures, status, code):
    a, b = await world.started()
    refuse_uploads(world, status, code)
    await world.all_ready([a, b])
    assert a.panels(1) and not a.panel.attachments
    await a.ready()
    post = world.round_post(0)
    assert not post.attachments and shown_ready(post) == 1
    assert "d6" in text(await a.tap("details", post))
    await check_nothing_is_stuck(world)


async def test_a_last_post_keeps_its_record_when_only_pictures_are_refused(world, pictures):
    a, _ = await world.started()
    refuse_uploads(world, 400, 20009, ".png")
    refuse_uploads(world, 400, 20009, ".webp")
    await a.concede()
    [record] = files(world.ending()).values()
    assert json.loads(await record.read())["seed"]


async def test_an_answer_goes_without_the_pictures_that_are_refused(world, pictures):
    a, _ = await world.started()
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=20009)
    board = await a.run("airship board")
    assert OPENING in text(board) and not board.attachments


@pytest.mark.parametrize(("status", "code"), [(403, 40004), (403, 40333), (403, 0)])
async def test_a_refusal_that_passes_pauses_nothing_and_closes_no_dms(world, status, code):
    a, b = await world.started()
    world.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    await world.all_ready([a, b])
    await world.wait(MINUTE)
    assert world.told_rounds() == []
    world.end_faults()
    await world.wait(2 * MINUTE)
    assert world.told_rounds() == [0]
    assert len(a.panels(1)) == 1
    await check_nothing_is_stuck(world)


@pytest.mark.parametrize(("status", "code"), [(400, 200000), (404, 10003)])
async def test_no_error_of_a_dm_pauses_a_match_or_a_practice_duel(world, slow_pulse, status, code):
    a, b = await world.started()
    await a.run("airship practice")

    async def refuse(route, send):
        if route.channel_id == a.user.dm_channel.id:
            raise http_error(status, code)
        return await send()

    await a.ready()
    intercept(world, refuse)
    await world.moderator.confirm("battle resolve")
    await world.wait(30 * 60 * MINUTE)
    assert sql(world, "SELECT status, round > 1 FROM matches") == [("running", 1)] * 2
    assert not await world.unsent()
    assert b.dms_saying("Round 2")


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)])
async def test_a_refused_edit_falls_back_on_a_short_new_message_which_is_then_kept_up(world, status, code):
    a, b, _ = await world.battle(3)
    post = world.round_post(0)
    path = f"/channels/{world.channel.id}/messages/{post.id}"
    world.env.inject_error("PATCH", path, status=status, code=code, times=None)
    await world.all_ready([a, b])
    [status_post] = world.posts("✅")
    assert shown_ready(status_post) == 2 and controls(status_post, "orders")
    assert world.told_rounds() == [0]
    await check_nothing_is_stuck(world)


async def test_a_panel_is_sent_whole_if_its_push_text_cannot_be_edited(world):
    a, b = await world.started()
    path = f"/channels/{a.user.dm_channel.id}/messages/*"
    world.env.inject_error("PATCH", path, status=429, code=30046, times=None)
    await world.all_ready([a, b])
    assert round_of(a.panel) == 1 and a.dms[-1].flags.suppress_notifications
    await check_nothing_is_stuck(world)
