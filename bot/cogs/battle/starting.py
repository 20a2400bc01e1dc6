"""/battle: opening a lobby."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.lobby.channels import used_channel
from bot.chat.lobby.house_rules import CHOICES
from bot.chat.lobby.pages import SPLITS
from bot.chat.lobby.starting import starting_point
from bot.chat.ui import parsing
from bot.chat.ui.access import check_place
from bot.chat.ui.answering import Answer
from bot.chat.ui.parsing import find_time_zone
from bot.cogs import choices
from bot.cogs.group import Text, command, place_of
from bot.cogs.match_options import WHICH_SCENARIO, WHICH_TIME, WithScenarios, attached_scenario
from bot.engine.layout import Teams
from bot.engine.position import MAX_ROUND_LIMIT, MIN_ROUND_LIMIT
from bot.matches.lobby import lobbies
from bot.matches.lobby.channels import grant_threads
from bot.matches.lobby.options import with_hour, with_rules, with_scenario
from bot.model.request import Refusal
from bot.text.catalogue import language_of, later
from bot.text.zones import zone_echo


class Starting(WithScenarios):
    @command(later("Open a lobby in this channel"))
    @app_commands.describe(
        time=WHICH_TIME,
        teams=later("Who fights with whom"),
        language=later("The language of the posts (the server's, or else yours, if left out)"),
        clock=later("House rule: how often fire and weather advance"),
        damage=later("House rule: the damage of a hit"),
        doused_fire=later("House rule: a fire that was doused but not put out"),
        long_shot=later("House rule: at long range, a 20 adds a d6"),
        round_limit=later("House rule: the last round"),
        first_mate=later("Whether captains may ask the first mate for advice"),
        deadline_hour=later("Let every deadline fall at this hour of the day"),
        time_zone=later("The time zone of that hour, such as Europe/Warsaw"),
        thread=later("Play in a thread of its own, so that the channel stays free"),
        scenario=WHICH_SCENARIO,
        scenario_file=later("A scenario of your own, as a TOML file; the match is then unrated"),
    )
    @app_commands.choices(
        teams=[Choice(name=label, value=split) for split, label in SPLITS.items()],
        language=choices.LANGUAGES,
        **{
            rule: [Choice(name=label, value=str(value)) for value, label in CHOICES[rule].items()]
            for rule in ("clock", "damage", "doused_fire")
        },
    )
    @app_commands.autocomplete(time_zone=choices.suggest_zones, scenario=WithScenarios.suggest_scenarios)
    async def new(
        self,
        answer: Answer,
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
        thread: bool = False,
        scenario: Text | None = None,
        scenario_file: discord.Attachment | None = None,
    ) -> None:
        guild, channel = place_of(answer.interaction)
        await check_place(answer.interaction)
        spoken, options = await starting_point(answer, guild, parsing.optional_duration(time), scenario)
        if scenario and scenario_file:
            raise Refusal(lambda t: t("Choose a scenario or attach one, not both."))
        if scenario_file:
            options = with_scenario(
                options, await attached_scenario(scenario_file), attached_by=answer.player.id
            )
        rules = {
            "clock": clock,
            "damage": damage,
            "doused_fire": doused_fire,
            "long_shot": long_shot,
            "round_limit": round_limit,
            "first_mate": first_mate,
        }
        options = with_rules(options, {name: value for name, value in rules.items() if value is not None})
        options.teams = cast(Teams, teams)
        if (deadline_hour is None) != (time_zone is None):
            raise parsing.hour_needs_zone()
        if time_zone:
            options = with_hour(options, deadline_hour, find_time_zone(time_zone))
        spoken = language_of(language or spoken)
        where = used_channel(answer.interaction) if thread else None
        match = await lobbies.open_lobby(
            self.services, guild, channel, answer.player, spoken, options, thread_in=where
        )
        t = answer.t
        lines = [t("The lobby is open. Tap **Join** to play.")]
        if match.venue.home:
            lines.append(t("The match gets its thread when it starts."))
        elif where:
            cure = grant_threads(t) if where.threads == "forbidden" else ""
            lines.append(f"{t('This match will be played in the channel.')} {cure}".strip())
        if time_zone:
            lines.append(zone_echo(t, options.time_zone, self.services.now()))
        await answer.say("\n".join(lines))
