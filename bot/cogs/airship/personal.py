"""/airship: a person's settings, record and place on the ladder."""

from datetime import datetime

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.standings.stats import stats_message
from bot.chat.standings.taps import send_ladder
from bot.chat.tournament.taps import forget_warning
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.chat.ui.renames import note_member
from bot.cogs import parsing
from bot.cogs.group import Commands, SeasonNumber, Text, command
from bot.cogs.parsing import find_time_zone
from bot.matches import asking, personal
from bot.standings import ladder
from bot.store.people import Person, time_of_day
from bot.text.catalogue import Words, later, words
from bot.text.zones import zone_echo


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
    @app_commands.choices(language=[Choice(name=later("As in my Discord"), value="auto"), *parsing.LANGUAGES])
    @app_commands.autocomplete(time_zone=parsing.suggest_zones)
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
        changes: dict[str, object] = {"dms_closed_at": None}
        if reminders is not None:
            changes["reminders"] = reminders
        if challenges is not None:
            changes["challenges"] = challenges
        with parsing.all_or_nothing():
            if time_zone is not None:
                changes["time_zone"] = find_time_zone(time_zone)
            if quiet_hours is not None:
                changes["quiet_hours"] = parsing.quiet_hours(quiet_hours)
        if language is not None:
            changes["language"] = None if language == "auto" else language
        blocked = await asking.change_blocks(
            self.services, answer.player.id, block.id if block else None, unblock.id if unblock else None
        )
        person = await personal.change_settings(self.services, answer.player.id, changes)
        t = words(person.language or answer.player.language)
        await answer.say(_settings_text(t, person, blocked, self.services.now()))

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
        guild = answer.interaction.guild_id
        # Outside a server the record spans every server, which is nobody else's business.
        who = player if player and guild else answer.interaction.user
        await note_member(self.services, answer.interaction.client, who)
        stats = await ladder.stats(self.services, who.id, guild, answer.player.id)
        await answer.show(stats_message(answer.t, who.id, who.display_name, stats, in_server=bool(guild)))

    @command(later("This server's ladder, and your place on it"))
    @app_commands.describe(season=later("An earlier season's number (the current one if left out)"))
    async def ladder(self, answer: Answer, season: SeasonNumber | None = None) -> None:
        await send_ladder(answer, season)


def _settings_text(t: Words, person: Person, blocked: list[int], now: datetime) -> str:
    hours = "–".join(f"{time.hour}:{time.minute:02}" for time in map(time_of_day, person.quiet_hours or ()))
    quiet = hours or t.within("quiet hours", "none")
    lines = [
        t("Reminders: **on**") if person.reminders else t("Reminders: **off**"),
        zone_echo(t, person.time_zone, now),
        t("Quiet hours: **{hours}**", hours=quiet),
        t(
            "Language: **{language}**",
            language=parsing.language_name(person.language) or t("As in my Discord"),
        ),
        t("Challenges: **accepted**") if person.challenges else t("Challenges: **refused**"),
    ]
    if names := ", ".join(f"<@{user}>" for user in blocked):
        lines.append(t("Blocked: {names}. The option `unblock` takes that back.", names=names))
    return "\n".join(lines)
