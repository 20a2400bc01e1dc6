"""Which match an answer is about, and getting a finished match's seed and record again."""

import hashlib
from dataclasses import replace

from bot.engine.formats import dump_record
from bot.engine.record import LaterSeed
from bot.matches import viewing
from bot.store import battles
from tests.backend import as_bot
from tests.chat.lobby.friends import duel, friends
from tests.resilience.mishaps import another_channel
from tests.world import controls, files, record_on, text


async def test_a_newcomer_chooses_between_their_own_practice_and_the_channels_finished_match(world):
    _, b = await world.started()
    await b.concede()
    newcomer = world.person("Newcomer")
    assert "Match 1" in text(await newcomer.run("airship board"))
    await newcomer.run("airship practice")
    for command in ("board", "replay"):
        question = await newcomer.run(f"airship {command}")
        assert [control.match for control in controls(question)] == [1, 2]
        answer = text(await newcomer.tap(command, question, match=2))
        assert "Practice duel" in answer and "Match 1" not in answer
    await newcomer.tap("concede_now", await newcomer.run_in_dm("airship concede"))
    assert "Practice duel" in text(await newcomer.run_in_dm("airship replay"))
    assert "Match 1" in text(await b.run("airship replay"))


async def test_in_a_channel_its_own_finished_match_is_offered_beside_those_in_its_threads(world):
    _, stranger = await world.started()
    await stranger.concede()
    a, b, onlooker = friends(world, 3)
    await duel(world, a, b)
    assert [control.match for control in controls(await onlooker.run("airship board"))] == [1, 2]
    await b.concede()
    question = await b.run("airship replay")
    assert [control.match for control in controls(question)] == [1, 2]


async def test_a_match_speaks_its_makers_language(world, speak):
    speak("pl")
    await world.moderator.run("battle new")
    speak("en-US")
    assert "Witaj na pokładzie" in text(await world.person("Guest").tap("join", world.posts()[0]))


async def test_concede_asks_which_when_a_practice_duel_may_be_meant(world):
    a, _ = await world.started()
    await a.run("airship practice")
    question = await a.run("airship concede")
    assert [control.match for control in controls(question)] == [1, 2]
    answer = await a.tap("concede_now", await a.tap("concede", question, match=2))
    assert "Practice duel" in text(answer)
    assert [await world.status(number) for number in (1, 2)] == ["running", "finished"]


async def test_every_answer_about_a_match_names_it(world):
    a, _ = await world.battle()
    for command in ("orders", "board", "replay", "rules", "concede"):
        assert "Match 1" in text(await a.run_in_dm(f"airship {command}")), command
    assert "Match 1 in <#" in text(await a.run("airship board", round=9))
    for command in ("extend", "resolve", "pause", "pause", "resume", "cancel"):
        assert "Match 1" in text(await world.moderator.run(f"battle {command}")), command


async def test_commands_are_named_by_mention_also_after_a_restart(world):
    await world.started(language="pl")
    await world.restart()
    await world.moderator.run("battle pause")
    battle = dict(world.services.commands)["battle"]
    assert world.posts(f"moderator nie użyje </battle resume:{battle}>")


async def test_a_finished_matchs_seed_and_record_can_be_fetched_with_closed_dms_and_no_post(world):
    a, b = await world.battle()
    a.close_dms()
    await b.concede()
    await world.delete_channel(world.channel)
    another_channel(world)
    await world.started()

    for asker in (a, world.moderator):
        answer = await asker.run("airship replay", match=1)
        record = await record_on(answer)
        assert record.seed in text(answer)
        assert hashlib.sha256(bytes.fromhex(record.seed)).hexdigest() == await world.commitment()
    assert files(await a.run_in_dm("airship replay"))
    for number in (1, 99):
        refusal = await world.person("Stranger").run("airship replay", match=number)
        assert f"no match {number} that you can see" in text(refusal)


async def test_a_match_under_way_gives_out_no_seed_first_or_later(world, monkeypatch):
    a, b = await world.played()
    stored, later = battles.stored_record, "ab" * 32

    async def resealed(tx, match_id):
        return replace(
            await stored(tx, match_id), later_seeds=(LaterSeed(from_round=2, seed=later, commitment="c"),)
        )

    monkeypatch.setattr(battles, "stored_record", resealed)
    async with world.services.db.read() as tx:
        first = (await stored(tx, 1)).seed.hex()
    _, public = await as_bot(world, viewing.record_so_far(world.services, 1))
    assert public.later_seeds and first not in dump_record(public) and later not in dump_record(public)
    answer = await a.run("airship replay", match=1)
    assert not files(answer) and first not in text(answer) and not controls(answer)

    await b.concede()
    record = (await files(await a.run("airship replay"))["airship-battle-1.json"].read()).decode()
    assert first in record and later in record
