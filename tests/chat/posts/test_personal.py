"""The DM is enough: what each captain is told, and how it looks on a lock screen."""

import re
from dataclasses import replace

from bot.engine.position import Board
from tests.resilience.mishaps import another_channel, requests_to
from tests.world import DAY, HOUR, controls, text


def first_line(message):
    """What a lock screen shows, which is nothing unless the message is plain text."""
    assert not message.flags.components_v2
    return re.sub("[\u200b\u200c\u2060]", "", message.content).splitlines()[0]


def asks_for_orders(captain):
    return captain.dm_with("ready") or captain.dm_with("page")


async def test_a_panel_arrives_as_a_line_of_text_and_closes_the_one_before(world):
    a, b = await world.started()
    before = len(world.env.http_requests)
    await world.all_ready([a, b])
    push = requests_to(world, a.user.dm_channel)[-1].json
    assert push["content"].startswith(
        "🧭 Match 1 vs Captain B, round 1: your orders, captain."
    ) and not push.get("flags")
    old, new = a.dms[-2:]
    assert new.id == a.panel.id and not new.content
    assert text(old) == "-# Match 1 · Set-up · closed" and not controls(old)
    assert "the round is closed" in text(b.dms[-2]) and not controls(b.dms[-2], "page")
    paths = [request.path for request in world.env.http_requests[before:]]
    assert sum("/channels/" in path for path in paths) <= 8


async def test_a_panel_links_to_its_rounds_post_after_the_last_ready_or_a_deadline(world, slow_pulse):
    a, b = await world.battle()
    assert f"/{world.round_post(0).id})" in text(a.panel)
    await world.wait(DAY)
    assert f"/{world.round_post(1).id})" in text(b.panel)


async def test_the_end_reaches_every_captain_with_points_and_a_rematch(world):
    a, b = await world.played()
    await b.concede()
    assert first_line(a.dms[-1]) == "🏆 You win! Match 1 is over."
    assert first_line(b.dms[-1]) == "🏁 You lose this time. Match 1 is over."
    assert "**Captain B** concedes" in text(a.dms[-1]) and re.search(r"\+\d+", text(a.dms[-1]))
    assert not asks_for_orders(a) and not asks_for_orders(b)

    await b.tap("rematch", b.dms[-1])
    assert (await world.match(2)).venue.guild == world.guild.id and b.id in await world.captains(2)


async def test_a_fallen_captain_is_told_why_and_later_how_it_ended(world):
    a, b, c = await world.battle(3)
    await world.arrange(A={"fire": {"bow": 3}, "damage": {"bow": 5}})
    await world.moderator.confirm("battle resolve")
    assert first_line(a.dms[-1]) == "💥 Your ship has fallen."
    assert "fire destroys the bow" in text(a.dms[-1]) and "Match 1" in text(a.dms[-1])
    assert not asks_for_orders(a) and asks_for_orders(c)
    await b.concede()
    assert "You lose" in first_line(a.dms[-1])


async def test_with_closed_dms_the_news_is_a_mention_of_that_captain_alone(world):
    a, b = await world.battle()
    a.close_dms()
    await b.concede()
    [mention] = world.posts("You win!")
    assert first_line(mention).startswith(f"<@{a.id}> 🏆") and controls(mention, "rematch")
    assert requests_to(world, world.channel)[-1].json["allowed_mentions"]["users"] == [a.id]
    assert b.dms_saying("You lose") and not world.posts("You lose")


async def test_captains_hear_of_a_resume_a_move_and_a_hand_over(world):
    a, b = await world.battle()
    await world.moderator.run("battle pause")
    await world.wait(HOUR)
    await world.moderator.run("battle resume")
    due = f"<t:{(await world.deadline()).timestamp():.0f}:"
    for captain in (a, b):
        assert "your match goes on" in first_line(captain.dms[-1]) and due in text(captain.dms[-1])

    await world.moderator.run("battle pause")
    other = another_channel(world)
    await world.moderator.run("battle resume", match=1)
    assert "has moved" in first_line(a.dms[-1]) and f"<#{other.id}>" in text(a.dms[-1])

    newcomer = world.person("Newcomer")
    await world.wait(HOUR)
    await world.moderator.run("battle replace", ship="A", newcomer=newcomer.member)
    assert "handed on" in first_line(a.dms[-1]) and not asks_for_orders(a)
    [welcome] = [message for message in newcomer.dms if message.content]
    assert first_line(welcome).startswith("🔁 You now command Albatross (A)")
    assert asks_for_orders(newcomer)


async def test_in_quiet_hours_everything_is_sent_silently(world, slow_pulse):
    a, b = await world.started()  # It starts at midnight UTC.
    await a.run("airship settings", time_zone="UTC", quiet_hours="22-8")
    seen = len(a.dms)
    await world.all_ready([a, b])
    await world.moderator.run("battle extend")
    assert [message.flags.suppress_notifications for message in a.dms[seen:]] == [True, True]
    assert not any(message.flags.suppress_notifications for message in b.dms)

    await world.wait(DAY / 2)
    await world.all_ready([a, b])
    assert not a.panel.flags.suppress_notifications

    await world.wait(DAY / 2)
    a.close_dms()
    await b.concede()
    assert world.posts("You win!")[0].flags.suppress_notifications


async def test_a_duels_panel_names_the_opponent_and_a_range_that_the_weather_cuts(world):
    a, b = await world.battle(["Ada", "*Bo*"])
    assert "Round 1 against \\*Bo\\*" in text(a.panel) and "Round 1 against Ada" in text(b.panel)
    weather = (await world.sky()).weather
    for card in ("fog", "fair"):
        sky = {"weather": replace(weather, active=card, die=6), "board": Board()}
        await world.arrange(position=sky, A={"at": (10, 10)}, B={"at": (20, 10)})
        assert ("guns reach 6 squares" in text(await a.run("airship orders"))) == (card == "fog")


async def test_a_first_placement_tells_of_the_beacon(world):
    a, _ = await world.started(scenario="beacon")
    assert "Hold the beacon" in text(a.panel)
