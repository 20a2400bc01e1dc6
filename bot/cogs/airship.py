"""/airship: everyone's commands, in a server or a DM."""

from contextlib import AbstractAsyncContextManager
from typing import cast

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat.answering import Answer, answering
from bot.chat.clicks import announce_practice
from bot.chat.controls import Control, button
from bot.chat.requests import for_one_of, show_rules
from bot.chat.stats import stats_card
from bot.chat.studio import Studio
from bot.cogs import parsing
from bot.engine.position import MAX_ROUND_LIMIT
from bot.matches import finding, ladder, lobby, personal
from bot.matches.hall import Hall
from bot.matches.times import find_time_zone
from bot.store.models import AI_LEVELS, AiLevel, Options
from bot.store.people import Person
from bot.text.catalogue import Words, later, words

_Text = Range[str, 1, 100]


class Airship(commands.GroupCog, group_name="airship", group_description=later("Play Airship Battle")):
    def __init__(self, hall: Hall, studio: Studio) -> None:
        self.hall, self.studio = hall, studio

    def _answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Answer]:
        return answering(self.hall, self.studio, interaction)

    async def _as_captain(self, interaction: discord.Interaction, request: Control) -> None:
        async with self._answering(interaction) as answer:
            await for_one_of(
                answer, await finding.for_captain(self.hall, answer.player.id, answer.channel), request
            )

    async def _as_onlooker(self, interaction: discord.Interaction, request: Control) -> None:
        async with self._answering(interaction) as answer:
            await for_one_of(
                answer, await finding.for_onlooker(self.hall, answer.player.id, answer.channel), request
            )

    @app_commands.command(description=later("Open your order panel"))
    async def orders(self, interaction: discord.Interaction) -> None:
        await self._as_captain(interaction, Control("orders"))

    @app_commands.command(description=later("Show the board, now or after a past round"))
    @app_commands.describe(round=later("A past round (0 is the set-up)"))
    async def board(
        self, interaction: discord.Interaction, round: Range[int, 0, MAX_ROUND_LIMIT] | None = None
    ) -> None:
        await self._as_onlooker(interaction, Control("board", value="" if round is None else str(round)))

    @app_commands.command(description=later("A short guide to the game, with this match's house rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            match = await finding.for_rules(self.hall, answer.player.id, answer.channel)
            await show_rules(answer, Control("rules", match.id if match else 0))

    @app_commands.command(description=later("Start a duel against the AI, in your DMs"))
    @app_commands.describe(level=later("How well the AI plays"))
    @app_commands.choices(level=[Choice(name=level, value=level) for level in AI_LEVELS])
    async def practice(self, interaction: discord.Interaction, level: str = "normal") -> None:
        async with self._answering(interaction) as answer:
            match = await lobby.start_practice(self.hall, answer.player, cast(AiLevel, level), Options())
            await announce_practice(answer, match)

    @app_commands.command(description=later("Give up: your ship falls"))
    async def concede(self, interaction: discord.Interaction) -> None:
        await self._as_captain(interaction, Control("concede"))

    @app_commands.command(description=later("Watch the battle so far"))
    async def replay(self, interaction: discord.Interaction) -> None:
        await self._as_onlooker(interaction, Control("replay"))

    @app_commands.command(description=later("Wins, luck and this server's ladder"))
    @app_commands.describe(player=later("Whose record (yours if left out)"))
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self._answering(interaction) as answer:
            # Outside a server the record spans every server, which is nobody else's business.
            who = player if player and interaction.guild_id else interaction.user
            stats = await ladder.stats(self.hall, who.id, interaction.guild_id)
            await answer.show(
                stats_card(answer.t, who.id, who.display_name, stats, in_server=bool(answer.channel))
            )

    @app_commands.command(description=later("Show or change your reminders, time zone and language"))
    @app_commands.describe(
        reminders=later("One reminder a round, when you are not Ready"),
        time_zone=later("Your time zone, such as Europe/Warsaw"),
        quiet_hours=later("No reminders in these hours, such as 22-8; or off"),
        language=later("The language of your private messages"),
    )
    @app_commands.choices(language=[Choice(name=later("As in my Discord"), value="auto"), *parsing.LANGUAGES])
    @app_commands.autocomplete(time_zone=parsing.suggest_zones)
    async def settings(
        self,
        interaction: discord.Interaction,
        reminders: bool | None = None,
        time_zone: _Text | None = None,
        quiet_hours: _Text | None = None,
        language: str | None = None,
    ) -> None:
        async with self._answering(interaction) as answer:
            changes: dict[str, object] = {"dms_closed_at": None}
            if reminders is not None:
                changes["reminders"] = reminders
            if time_zone is not None:
                changes["time_zone"] = find_time_zone(time_zone)
            if quiet_hours is not None:
                changes["quiet_hours"] = parsing.quiet_hours(quiet_hours)
            if language is not None:
                changes["language"] = None if language == "auto" else language
            person = await personal.change_settings(self.hall, interaction.user.id, changes)
            await answer.say(_settings_text(words(person.language or answer.player.language), person))

    @app_commands.command(description=later("Remove all that the bot has stored about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            t = answer.t
            await answer.say(
                t(
                    "This removes your name, settings, record and rating for good. The AI takes over any "
                    "ship that you are flying."
                ),
                button(t("Forget me"), Control("forget_now"), ButtonStyle.danger),
            )


def _settings_text(t: Words, person: Person) -> str:
    quiet = (
        "{}:00–{}:00".format(*person.quiet_hours) if person.quiet_hours else t.within("quiet hours", "none")
    )
    languages = {choice.value: choice.name for choice in parsing.LANGUAGES}
    lines = [
        t("Reminders: **on**") if person.reminders else t("Reminders: **off**"),
        t("Time zone: `{zone}`", zone=person.time_zone),
        t("Quiet hours: **{hours}**", hours=quiet),
        t("Language: **{language}**", language=languages.get(person.language or "") or t("As in my Discord")),
    ]
    return "\n".join(lines)
