"""A command acts on the match of the place where it is typed, or else asks."""

import pytest

from bot.chat.needs import NEEDS
from tests.chat.every_request import ABOUT_NO_ONE_MATCH, commands, options_of
from tests.chat.lobby.friends import duel, friends, open_lobby
from tests.resilience.mishaps import another_channel, visit
from tests.world import controls, text


@pytest.mark.parametrize("ended", [False, True])
async def test_no_command_in_a_matchs_thread_turns_to_another_match_unasked(world, ended):
    a = world.moderator
    b, c, d = friends(world, 3)
    await open_lobby(world, a, b, *([] if ended else [c]))
    await a.tap("start")
    thread = world.channel.threads[-1]
    await a.confirm("airship concede", thread)
    await duel(world, a, d)
    await d.run("airship offer", world.channel.threads[-1], what="draw")
    other, told = await world.match(2), len(d.dms)

    for name in sorted(commands(world).keys() - ABOUT_NO_ONE_MATCH):
        answer = await a.run(name, thread, **options_of(commands(world)[name], c.member))
        asks = controls(answer, match=2) and "mean another" in text(answer)
        assert asks or not (controls(answer, match=2) or "Match 2" in text(answer)), name
    assert await world.match(2) == other and len(d.dms) == told
    assert NEEDS.keys() >= ABOUT_NO_ONE_MATCH

    await a.tap("offer", await a.run("airship offer", thread, what="draw"), match=2)
    assert await world.status(2) == "finished"


async def test_a_tournament_command_keeps_to_its_channels_tournament_even_if_that_is_over(world):
    [a], other = friends(world, 1), world.guild.create_text_channel("other")
    await world.moderator.run("tournament new", name="Old", format="league")
    await world.moderator.confirm("tournament cancel")
    await world.moderator.run("tournament new", other, name="New", format="league")
    await a.tap("cup_join", world.post_with("cup_join", other))
    assert "over" in text(await a.run("tournament withdraw"))
    assert "off the sign-up" in text(await a.run("tournament withdraw", other))


@pytest.mark.parametrize("place", ["of an ended match", "of a challenge", "of nothing"])
async def test_an_offer_is_made_at_once_only_in_its_matchs_own_place(world, place):
    a, b = await world.battle() if place == "of an ended match" else friends(world)
    rival = world.person("Rival")
    thread = await duel(world, a, rival)
    await rival.run("airship offer", thread, what="draw")
    number, channel = 1, world.channel
    if place == "of an ended match":
        number = 2
        await b.concede()
    elif place == "of a challenge":
        await a.run("airship challenge", opponent=b.member)
    else:
        channel = world.guild.create_text_channel("other")
    assert "mean another" in text(await a.run("airship offer", channel, what="draw"))
    assert await world.status(number) == "running"


async def test_resume_asks_before_it_moves_a_match_in_beside_a_paused_one(world):
    home, thread = world.channel, await duel(world, *friends(world))
    await world.moderator.run("battle pause", thread)
    lost = another_channel(world)
    await world.started()
    visit(world, home)
    await world.delete_channel(lost)
    assert "mean another" in text(await world.moderator.run("battle resume"))
    assert await world.status(2) == "paused"
