"""/airship: the commands that start a match or a lesson, and the list of matches."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.listing import send_list
from bot.chat.lobby.channels import channel_for_match
from bot.chat.lobby.pages import close_button
from bot.chat.lobby.post import place_crew_button
from bot.chat.solo.taps import announce_practice, open_lesson
from bot.chat.ui.access import check_new_captain
from bot.chat.ui.answering import Answer
from bot.cogs.group import Commands, Text, command
from bot.cogs.match_options import SCENARIOS, starting_point
from bot.matches.lobby import invitations
from bot.matches.lobby.channels import WritableChannel, grant_threads
from bot.matches.lobby.options import with_scenario
from bot.model.match import AI_LEVELS, AiLevel, Options, Venue
from bot.model.request import Player, Refusal
from bot.scenarios import shipped
from bot.solo import battles
from bot.solo.lessons import LESSONS
from bot.text.catalogue import later

_LAST_LESSON = max(LESSONS)


class Starting(Commands):
    @command(later("Challenge someone to a duel, or open a lobby for anyone"))
    @app_commands.describe(
        opponent=later("Whom to challenge (a lobby for anyone if left out)"),
        time=later("Time per round, such as 90 min, 36 h or 2d (the server's if left out)"),
        scenario=later("The battle to play (classic if left out)"),
    )
    @app_commands.choices(scenario=SCENARIOS)
    async def challenge(
        self,
        answer: Answer,
        opponent: discord.User | discord.Member | None = None,
        time: Text | None = None,
        scenario: str | None = None,
    ) -> None:
        where, maker = await channel_for_match(answer.interaction), answer.player
        language, options = await starting_point(answer, where.guild, time, scenario)
        if opponent is None:
            match = await invitations.open_to_all(self.services, where, maker, language, options)
        else:
            other = await _challengeable(answer, opponent, where)
            match = await invitations.challenge(self.services, where, maker, other, language, options)
        await answer.now_about(match)
        t = answer.t
        if opponent is None:
            told = t("The lobby is open, and you are aboard. Tap **Start** once all have joined.")
            way_on = place_crew_button(t, match)
        else:
            told, way_on = (
                t("Your challenge is posted. I will DM you when it is answered."),
                close_button(t, match),
            )
        if where.threads == "forbidden":
            told += f"\n{t('This match will be played in the channel.')} {grant_threads(t)}"
        await answer.say(told, way_on)

    @command(later("Start a duel against the AI, in your DMs"))
    @app_commands.describe(
        level=later("How well the AI plays"), scenario=later("The battle to play (classic if left out)")
    )
    @app_commands.choices(level=[Choice(name=level, value=level) for level in AI_LEVELS], scenario=SCENARIOS)
    async def practice(self, answer: Answer, level: str = "normal", scenario: str = "classic") -> None:
        options = with_scenario(Options(), shipped(scenario))
        match = await battles.start_practice(self.services, answer.player, cast(AiLevel, level), options)
        await announce_practice(answer, match)

    @command(later("List your matches and this server's, to play, join or follow"))
    async def matches(self, answer: Answer) -> None:
        await send_list(answer)

    @command(later("Learn the game in five short lessons, in your DMs"))
    @app_commands.describe(lesson=later("Which lesson (where you left off if left out)"))
    async def learn(self, answer: Answer, lesson: Range[int, 1, _LAST_LESSON] | None = None) -> None:
        await open_lesson(answer, lesson)


async def _challengeable(
    answer: Answer, opponent: discord.User | discord.Member, where: WritableChannel
) -> Player:
    """Return the opponent as a player, or refuse one who could never answer."""
    if opponent.bot:
        raise Refusal(lambda t: t("A bot cannot be a captain. `/airship practice` gives you an AI to fight."))
    await check_new_captain(
        answer.interaction.client, Venue(guild=where.guild, channel=where.channel), opponent
    )
    return Player(opponent.id, opponent.display_name)
