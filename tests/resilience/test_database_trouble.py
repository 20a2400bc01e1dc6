"""A full or locked database saves nothing by halves, and a spoilt row harms only its own match."""

from contextlib import asynccontextmanager

import pytest

from bot.matches.play import rounds
from bot.store import database, matches
from bot.store.errors import StoreError
from tests.resilience.mishaps import (
    another_channel,
    dump,
    full_disk,
    intercept,
    is_post,
    locked,
    requests_to,
    sql,
    visit,
)
from tests.world import HOUR, MINUTE, text


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.001)


@asynccontextmanager
async def other_programs_lock(world):
    with locked(world):
        yield


both_troubles = pytest.mark.parametrize("trouble", [full_disk, other_programs_lock])


@both_troubles
@pytest.mark.parametrize(("action", "value"), [("set", "helm=-1"), ("ready", None)])
async def test_the_captain_is_told_that_an_order_was_not_saved(world, trouble, action, value):
    a, b = await world.battle()
    await b.tap("ready")
    panel = a.panel
    async with trouble(world):
        before = dump(world)
        for _ in range(2):
            assert "not saved" in text(await a.tap(action, panel, value=value))
        assert dump(world) == before
    assert text(a.panel) == text(panel)
    assert "not saved" not in text(await a.tap(action, panel, value=value))
    assert dump(world) != before
    assert sql(world, "PRAGMA integrity_check") == [("ok",)]


@both_troubles
async def test_a_deadline_that_cannot_be_saved_is_played_once_when_it_can(world, trouble, caplog):
    await world.battle(time="2 min")
    await world.wait(100)
    async with trouble(world):
        before = dump(world)
        await world.wait(10 * MINUTE)
        assert dump(world) == before
        assert world.told_rounds() == [0]
    assert caplog.text.count("The scheduler will keep trying") == 1
    await world.wait(30)
    assert world.told_rounds() == [0, 1]
    assert await world.status() == "running"


async def test_nothing_is_sent_over_and_over_while_it_cannot_be_recorded(world):
    a, b = await world.battle()
    b.close_dms()
    lock, taken = locked(world), []

    async def lock_on_first_post(route, send):
        if is_post(route, world.channel) and not taken:
            taken.append(lock.__enter__())
        return await send()

    intercept(world, lock_on_first_post)
    await world.all_ready([a, b])
    sent = len(world.env.http_requests)
    await world.wait(10 * MINUTE)
    assert len(world.env.http_requests) == sent
    assert await world.unsent("Post")

    lock.__exit__(None, None, None)
    await world.wait(20)
    assert world.told_rounds() == [0, 1]
    assert len(a.panels(2)) == 1
    assert not await world.unsent()


async def test_a_join_that_was_saved_is_not_denied_because_a_note_about_dms_was_not(world):
    await world.moderator.run("battle new")
    a, lock = world.person("Captain A"), locked(world)
    a.close_dms()

    async def lock_on_greeting(route, send):
        if is_post(route, a.user.dm_channel):
            lock.__enter__()
        return await send()

    intercept(world, lock_on_greeting)
    assert "Welcome aboard" in text(await a.tap("join"))
    lock.__exit__(None, None, None)


async def two_matches(world):
    """In round 2, due together. The world is left in the second's channel."""
    first = world.channel
    await world.played(time="1 h")
    another_channel(world)
    return first, await world.played(time="1 h")


SPOILT = {
    "state": "UPDATE matches SET state = substr(state, 1, 90) WHERE id = 1",
    "state's bytes": "UPDATE matches SET state = CAST(x'ff' AS TEXT) || state WHERE id = 1",
    "state's seats": """UPDATE matches SET state = replace(state, '"ship":"B"', '"ship":"F"') WHERE id = 1""",
    "language": "UPDATE matches SET language = 'xx' WHERE id = 1",
    "round number": "UPDATE matches SET round = 'two' WHERE id = 1",
    "draft": "UPDATE drafts SET draft = '{' WHERE match = 1 AND ship = 'A'",
    "missing draft": "DELETE FROM drafts WHERE match = 1 AND ship = 'A'",
    "last round": "UPDATE rounds SET played = '[]' WHERE match = 1 AND round = 1",
    "seed": "UPDATE battles SET seed = x'00' WHERE match = 1",
}


