"""A self-paced battle's one message: the panel while it goes on, and then how it ended."""

from bot.chat.panel.layout import panel_message
from bot.chat.solo.lessons import framing_of, verdict_message
from bot.chat.ui.answering import Answer
from bot.outbox.message import Message
from bot.solo import battles
from bot.solo.battles import Attempt


async def play_on_message(answer: Answer, match_id: int) -> Message:
    """Play a self-paced battle's round if its player is ready, and show how the battle stands."""
    state = await battles.play_on(answer.services, match_id, answer.player)
    if isinstance(state, Attempt):
        return await verdict_message(answer, state)
    return await panel_message(
        answer.render_pool, "taps", answer.t, state, framing=framing_of(answer.t, state)
    )
