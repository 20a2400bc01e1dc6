from dataclasses import replace

from bot.matches.unit_of_work import unit_of_work
from bot.model.match import Venue
from tests.backend import add_to_thread, as_bot, deny, open_thread, take_roles
from tests.world import MODERATING, text


async def test_a_private_thread_without_the_bot_is_refused_until_it_is_added(world):
    thread = open_thread(world, private=True)
    await world.battle()
    await world.moderator.run("battle pause")
    deny(world, world.channel, "manage_threads")

    refusal = text(await world.moderator.run("battle resume", thread, match=1))
    assert f"private, and I am not in it. Mention <@{world.bot.user.id}>" in refusal
    assert await world.place() == world.channel.id

    add_to_thread(world, thread, world.bot.user)
    await world.moderator.run("battle resume", thread, match=1)
    assert await world.place() == thread.id


async def test_a_voice_channel_needs_connect(world):
    voice = world.guild.create_voice_channel("lounge")
    deny(world, voice, "connect")
    assert "I lack these permissions here: Connect." in text(await world.moderator.run("battle new", voice))
    assert await world.match() is None
    deny(world, voice)
    await world.moderator.run("battle new", voice)
    assert await world.place() == voice.id


async def test_commands_are_declared_for_guild_installs_servers_and_the_bots_dm(world):
    declared = {c.name: c.to_dict(world.bot.tree) for c in world.bot.tree.get_commands()}
    assert all(command["integration_types"] == [0] for command in declared.values())
    assert (declared["airship"]["contexts"], declared["battle"]["contexts"]) == ([0, 1], [0])


async def test_a_button_does_not_reach_the_same_number_in_another_server(world):
    a, _ = await world.started()
    stranger, question = world.person("Stranger"), await world.moderator.run("battle cancel")
    post, panel = world.post, await a.run("airship orders")
    other = world.env.create_guild()
    there = Venue(guild=other.id, channel=other.create_text_channel("sky").id)
    for person in (a, world.moderator):
        other.add_member(person.user)

    async def move_away():
        async with unit_of_work(replace(world.services, wake=lambda: None), 1) as work:
            work.match.venue = there

    await as_bot(world, move_away())
    for person, action, message, reason in [
        (stranger, "rules", post, "those who are on its server"),
        (a, "orders", post, "not for a match of this server"),
        (world.moderator, "cancel_now", question, "Only a moderator"),
    ]:
        assert reason in text(await person.tap(action, message))
    assert await world.status() == "running"

    await a.tap("ready", panel)  # A captain's own panel works from any server.
    assert await world.ready_ships() == "A"


async def test_a_confirming_button_follows_the_permission_of_the_moment(world):
    await world.started()
    role = world.guild.create_role("Helpers", permissions=MODERATING)
    helper = world.person("Helper", roles=[role])
    questions = {
        "resolve_now": await helper.run("battle resolve"),
        "cancel_now": await helper.run("battle cancel"),
    }
    take_roles(world, helper)
    for action, question in questions.items():
        assert "Only a moderator" in text(await helper.tap(action, question))
    assert await world.progress() == ("running", 0)

    world.guild.set_command_permissions(dict(world.services.commands)["battle"], {helper.member: True})
    await helper.tap("cancel_now", questions["cancel_now"])
    assert await world.status() == "cancelled"
