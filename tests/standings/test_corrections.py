"""A correction leaves the ladder, the stats and the export as if it had been the result."""

import csv
import io
from datetime import timedelta

import pytest

from bot.matches import moderation as battle
from bot.matches.personal import forget
from bot.model.match import UnreadableMatch
from bot.model.request import Refusal
from bot.standings import ladder
from bot.standings.export import results_csv
from bot.store import ladders
from bot.store.database import Database
from bot.store.ladders import Rating
from tests.standings.sums import MISCOUNTED
from tests.tournaments.cup import CHANNEL, GUILD, MODERATOR, Cup


@pytest.fixture
async def twin(tmp_path, no_lots):
    """A second bot, in which the duel has the right result from the start."""
    db = Database(tmp_path / "twin.sqlite3")
    await db.open()
    yield Cup(db)
    await db.close()


async def fight(cup, one, other, drawn=False):
    await cup.play(one, other)
    await (cup.draw if drawn else cup.beat)(one, other)


async def exported(cup, *columns):
    rows = csv.DictReader(io.StringIO((await results_csv(cup.services, GUILD)).decode("utf-8-sig")))
    return [" ".join(row[column] for column in columns).strip() for row in rows]


async def standings(cup):
    rows = await exported(cup, "match", "captain", "place", "result", "points_change", "points", "rated")
    places = await cup.sql("SELECT * FROM season_places")
    assert not await cup.sql(MISCOUNTED)
    return (
        sorted(rows),
        places,
        await cup.sql("SELECT user, round(mu, 9), round(sigma, 9), matches FROM ratings"),
    )


async def close_season(cup):
    podium = ladder.Podium(guild=GUILD, season=1, language="en")
    await ladder.close_season(cup.services, podium, CHANNEL, MODERATOR)


async def forget_a_later_opponent(cup):
    await forget(cup.services, 3)


async def close_and_forget(cup):
    await close_season(cup)
    await forget(cup.services, 3)


async def strip_to_format_3(cup):
    kept_since = [
        f"'$.scoring.{x}'" for x in ("places", "idle", "entrants[0].strength", "entrants[1].strength")
    ]
    await cup.sql(f"UPDATE matches SET state = json_remove(state, {', '.join(kept_since)})")
    await cup.sql("UPDATE results SET finished_at = sequence, sequence = 0")


@pytest.mark.parametrize(
    ("meanwhile", "drawn"),
    [(forget_a_later_opponent, False), (close_and_forget, False), (strip_to_format_3, True)],
)
async def test_the_ladder_is_as_if_the_correction_had_been_the_result(cup, twin, meanwhile, drawn):
    for bot in (cup, twin):
        await bot.start("league", 4)
        if meanwhile is not strip_to_format_3:
            async with bot.services.db.write() as tx:  # No result explains it, as with a rating of format 1.
                await ladders.save_rating(tx, GUILD, Rating(3, "P3", 35, 3, 9))
        # The clock stands still, and the duels do not end in the order of their numbers.
        await fight(bot, 3, 2)
        await (fight(bot, 1, 2) if bot is cup else fight(bot, 2, 1, drawn))
        await fight(bot, 3, 1)
        await fight(bot, 2, 4)
        await meanwhile(bot)
        await fight(bot, 4, 1)
    assert await standings(cup) != await standings(twin)
    await cup.rule(2, 1, drawn=drawn)
    assert await standings(cup) == await standings(twin)
    assert (await exported(cup, "ruled")).count("yes") == 2


async def test_a_correction_gives_points_only_to_those_who_could_have_earned_them(cup):
    await cup.start("league", 3)
    await cup.play(1, 2)
    await cup.rounds((1, 2), 3, present=[1])  # The first only looks, and the second forfeits.
    assert await cup.sql("SELECT user, matches FROM ratings") == [(2, 1)]
    await cup.rule(2, 1)
    assert await cup.sql("SELECT user, matches FROM ratings") == [(1, 1)]


async def test_a_correction_that_cannot_be_followed_through_changes_nothing(cup):
    await cup.start("league", 3)
    await fight(cup, 1, 2)
    await fight(cup, 1, 3)
    before = await standings(cup)
    await cup.sql("UPDATE matches SET state = '{' WHERE id = ?", (await cup.duel(1, 3)).id)
    with pytest.raises(UnreadableMatch):
        await cup.rule(2, 1)
    assert await standings(cup) == before and (await cup.state()).pairing(1, 2).result.winner == 1


async def test_duels_that_were_not_fought_out_are_counted_unrated_and_can_be_corrected_for_a_week(cup):
    await cup.start("league", 3)
    await cup.rule(1, 2)
    await cup.rounds((1, 3), 3)
    for _ in range(2):
        await battle.cancel(cup.services, (await cup.duel(2, 3)).id, MODERATOR)
    await cup.check_ended(1)
    await cup.wait_until(cup.now + timedelta(days=6))
    await cup.rule(3, 2)
    await cup.rule(2, 1, drawn=True)
    assert await exported(cup, "captain", "result", "rated", "ruled") == [
        *("P1 drawn no yes", "P2 drawn no yes", "P1 lost no no", "P3 lost no no"),
        *("P3 won no yes", "P2 lost no yes"),
    ]
    assert (await cup.state()).champion == 3 and await cup.sql("SELECT * FROM ratings") == []
    await cup.wait_until(cup.now + timedelta(days=1))
    with pytest.raises(Refusal, match="results are final"):
        await cup.rule(2, 3)
