"""Play from here through the real bot."""

import asyncio
import threading

from bot.matches import viewing
from bot.matches.play import orders
from bot.matches.play.orders import Tap
from bot.solo import battles, retries
from bot.solo.battles import Referee
from tests.backend import skip_time
from tests.chat.review.duels import costly_page, fought
from tests.matches.people.traces import SCENARIO, WORD
from tests.resilience.mishaps import sql
from tests.world import DAY, MINUTE, controls, labels, round_of, text


def statuses(world):
    return [status for (status,) in sql(world, "SELECT status FROM matches WHERE solo = 'retry'")]


async def concede_in_dm(person):
    await person.tap("concede_now", await person.run_in_dm("airship concede"))


async def test_it_is_played_to_its_end_in_one_message_and_counts_for_nothing(world):
    _, bo = await fought(world, scenario="skirmish", round_limit=5)
    counted, dms = sql(world, "SELECT * FROM results"), len(bo.dms)
    page = await costly_page(bo, "B", -1)
    [start] = controls(page, "play_from")
    assert "open it" in text(await bo.tap("play_from", page))
    retry, panel = await world.match(2), bo.dms[-1]
    assert [(seat.user, seat.ai) for seat in retry.seats] == [(None, "hard"), (bo.id, None)]
    source = await viewing.scene_before(world.services, 1, start.round)
    assert retry.sky == source.sky and round_of(panel) == start.round > 1
    assert len(set(sql(world, "SELECT seed FROM battles"))) == 2
    assert "counts for nothing" in text(panel) and "Another try" not in text(await bo.run("airship matches"))

    while controls(panel, "ready"):
        panel = await bo.tap("ready", panel)
    assert "Your accuracy is" in text(panel) and labels(panel)[-2:] == ["Try again", "Review"]
    review = await bo.tap("review", panel, round=0)
    assert "**Albatross** (AI, hard): accuracy" in text(review) and review.id != panel.id
    assert round_of(await bo.tap("retry", panel)) == start.round
    assert len(bo.dms) == dms + 2 and sql(world, "SELECT * FROM results") == counted


async def test_repeated_taps_open_one_and_only_a_few_stay_open(world):
    ada, _ = await fought(world)
    page = await costly_page(ada, "A")
    for _ in range(2):
        await ada.tap("play_from", page)
    assert statuses(world) == ["running"]
    for more in [await ada.tap("page", copy, value="more") for copy in ada.dms[-2:]]:
        assert controls(await ada.tap("retry", more), "ready", match=3)
    assert statuses(world) == ["cancelled", "running"]
    for index in range(3):
        await ada.tap("play_from", await costly_page(ada, "B", index))
    assert statuses(world) == ["cancelled"] * 2 + ["running"] * 3


async def test_with_closed_dms_it_is_played_here_and_has_no_earlier_rounds(world, speak):
    await fought(world)
    onlooker = world.person("Onlooker")
    onlooker.close_dms()
    page = await costly_page(onlooker, "A", -1)
    assert "could not DM you" in text(await onlooker.tap("play_from", page))
    assert "has not been played" in text(await onlooker.run_in_dm("airship board", round=1))
    assert "keeps no replay" in text(await onlooker.run("airship replay", match=2))
    speak("pl")
    assert "Kolejna próba" in text(await onlooker.tap("ready", onlooker.panel))


async def test_it_carries_nobody_elses_names_or_words(world):
    ada, bo = await world.battle(["Ada", "Quillon"], scenario_file=("strait.toml", SCENARIO))
    await bo.tap("page", value="more")
    await bo.fill_in("name", name="Quillon II")
    await world.all_ready([ada, bo])
    await bo.concede()
    await retries.play_from(world.services, ada.player, 1, 1, "B")
    await ada.tap("ready", await ada.run_in_dm("airship orders"))
    assert await world.round(2) == 2
    tables = {"matches": "id", "battles": "match", "rounds": "match", "drafts": "match"}
    source, retry = (
        str(
            [sql(world, f"SELECT * FROM {table} WHERE {key} = ?", n) for table, key in tables.items()]
        ).lower()
        for n in (1, 2)
    )
    for trace in (WORD, str(bo.id), str(world.moderator.id)):
        assert trace in source and trace not in retry


async def test_hard_thinks_apart_and_a_double_tap_plays_one_round(world, monkeypatch):
    ada, _ = await fought(world, rounds=1)
    services, seen, think = world.services, [], battles.ai_drafts

    def noting(*arguments):
        reading = asyncio.run_coroutine_threadsafe(world.round(2), loop)
        seen.append((threading.current_thread() is threading.main_thread(), reading.result(10)))
        return think(*arguments)

    loop = asyncio.get_running_loop()
    monkeypatch.setattr(battles, "ai_drafts", noting)
    await retries.play_from(services, ada.player, 1, 1, "A")
    await orders.confirm(services, Tap(2, 1, "A", ada.player), (await world.draft("A", 2)).fingerprint)
    both = await asyncio.gather(*(battles.play_on(services, 2, ada.player, Referee()) for _ in range(2)))
    assert [state.match.round for state in both] == [2, 2]
    assert seen[0] == (False, 1)  # The database answered while the AI thought.


async def test_one_that_is_over_is_deleted_after_a_month_with_its_review(world):
    ada, _ = await fought(world, rounds=1)
    await ada.run("airship learn")
    await concede_in_dm(ada)
    await retries.play_from(world.services, ada.player, 1, 1, "A")
    panel = await ada.tap("ready", await ada.run_in_dm("airship orders"))
    await concede_in_dm(ada)
    end = await ada.tap("ready", panel)
    assert "You lose this time" in text(end) and sql(world, "SELECT match FROM reviews") == [(3,)]
    for days, kept in ((28, [1, 2, 3]), (1, [1])):
        skip_time(world, days * DAY)
        await ada.run("airship play")  # This shows the bot that Discord's clock has moved too.
        await world.wait(DAY + MINUTE)
        assert [number for (number,) in sql(world, "SELECT id FROM matches ORDER BY id")] == kept
    assert not sql(world, "SELECT * FROM reviews") and not sql(world, "PRAGMA foreign_key_check")
    assert "no longer kept" in text(await ada.tap("retry", end))