@pytest.mark.parametrize("spoil", SPOILT.values(), ids=SPOILT)
async def test_a_corrupt_match_pauses_alone_and_can_be_listed_and_cancelled(world, spoil, logged_errors):
    first, others = await two_matches(world)
    sql(world, spoil)
    await world.wait(HOUR)
    await world.all_ready(others)

    assert world.told_rounds() == [0, 1, 2, 3]
    assert sql(world, "SELECT status, pause FROM matches") == [("paused", "fault"), ("running", None)]
    assert 1 <= len(logged_errors.take()) <= 3
    visit(world, first)
    assert (
        len(world.posts("I ran into a fault")) == len(world.moderator.dms_saying("I ran into a fault")) == 1
    )
    broken, sound = text(await world.moderator.run("battle list")).split("**Match 2**")
    assert "**Match 1**" in broken and "paused" in broken and "⏸️ I ran into a fault" in broken
    assert "paused" not in sound

    await world.moderator.confirm("battle cancel")
    ending = world.ending()
    [(seed,)] = sql(world, "SELECT seed FROM battles WHERE match = 1")
    assert (f"`{seed.hex()}`" in text(ending)) == (len(seed) > 1)
    await world.check_a_lobby_opens()
    assert not await world.unsent()
    logged_errors.take()


async def test_a_tap_on_a_corrupt_draft_is_answered_and_resume_deals_a_new_one(world, logged_errors):
    a, b = await world.battle()
    await b.tap("set", value="helm=-1")
    kept = await world.draft("B")
    sql(world, SPOILT["draft"])
    assert "cannot read part of this match" in text(await a.tap("ready"))
    assert ["draft for ship A" in line for line in logged_errors.take()] == [True]
    await world.moderator.run("battle resume")
    assert await world.draft("B") == kept
    await world.all_ready([a, b])
    assert world.told_rounds() == [0, 1]


async def test_a_match_that_raises_is_paused_and_plays_on_once_that_is_mended(
    world, logged_errors, monkeypatch
):
    first, _ = await two_matches(world)
    play_round, [(seed,)] = rounds.play_round, sql(world, "SELECT seed FROM battles WHERE match = 1")
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "play_round", lambda s, d, **k: 1 / 0 if d == seed else play_round(s, d, **k))
        await world.wait(HOUR)
    assert ["Match 1 failed" in line for line in logged_errors.take()] == [True]
    assert (world.told_rounds(first), world.told_rounds()) == ([0, 1], [0, 1, 2])
    await world.moderator.run("battle resume", first)
    await world.wait(HOUR)
    assert world.told_rounds(first) == [0, 1, 2]


async def test_matches_on_unreadable_pages_hold_up_no_other(world, monkeypatch):
    for n in range(5):
        another_channel(world, f"sky-{n}")
        await world.started(time="2 min")
    find = matches.find

    async def damaged(tx, match_id):
        if match_id < 5:
            raise StoreError("database disk image is malformed")
        return await find(tx, match_id)

    monkeypatch.setattr(matches, "find", damaged)
    await world.wait(4 * MINUTE + 30)
    assert world.told_rounds() == [0, 1]


@pytest.mark.parametrize(
    "spoil",
    [
        "kind = 'parcel'",
        "content = '{'",
        "written_at = 'noon'",
        "not_before = 'soon'",
        "place = ''",
        "match = 77",
    ],
)
async def test_a_corrupt_message_is_dropped_and_the_rest_arrive(world, spoil, logged_errors):
    captains = await world.battle()
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503)
    await world.moderator.run("battle extend")
    sql(world, f"UPDATE outbox SET {spoil} WHERE kind = 'Extended'")
    await world.wait(10)
    await world.all_ready(captains)
    assert world.told_rounds() == [0, 1]
    assert len(logged_errors.take()) == 1
    assert not await world.unsent()


async def test_a_corrupt_note_of_a_post_only_stops_its_edits(world):
    a, b = await world.battle()
    sql(world, "UPDATE posts SET post = ''")
    edits = len(requests_to(world, world.channel, "PATCH"))
    await world.all_ready([a, b, a])
    assert world.told_rounds() == [0, 1]
    assert len(requests_to(world, world.channel, "PATCH")) == edits + 1


@pytest.mark.parametrize(
    "person", ["", '{"time_zone": "Mars/Base", "quiet_hours": [0, 23]}', '{"quiet_hours": [0, 47]}']
)
async def test_a_corrupt_person_only_loses_their_settings(world, person):
    a, b = await world.battle()
    sql(world, "UPDATE people SET person = ? WHERE user = ?", person, a.id)
    await world.all_ready([b])
    await world.moderator.run("battle extend")
    await world.all_ready([a])
    assert world.told_rounds() == [0, 1]
    assert "**off**" in text(await a.run("airship settings", reminders=False))
    assert "**off**" in text(await a.run("airship settings"))
