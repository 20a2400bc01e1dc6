"""/airship: the card, the commands that start a match or a lesson, and the list of matches."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.home.card import send_card
from bot.chat.listing import send_list
from bot.chat.lobby.starting import start_match
from bot.chat.solo.daily_taps import open_daily
from bot.chat.solo.taps import open_lesson, start_practice
from bot.chat.ui import parsing
from bot.chat.ui.answering import Answer
from bot.cogs.group import Text, command
from bot.cogs.match_options import WHICH_SCENARIO, WHICH_TIME, WithScenarios
from bot.scenarios import AI_LEVELS
from bot.solo.lessons import LESSONS
from bot.text.catalogue import later

_LAST_LESSON = max(LESSONS)


class Starting(WithScenarios):
    @command(later("Start here: what waits for you, and every way to play"))
    async def play(self, answer: Answer) -> None:
        await send_card(answer)

    @command(later("Challenge someone to a duel, or open a lobby for anyone"))
    @app_commands.describe(
        opponent=later("Whom to challenge (a lobby for anyone if left out)"),
        time=WHICH_TIME,
        scenario=WHICH_SCENARIO,
    )
    @app_commands.autocomplete(scenario=WithScenarios.suggest_scenarios)
    async def challenge(
        self,
        answer: Answer,
        opponent: discord.User | discord.Member | None = None,
        time: Text | None = None,
        scenario: Text | None = None,
    ) -> None:
        await start_match(answer, opponent, parsing.optional_duration(time), scenario)

    @command(later("Start a battle against the AI, in your DMs"))
    @app_commands.describe(level=later("How well the AI plays"), scenario=WHICH_SCENARIO)
    @app_commands.choices(level=[Choice(name=level, value=level) for level in AI_LEVELS])
    @app_commands.autocomplete(scenario=WithScenarios.suggest_scenarios)
    async def practice(self, answer: Answer, level: str = "normal", scenario: Text | None = None) -> None:
        await start_practice(answer, level, scenario)

    @command(later("Play the daily battle: four rounds against the AI, the same for all"))
    async def daily(self, answer: Answer) -> None:
        await open_daily(answer)

    @command(later("List your matches and this server's, to play, join or follow"))
    async def matches(self, answer: Answer) -> None:
        await send_list(answer)

    @command(later("Learn the game in short lessons, in your DMs"))
    @app_commands.describe(lesson=later("Which lesson (where you left off if left out)"))
    async def learn(self, answer: Answer, lesson: Range[int, 1, _LAST_LESSON] | None = None) -> None:
        await open_lesson(answer, lesson)
