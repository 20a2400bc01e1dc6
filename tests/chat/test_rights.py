"""One rule says who may see and do what. It is held here over every command and every action."""

import random

import discord
import pytest
from simcord.backend.command_access import command_access
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.needs import NEEDS
from bot.chat.router import HANDLERS
from bot.chat.ui.controls import Control
from tests.backend import hide, manage_messages_in, open_thread, tap_any, time_out
from tests.chat.every_request import (
    FOR_MODERATORS,
    OPEN_TO_ALL,
    commands,
    controls_of,
    member_menus,
    options_of,
)
from tests.resilience.mishaps import dump
from tests.world import MODERATING, controls, text

NO_SIGHT, CANNOT_TELL = "only for those who are on its server", "could not check the permissions"


def leaves(world, person):
    world.guild.remove_member(person.member)


def loses_the_channel(world, person):
    hide(world, world.channel, person)


def cannot_be_looked_up(world, person):
    world.env.inject_error("GET", f"/guilds/*/members/{person.id}", status=503, times=None)


def has_an_unavailable_server(world, person):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})


MISHAPS = {
    leaves: NO_SIGHT,
    loses_the_channel: NO_SIGHT,
    time_out: NO_SIGHT,
    cannot_be_looked_up: CANNOT_TELL,
    has_an_unavailable_server: CANNOT_TELL,
}


async def match_and_sign_up(world):
    captains = await world.played()
    await world.moderator.run("tournament new", name="Cup", format="league")
    await captains[0].tap("cup_join")
    return captains


def all_that_others_see(world):
    stored = {line for line in dump(world) if "sqlite_sequence" not in line}  # A post may be redrawn.
    return stored, [(post.id, text(post)) for post in world.posts()]


async def test_every_command_and_action_has_its_row(world):
    assert NEEDS.keys() == {*commands(world), *member_menus(world), *HANDLERS}
    assert {name for name, takes in NEEDS.items() if takes.need == "nothing"} == OPEN_TO_ALL


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_a_captain_without_sight_gets_nothing_by_any_button_or_command(world, mishap):
    a, b = await match_and_sign_up(world)
    old_dm = a.dms[0]
    mishap(world, a)
    await world.env.settle()
    before = all_that_others_see(world)

    for control in controls_of(match=1, round=2):
        if control.action not in OPEN_TO_ALL:
            answer = await tap_any(a, control, old_dm)
            in_a_dm = control.action in FOR_MODERATORS and not control.match  # No DM has a moderator.
            reason = "Only a moderator" if in_a_dm else MISHAPS[mishap]
            assert reason in text(answer) and not controls(answer), control.action
    for name in [] if mishap is leaves else a.user.available_commands():  # A leaver has no commands.
        if name not in (*OPEN_TO_ALL, "airship daily"):  # In a DM, that starts a battle of one's own.
            answer = text(await a.run_in_dm(name, **options_of(commands(world)[name], b.user, match=1)))
            assert "Captain B" not in answer and "Round" not in answer, name
    assert all_that_others_see(world) == before


@pytest.mark.parametrize("mishap", [leaves, loses_the_channel, time_out])
async def test_someone_without_sight_gets_no_news_and_no_seat_but_may_still_get_out(world, mishap):
    a, b = await world.battle()
    follower, friend = world.person("Follower"), world.person("Friend")
    await follower.tap("follow", await follower.run("airship matches"))
    await b.run("airship handover", friend=friend.member)
    for person in (a, follower, friend):
        mishap(world, person)
    assert NO_SIGHT in text(await friend.tap_in_dm("take_ship"))
    await world.moderator.run("battle replace", ship="B", newcomer=friend.user)
    assert await world.captains() == [a.id, b.id]

    had = [len(person.dms) for person in (a, follower)]
    await world.moderator.confirm("battle resolve")
    assert b.panels(2) and [len(person.dms) for person in (a, follower)] == had
    await tap_any(a, Control("concede_now", 1), a.dms[0])
    assert await world.status() == "finished"


async def test_a_follower_is_not_dropped_while_discord_does_not_say_who_they_are(world):
    captains = await world.battle()
    follower = world.person("Follower")
    await follower.tap("follow", await follower.run("airship matches"))
    cannot_be_looked_up(world, follower)
    await world.all_ready(captains)
    await world.wait(600)
    assert not follower.told("Followed")
    world.end_faults()
    await world.all_ready(captains)
    assert len(follower.told("Followed")) == 1


