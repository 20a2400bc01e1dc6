"""What the buttons that confirm a grave step do."""

from discord import ButtonStyle

from bot.chat.ui.access import check_moderator
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, button, never_mind
from bot.chat.ui.places import place_line
from bot.matches.people import forgetting
from bot.matches.play import checks, moderation, orders, viewing
from bot.model.match import Header, Match
from bot.store.errors import CorruptMatch


async def confirm_concession(answer: Answer, match_id: int) -> None:
    """Ask whether the captain really concedes."""
    t = answer.t
    match = await viewing.as_much_as_readable(answer.services, match_id)
    if isinstance(match, Match):
        checks.own_seat(match, answer.player)
    elif not _own_practice(answer, match):
        raise CorruptMatch(match_id, "state")
    await answer.say(
        f"{place_line(t, match)}: " + t("your ship will fall at once, and that cannot be undone."),
        button(t("Concede"), Control("concede_now", match.id), ButtonStyle.danger),
        never_mind(t),
    )


async def _concede(answer: Answer, control: Control) -> None:
    try:
        await orders.concede(answer.services, control.match, answer.player)
    except CorruptMatch:
        if not _own_practice(answer, answer.match):
            raise
        # It has no moderator to cancel it, and would block its captain's next duel for good.
        await moderation.cancel(answer.services, control.match, answer.player.id)
        await answer.conclude(answer.t("I could not read that practice duel, so I have called it off."))
    else:
        await answer.conclude(answer.t("You have conceded."))


def _own_practice(answer: Answer, match: Header | None) -> bool:
    return match is not None and match.practice and match.maker == answer.player.id


async def _replace(answer: Answer, control: Control) -> None:
    await check_moderator(answer)
    captain = int(control.value)
    await moderation.replace(answer.services, control.match, answer.player.id, control.ship, None, captain)
    await answer.conclude(answer.t("Done."))


async def _resolve(answer: Answer, control: Control) -> None:
    await check_moderator(answer)
    await moderation.force_resolve(answer.services, control.match, answer.player.id, control.round)
    await answer.conclude(answer.t("Done."))


async def _cancel(answer: Answer, control: Control) -> None:
    await check_moderator(answer)
    await moderation.cancel(answer.services, control.match, answer.player.id)
    await answer.conclude(answer.t("Done."))


async def _forget(answer: Answer, _: Control) -> None:
    await forgetting.forget(answer.services, answer.player.id)
    await answer.conclude(answer.t("I have forgotten you. Messages that are already in Discord stay there."))


async def _never_mind(answer: Answer, _: Control) -> None:
    await answer.conclude(answer.t("Nothing has changed."))


CONFIRMATIONS: dict[str, Handler] = {
    "never_mind": _never_mind,
    "concede_now": _concede,
    "resolve_now": _resolve,
    "replace_now": _replace,
    "cancel_now": _cancel,
    "forget_now": _forget,
}
