"""/airship: a person's settings, record and place on the ladder."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.home.settings import READERS, send_settings
from bot.chat.home.taps import send_record
from bot.chat.standings.taps import send_ladder
from bot.chat.tournament.taps import forget_warning
from bot.chat.ui import parsing
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.cogs import choices
from bot.cogs.group import Commands, SeasonNumber, Text, command
from bot.text.catalogue import later


class Personal(Commands):
    @command(later("Show or change your reminders, time zone and language"))
    @app_commands.describe(
        reminders=later("One reminder a round, when you are not Ready"),
        time_zone=later("Your time zone: a city, a country or an offset"),
        quiet_hours=later("No sound in these hours, such as 22-8 or 10pm-7:30am; or off"),
        language=later("The language of your private messages"),
        challenges=later("Whether others may challenge you, or offer you a ship"),
        block=later("Someone who is to send you no challenge, ship or offer"),
        unblock=later("Someone whom you have blocked"),
    )
    @app_commands.choices(language=[Choice(name=later("As in my Discord"), value="auto"), *choices.LANGUAGES])
    @app_commands.autocomplete(time_zone=choices.suggest_zones)
    async def settings(
        self,
        answer: Answer,
        reminders: bool | None = None,
        time_zone: Text | None = None,
        quiet_hours: Text | None = None,
        language: str | None = None,
        challenges: bool | None = None,
        block: discord.User | None = None,
        unblock: discord.User | None = None,
    ) -> None:
        switches = {"reminders": reminders, "challenges": challenges}
        changes: dict[str, object] = {name: on for name, on in switches.items() if on is not None}
        typed = {"time_zone": time_zone, "quiet_hours": quiet_hours, "language": language}
        with parsing.all_or_nothing():
            changes |= {name: READERS[name](value) for name, value in typed.items() if value is not None}
        await send_settings(answer, changes, block.id if block else None, unblock.id if unblock else None)

    @command(later("Remove all that the bot has stored about you"))
    async def forget(self, answer: Answer) -> None:
        t = answer.t
        await answer.ask(
            t(
                "This removes your name, settings, record and rating for good. The AI takes over any "
                "ship that you are flying."
            )
            + await forget_warning(answer),
            t("Forget me"),
            Control("forget_now"),
        )

    @command(later("Wins, luck, recent results and head-to-head"))
    @app_commands.describe(player=later("Whose record (yours if left out)"))
    async def stats(self, answer: Answer, player: discord.User | None = None) -> None:
        await send_record(answer, player)

    @command(later("This server's ladder, and your place on it"))
    @app_commands.describe(season=later("An earlier season's number (the current one if left out)"))
    async def ladder(self, answer: Answer, season: SeasonNumber | None = None) -> None:
        await send_ladder(answer, season)
