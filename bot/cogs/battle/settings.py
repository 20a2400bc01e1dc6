"""/battle: a server's settings and its shelf, and the check that the bot can work in a channel."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.describe.server import daily_post_text, settings_text
from bot.chat.hosting.report import report
from bot.chat.hosting.trials import Trials
from bot.chat.lobby.shelf import show_shelf
from bot.chat.ui import parsing
from bot.chat.ui.access import check_place
from bot.chat.ui.answering import Answer
from bot.chat.ui.parsing import find_time_zone
from bot.chat.ui.permissions import lacking
from bot.cogs import choices
from bot.cogs.group import Text, command, place_of
from bot.cogs.match_options import WithScenarios, attached_scenario
from bot.matches.lobby import menu
from bot.matches.lobby.channels import change_server_settings, server_settings
from bot.matches.lobby.options import with_hour, with_time
from bot.model.match import Options
from bot.model.request import Refusal
from bot.solo.daily import posts
from bot.text.catalogue import later

_NO_HOUR = -1


class Settings(WithScenarios):
    @command(later("Show or change where members start matches, and the defaults"))
    @app_commands.describe(
        members=later("Whether members may start their own matches"),
        channel=later("Keep members' matches to this one channel"),
        language=later("The language of new matches' posts"),
        time=later("Time per round in new matches, such as 90 min, 36 h or 2d"),
        deadline_hour=later("Let every deadline fall at this hour of the day"),
        time_zone=later("The time zone of that hour and of the daily battle, such as Europe/Warsaw"),
        daily_post=later("Post the daily battle and yesterday's table each morning"),
        daily_channel=later("The channel for that post (this one if left out)"),
        scenario=later("The battle that new matches play, unless their maker picks another"),
    )
    @app_commands.choices(
        members=[
            Choice(name=later("In any channel"), value="on"),
            Choice(name=later("No: only moderators start matches"), value="off"),
        ],
        language=[Choice(name=later("That of whoever starts the match"), value="auto"), *choices.LANGUAGES],
        daily_post=[Choice(name=later("Each morning"), value="on"), Choice(name=later("Never"), value="off")],
    )
    @app_commands.choices(
        deadline_hour=[
            Choice(name=later("No fixed hour"), value=_NO_HOUR),
            *(Choice(name=f"{hour}:00", value=hour) for hour in range(24)),
        ],
    )
    @app_commands.autocomplete(time_zone=choices.suggest_zones, scenario=WithScenarios.suggest_scenarios)
    async def settings(
        self,
        answer: Answer,
        members: str | None = None,
        channel: discord.TextChannel | None = None,
        language: str | None = None,
        time: Text | None = None,
        deadline_hour: int | None = None,
        time_zone: Text | None = None,
        daily_post: str | None = None,
        daily_channel: discord.TextChannel | None = None,
        scenario: Text | None = None,
    ) -> None:
        guild = answer.guild
        before = (await server_settings(self.services, guild)).options
        scenarios = await menu.menu_of_server(self.services, guild)
        changes: dict[str, object] = {}
        if members or channel:
            changes = {"members_start": members != "off", "members_channel": channel and channel.id}
        if language:
            changes["language"] = None if language == "auto" else language
        with parsing.all_or_nothing():
            if channel:
                _check_usable(channel)
            if scenario:
                changes["scenario"] = menu.find(scenarios, scenario)
            post_in = await self._channel_for_post(answer, daily_post, daily_channel)
            options = _rescheduled(before, time, deadline_hour, time_zone)
        schedule = {name: value for name, value in options if value != getattr(before, name)}
        server = await change_server_settings(self.services, guild, changes, schedule)
        if daily_post == "off":
            await posts.cancel(self.services, guild)
        elif post_in and (daily_post or daily_channel or time_zone):
            await posts.book(self.services, guild, post_in, answer.t.language)
        booking = await posts.booking_of(self.services, guild)
        lines = [
            settings_text(answer.t, server, scenarios, self.services.now()),
            daily_post_text(answer, booking, server.options.time_zone),
        ]
        if deadline_hour is None and "deadline_hour" in schedule:
            lines.append(answer.t("Rounds of under a day keep no fixed hour, so I have removed it."))
        await answer.say("\n".join(lines))

    async def _channel_for_post(
        self, answer: Answer, wanted: str | None, chosen: discord.TextChannel | None
    ) -> int | None:
        """Return where the daily battle is to be posted from now on, if anywhere."""
        guild, here = place_of(answer.interaction)
        if wanted == "off":
            return None
        if chosen:
            _check_usable(chosen)
            return chosen.id
        if wanted:
            await check_place(answer.interaction)
            return here
        booking = await posts.booking_of(self.services, guild)
        return booking.channel if booking else None

    @command(later("Show the server's own scenarios, or save one for every member to pick"))
    @app_commands.describe(scenario_file=later("A scenario to save, as a TOML file"))
    async def shelf(self, answer: Answer, scenario_file: discord.Attachment | None = None) -> None:
        await show_shelf(answer, await attached_scenario(scenario_file) if scenario_file else None)

    @command(later("Try everything that a match needs in this channel"))
    async def check(self, answer: Answer) -> None:
        answer.spend("board")  # The check draws about as much as a board does.
        trials = Trials(answer, place_of(answer.interaction)[1])
        outcomes = await trials.run()
        await answer.say(report(answer.t, outcomes, trials.lacking(), trials.thread_archived))


def _check_usable(channel: discord.TextChannel) -> None:
    if missing := lacking(channel, channel.permissions_for(channel.guild.me)).values():
        raise Refusal(
            lambda t: t(
                "I lack these permissions in {channel}: {missing}. Grant them, or choose another channel.",
                channel=channel.mention,
                missing=", ".join(t(name) for name in missing),
            )
        )


def _rescheduled(before: Options, time: str | None, hour: int | None, zone: str | None) -> Options:
    """Return the options with whichever of these were given. The first fixed hour needs a zone."""
    options = with_time(before, parsing.optional_duration(time))
    found = before.time_zone if zone is None else find_time_zone(zone)
    has_zone = zone is not None or before.deadline_hour is not None or found != Options().time_zone
    if hour not in (None, _NO_HOUR) and not has_zone:
        raise parsing.hour_needs_zone()
    if hour is None:
        hour = options.deadline_hour
    return with_hour(options, None if hour == _NO_HOUR else hour, found)
