"""/battle: the list of a server's matches."""

import discord
from discord import app_commands

from bot.chat.lobby.listing import send_list
from bot.cogs.group import Commands
from bot.text.catalogue import later


class Listing(Commands):
    @app_commands.command(name="list", description=later("Show this server's open matches"))
    async def list_(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            await send_list(answer, moderating=True)
