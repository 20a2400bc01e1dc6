"""No everyday request or job reads the whole of a table that grows with the years."""

import re

from bot.solo import battles
from bot.store.transaction import Transaction
from tests.world import DAY

HISTORY = "matches|captains|entrants|battles|rounds|posts|results|reviews|tournaments|contestants"
# These read only the open tournaments, the newest five matches, and nothing.
BOUNDED = ("USING INDEX one_tournament_a_channel", "ORDER BY id DESC LIMIT 5", "IN ()")
CLOCK_WENT_BACK = "UPDATE matches SET saved_at = ?1 WHERE saved_at > ?1"  # That is not an everyday event.


async def test_no_query_scans_the_history(world, monkeypatch):
    asked = {}

    def noting(real):
        def ask(tx, sql, *values):
            asked[sql] = values
            return real(tx, sql, *values)

        return ask

    monkeypatch.setattr(Transaction, "rows", noting(Transaction.rows))
    monkeypatch.setattr(Transaction, "run", noting(Transaction.run))
    a, b = await world.played()
    await b.concede()
    await a.tap("review")
    for page in ("play", "matches", "ladder", "stats", "board"):
        await a.run(f"airship {page}")
    await world.moderator.run("tournament new", name="Cup", format="knockout")
    await a.run("tournament standings")
    await a.run("airship learn")
    await a.tap("concede_now", await a.run_in_dm("airship concede"))
    await world.restart(down=40 * DAY)
    await a.run("airship play")
    await battles.delete_old(world.services)
    await a.confirm("airship forget")
    monkeypatch.undo()

    assert "DELETE FROM entrants WHERE match = ?" in asked
    async with world.services.db.read() as tx:
        plans = {sql: await tx.rows(f"EXPLAIN QUERY PLAN {sql}", *values) for sql, values in asked.items()}
    scans = [
        (sql, step["detail"])
        for sql, plan in plans.items()
        for step in plan
        if sql != CLOCK_WENT_BACK
        and re.match(rf"SCAN (TABLE )?({HISTORY})\b", step["detail"])
        and not any(bound in f"{sql} {step['detail']}" for bound in BOUNDED)
    ]
    assert not scans, scans
