"""/battle: the check that the bot can do its work in a channel."""

import discord
from discord import app_commands

from bot.chat.hosting.report import report
from bot.chat.hosting.trials import Trials
from bot.cogs.group import Commands, place_of
from bot.text.catalogue import later


class Checking(Commands):
    @app_commands.command(description=later("Try everything that a match needs in this channel"))
    async def check(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            self.services.allowance.spend(answer.player.id, "board", self.services.now())  # it draws as much
            trials = Trials(answer, place_of(interaction)[1])
            outcomes = await trials.run()
            await answer.say(report(answer.t, outcomes, trials.lacking(), trials.thread_archived))
