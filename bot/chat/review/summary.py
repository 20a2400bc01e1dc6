"""The parts of a duel's review that also stand at the end of a self-paced battle."""

from functools import partial

from bot.chat.review.captains import captains_of, gave_all_orders, stand_in_line
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, button, row
from bot.chat.ui.names import names_in
from bot.matches.reviewing import Reviewed
from bot.outbox.message import Message
from bot.render import draw_review_chart
from bot.runtime.render_pool import Lane
from bot.solo.battles import Ended
from bot.text.catalogue import Words
from bot.text.names import who
from bot.text.review import verdict_line
from bot.text.situation import last_round_text


async def add_summary(answer: Answer, message: Message, reviewed: Reviewed, ship: str) -> None:
    """Add one ship's chart, accuracy, verdict and costly rounds; nothing if no round was fought.

    Its buttons answer apart, so the message stays as it is.
    """
    if reviewed.review.rounds:
        await add_chart(answer, message, reviewed, ship, "taps")
        message.text(*accuracy_lines(answer, reviewed, ship))
        add_costly_rounds(answer, message, reviewed, ship, "review")


async def add_chart(
    answer: Answer, message: Message, reviewed: Reviewed, ship: str | None, lane: Lane
) -> None:
    t = answer.t
    draw = partial(draw_review_chart, t, reviewed.review, reviewed.record, names_in(t, reviewed.match), ship)
    message.picture(await answer.render_pool.draw(lane, draw))


def accuracy_lines(answer: Answer, reviewed: Reviewed, ship: str) -> list[str | None]:
    """Give a ship's accuracy and verdict. They say "you" only to a reader who gave all of its orders."""
    t, captain = answer.t, reviewed.review.captains[ship]
    own, accuracy = gave_all_orders(reviewed, answer.player.id, ship), round(captain.accuracy or 0)
    return [
        t("Your accuracy is **{n}** out of 100.", n=accuracy)
        if own
        else t("{who}: accuracy **{n}** out of 100.", who=captains_of(t, reviewed, ship), n=accuracy),
        verdict_line(t, captain.verdict, own=own),
        stand_in_line(t, reviewed, ship),
    ]


def add_costly_rounds(answer: Answer, message: Message, reviewed: Reviewed, ship: str, action: str) -> None:
    """Add a button for each of a ship's costly rounds, or say that it had none."""
    t, mistakes = answer.t, reviewed.review.captains[ship].mistakes
    own, who = gave_all_orders(reviewed, answer.player.id, ship), captains_of(t, reviewed, ship)
    if not mistakes:
        message.text(t("You had no costly round.") if own else t("{who} had no costly round.", who=who))
        return
    buttons = [
        button(t("Round {round}", round=each.round), Control(action, reviewed.match.id, each.round, ship))
        for each in mistakes
    ]
    message.text(
        t("See where your orders cost the most:")
        if own
        else t("See where the orders of {who} cost the most:", who=who)
    ).add(row(*buttons))


def last_round_line(t: Words, ended: Ended, ship: str) -> str | None:
    """Tell the round that ended a self-paced battle, but for a fall, which its result tells of."""
    news = [event for event in ended.last_round.events if event.kind != "fell"]
    story = last_round_text(t, news, ship, partial(who, t, names_in(t, ended.match)))
    return f"**{t('Last round')}:** {story}" if story else None
