"""The options of `/battle settings`, and the schedule that new matches get from them."""

from datetime import timedelta

import discord
from discord import app_commands

from bot.matches.deadlines import round_length
from bot.matches.lobby.channels import change_server_settings, server_settings
from tests.backend import as_bot
from tests.world import text

HOUR = {"deadline_hour": 20, "time_zone": "Warsaw"}
TEN_MINUTES = timedelta(minutes=10)


async def schedule(world):
    options = (await server_settings(world.services, world.guild.id)).options
    return round_length(options), options.deadline_hour


async def test_a_short_round_and_a_fixed_hour_never_meet(world):
    run, refusal = world.moderator.run, "needs rounds of a day or more, not 10 minutes"
    for command in ("battle settings", "battle new"):
        assert refusal in text(await run(command, time="10 min", **HOUR))
    await run("battle settings", **HOUR)
    assert await schedule(world) == (timedelta(days=1), 20)

    assert "I have removed it" in text(await run("battle settings", time="10 min"))
    for command in ("battle settings", "battle new"):
        assert refusal in text(await run(command, **HOUR))
    assert await schedule(world) == (TEN_MINUTES, None) and not await world.match()

    assert "removed" not in text(await run("battle settings", time="2d", **HOUR))
    await run("battle settings", time_zone="Tokyo")
    assert await schedule(world) == (timedelta(days=2), 20)


async def test_a_server_that_has_both_stored_gets_its_short_rounds(world):
    both = {"round_time": TEN_MINUTES, "deadline_hour": 20}
    await as_bot(world, change_server_settings(world.services, world.guild.id, {}, both))
    await world.moderator.run("battle new")
    assert round_length((await world.match()).options) == TEN_MINUTES
    assert "Time per round: 10 minutes" in text(await world.moderator.run("battle settings"))


async def test_no_option_takes_a_channel_in_which_the_bot_cannot_run_a_match(world):
    options = [
        (command.qualified_name, parameter.name)
        for command in world.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for parameter in command.parameters
        if parameter.type is discord.AppCommandOptionType.channel
    ]
    assert options
    for flag, name in (("view_channel", "View Channel"), ("attach_files", "Attach Files")):
        denied = {
            world.guild.default_role: discord.PermissionOverwrite(**{flag: False}),
            world.moderator.member: discord.PermissionOverwrite(**{flag: True}),
        }
        channel = world.guild.create_text_channel(flag, overwrites=denied)
        await world.env.settle()
        for command, option in options:
            result = await world.moderator.member.slash(world.channel, command, **{option: channel})
            assert f"in <#{channel.id}>: {name}" in text((result.followups or [result.response])[-1].message)
    assert (await server_settings(world.services, world.guild.id)).members_channel is None
