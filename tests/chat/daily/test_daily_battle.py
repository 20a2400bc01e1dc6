"""/airship daily through the real bot. The simulated clock starts on Thursday 1 January 2026, at 0:00 UTC."""

import re
from datetime import date, timedelta

import pytest

from bot.ai import play_battle
from bot.ai.daily_duel import DailyDuel, daily_duel
from bot.engine.parts import per_part
from bot.model.match import Venue
from bot.runtime.services import Services
from bot.scenarios import shipped
from bot.solo.daily import tries
from bot.store.errors import StoreError
from tests.backend import at_once, deny, hide
from tests.daily_battles import finish, play_daily
from tests.resilience.mishaps import requests_to, sql
from tests.world import DAY, HOUR, actions, controls, labels, text

SCORE = re.compile(r"([🟩🟨🟥]+) \*\*(\d+)\*\*/100")


@pytest.fixture
def ada(world):
    return world.person("Ada")


def scores(world):
    return sql(world, "SELECT user, day, score, rounds FROM daily_tries ORDER BY day")


async def test_four_rounds_in_one_message_give_a_score_that_stays_and_is_shared_once(world, ada):
    assert "Daily battle" in labels(await ada.run("airship play"))
    assert "open it" in text(await ada.tap("daily", await ada.run("airship play")))
    [panel] = ada.dms
    assert "Daily battle, 1 January" in text(panel) and "first try is scored" in text(panel)
    assert not {"mate", "retry", "learn"} & set(actions(panel)) and "<t:" not in text(panel)
    assert "(2 of 4)" in text(await ada.tap("ready"))
    assert "cannot be conceded" in text(await ada.run("airship concede"))
    end = await finish(ada)
    squares, score = SCORE.search(text(end)).groups()
    assert len(squares) == 4 and f"accuracy is **{score}**" in text(end) and "Streak: 1 day" in text(end)
    assert "Share" in labels(end) and "Daily battle ✓" in labels(await ada.run("airship play"))
    assert len(ada.dms) == 1 and "keeps no replay" in text(await ada.run("airship replay", match=1))

    counted = scores(world)
    costly = await ada.tap("review", end, round=min(control.round for control in controls(end, "review")))
    assert controls(costly, "play_from")
    assert "does not count" in text(await ada.tap("daily_again", end))
    await ada.tap("set", value="helm=1")
    end = await finish(ada)
    assert "Your first one stands" in text(end) and SCORE.search(text(end)).groups() == (squares, score)
    assert scores(world) == counted and not world.posts()

    assert f"<#{world.channel.id}>" in text(await ada.tap("daily_share", end))
    assert "already shared" in text(await ada.tap("daily_share", end))
    [line] = world.posts()
    assert text(line).startswith(f"{squares} **{score}**/100 · **Ada** · Daily battle, 1 January")
    assert "\n" not in text(line)
    [request] = requests_to(world, world.channel)
    assert request.json["allowed_mentions"]["parse"] == [] and not request.json["allowed_mentions"].get(
        "users"
    )
    assert f"**1.** Ada · **{score}** 👈" in text(await ada.tap("daily_tables", end))


async def test_everybody_gets_the_dates_real_duel_and_the_same_secret_seeds(world, ada, monkeypatch):
    made = []
    monkeypatch.setattr("bot.ai.daily_duel.daily_duel", lambda day: made.append(day) or daily_duel(day))
    bob, cy = world.person("Bob"), world.person("Cy")
    await at_once(world, *(tries.open_counted(world.services, x.player, Venue()) for x in (ada, ada, bob)))
    await world.restart()
    await cy.run("airship daily")
    assert made == [date(2026, 1, 1)] and sql(world, "SELECT count(*) FROM matches") == [(3,)]
    assert await world.sky(1) == await world.sky(2) == await world.sky(3)
    [(dice, ai)] = sql(world, "SELECT DISTINCT seed, ai_seed FROM battles")
    [(secret,)] = sql(world, "SELECT value FROM facts WHERE name = 'daily_secret'")
    assert len({dice.hex(), ai.hex(), secret}) == 3
    assert not [each for each in (dice.hex(), ai.hex(), secret) if each in text(cy.panel)]


async def test_dates_follow_time_zones_and_a_late_finish_mends_the_streak(world, ada):
    await world.moderator.run("battle settings", daily_post="on", time_zone="New York")
    await ada.run("airship daily")
    await ada.user.slash("airship daily")  # Her DM keeps to the zone of the server that she played from.
    assert ["31 December" in text(panel) for panel in ada.dms] == [True, True]
    await ada.run("airship settings", time_zone="Warsaw")
    end = await play_daily(ada)
    assert "1 January" in text(end) and "Streak: 1 day" in text(end)
    await ada.use(end, "daily")
    assert "Streak: 2 days" in text(await finish(ada))

    counted = scores(world)
    await ada.run("airship settings", time_zone="New York")
    again = await ada.run("airship daily")
    assert "31 December" in text(again) and not controls(again, "ready") and scores(world) == counted
    await world.restart(down=3 * DAY)
    assert "Streak: 1 day" in text(await play_daily(ada))
    assert sql(world, "SELECT count(DISTINCT seed) FROM battles") == [(3,)]


