"""What a retry adds to the panel, and its last message."""

from discord import ButtonStyle

from bot.chat.describe.results import ending_lines
from bot.chat.panel.page import Framing
from bot.chat.review.summary import add_summary, last_round_line
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, button, review_button, row
from bot.matches.play.orders import PanelState
from bot.matches.reviewing import review_of
from bot.outbox.message import Message, small
from bot.solo.battles import Ended, own_seat
from bot.text.catalogue import Words


def framing_of(t: Words, state: PanelState) -> Framing:
    match = state.match
    terms = t("You fly {ship} against the hard AI. It counts for nothing.", ship=state.seat.ship)
    return Framing(
        head=(f"### {match.title(t)} · {t('Round {round}', round=match.round)}", small(terms)),
        restart=button(t("Start over"), Control("retry", match.id)),
    )


async def last_message(answer: Answer, ended: Ended) -> Message:
    t, match, scene = answer.t, ended.match, ended.last_round
    message, again = Message(), button(t("Try again"), Control("retry", match.id), ButtonStyle.success)
    title, ship = f"### {match.title(t)}", own_seat(match, answer.player).ship
    if scene.sky.outcome is None:
        return message.text(title, t("This attempt was left unfinished.")).add(row(again))

    winner = scene.sky.outcome.winner
    if winner is None:
        lead = "🤝 " + t("**A draw!**")
    else:
        lead = (
            "🏆 " + t("**You win!**")
            if winner == scene.sky.ship(ship).team
            else "🏁 " + t("**You lose this time.**")
        )
    story = last_round_line(t, ended, ship)
    message.text(title, lead, story, *ending_lines(t, match, scene))
    reviewed = await review_of(answer.services, match.id)
    await add_summary(answer, message, reviewed, ship)
    return message.add(row(again, *([review_button(t, match.id)] if reviewed.review.rounds else [])))
