"""Challenge, in the menu that opens on a member."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.lobby.starting import start_match
from bot.chat.needs import NEEDS
from bot.chat.ui.answering import respond
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services

_NAME = "Challenge"


def challenge_menu(services: Services, render_pool: RenderPool) -> app_commands.ContextMenu:
    @app_commands.context_menu(name=_NAME)
    @app_commands.guild_install()
    @app_commands.guild_only()
    async def challenge(interaction: discord.Interaction, opponent: discord.Member | discord.User) -> None:
        handle = partial(start_match, opponent=opponent)
        await respond(services, render_pool, interaction, NEEDS.get(_NAME), handle)

    return challenge
