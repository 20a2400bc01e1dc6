"""Making and answering an offer or a hand-over. A command and its menu of matches share a function here."""

from datetime import timedelta
from typing import cast

from discord import ButtonStyle

from bot.chat.posts.arrangements import offer_receipt
from bot.chat.posts.notices import names_in
from bot.chat.ui.access import check_new_captain
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, button, give_orders, never_mind
from bot.matches.play import handover, offers, viewing
from bot.matches.play.handover import Invitation
from bot.model.match import OfferKind
from bot.model.notice import Notice


def offer_value(kind: str, length: timedelta | None) -> str:
    """Return the value of the control that makes this offer."""
    return f"{kind}.{int(length.total_seconds()) if length else ''}"


async def make_offer(answer: Answer, control: Control) -> None:
    """Make the offer that `offer_value` named. One that would end the match there and then asks first."""
    name, _, seconds = control.value.partition(".")
    t, kind, length = answer.t, cast(OfferKind, name), timedelta(seconds=int(seconds)) if seconds else None
    round = await offers.ends_match_alone(answer.services, control.match, answer.player, kind)
    if round is None:
        await _report(
            answer, await offers.propose(answer.services, control.match, answer.player, kind, length)
        )
        return
    label = t("End in a draw") if kind == "draw" else t("Call the match off")
    await answer.say(
        t("No other human captain is aloft, so this ends the match at once, and cannot be undone."),
        button(label, Control("offer_now", control.match, round, value=kind), ButtonStyle.danger),
        never_mind(t),
    )


async def offer_ship(answer: Answer, control: Control) -> None:
    """Invite the person whose id is the control's value to take over the captain's ship."""
    friend = int(control.value)
    if answer.match and not answer.match.practice:
        await check_new_captain(answer, friend)
    await handover.invite(answer.services, control.match, answer.player, friend)
    await answer.say(
        answer.t("I have asked {friend}. The ship is yours until they accept.", friend=f"<@{friend}>")
    )


async def _offer_now(answer: Answer, control: Control) -> None:
    kind = cast(OfferKind, control.value)
    outcome = await offers.propose(answer.services, control.match, answer.player, kind, round=control.round)
    await _report(answer, outcome)


async def _wait(answer: Answer, control: Control) -> None:
    outcome = await offers.propose(answer.services, control.match, answer.player, "wait")
    await answer.say(await _receipt(answer, outcome))  # the tapped message stays: it has the date of return


async def _agree(answer: Answer, control: Control) -> None:
    await _report(
        answer, await offers.agree(answer.services, control.match, answer.player, int(control.value))
    )


async def _disagree(answer: Answer, control: Control) -> None:
    await _report(
        answer, await offers.decline(answer.services, control.match, answer.player, int(control.value))
    )


async def _report(answer: Answer, outcome: Notice) -> None:
    await answer.conclude(await _receipt(answer, outcome))


async def _receipt(answer: Answer, outcome: Notice) -> str:
    match = await viewing.as_much_as_readable(answer.services, answer.match.id) if answer.match else None
    return offer_receipt(answer.t, outcome, names_in(answer.t, match) if match else {})


async def _take_ship(answer: Answer, control: Control) -> None:
    invitation, t = _invitation(control), answer.t
    if answer.player.id == invitation.friend and not answer.channel:  # a DM outlasts membership
        await check_new_captain(answer, invitation.friend)
    await handover.accept(answer.services, invitation, answer.player)
    await answer.conclude(t("The ship is yours."), give_orders(t, control.match))


async def _refuse_ship(answer: Answer, control: Control) -> None:
    await handover.decline(answer.services, _invitation(control), answer.player)
    await answer.conclude(answer.t("The ship stays with its captain."))


def _invitation(control: Control) -> Invitation:
    number, friend = control.value.split(".")
    return Invitation(control.match, int(number), int(friend))


ARRANGING: dict[str, Handler] = {
    "offer": make_offer,
    "offer_now": _offer_now,
    "wait": _wait,
    "agree": _agree,
    "disagree": _disagree,
    "offer_ship": offer_ship,
    "take_ship": _take_ship,
    "refuse_ship": _refuse_ship,
}
