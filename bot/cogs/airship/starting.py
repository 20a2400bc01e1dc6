"""/airship: the commands that start a match."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.lobby.taps import announce_practice
from bot.cogs.group import Commands
from bot.matches.lobby import lobbies
from bot.model.match import AI_LEVELS, AiLevel, Options
from bot.text.catalogue import later


class Starting(Commands):
    @app_commands.command(description=later("Start a duel against the AI, in your DMs"))
    @app_commands.describe(level=later("How well the AI plays"))
    @app_commands.choices(level=[Choice(name=level, value=level) for level in AI_LEVELS])
    async def practice(self, interaction: discord.Interaction, level: str = "normal") -> None:
        async with self._answering(interaction) as answer:
            match = await lobbies.start_practice(
                self.services, answer.player, cast(AiLevel, level), Options()
            )
            await announce_practice(answer, match)
