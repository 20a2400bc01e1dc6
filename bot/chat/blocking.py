"""Block, which stands beside every Decline, and the ways to take it back."""

from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Button, Control, button
from bot.matches import asking, personal
from bot.text.catalogue import Words


def block_button(t: Words, control: Control) -> Button:
    return button(t("Block"), control)


async def say_blocked(answer: Answer, user: int | None, receipt: str, *controls: Button) -> None:
    """Answer a no that has blocked `user`, or one that has blocked nobody with its own receipt."""
    t = answer.t
    if user is None:
        await answer.conclude(receipt, *controls)
        return
    await answer.conclude(
        t(
            "You have said no, and blocked {name}. They are not told of the block, and can send you no "
            "challenge, ship or offer. `/airship settings` takes that back.",
            name=f"<@{user}>",
        ),
        button(t("Unblock"), Control("unblock", value=str(user))),
    )


async def _unblock(answer: Answer, control: Control) -> None:
    await asking.change_blocks(answer.services, answer.player.id, None, int(control.value))
    await answer.say(answer.t("{name} is not blocked any more.", name=f"<@{control.value}>"))


async def _refuse_challenges(answer: Answer, _: Control) -> None:
    await personal.change_settings(answer.services, answer.player.id, {"challenges": False})
    await answer.say(answer.t("Nobody can challenge you now. `/airship settings` takes that back."))


BLOCKING: dict[str, Handler] = {"unblock": _unblock, "no_challenges": _refuse_challenges}
