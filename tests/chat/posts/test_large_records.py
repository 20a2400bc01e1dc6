"""What keeps a large match cheap: how its rounds are stored, and where its record is made."""

import threading

from bot.engine import formats
from bot.engine.audit import first_difference
from bot.engine.record import PlayedRound
from tests.resilience.mishaps import sql
from tests.world import record_on


async def test_the_board_is_stored_once_and_a_record_is_made_off_the_loop_and_the_lock(world, monkeypatch):
    await world.battle(scenario="reef")
    [(stored,)] = sql(world, "SELECT played FROM rounds")
    assert "rocks" not in stored and "ruleset" not in stored

    seen, loop = set(), threading.current_thread()

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*arguments, **options):
            seen.add((name, threading.current_thread() is loop, world.services.db._lock.locked()))
            return work(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)

    await world.moderator.confirm("battle cancel")
    watch(PlayedRound, "completed_from")
    watch(formats, "dump_round")
    answer = await world.moderator.tap("replay")
    assert seen == {("completed_from", False, False), ("dump_round", False, False)}
    record = await record_on(answer)
    assert first_difference(record) is None
    assert record.rounds[0].position == await world.sky()
