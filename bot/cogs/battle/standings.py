"""/battle: closing a season, and exporting results."""

import asyncio

from discord import app_commands

from bot.chat.standings.ladder import podium_lines
from bot.chat.ui.access import check_place
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.cogs.group import Commands, SeasonNumber, command, place_of
from bot.outbox.message import Message, small
from bot.standings import ladder
from bot.standings.export import results_csv, separator_for, zipped
from bot.text.catalogue import later

_PREVIEWED = 6  # The question shows so many lines of the podium, which fits a plain message.


class Standings(Commands):
    @command(later("Close the ladder's season, and post its podium"))
    async def season(self, answer: Answer) -> None:
        t, (guild, _) = answer.t, place_of(answer.interaction)
        found = await ladder.of_season(self.services, guild, length=ladder.PODIUM)
        ladder.check_closable(found)
        await check_place(answer.interaction)
        warning = t(
            "The podium is posted here, this ladder is kept to look up, and everyone starts afresh. "
            "Matches under way count for the next season. That cannot be undone."
        )
        question = t("Close season {season}?", season=found.season)
        await answer.ask(
            "\n".join([f"**{question}**", *podium_lines(t, found)[:_PREVIEWED], warning]),
            t("Close the season"),
            Control("close_season", round=found.season, value=found.stamp),
        )

    @command(later("This server's results as a CSV file"))
    @app_commands.describe(season=later("A season's number (all seasons if left out)"))
    async def export(self, answer: Answer, season: SeasonNumber | None = None) -> None:
        t, (guild, _) = answer.t, place_of(answer.interaction)
        separator = separator_for(t.language, answer.interaction.locale.value)
        table = await results_csv(self.services, guild, season, separator)
        name = f"airship-results-season-{season}.csv" if season else "airship-results.csv"
        if len(table) > answer.interaction.filesize_limit:
            name, table = f"{name}.zip", await asyncio.to_thread(zipped, name, table)
        refused = t(
            "**Discord refused the file.** If it is too large, ask for one season. If this server's uploads "
            "are limited, try again later."
        )
        message = Message(if_refused={name: refused}).text(
            t("One row for each captain of each finished match."),
            small(t("An apostrophe stands before what a spreadsheet would take for a formula or a number.")),
        )
        await answer.show(message.file(name, table))
