"""Someone who has no sight of a match gets no seat in it and no words into it, by any side way."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.backend import hide, rename, time_out
from tests.chat.lobby.friends import duel, friends, open_lobby
from tests.chat.test_rights import leaves, loses_the_channel
from tests.world import text


@pytest.mark.parametrize("mishap", [leaves, loses_the_channel, time_out])
async def test_they_get_no_seat_at_the_start_or_in_a_rematch(world, mishap):
    a, b, c = friends(world, 3)
    thread = await duel(world, a, b)
    await b.confirm("airship concede", thread)
    await open_lobby(world, a, b, c)
    mishap(world, b)
    await world.env.settle()
    assert "cannot see the match's channel" in text(await a.tap("rematch", world.ending(thread)))
    assert f"<@{b.id}>" in text(await a.tap("start"))
    await a.tap("start")
    assert await world.status(2) == "running" and not (await world.match(2)).seat_of(b.id)


async def test_their_new_name_stays_out_of_the_channel(world):
    a, _ = await world.battle()
    loses_the_channel(world, a)
    rename(world, a, "Let me back in")
    await a.run("airship settings", world.guild.create_text_channel("other"))
    await world.moderator.confirm("battle resolve")
    assert not world.posts("Let me back in")


async def test_they_can_still_say_no_to_an_offer(world):
    a, b = await world.battle()
    await a.run("airship offer", what="draw")
    time_out(world, b)
    assert "blocked" in text(await b.tap_in_dm("block_offer"))


async def test_a_match_that_moved_to_a_hidden_channel_stays_hidden_once_that_is_deleted(world):
    a, b, outsider = friends(world, 3)
    await world.moderator.run("battle pause", await duel(world, a, b))
    secret = world.guild.create_text_channel("secret")
    hide(world, secret, outsider)
    await world.moderator.run("battle resume", secret, match=1)
    await world.delete_channel(secret)
    assert "no match" in text(await outsider.run("airship replay", match=1))


async def test_those_who_are_asked_or_have_entered_need_not_read_the_history(world):
    a, _ = await world.battle()
    [friend], history = friends(world, 1), discord.Permissions(read_message_history=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(friend.id, OverwriteType.MEMBER, 0, history))
    await a.run("airship handover", friend=friend.member)
    assert "is yours" in text(await friend.tap_in_dm("take_ship"))
    await world.moderator.run("tournament new", name="Cup", format="league")
    await friend.tap("cup_join")
    assert "Cup" in text(await friend.run_in_dm("tournament standings"))


async def test_a_moderator_is_told_when_discord_did_not_confirm_their_rank(world):
    await open_lobby(world, *friends(world))
    world.env.inject_error("GET", "/applications/*/permissions", status=503, times=None)
    assert "could not check" in text(await world.moderator.tap("start"))
