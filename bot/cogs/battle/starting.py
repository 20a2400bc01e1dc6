"""/battle: opening a lobby."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from pydantic import TypeAdapter

from bot.chat.ui.permissions import check_channel
from bot.cogs import parsing
from bot.cogs.group import Commands, Text, place_of
from bot.engine.layout import Teams
from bot.engine.position import MAX_ROUND_LIMIT, MIN_ROUND_LIMIT, HouseRules
from bot.matches.lobby import lobbies
from bot.matches.refusal import Refusal
from bot.matches.timing.deadlines import find_time_zone
from bot.model.match import Options
from bot.text.catalogue import language_of, later


class Starting(Commands):
    @app_commands.command(description=later("Open a lobby in this channel"))
    @app_commands.describe(
        time=later("Time per round, such as 90 min, 36 h or 2d (24 hours if left out)"),
        teams=later("Who fights with whom"),
        language=later("The language of the posts (the server's if left out)"),
        clock=later("House rule: how often fire and weather advance"),
        damage=later("House rule: the damage of a hit"),
        doused_fire=later("House rule: a fire that was doused but not put out"),
        long_shot=later("House rule: at long range, a 20 adds a d6"),
        round_limit=later("House rule: the last round"),
        first_mate=later("Whether captains may ask the first mate for advice"),
        deadline_hour=later("Let every deadline fall at this hour of the day"),
        time_zone=later("The time zone of that hour, such as Europe/Warsaw"),
    )
    @app_commands.choices(
        teams=[
            Choice(name=later("Two teams if four or six ships play"), value="auto"),
            Choice(name=later("Every ship alone"), value="alone"),
            Choice(name=later("Two teams"), value="two"),
            Choice(name=later("Three teams"), value="three"),
        ],
        language=parsing.LANGUAGES,
        clock=[
            Choice(name=later("Once a round"), value="round"),
            Choice(name=later("Every turn"), value="turn"),
        ],
        damage=[
            Choice(name=later("Half the d6"), value="half"),
            Choice(name=later("The whole d6"), value="full"),
        ],
        doused_fire=[
            Choice(name=later("Grows again"), value="grows"),
            Choice(name=later("Holds for the round"), value="holds"),
        ],
    )
    @app_commands.autocomplete(time_zone=parsing.suggest_zones)
    async def new(
        self,
        interaction: discord.Interaction,
        time: Text | None = None,
        teams: str = "auto",
        language: str | None = None,
        clock: str | None = None,
        damage: str | None = None,
        doused_fire: str | None = None,
        long_shot: bool | None = None,
        round_limit: Range[int, MIN_ROUND_LIMIT, MAX_ROUND_LIMIT] | None = None,
        first_mate: bool = True,
        deadline_hour: Range[int, 0, 23] | None = None,
        time_zone: Text | None = None,
    ) -> None:
        async with self._answering(interaction) as answer:
            guild, channel = place_of(interaction)
            check_channel(interaction)
            rules = {
                "clock": clock,
                "damage": damage,
                "doused_fire": doused_fire,
                "long_shot": long_shot,
                "round_limit": round_limit,
            }
            options = Options(
                teams=cast(Teams, teams),
                rules=TypeAdapter(HouseRules).validate_python(
                    {k: v for k, v in rules.items() if v is not None}
                ),
                first_mate=first_mate,
                deadline_hour=deadline_hour,
            )
            if time is not None:
                options.round_time = parsing.duration(time)
            if (deadline_hour is None) != (time_zone is None):
                raise Refusal(
                    lambda t: t("To fix deadlines to an hour, give both the hour and its time zone.")
                )
            if time_zone:
                options.time_zone = find_time_zone(time_zone)
            servers = interaction.guild.preferred_locale.value if interaction.guild else ""
            spoken = language_of(language or servers)
            await lobbies.open_lobby(self.services, guild, channel, answer.player, spoken, options)
            await answer.say(answer.t("The lobby is open. Tap **Join** to play."))