async def test_a_score_that_a_crash_interrupted_is_stored_at_the_next_start_and_deleted_in_time(
    world, ada, monkeypatch
):
    async def dies(*_):
        raise StoreError("the process is gone")

    with monkeypatch.context() as patched:
        patched.setattr("bot.store.reviews.save", dies)
        await play_daily(ada)
    assert [score for _, _, score, _ in scores(world)] == [None]
    await world.restart(down=HOUR)
    [(_, _, score, _)] = scores(world)
    assert f"**{score}**/100" in text(await ada.run("airship daily"))

    await world.restart(down=32 * DAY)
    for table in ("daily_duels", "daily_tries", "daily_entries", "matches"):
        assert not sql(world, f"SELECT * FROM {table}")


async def test_a_ship_that_falls_early_is_scored_on_the_rounds_flown(world, ada):
    await ada.run("airship daily")
    await world.arrange(B={"fire": {"bow": 3}, "damage": {"bow": 4}, "crew": per_part({"helm": 10})})
    await ada.run("airship daily")
    end = await finish(ada)
    assert await world.status() == "finished" and len(SCORE.search(text(end))[1]) < 4


async def test_a_score_reaches_a_server_only_from_a_channel_where_both_may_write(world, ada):
    await ada.user.slash("airship daily")
    end = await finish(ada)
    assert "in a server's channel" in text(await ada.tap("daily_share", end))
    here = await ada.run("airship daily")
    assert "Nobody has a score" in text(await ada.tap("daily_tables", here))
    deny(world, world.channel, "send_messages")
    assert "cannot write" in text(await ada.tap("daily_share", here))
    assert not world.posts() and not sql(world, "SELECT * FROM members")

    other = world.guild.create_text_channel("other")
    await ada.tap("daily_share", await ada.run("airship daily", other))
    assert len(world.posts(channel=other)) == 1 and "Ada" in text(await ada.tap("daily_tables", here))

    end = await ada.run_in_dm("airship daily")
    hide(world, other, ada)
    assert "cannot write" in text(await ada.tap("daily_share", end))
    assert "only for those" in text(await ada.tap("daily_tables", end))


async def test_in_polish_and_with_closed_dms(world, ada, speak):
    speak("pl")
    ada.close_dms()
    end = await play_daily(ada)
    assert "Bitwa dnia, 1 stycznia" in text(end) and "Seria: 1 dzień" in text(end)
    await ada.tap("daily_share", end)
    assert "Bitwa dnia, 1 stycznia" in text(world.posts()[-1]) and not ada.dms


async def test_being_forgotten_gives_no_second_first_try(world, ada):
    await play_daily(ada)
    await ada.tap("forget_now", await ada.run("airship forget"))
    assert "before you were forgotten" in text(await ada.run("airship daily"))
    assert sql(world, "SELECT user > 0, score FROM daily_tries") == [(0, None)]
    await world.wait(DAY)
    assert "Streak: 1 day" in text(await play_daily(ada))


async def test_a_line_that_discord_refuses_can_be_shared_again(world, ada, caplog):
    end = await play_daily(ada)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013, times=1)
    await ada.tap("daily_share", end)
    assert not world.posts()
    await ada.tap("daily_share", end)
    assert len(world.posts()) == 1


async def test_the_panel_states_a_beacons_goal_and_which_helm_lines_score(world, ada, monkeypatch):
    scenario = shipped("beacon")
    record = play_battle(["normal", "normal"], "auto", scenario.rules, 1, scenario)
    before = next(played for played in record.rounds if played.position.points("A"))
    made = DailyDuel("beacon", record.setup, before, "A")
    monkeypatch.setattr("bot.ai.daily_duel.daily_duel", lambda day: made)
    await ada.run("airship daily")
    assert "beacon" in text(ada.panel).lower() and "· at the beacon" in str(ada.panel.components)


async def test_a_server_can_set_its_time_zone_alone(world, ada):
    assert "`America/New_York`" in text(await world.moderator.run("battle settings", time_zone="New York"))
    await ada.run("airship daily")
    assert "31 December" in text(ada.panel)
    assert "20:00" in text(await world.moderator.run("battle settings", deadline_hour=20))


async def test_a_clock_that_jumps_a_year_ahead_deletes_no_score(world, ada, monkeypatch):
    await play_daily(ada)
    before = scores(world)
    monkeypatch.setattr(
        "bot.app.Services", lambda db, now, wake: Services(db, lambda: now() + timedelta(days=365), wake)
    )
    await world.restart()
    await world.wait(DAY + HOUR)
    assert scores(world) == before and sql(world, "SELECT count(*) FROM matches") == [(1,)]
