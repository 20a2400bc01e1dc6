"""The ladder through the real bot."""

import csv
import io
import re
from zipfile import ZipFile

import discord

from bot.engine.position import Board
from tests.backend import deny, rename, take_roles
from tests.resilience.mishaps import sql
from tests.world import actions, controls, files, text


async def ladder(person):
    return re.findall(r"\*\* Captain (.) · (\d+) · (\d+) match", text(await person.run("airship stats")))


async def test_a_free_for_all_is_ranked_by_who_lasted_and_counts_once(world):
    a, b, c = await world.played(3)
    await b.concede()
    first, second = [await a.run("airship concede") for _ in range(2)]
    await a.tap("concede_now", first)
    assert "over" in text(await a.tap("concede_now", second))
    await world.restart()
    places = await ladder(a)
    assert [(name, matches) for name, _, matches in places] == [("C", "1"), ("A", "1"), ("B", "1")]
    assert int(places[0][1]) > int(places[1][1]) > int(places[2][1])
    assert "Won 1 · lost 0 · drawn 0" in text(await c.run("airship stats"))


async def test_a_draw_is_a_draw_for_both(world):
    a, b = await world.battle()
    bow = {"damage": {"bow": 2}}
    await world.arrange(
        position={"board": Board()},
        A={"at": (10, 10), "heading": "E", **bow},
        B={"at": (12, 10), "heading": "W", **bow},
    )
    await world.all_ready([a, b])
    assert "drawn 1" in text(await a.run("airship stats"))
    assert len({points for _, points, _ in await ladder(a)}) == 1


async def duel(world, names=2, **options):
    """Play round 1, and let the second captain concede."""
    a, b = await world.played(names, **options)
    await b.concede()
    return a, b


async def test_a_match_tells_its_points_and_a_season_is_exported_closed_and_looked_up(world):
    a, b = await duel(world, ["=Ann()", "Bob"])
    assert "Rated for the ladder" in text(world.posts("dice are sealed")[0])
    assert "Bob: **−73**, now 927" in text(world.ending())
    assert "Your ladder points: **+138**, now 1138." in text(a.dms[-1])
    stats = text(await a.run("airship stats", player=b.member))
    assert "Loss **−73** · match 1" in stats and "=Ann() · **0–1–0**" in stats

    data = await files(await world.moderator.run("battle export"))["airship-results.csv"].read()
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert [(row["match"], row["captain"], row["result"], row["discord_id"]) for row in rows] == [
        ("1", "'=Ann()", "won", f"'{a.id}"),
        ("1", "Bob", "lost", f"'{b.id}"),
    ]

    first, second, third = [await world.moderator.run("battle season") for _ in range(3)]
    await world.moderator.tap("never_mind", first)
    assert not world.told("Podium")
    await world.restart()
    await world.moderator.tap("close_season", second)
    assert "already closed" in text(await world.moderator.tap("close_season", third))
    [podium] = world.told("Podium")
    assert "Season 1 is over" in text(podium) and "🥈 **Bob** · 927 points" in text(podium)
    assert "No rated match" in text(await b.run("airship ladder"))
    for kept in (await b.run("airship ladder", season=1), await b.tap("ladder", podium)):
        assert "Your place: **2**, with 927 points" in text(kept)
    assert "in a server" in text(await b.run_in_dm("airship ladder"))


async def test_a_podium_outlasts_an_outage_of_discord_and_a_crash(world):
    sql(world, "INSERT INTO ratings VALUES (?, 1, 'Ann', 30, 3, 2)", world.guild.id)
    question = await world.moderator.run("battle season")
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503, times=None)
    assert "Season 1 is closed." in text(await world.moderator.tap("close_season", question))
    await world.restart()
    assert not world.told("Podium")
    world.end_faults()
    await world.wait(10 * 60)
    [podium] = world.told("Podium")
    assert f"<@{world.moderator.id}> closed it" in text(podium)


