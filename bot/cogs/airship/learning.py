"""/airship learn."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.solo.taps import open_lesson
from bot.cogs.group import Commands
from bot.solo.lessons import LESSONS
from bot.text.catalogue import later

_LAST = max(LESSONS)


class Learning(Commands):
    @app_commands.command(description=later("Learn the game in five short lessons, in your DMs"))
    @app_commands.describe(lesson=later("Which lesson (where you left off if left out)"))
    async def learn(
        self, interaction: discord.Interaction, lesson: Range[int, 1, _LAST] | None = None
    ) -> None:
        async with self._answering(interaction) as answer:
            await open_lesson(answer, lesson)
