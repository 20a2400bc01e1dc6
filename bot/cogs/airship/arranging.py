"""/airship: what captains arrange without a moderator."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.arranging import ARRANGING, offer_value
from bot.chat.home.away import come_back, go_away
from bot.chat.requests import which_match
from bot.chat.ui import parsing
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.cogs.group import Commands, Text, command
from bot.matches import lookup
from bot.matches.play.away import LONGEST_AWAY
from bot.matches.play.offers import LONGEST_PAUSE
from bot.model.request import Refusal
from bot.text.catalogue import later


class Arranging(Commands):
    @command(later("Let the AI fly your ships for a while, and get no DMs"))
    @app_commands.describe(time=later("For how long, such as 3 days or 2 weeks (up to 30 days); or off"))
    async def away(self, answer: Answer, time: Text) -> None:
        if parsing.is_off(time):
            await come_back(answer)
        else:
            await go_away(answer, parsing.duration(time, LONGEST_AWAY))

    @command(later("Offer the other captains a pause, a draw, or to call it off"))
    @app_commands.describe(
        what=later("What all human captains aloft must agree to"),
        time=later("How long a pause lasts at most, such as 3 days (30 days if left out)"),
    )
    @app_commands.choices(
        what=[
            Choice(name=later("Pause the match"), value="pause"),
            Choice(name=later("Resume the match"), value="resume"),
            Choice(name=later("End in a draw"), value="draw"),
            Choice(name=later("Call the match off"), value="call_off"),
        ]
    )
    async def offer(self, answer: Answer, what: str, time: Text | None = None) -> None:
        if time is not None and what != "pause":
            raise Refusal(lambda t: t("Only a pause takes a time. Leave that option out."))
        length = parsing.optional_duration(time, LONGEST_PAUSE)
        await self._in_own_match(answer, "offer", offer_value(what, length))

    @command(later("Hand your ship to a friend, who must accept"))
    @app_commands.describe(friend=later("Its new captain"))
    async def handover(self, answer: Answer, friend: discord.User) -> None:
        await self._in_own_match(answer, "offer_ship", str(friend.id))

    async def _in_own_match(self, answer: Answer, action: str, value: str) -> None:
        """Do it in the match that the captain means, asking which if that is unclear."""
        found = await lookup.for_captain(self.services, answer.player.id, answer.channel)
        if match := await which_match(answer, found, action, value, acts=True):
            await ARRANGING[action](answer, Control(action, match, value=value))