async def test_it_all_reads_in_polish(world, speak, pictures):
    speak("pl")
    world.furnish("pl")
    a, _ = await duel(world, language="pl")
    assert world.posts("Partia rankingowa") and world.posts("**+138**, teraz 1138")
    assert "Twoje punkty rankingowe: **+138**" in text(a.dms[-1])
    assert "Bilans z rywalami" in text(await a.run("airship stats"))
    assert "Twoje miejsce: **1** (1138 punktów)" in text(await a.run("airship ladder"))
    data = await files(await world.moderator.run("battle export"))["airship-results.csv"].read()
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=";")
    assert [(row["points"], row["rated"]) for row in rows] == [("1138", "yes"), ("927", "yes")]
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=400001)
    refused = await world.moderator.run("battle export")
    assert "Discord odrzucił plik" in text(refused) and not files(refused)
    await world.moderator.confirm("battle season")
    assert world.posts("Koniec sezonu 1")


async def test_an_export_that_is_too_large_to_upload_comes_zipped(world, monkeypatch):
    await duel(world)
    plain = await files(await world.moderator.run("battle export"))["airship-results.csv"].read()
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 99, lambda *_: None))
    packed = await files(await world.moderator.run("battle export"))["airship-results.csv.zip"].read()
    assert ZipFile(io.BytesIO(packed)).read("airship-results.csv") == plain


def greyed(page):
    return [control.page for control, button in controls(page).items() if button.get("disabled")]


async def test_a_long_ladder_pages_and_is_posted(world):
    me = world.person("Me")
    for n in range(25):
        user, name = (me.id, "Me") if n == 21 else (1000 + n, f"P{n}")
        sql(world, "INSERT INTO ratings VALUES (?, ?, ?, ?, 3, 2)", world.guild.id, user, name, 50 - n)
    page = await me.run("airship ladder")
    assert "**10.**" in text(page) and "**11.**" not in text(page) and "Your place: **22**" in text(page)
    assert greyed(page) == ["back"]
    page = await me.tap("ladder_page", page, page="own")
    assert "**22.** Me · 1800 · 2 matches 👈" in text(page) and "next" in greyed(page)
    page = await me.tap("ladder_page", page, page="back")
    assert "Page 2 of 3" in text(page)

    deny(world, world.channel, "send_messages")
    assert "Send Messages" in text(await me.tap("ladder_post", page))
    deny(world, world.channel)
    assert not controls(await me.tap("ladder_post", page))
    [post] = world.posts("Ladder · season 1")
    assert "**11.** P10" in text(post) and "Your place" not in text(post)
    assert "not on this ladder" in text(await world.moderator.tap("ladder", post))


async def test_names_follow_a_rename_into_posts_and_the_ladder(world, pictures):
    a, b = await world.battle()
    rename(world, a, "Seen in the channel")
    await a.run("airship stats")
    assert "Seen in the channel" in text(world.post)

    rename(world, b, "Plays by DM")
    await world.wait(15 * 60)
    await world.all_ready([b, a])
    assert "Plays by DM" in text(world.post) and "Captain B" not in text(world.post)

    await a.concede()
    rename(world, b, "Never came back")
    assert "**1.** Never came back" in text(await a.run("airship ladder"))


async def test_a_replaced_captain_and_an_idle_successor_are_both_told(world):
    _a, b = await world.played()
    successor = world.person("Successor")
    await world.moderator.run("battle replace", ship="B", newcomer=successor.member)
    await successor.concede()
    ending = world.ending()
    assert "Captain B: **−73**" in text(ending) and "Successor: not rated" in text(ending)
    assert "Your ladder points: **−73**" in text(b.dms[-1])
    assert "played no round" in text(successor.dms[-1])
    assert controls(successor.dms[-1], "rematch")
    assert "is over" in text(b.dms[-1]) and actions(b.dms[-1]) == ["review", "replay"]


async def test_a_season_closes_only_on_the_podium_shown_and_for_someone_who_still_moderates(world):
    sql(world, "INSERT INTO ratings VALUES (?, 1, 'Ann', 30, 3, 2)", world.guild.id)
    stale = await world.moderator.run("battle season")
    sql(world, "INSERT INTO ratings VALUES (?, 2, 'Bob', 20, 3, 2)", world.guild.id)
    assert "podium has changed" in text(await world.moderator.tap("close_season", stale))
    question = await world.moderator.run("battle season")
    take_roles(world, world.moderator)
    assert "Only a moderator" in text(await world.moderator.tap("close_season", question))
    assert "**1.** Ann" in text(await world.moderator.run("airship ladder"))
