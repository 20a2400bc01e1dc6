"""/airship: the commands for playing and watching a match."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat import requests
from bot.chat.confirmations import confirm_concession
from bot.chat.posts import replays
from bot.cogs.group import Commands, MatchNumber
from bot.engine.position import MAX_ROUND_LIMIT
from bot.matches import lookup
from bot.text.catalogue import later


class Playing(Commands):
    @app_commands.command(description=later("Open your order panel"))
    async def orders(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            found = await lookup.for_captain(self.services, answer.player.id, answer.channel)
            if match := await requests.which_match(answer, found, "orders"):
                await requests.send_panel(answer, match)

    @app_commands.command(description=later("Show the board, now or after a past round"))
    @app_commands.describe(round=later("A past round (0 is the set-up)"))
    async def board(
        self, interaction: discord.Interaction, round: Range[int, 0, MAX_ROUND_LIMIT] | None = None
    ) -> None:
        async with self._answering(interaction) as answer:
            found = await lookup.for_onlooker(self.services, answer.player.id, answer.channel)
            if match := await requests.which_match(
                answer, found, "board", "" if round is None else str(round)
            ):
                await requests.send_board(answer, match, round)

    @app_commands.command(description=later("A short guide to the game, with this match's house rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            match = await lookup.for_rules(self.services, answer.player.id, answer.channel)
            if match:
                await answer.about(match.id)
            await requests.send_guide(answer, match.id if match else 0)

    @app_commands.command(description=later("Give up: your ship falls"))
    async def concede(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            found = await lookup.for_captain(self.services, answer.player.id, answer.channel, with_solo=True)
            if match := await requests.which_match(answer, found, "concede"):
                await confirm_concession(answer, match)

    @app_commands.command(description=later("Watch the battle so far, or get a finished one's record"))
    @app_commands.describe(match=later("The number of an earlier match"))
    async def replay(self, interaction: discord.Interaction, match: MatchNumber | None = None) -> None:
        async with self._answering(interaction) as answer:
            if match:
                await replays.send_replay(answer, await replays.numbered_match(answer, match))
                return
            found = await lookup.for_onlooker(self.services, answer.player.id, answer.channel)
            if match := await requests.which_match(answer, found, "replay"):
                await replays.send_replay(answer, match)
