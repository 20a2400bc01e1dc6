"""What a moderator's buttons and menus do to a match."""

from bot.chat.ui.access import check_place, only_in_a_server
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.matches import moderation


async def resume_here(answer: Answer, control: Control) -> None:
    """End a pause. The match may move to this channel, so that takes a moderator here too."""
    if answer.channel is None:
        raise only_in_a_server()
    await answer.here()
    await check_place(answer.interaction)
    await answer.now_about(
        await moderation.resume(answer.services, control.match, answer.player.id, answer.channel)
    )
    await answer.conclude(answer.t("Done."))


async def _replace(answer: Answer, control: Control) -> None:
    captain = int(control.value)
    await moderation.replace(answer.services, control.match, answer.player.id, control.ship, None, captain)
    await answer.conclude(answer.t("Done."))


async def _resolve(answer: Answer, control: Control) -> None:
    await moderation.force_resolve(answer.services, control.match, answer.player.id, control.round)
    await answer.conclude(answer.t("Done."))


async def _cancel(answer: Answer, control: Control) -> None:
    await moderation.cancel(answer.services, control.match, answer.player.id)
    await answer.conclude(answer.t("Done."))


MODERATING: dict[str, Handler] = {
    "resume": resume_here,
    "resolve_now": _resolve,
    "replace_now": _replace,
    "cancel_now": _cancel,
}
