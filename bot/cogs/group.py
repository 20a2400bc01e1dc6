"""What every group of commands is built on."""

from contextlib import AbstractAsyncContextManager

import discord
from discord.app_commands import Range
from discord.ext import commands

from bot.chat.ui.access import only_in_a_server
from bot.chat.ui.answering import Answer, answering
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services

Text = Range[str, 1, 100]
MatchNumber = Range[int, 1, 2**53 - 1]


class Commands(commands.Cog):
    """Some commands of one group. A group's cog inherits several, so that each job has a file."""

    def __init__(self, services: Services, render_pool: RenderPool) -> None:
        self.services, self.render_pool = services, render_pool

    def _answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Answer]:
        return answering(self.services, self.render_pool, interaction)


def place_of(interaction: discord.Interaction) -> tuple[int, int]:
    """Return the server and channel in which a command was used, and refuse a DM."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise only_in_a_server()
    return interaction.guild_id, interaction.channel_id
