"""/airship: the commands for playing and watching a match."""

from discord import app_commands
from discord.app_commands import Range

from bot.chat import requests
from bot.chat.confirmations import confirm_concession
from bot.chat.posts import replays
from bot.chat.ui.answering import Answer
from bot.cogs.group import Commands, MatchNumber, command
from bot.engine.position import MAX_ROUND_LIMIT
from bot.matches import lookup
from bot.text.catalogue import later


class Playing(Commands):
    @command(later("Open your order panel"))
    async def orders(self, answer: Answer) -> None:
        found = await lookup.for_captain(self.services, answer.player.id, answer.channel)
        if match := await requests.which_match(answer, found, "orders"):
            await requests.send_panel(answer, match)

    @command(later("Show the board, now or after a past round"))
    @app_commands.describe(round=later("A past round (0 is the set-up)"))
    async def board(self, answer: Answer, round: Range[int, 0, MAX_ROUND_LIMIT] | None = None) -> None:
        found = await lookup.for_onlooker(self.services, answer.player.id, answer.channel)
        if match := await requests.which_match(answer, found, "board", "" if round is None else str(round)):
            await requests.send_board(answer, match, round)

    @command(later("A short guide to the game, with this match's house rules"))
    async def rules(self, answer: Answer) -> None:
        match = await lookup.for_rules(self.services, answer.player.id, answer.channel)
        if match and await answer.may(match):
            await answer.now_about(match)
        await requests.send_guide(answer, answer.match.id if answer.match else 0)

    @command(later("Give up: your ship falls"))
    async def concede(self, answer: Answer) -> None:
        found = await lookup.for_captain(self.services, answer.player.id, answer.channel, with_solo=True)
        if match := await requests.which_match(answer, found, "concede"):
            await confirm_concession(answer, match)

    @command(later("Watch the battle so far, or get a finished one's record"))
    @app_commands.describe(match=later("The number of an earlier match"))
    async def replay(self, answer: Answer, match: MatchNumber | None = None) -> None:
        if match:
            await replays.send_replay(answer, await requests.numbered_match(answer, match))
            return
        found = await lookup.for_onlooker(self.services, answer.player.id, answer.channel)
        if match := await requests.which_match(answer, found, "replay"):
            await replays.send_replay(answer, match)
