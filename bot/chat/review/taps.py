"""Answers Review, and turns its pages."""

from functools import partial

from bot.chat.review.costly import costly_page
from bot.chat.review.overview import overview
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.matches.reviewing import review_of
from bot.model.request import Refusal
from bot.store.errors import if_readable


async def send_review(answer: Answer, control: Control) -> None:
    """Show the costly round that the control names, or else the first page."""
    spend = partial(answer.spend, "new_review")
    reviewed = await if_readable(review_of(answer.services, control.match, before_work=spend))
    if reviewed is None:
        raise Refusal(lambda t: t("I cannot read this battle's record, so I cannot review it."))
    if not reviewed.review.rounds:
        raise Refusal(lambda t: t("This battle ended before any round was fought, so it has no review."))
    captain = reviewed.review.captains.get(control.ship)
    mistake = next((x for x in captain.mistakes if x.round == control.round), None) if captain else None
    await answer.show(
        await (
            costly_page(answer, reviewed, control.ship, mistake) if mistake else overview(answer, reviewed)
        )
    )
