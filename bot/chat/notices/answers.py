"""The buttons that answer each question that a match can ask, in a notice or in the list of matches."""

from discord import ButtonStyle

from bot.chat.blocking import block_button
from bot.chat.lobby.post import seat_answers
from bot.chat.ui.controls import Button, Control, button, give_orders
from bot.matches.messages import Question, open_questions
from bot.model.match import Match
from bot.text.catalogue import Words


def answers_to(
    t: Words, match: Match, question: Question | None, person: int | None, page: str = ""
) -> list[Button]:
    """Return the ways to answer a question, if it is still open.

    `person` is whom a ship is offered to, or who has sent an invitation. The answers get this `page`.
    """
    if question not in open_questions(match):
        return []
    control, decline = Control("", match.id, match.round, page=page), t.within("offer", "Decline")
    match question:
        case ("orders", _):
            return [give_orders(t, match.id, match.round)]
        case ("seat", invited):
            asker = None if person == invited else person
            return list(seat_answers(t, match, match.seat_of(int(invited)), asker, page))
        case ("start", _):
            return [button(t("Start"), control.to("start"), ButtonStyle.success)]
        case ("away", _):
            return [button(t("Pause until then"), control.to("wait"))]
        case ("offer", number):
            return [
                button(t("Agree"), control.to("agree", number), ButtonStyle.success),
                button(decline, control.to("disagree", number)),
                block_button(t, control.to("block_offer", number)),
            ]
        case ("ship", number) if person:
            value = f"{number}.{person}"
            return [
                button(t.within("ship", "Accept"), control.to("take_ship", value), ButtonStyle.success),
                button(decline, control.to("refuse_ship", value)),
                block_button(t, control.to("block_ship", value)),
            ]
    return []
