"""The welcome message and its quick starts. In English only, like the page around them."""

from collections.abc import Sequence
from datetime import timedelta

import discord
from discord import ButtonStyle, app_commands

from bot.app import AirshipBot
from bot.chat.answering import Answer, answering
from bot.chat.card import Card, small
from bot.chat.controls import Button, Control, button, row
from bot.matches import lobby
from bot.matches.hall import Player
from bot.store.models import Options

ROUND_TIME = timedelta(minutes=10)  # short enough to see a reminder and a deadline

_AGAINST_AI = Control("demo", value="ai")
_TWO_CAPTAINS = Control("demo", value="captains")


def welcome_card() -> Card:
    """The channel's first message."""
    card = Card().text(
        "## Welcome aboard",
        "This is the real bot in a simulated Discord. "
        "The bar at the top changes who you are, and opens your **DM**, where your orders are asked for.",
    )
    card.add(row(_play_the_ai(), button("Play both captains", _TWO_CAPTAINS, ButtonStyle.primary)))
    return card.text(
        "Or, as on a real server: become the **Moderator**, type `/battle new` and send it with the arrow. "
        "`/battle cancel` ends a match, and `/airship rules` explains the game.",
        small("A red number marks unread messages. **Skip** moves the clock to the next deadline."),
    )


def add_quick_starts(bot: AirshipBot, captains: Sequence[Player]) -> None:
    """Answer the welcome's buttons, and leave all else to the bot."""
    as_usual = bot.on_interaction

    @bot.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        control = Control.parse(str(dict(interaction.data or {}).get("custom_id")))
        if control not in (_AGAINST_AI, _TWO_CAPTAINS):
            await as_usual(interaction)
            return
        async with answering(bot.hall, bot.studio, interaction) as answer:
            await _start(answer, captains if control == _TWO_CAPTAINS else [answer.player])
            await interaction.delete_original_response()  # the match's first post is the answer


def redirect_practice(bot: AirshipBot) -> None:
    """A practice duel would be told in DMs that nobody here can open."""
    group = bot.tree.get_command("airship")
    assert isinstance(group, app_commands.Group)

    @app_commands.command()
    async def practice(interaction: discord.Interaction) -> None:
        async with answering(bot.hall, bot.studio, interaction) as answer:
            await answer.say(
                "On Discord, this starts a duel in your DMs. The demo shows no DMs, so play it here instead.",
                _play_the_ai(),
            )

    group.add_command(practice, override=True)


def _play_the_ai() -> Button:
    return button("Play against the AI", _AGAINST_AI, ButtonStyle.success)


async def _start(answer: Answer, players: Sequence[Player]) -> None:
    """Fill a lobby and start it. A lone player gets an AI to fight."""
    hall, maker, guild = answer.hall, answer.player, answer.interaction.guild_id
    assert guild and answer.channel
    match = await lobby.open_lobby(hall, guild, answer.channel, maker, "en", Options(round_time=ROUND_TIME))
    for player in players:
        await lobby.join(hall, match.id, player)
    if len(players) == 1:
        await lobby.add_ai(hall, match.id, maker, 0)
        await lobby.change_ai(hall, match.id, maker, 1, 0, "easy")
    await lobby.start(hall, match.id, maker)
