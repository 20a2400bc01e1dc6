"""Tells someone where their new battle against the AI is."""

from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import give_orders
from bot.model.match import Match


async def announce_solo(answer: Answer, match: Match) -> None:
    await answer.now_about(match)
    t = answer.t
    await answer.say(
        t("Your battle is in our DMs. If they are closed, play with this button and `/airship board`.")
        if answer.channel
        else t("Your battle starts below."),
        give_orders(t, match.id),
    )
