"""Retired names of bot.demo."""

import discord
from discord import app_commands

from bot.app import AirshipBot
from bot.chat.ui.answering import answering
from bot.demo.welcome import play_the_ai_button


def redirect_practice(bot: AirshipBot) -> None:
    """Make `/airship practice` offer a duel in the channel, for a simulated Discord that shows no DMs."""
    group = bot.tree.get_command("airship")
    assert isinstance(group, app_commands.Group)

    @app_commands.command()
    async def practice(interaction: discord.Interaction) -> None:
        async with answering(bot.services, bot.render_pool, interaction) as answer:
            await answer.say(
                "On Discord, this starts a duel in your DMs. The demo shows no DMs, so play it here instead.",
                play_the_ai_button(),
            )

    group.add_command(practice, override=True)
