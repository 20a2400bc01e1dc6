"""What the buttons that confirm a grave step do."""

from bot.chat.ui.access import check_moderator
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.matches.people import forgetting
from bot.matches.play import moderation, orders


async def _concede(answer: Answer, control: Control) -> None:
    await orders.concede(answer.services, control.match, answer.player)
    await answer.conclude(answer.t("You have conceded."))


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
    "cancel_now": _cancel,
    "forget_now": _forget,
}
