import re

from bot.matches import listing
from tests.backend import hide
from tests.chat.lobby.friends import duel, friends, open_lobby
from tests.world import actions, controls, labels, parts, text


def listed(page):
    return [int(number) for number in re.findall(r"\*\*\[?Match (\d+)", text(page))]


async def test_the_list_has_yours_first_then_the_servers_then_the_finished(world):
    a, b, c, d = friends(world, 4)
    assert "No match is open" in text(await a.run("airship matches"))
    await duel(world, c, d)
    await c.concede()
    await duel(world, c, d)
    await duel(world, a, b)
    await world.all_ready([a])
    await duel(world, a, c)
    await open_lobby(world, d)
    await b.run("airship challenge", opponent=a.member)
    hidden = world.guild.create_text_channel("hidden")
    hide(world, hidden, a)
    await world.moderator.run("battle new", hidden)

    page = await a.run("airship matches")
    assert listed(page) == [4, 6, 3, 5, 2] and text(page).count("It waits for you") == 2
    assert "Ada vs Bo\nAwaited: Bo\nOrders are due <t:" in text(page)
    assert {"orders", "accept_seat", "join", "follow"} <= set(actions(page))
    await world.restart()
    page = await a.tap("matches", page, value="1")
    assert listed(page) == [1] and "Set-up · 🏆 won by Di" in text(page)
    assert "seed" in text(await a.tap("replay", page))
    assert listed(await a.run_in_dm("airship matches")) == [4, 6, 3]

    page = await world.moderator.run("battle list")
    assert listed(page) == [5, 6, 7, 2, 3] and "Cy vs Di\nAwaited: Cy, Di\nOrders are due" in text(page)
    assert listed(await world.moderator.tap("matches", page, value="1")) == [4, 1]


async def test_a_long_history_is_read_only_as_far_as_the_page_needs(world, monkeypatch):
    monkeypatch.setattr(listing, "_BATCH", 3)
    a, b, c = friends(world, 3)
    for _ in range(11):
        await duel(world, a, b)
        await a.concede()
    page = await c.run("airship matches")
    assert listed(page) == [11, 10, 9, 8, 7] and text(page).endswith("Page 1")
    page = await c.tap("matches", page, value="1")
    assert listed(page) == [6, 5, 4, 3, 2] and text(page).endswith("Page 2 of 3")
    assert listed(await c.tap("matches", page, value="2")) == [1]
    assert listed(await a.tap("matches", await a.run_in_dm("airship matches"), value="1")) == [6, 5, 4, 3, 2]


async def test_a_follower_hears_of_each_round_and_the_result_until_they_stop(world):
    a, b, c, d = friends(world, 4)
    await duel(world, a, b)
    assert "Match 1 in" in text(await c.run("airship board"))
    for onlooker in (c, d):
        await onlooker.tap("follow", await onlooker.run("airship matches"), value="on")
    assert controls(await c.run("airship matches"), "follow", value="off")
    await world.all_ready([a, b])
    assert "Match 1 · Round 1" in text(c.dms[-1]) and controls(c.dms[-1], "board")
    await d.tap("unfollow", d.dms[-1])
    await a.concede()
    assert "Round 1 · 🏆 won by Bo" in text(c.dms[-1]) and not any("won" in text(dm) for dm in d.dms)


async def test_a_follower_who_can_no_longer_see_the_channel_hears_no_more(world):
    a, b = await world.started()
    [c] = friends(world, 1)
    await c.tap("follow", await c.run("airship matches"), value="on")
    hide(world, world.channel, c)
    await world.all_ready([a, b])
    await a.concede()
    assert not c.dms


async def test_following_a_polish_match_leaves_an_english_list_english(world):
    a, b, c = friends(world, 3)
    await world.moderator.run("battle settings", language="pl")
    await duel(world, a, b)
    await c.tap("follow", await c.run("airship matches"), value="on")
    assert any("Stop following" in labels(seen) for seen in world.channel.history(viewer=c.member))


async def test_a_page_of_full_matches_with_the_longest_names_fits_one_message(world):
    captains = [world.person(f"{n}" + "*." * 15) for n in range(6)]
    for maker in captains:
        await open_lobby(world, maker, *(captain for captain in captains if captain is not maker))
        await maker.tap("start")
    page = await world.moderator.run("battle list")  # Every answer is checked against Discord's limits.
    assert len(listed(page)) == 5 and len(parts(page)) <= 40
