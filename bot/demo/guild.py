"""The simulated server: the bot, one channel, seven captains and a moderator."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.app import AirshipBot, create_bot
from bot.demo.preview import RoomPreview
from bot.demo.welcome import add_quick_starts, welcome_message
from bot.model.request import Player
from bot.settings import Settings

_SETTLE_WITHIN = 120  # So many seconds are enough to draw a long replay on a slow machine.
_CAPTAINS = [f"Captain {letter}" for letter in "ABCDEFG"]


@dataclass(frozen=True)
class Guild:
    bot: AirshipBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    preview: RoomPreview


@asynccontextmanager
async def open_guild(data_dir: Path) -> AsyncIterator[Guild]:
    """Start the bot in a new simulated server, post the welcome, and open the preview."""
    bot = create_bot(Settings(data_dir=data_dir))
    async with simcord.run(
        bot, approved_intents=discord.Intents.none(), settle_timeout=_SETTLE_WITHIN, check_errors=False
    ) as env:
        guild = env.create_guild("Demo")
        channel = guild.create_text_channel("sky")
        moderators = guild.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
        captains = [guild.add_member(env.create_user(name)) for name in _CAPTAINS]
        people = [*captains, guild.add_member(env.create_user("Moderator"), roles=[moderators])]
        await env.settle()

        assert bot.user
        await bot.user.edit(username="Airship Battle")
        add_quick_starts(bot, [Player(captain.id, captain.name) for captain in captains])
        await bot.get_partial_messageable(channel.id).send(view=welcome_message().view())
        async with (preview := RoomPreview(env, channel, people)):
            yield Guild(bot, env, channel, preview)