@pytest.mark.parametrize("hidden", [True, False])
async def test_power_in_one_channel_gives_none_over_a_match_in_another(world, hidden):
    a, _ = await match_and_sign_up(world)
    await world.moderator.run("battle pause")
    local, own = world.person("Local"), world.guild.create_text_channel("own")
    manage_messages_in(world, own, local)
    if hidden:
        hide(world, world.channel, local)
    await world.env.settle()
    own_answer = await local.run("airship settings", own)
    before = all_that_others_see(world)

    for control in controls_of(match=1, round=2):
        if control.action in FOR_MODERATORS or (hidden and control.action not in OPEN_TO_ALL):
            answer = await tap_any(local, control, own_answer)
            assert (NO_SIGHT if hidden else "Only a moderator") in text(answer), control.action
            own_answer = await local.run("airship settings", own)
    for name, command in commands(world).items():
        starts_own = ("battle new", "battle check", "tournament new", "airship challenge", "airship daily")
        if name not in (*OPEN_TO_ALL, *starts_own):
            answer = await local.run(name, own, **options_of(command, a.member, match=1))
            assert not (hidden and "Captain B" in text(answer)), name
            assert not controls(answer, "never_mind"), name
    assert all_that_others_see(world) == before and not world.posts(channel=own)


async def test_what_concerns_the_whole_server_takes_a_moderator_of_more_than_one_channel(world):
    local = world.person("Local")
    manage_messages_in(world, world.channel, local)
    await world.env.settle()
    for name in ("battle settings", "battle season", "battle export"):
        assert "the whole server" in text(await local.run(name))
    await local.run("battle new")
    assert await world.status() == "lobby"


async def test_nobody_moderates_while_discord_does_not_say_who_may(world):
    await match_and_sign_up(world)
    question = await world.moderator.run("tournament cancel")
    world.env.inject_error("GET", "/applications/*/permissions", status=503, times=None)
    before = all_that_others_see(world)
    for control in controls_of(match=1, round=2):
        if control.action in FOR_MODERATORS:
            assert CANNOT_TELL in text(await tap_any(world.moderator, control, question)), control.action
            question = await world.moderator.run("airship settings")
    assert CANNOT_TELL in text(await world.moderator.run("tournament cancel"))
    assert all_that_others_see(world)[0] == before[0]


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_lobbys_moderator_is_whoever_discord_would_let_use_battle_there(world, in_thread):
    """The simulator's own reading of Discord's rules is the judge, on settings that are drawn by lot."""
    rng, guild, backend = random.Random(in_thread), world.guild, world.env.backend
    place = open_thread(world) if in_thread else world.channel
    await world.moderator.run("battle new", place)
    roles = [guild.create_role("Crew"), guild.create_role("Deckhands")]
    member = world.person("Member", roles=roles)
    battle = dict(world.services.commands)["battle"]
    targets = [(member.id, 2), *((role.id, 1) for role in roles), (guild.id, 1)]
    targets += [(world.channel.id, 3), (guild.id - 1, 3)]
    verdicts = []
    for _ in range(40):
        for command in (battle, backend.application_id):
            drawn = [x for x in targets if rng.random() < 0.25]
            entries = [{"id": str(id), "type": kind, "permission": rng.random() < 0.6} for id, kind in drawn]
            backend.set_command_permissions(guild.id, command, entries)
        allow = discord.Permissions(manage_messages=rng.random() < 0.6).value
        deny = discord.Permissions(use_application_commands=rng.random() < 0.1).value
        backend.set_overwrite(world.channel.id, Overwrite(member.id, OverwriteType.MEMBER, allow, deny))
        await world.env.settle()
        declared = {"id": battle, "default_member_permissions": MODERATING.value}
        may = command_access(backend, declared, user_id=member.id, channel_id=place.id).allowed
        answer = await member.tap("start", world.post_with("start", place))
        assert ("moderator" not in text(answer)) == may, text(answer)
        verdicts.append(may)
    assert 10 <= sum(verdicts) <= 30
