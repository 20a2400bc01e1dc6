"""Forgetting reaches into a match that cannot be read, and a bug of ours is not taken for one."""

import json

import pytest

from bot.model.match import Match
from tests.matches.people.traces import SCENARIO, WORD, found_in
from tests.resilience.mishaps import sql
from tests.world import text

SPOILT = {
    "a field of a newer release": """replace(state, '"forced":', '"from_the_future":1,"forced":')""",
    "cut off": "substr(state, 1, length(state) - 9)",
}


@pytest.mark.parametrize("how", SPOILT)
async def test_forget_scrubs_one_person_from_an_unreadable_match_and_nothing_else(world, how):
    leaver, other = await world.battle(['Lea"ver}', "Other"])
    sql(world, f"UPDATE matches SET state = {SPOILT[how]}")
    [(before,)] = sql(world, "SELECT state FROM matches")

    await leaver.confirm("airship forget")

    [(state,)] = sql(world, "SELECT state FROM matches")
    assert str(leaver.id) not in state and "ver}" not in state
    assert before[before.index('{"ship":"B"') : before.index('"entrants"')] in state
    assert state.endswith(before[before.rindex(f'{{"user":{other.id}') :])
    assert sql(world, "SELECT user FROM captains") == [(other.id,)]
    assert sql(world, "SELECT ship FROM drafts") == [("B",)]


@pytest.mark.parametrize("how", SPOILT)
async def test_an_unreadable_match_loses_the_words_of_a_forgotten_persons_scenario(world, how):
    await world.started(scenario_file=("strait.toml", SCENARIO))
    sql(world, f"UPDATE matches SET state = {SPOILT[how]}")
    await world.moderator.confirm("airship forget")
    assert not found_in(world.settings.data_dir, (world.moderator.id, WORD))


async def test_the_scrubbed_match_goes_on_once_it_can_be_read(world):
    leaver, other = await world.battle()
    sql(world, f"UPDATE matches SET state = {SPOILT['a field of a newer release']}")
    await leaver.confirm("airship forget")
    [(state,)] = sql(world, "SELECT json_remove(state, '$.timing.from_the_future') FROM matches")
    assert json.loads(state)["seats"][0] == {"ship": "A", "ai": "normal"}

    sql(world, "UPDATE matches SET state = json_remove(state, '$.timing.from_the_future')")
    await world.all_ready([other])
    assert await world.round() == 2


async def test_a_bug_while_loading_is_logged_with_its_traceback(world, monkeypatch, logged_errors):
    a, _ = await world.battle()
    with monkeypatch.context() as patch:
        patch.setattr(Match, "model_validate", lambda _: len(None))
        answer = await a.run_in_dm("airship orders")
    assert "went wrong on my side" in text(answer)
    [logged] = logged_errors.take()
    assert "Traceback" in logged and "TypeError" in logged
    assert await world.status() == "running"
