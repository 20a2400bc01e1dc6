"""Turns away a button that is older than the match or tournament whose number it bears."""

import discord

from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.matches import restoring


async def refuse_if_older_than_its_game(answer: Answer, control: Control) -> None:
    """Refuse a button of a game that was lost with a snapshot, and whose number another game has now."""
    message = answer.interaction.message
    if message is None:
        return
    # Both times are Discord's, so the host's clock plays no part.
    written = message.id
    if message.edited_at:
        written = max(written, discord.utils.time_snowflake(message.edited_at, high=True))
    if control.match:
        await restoring.refuse_if_older_than_match(answer.services, control.match, answer.player.id, written)
    elif control.action.startswith("cup_") and (number := control.value.partition(".")[0]).isdecimal():
        await restoring.refuse_if_older_than_tournament(answer.services, int(number), written)
