"""/battle: closing a season, and exporting results."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.standings.ladder import podium_lines
from bot.chat.ui.access import check_place
from bot.chat.ui.controls import Control, button, never_mind
from bot.cogs.airship.standings import SeasonNumber
from bot.cogs.group import Commands, place_of
from bot.outbox.message import Message, small
from bot.standings import ladder
from bot.standings.export import results_csv
from bot.text.catalogue import later

_PREVIEWED = 6  # lines of the podium, so that the question fits a plain message


class Standings(Commands):
    @app_commands.command(description=later("Close the ladder's season, and post its podium"))
    async def season(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            t, (guild, _) = answer.t, place_of(interaction)
            found = await ladder.of_season(self.services, guild)
            ladder.check_closable(found)
            await check_place(interaction)
            warning = t(
                "The podium is posted here, this ladder is kept to look up, and everyone starts afresh. "
                "Matches under way count for the next season. That cannot be undone."
            )
            question = t("Close season {season}?", season=found.season)
            await answer.say(
                "\n".join([f"**{question}**", *podium_lines(t, found)[:_PREVIEWED], warning]),
                button(
                    t("Close the season"), Control("close_season", round=found.season), ButtonStyle.danger
                ),
                never_mind(t),
            )

    @app_commands.command(description=later("This server's results as a CSV file"))
    @app_commands.describe(season=later("A season's number (all seasons if left out)"))
    async def export(self, interaction: discord.Interaction, season: SeasonNumber | None = None) -> None:
        async with self._answering(interaction) as answer:
            t, (guild, _) = answer.t, place_of(interaction)
            table = await results_csv(self.services, guild, season)
            message = Message().text(
                t("One row for each captain of each finished match."),
                small(
                    t("An apostrophe stands before what a spreadsheet would take for a formula or a number.")
                ),
            )
            name = f"airship-results-season-{season}.csv" if season else "airship-results.csv"
            await answer.show(message.file(name, table))
