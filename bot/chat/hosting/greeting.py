"""Tells a server that has just added the bot how to start."""

import logging

import discord

from bot.chat.home.card import card_button
from bot.chat.solo.lessons import learn_button
from bot.chat.ui.permissions import may_write
from bot.outbox.errors import DISCORD_FAILED
from bot.outbox.message import classic_view
from bot.runtime.services import Services
from bot.text.catalogue import Words, chat_words, language_of

log = logging.getLogger(__name__)


async def greet_server(services: Services, guild: discord.Guild) -> None:
    """Post in the server's system channel, or else in the first one where the bot may."""
    # A channel where members cannot write is for rules or announcements, so it comes last.
    others = sorted(guild.text_channels, key=lambda channel: not _writes(guild.default_role, channel))
    channel = next((c for c in (guild.system_channel, *others) if c and _writes(guild.me, c)), None)
    if channel is None:
        return
    t = chat_words(language_of(guild.preferred_locale.value), services.commands)
    try:
        buttons = [card_button(t("Play")), learn_button(t("Learn to play"))]
        await channel.send(greeting(t), view=classic_view(buttons))
    except DISCORD_FAILED as error:
        log.warning("A new server was not greeted: %s", error)


def greeting(t: Words) -> str:
    return "\n".join(
        [
            "🎈 " + t("Ahoy! I run Airship Battle, a board game that you play here, a round at a time."),
            t("Tap **Play**, or type `/airship play`, to challenge a friend or the AI."),
            t("New to it? `/airship learn` teaches you the game."),
        ]
    )


def _writes(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
    return may_write(channel, channel.permissions_for(who))
