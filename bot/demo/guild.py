"""The simulated server: the bot, one channel, and three people."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.app import AirshipBot, create_bot
from bot.demo.welcome import add_quick_starts, redirect_practice, welcome_card
from bot.matches.hall import Player
from bot.settings import Settings

_SETTLE_WITHIN = 120  # seconds: enough to draw a long replay on a slow machine
_DMS_CLOSED = 50007


@dataclass(frozen=True)
class Guild:
    bot: AirshipBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    preview: simcord.Preview


@asynccontextmanager
async def open_guild(data_dir: Path) -> AsyncIterator[Guild]:
    bot = create_bot(Settings(data_dir=data_dir))
    async with simcord.run(
        bot, approved_intents=discord.Intents.none(), settle_timeout=_SETTLE_WITHIN, check_errors=False
    ) as env:
        guild = env.create_guild("Demo")
        channel = guild.create_text_channel("sky")
        moderators = guild.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
        captains = [guild.add_member(env.create_user(name)) for name in ("Captain A", "Captain B")]
        people = [*captains, guild.add_member(env.create_user("Moderator"), roles=[moderators])]
        # A preview shows one channel. With DMs closed, the bot points to Give orders, and reminds there.
        for person in people:
            path = f"/channels/{person.user.dm_channel.id}/messages"
            env.inject_error("POST", path, status=403, code=_DMS_CLOSED, times=None)
        await env.settle()

        assert bot.user
        await bot.user.edit(username="Airship Battle")
        add_quick_starts(bot, [Player(captain.id, captain.name) for captain in captains])
        redirect_practice(bot)
        await bot.get_partial_messageable(channel.id).send(view=welcome_card().view())
        async with env.preview(channel, viewers=people, layout="channel") as preview:
            yield Guild(bot, env, channel, preview)
