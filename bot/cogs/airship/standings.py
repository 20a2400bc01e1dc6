"""/airship: stats and the ladder."""

import discord
from discord import app_commands

from bot.chat.standings.stats import stats_message
from bot.chat.standings.taps import send_ladder
from bot.cogs.group import Commands
from bot.matches import personal
from bot.standings import ladder
from bot.text.catalogue import later

SeasonNumber = app_commands.Range[int, 1, 9999]


class Standings(Commands):
    @app_commands.command(description=later("Wins, luck, recent results and head-to-head"))
    @app_commands.describe(player=later("Whose record (yours if left out)"))
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self._answering(interaction) as answer:
            guild = interaction.guild_id
            # Outside a server the record spans every server, which is nobody else's business.
            who = player if player and guild else interaction.user
            if guild and isinstance(who, discord.Member):
                await personal.note_name(self.services, guild, who.id, who.display_name)
            stats = await ladder.stats(self.services, who.id, guild, interaction.user.id)
            await answer.show(stats_message(answer.t, who.id, who.display_name, stats, in_server=bool(guild)))

    @app_commands.command(description=later("This server's ladder, and your place on it"))
    @app_commands.describe(season=later("An earlier season's number (the current one if left out)"))
    async def ladder(self, interaction: discord.Interaction, season: SeasonNumber | None = None) -> None:
        async with self._answering(interaction) as answer:
            await send_ladder(answer, season)
