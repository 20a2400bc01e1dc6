"""Places, seeding, seasons, a person's record, and the export."""

import csv
import io
import random
from dataclasses import astuple
from datetime import timedelta

import discord
import pytest

from bot.matches.personal import forget, note_name
from bot.model.match import Options
from bot.model.request import Refusal
from bot.solo.attempts import open_attempt
from bot.solo.battles import start_practice
from bot.standings import ladder
from bot.standings.export import as_text, results_csv, separator_for
from bot.standings.points import points_of
from tests.standings.sums import MISCOUNTED
from tests.use_cases import player


async def test_equal_points_share_a_place_and_seeding_follows_the_ladder(club):
    for user, mu in {1: 20, 2: 30, 3: 30.001, 4: 35}.items():
        await club.rate(user, mu)
    found = await ladder.of_season(club.services, club.guild)
    assert [(line.place, line.user) for line in found.places] == [(1, 4), (2, 2), (2, 3), (4, 1)]
    async with club.services.db.read() as tx:
        assert await ladder.seeding(tx, club.guild, [9, 1, 3, 8, 2, 4]) == [4, 3, 2, 1, 9, 8]
    await club.close_season(1)
    await club.rate(9, 20)
    async with club.services.db.read() as tx:
        assert await ladder.seeding(tx, club.guild, [8, 1, 2, 4, 9]) == [9, 4, 2, 1, 8]


async def test_a_closed_season_is_kept_and_a_running_match_counts_for_the_next(club):
    services = club.services
    with pytest.raises(Refusal, match="stays open"):
        await club.close_season(1)
    await club.duel(1, 2)
    running = await club.battle(2, 3)
    await club.close_season(1)
    assert await club.points() == {}
    await club.concede(running, 3)
    assert await club.points() == {2: 1138, 3: 927}
    with pytest.raises(Refusal, match="already closed"):
        await club.close_season(1)
    with pytest.raises(Refusal, match="no season 3"):
        await ladder.of_season(services, club.guild, 3)

    await forget(services, 1)
    await note_name(services, club.guild, 2, "Renamed")
    kept = await ladder.of_season(services, club.guild, 1)
    assert [(line.place, line.name, line.points) for line in kept.places] == [(2, "Renamed", 927)]
    rows = csv.DictReader(io.StringIO((await results_csv(services, club.guild, 2)).decode()))
    assert [(row["captain"], row["points_change"]) for row in rows] == [("Renamed", "138"), ("P3", "-73")]


async def test_head_to_head_counts_opponents_and_recent_results_go_by_the_finish(club):
    slow = await club.battle(1, 2, 3)
    await club.duel(1, 2)
    await club.concede(await club.battle(1, 4, 5, 6, teams="two"), 1, 4)
    club.now += timedelta(hours=1)
    await club.concede(slow, 1, 2)
    stats = await ladder.stats(club.services, 1, club.guild)
    assert [(one.user, one.won, one.lost) for one in stats.rivals] == [(2, 1, 1), (3, 0, 1), (5, 0, 1)]
    assert [(one.match, one.result) for one in stats.latest] == [(1, "lost"), (3, "lost"), (2, "won")]
    assert (await ladder.stats(club.services, 1, club.guild, asker=6)).rivals[0].user == 6
    assert (await ladder.stats(club.services, 1, guild=2)).rivals == []


async def test_the_record_against_the_ai_counts_duels_and_shows_practice_only_to_its_captain(club):
    for level in ("hard", "easy", "hard"):
        await club.concede((await start_practice(club.services, player(1), level, Options())).id, 1)
    await club.concede((await open_attempt(club.services, player(1), 1)).id, 1)
    await club.concede(await club.start(1, ai=["normal"]), 1)
    await club.concede(await club.start(1, 2, ai=["easy"], teams="two"), 1, 2)
    taken_over = await club.start(1, 2)
    await club.replace(taken_over, "B", None)
    await club.concede(taken_over, 1)

    async def record(guild, asker):
        return [astuple(one) for one in (await ladder.stats(club.services, 1, guild, asker)).against_ai]

    whole = [("easy", 0, 1, 0), ("normal", 0, 1, 0), ("hard", 0, 2, 0)]
    assert await record(None, 1) == await record(club.guild, 1) == whole
    assert await record(club.guild, 2) == [("normal", 0, 1, 0)]


async def test_every_page_of_a_ladder_agrees_with_sorting_it_whole_before_and_after_it_closes(club):
    rng, strengths = random.Random(1), {}
    for user in [*range(1, 36), *range(1, 36, 3)]:  # Some are rated twice, and many are level.
        strengths[user] = rng.choice([(25, 8), (20, 3), (rng.uniform(10, 40), rng.uniform(1, 8))])
        await club.rate(user, *strengths[user])
    await forget(club.services, 7)
    points = {user: points_of(strength) for user, strength in strengths.items() if user != 7}
    for closed in (False, True):
        # A closed season has the members' names, and these people were never seen in the server.
        order = sorted(points, key=lambda user: (-points[user], "" if closed else f"P{user}", user))
        lines = [(1 + sum(n > points[user] for n in points.values()), user, points[user]) for user in order]
        for number, user in enumerate(order):
            found = await ladder.of_season(club.services, club.guild, 1, page=None, reader=user)
            assert (found.page, found.last_page, found.own.place) == (number // 10, 3, lines[number][0])
            assert [(x.place, x.user, x.points) for x in found.places] == lines[found.page * 10 :][:10]
        assert (await ladder.of_season(club.services, club.guild, 1, page=99)).page == 3
        if not closed:
            await club.close_season(1)


async def test_the_kept_sums_follow_the_results_when_someone_with_a_long_history_is_forgotten(club):
    for rival in [2, 3, 4] * 4:
        await club.concede(await club.start(1, rival), rival)
    await club.duel(2, 3)
    running = await club.battle(1, 2)
    await forget(club.services, 1)
    async with club.services.db.read() as tx:
        assert not await tx.rows(MISCOUNTED)
        assert not await tx.rows("SELECT id FROM matches WHERE instr(state, ?) OR maker = 1", '"P1"')
    assert [one.user for one in (await ladder.stats(club.services, 2, club.guild)).rivals] == [3]
    assert (await club.match(running)).seats[0].ai


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+48", "-x", "@SUM(A1)", "007", "1e5", "3/4", "TRUE", "Fałsz", "May 5", "dec-1", "#N/A", "'x"],
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_stay_as_they_are():
    for name in ("Żaneta", "Player1", 'a, "b"', "May", "x;y", "船長", ""):
        assert as_text(name) == name
    assert as_text("a;=1+1,@b") == "a;'=1+1,'@b"


def test_every_language_of_discord_gets_the_separator_that_its_excel_expects():
    separators = {locale.value: separator_for("en", locale.value) for locale in discord.Locale}
    assert [separators[x] for x in ("en-US", "ja", "es-419", "pl", "de", "pt-BR")] == [*",,,;;;"]
    assert separator_for("pl", "en-US") == ";"
