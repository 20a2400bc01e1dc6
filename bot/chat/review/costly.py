"""The page of one costly round: the orders given beside better ones, why, and Play from here."""

from functools import partial

from discord import ButtonStyle

from bot.ai.review import fought_rounds
from bot.chat.review.captains import captain_in, gave_orders
from bot.chat.review.overview import ships_for
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, button, row
from bot.chat.ui.names import names_in, place_line
from bot.matches.reviewing import Reviewed
from bot.model.review import Mistake
from bot.outbox.message import Message, small
from bot.render import draw_mistake
from bot.text.better_orders import better_order_lines
from bot.text.review import reason_lines


async def costly_page(answer: Answer, reviewed: Reviewed, ship: str, mistake: Mistake) -> Message:
    t, match, round = answer.t, reviewed.match, mistake.round
    position = next(each.position for each in fought_rounds(reviewed.record) if each.played.round == round)
    draw = partial(draw_mistake, t, position, ship, mistake, names_in(t, match))
    changes = better_order_lines(t, position.ship(ship), mistake.played, mistake.better)
    here = Control("review_page", match.id, round, ship)
    ways = [button(t("Back to the review"), Control("review_page", match.id))]
    costly = [
        Control("review_page", match.id, each.round, one)
        for one in ships_for(reviewed, answer.player.id)
        for each in reviewed.review.captains[one].mistakes
    ]
    ways += [button(t("Next costly round"), following) for following in costly[costly.index(here) + 1 :][:1]]
    return (
        Message()
        .text(
            "## " + t("Review of round {round}", round=round),
            small(place_line(t, match)),
            *_cost_lines(answer, reviewed, ship, mistake),
        )
        .picture(await answer.render_pool.draw("asked", draw))
        .text(t("**Better orders**"), *(f"- {line}" for line in changes))
        .text(t("**Why they are better**"), *(f"- {line}" for line in reason_lines(t, mistake.differences)))
        .text(small(t("Orders are judged only by what could be known when they were given.")))
        .add(row(button(t("Play from here"), here.to("play_from"), ButtonStyle.primary)), row(*ways))
    )


def _cost_lines(answer: Answer, reviewed: Reviewed, ship: str, mistake: Mistake) -> list[str | None]:
    """Say what the orders cost, and whose they were."""
    t, points, absences = answer.t, round(100 * mistake.cost), reviewed.absences[mistake.round]
    cost = t.plural("**{n} point** of winning chance", "**{n} points** of winning chance", points)
    who = captain_in(t, reviewed.match, ship, mistake.round)
    if ship in absences.flown:
        return [t("The AI flew for {who}, who was away. Its orders cost {cost}.", who=who, cost=cost)]
    late = t("The round closed before **Ready**, so the saved orders were played.")
    return [
        t("Your orders cost {cost}.", cost=cost)
        if gave_orders(reviewed, answer.player.id, ship, mistake.round)
        else t("The orders of {who} cost {cost}.", who=who, cost=cost),
        small(late) if ship in absences.late else None,
    ]
