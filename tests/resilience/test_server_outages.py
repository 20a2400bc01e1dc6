"""While one server is unavailable or refuses every request, its deadlines wait."""

from datetime import timedelta

import pytest

from bot.store.maintenance import take_census
from tests.backend import deny
from tests.resilience.mishaps import another_channel, refusing, sql, unavailable, visit
from tests.world import HOUR, MINUTE, text


def histories_read(world):
    return sum(r.method == "GET" and r.path.endswith("/messages") for r in world.env.http_requests)


@pytest.mark.parametrize("outage", [unavailable, refusing])
async def test_no_round_lobby_or_sign_up_runs_out_and_no_follower_is_dropped(world, outage, monkeypatch):
    for life in ("bot.tournaments.entering.SIGN_UP_LIFE", "bot.matches.lobby.lobbies.LOBBY_LIFE"):
        monkeypatch.setattr(life, timedelta(minutes=20))
    sky, captains, follower = world.channel, await world.battle(time="20 min"), world.person("Follower")
    await follower.tap("follow", await follower.run("airship matches"), value="on")
    another_channel(world, "dock")
    await world.lobby(0)
    another_channel(world, "cup")
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    await world.wait(5 * MINUTE)

    async with outage(world):
        await world.wait(45 * MINUTE)
    assert (await world.progress(1), await world.status(2)) == (("running", 1), "lobby")
    assert not any(await world.missed_rounds()) and await world.time_left() >= 15 * MINUTE
    assert len(world.told("DowntimeCredited", sky)) == 1
    await world.wait(10 * MINUTE)
    assert world.post_with("cup_join") and await world.status(2) == "lobby"

    visit(world, sky)
    await world.all_ready(captains)
    assert world.told_rounds() == [0, 1] and follower.told("Followed")


async def test_only_a_round_that_runs_out_costs_a_probe_and_a_lost_channel_pauses_it_unplayed(world):
    await world.played(time="10 min")
    assert histories_read(world) == 0
    await world.wait(11 * MINUTE)
    assert (histories_read(world), await world.round()) == (1, 3)
    deny(world, world.channel, "view_channel")
    await world.wait(10 * MINUTE)
    assert (await world.pause(), await world.round()) == ("no_permission", 3)


async def test_a_slow_thread_is_no_outage_of_its_channel(world):
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    closes = "SELECT json_extract(state, '$.closes_at') FROM tournaments"
    before, (a, b) = sql(world, closes), map(world.person, ("Ada", "Bo"))
    world.env.inject_error("POST", "/channels/*/threads", status=429, times=None)
    await a.run("airship challenge", opponent=b.member)
    await b.tap("accept_seat")
    await world.wait(5 * MINUTE)
    assert await world.unsent("MakeThread")
    world.end_faults()
    await world.wait(HOUR)
    assert world.channel.threads and sql(world, closes) == before


async def test_refusals_that_only_taps_met_are_given_back_even_if_they_end_before_the_deadline(world):
    a, _ = await world.battle(time="1 h")
    async with refusing(world):
        assert "could not check" in text(await a.tap("ready", a.dm_with("ready")))
        await world.wait(59 * MINUTE)
        assert take_census(world.settings.database).oldest_unsent is None  # The bot is not stuck.
    await world.wait(10 * MINUTE)
    assert await world.round() == 1 and await world.time_left() > 45 * MINUTE
