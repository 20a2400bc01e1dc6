"""What the buttons that confirm a grave step do."""

from bot.chat.tournament.questions import concession_warning
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.chat.ui.names import place_line
from bot.engine.ending import concede
from bot.matches import checks, moderation, personal, viewing
from bot.matches.play import orders


async def confirm_concession(answer: Answer, match_id: int) -> None:
    """Ask whether the captain really concedes."""
    t = answer.t
    if not _stuck_with(answer):
        checks.seat_to_concede(await viewing.match(answer.services, match_id), answer.player)
    assert answer.match
    await answer.ask(
        f"{place_line(t, answer.match)}: "
        + t("your ship will fall at once, and that cannot be undone.")
        + _team_warning(answer)
        + await concession_warning(answer, match_id),
        t("Concede"),
        Control("concede_now", match_id),
    )


def _team_warning(answer: Answer) -> str:
    """Say what a concession costs the team-mates, beyond the ship."""
    t, match = answer.t, answer.match
    seat = match.seat_aloft(answer.player.id) if match else None
    if not (match and seat and match.sky.mates(match.sky.ship(seat.ship))):
        return ""
    if concede(match.sky, seat.ship, []).outcome:
        return " " + t("Your whole team then loses the battle.")
    cost = match.sky.goal.fall_costs
    return (
        " " + t.plural("It costs your team {n} point.", "It costs your team {n} points.", cost)
        if cost
        else ""
    )


async def _concede(answer: Answer, control: Control) -> None:
    if _stuck_with(answer):
        await moderation.cancel(answer.services, control.match, answer.player.id)
        await answer.conclude(answer.t("I could not read that battle, so I have called it off."))
    else:
        await orders.concede(answer.services, control.match, answer.player)
        await answer.conclude(answer.t("You have conceded."))


def _stuck_with(answer: Answer) -> bool:
    """Whether a fault has stopped the person's own match, and it has no moderator to cancel it."""
    match = answer.match
    if match is None or match.mode.moderated or match.maker != answer.player.id:
        return False
    return match.unreadable or match.pause == "fault"


async def _forget(answer: Answer, _: Control) -> None:
    await personal.forget(answer.services, answer.player.id)
    await answer.conclude(answer.t("I have forgotten you. Messages that are already in Discord stay there."))


async def _never_mind(answer: Answer, _: Control) -> None:
    await answer.conclude(answer.t("Nothing has changed."))


CONFIRMATIONS: dict[str, Handler] = {
    "never_mind": _never_mind,
    "concede_now": _concede,
    "forget_now": _forget,
}
