"""/airship: stats and the ladder."""

import discord
from discord import app_commands

from bot.chat.standings.stats import stats_message
from bot.cogs.group import Commands
from bot.matches.standings import ladder
from bot.text.catalogue import later


class Standings(Commands):
    @app_commands.command(description=later("Wins, luck and this server's ladder"))
    @app_commands.describe(player=later("Whose record (yours if left out)"))
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self._answering(interaction) as answer:
            # Outside a server the record spans every server, which is nobody else's business.
            who = player if player and interaction.guild_id else interaction.user
            stats = await ladder.stats(self.services, who.id, interaction.guild_id)
            await answer.show(
                stats_message(answer.t, who.id, who.display_name, stats, in_server=bool(answer.channel))
            )
