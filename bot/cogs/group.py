"""What every group of commands is built on."""

from collections.abc import Awaitable, Callable
from functools import partial, update_wrapper
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.needs import NEEDS
from bot.chat.ui.access import only_in_a_server
from bot.chat.ui.answering import respond
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services

Text = app_commands.Range[str, 1, 100]
MatchNumber = app_commands.Range[int, 1, 2**53 - 1]
SeasonNumber = app_commands.Range[int, 1, 9999]


class Commands(commands.Cog):
    """Some commands of one group. A group's cog inherits several, so that each job has a file."""

    def __init__(self, services: Services, render_pool: RenderPool) -> None:
        self.services, self.render_pool = services, render_pool


def command(description: str) -> Callable[[Callable[..., Awaitable[None]]], Any]:
    """Declare a method as a slash command. It is given an `Answer` in place of the bare interaction."""

    def declare(method: Callable[..., Awaitable[None]]) -> Any:
        async def run(cog: Commands, interaction: discord.Interaction[Any], /, **options: object) -> None:
            assert interaction.command
            takes = NEEDS.get(interaction.command.qualified_name)
            await respond(cog.services, cog.render_pool, interaction, takes, partial(method, cog, **options))

        update_wrapper(run, method)  # discord.py reads the command's options from the method's signature.
        return app_commands.command(description=description)(run)

    return declare


def place_of(interaction: discord.Interaction) -> tuple[int, int]:
    """Return the server and channel in which a command was used, and refuse a DM."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise only_in_a_server()
    return interaction.guild_id, interaction.channel_id
