"""Making and answering an offer or a hand-over. A command and its menu of matches share a function here."""

from datetime import timedelta
from typing import cast

import discord

from bot.chat.blocking import say_blocked
from bot.chat.notices.sentences import offer_receipt
from bot.chat.ui.access import check_new_captain
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, give_orders
from bot.matches.play import handover, offers
from bot.matches.play.handover import Handover
from bot.matches.play.offers import OfferNews
from bot.model.modes import OfferKind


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
    await answer.ask(
        t("No other human captain is aloft, so this ends the match at once, and cannot be undone."),
        label,
        Control("offer_now", control.match, round, value=kind),
    )


async def offer_ship(answer: Answer, control: Control) -> None:
    """Ask the person whose id is the control's value to take over the captain's ship."""
    friend = int(control.value)
    if answer.match and answer.match.venue.guild:
        await check_new_captain(answer.interaction.client, answer.match.venue, discord.Object(friend))
    answer.spend("ship", on=friend)
    await handover.offer(answer.services, control.match, answer.player, friend)
    await answer.conclude(
        answer.t("I have asked {friend}. The ship is yours until they accept.", friend=f"<@{friend}>")
    )


async def _offer_now(answer: Answer, control: Control) -> None:
    kind = cast(OfferKind, control.value)
    outcome = await offers.propose(answer.services, control.match, answer.player, kind, round=control.round)
    await _report(answer, outcome)


async def _wait(answer: Answer, control: Control) -> None:
    outcome = await offers.propose(answer.services, control.match, answer.player, "wait")
    await answer.say(_receipt(answer, outcome))  # The tapped message stays, since it has the date of return.


async def _agree(answer: Answer, control: Control) -> None:
    await _report(
        answer, await offers.agree(answer.services, control.match, answer.player, int(control.value))
    )


async def _disagree(answer: Answer, control: Control) -> None:
    block = control.action == "block_offer"
    news, blocked = await offers.decline(
        answer.services, control.match, answer.player, int(control.value), block=block
    )
    await say_blocked(answer, blocked, _receipt(answer, news))


async def _report(answer: Answer, outcome: OfferNews) -> None:
    await answer.conclude(_receipt(answer, outcome))


def _receipt(answer: Answer, outcome: OfferNews) -> str:
    assert answer.match
    return offer_receipt(answer.t, outcome, answer.match)


async def _take_ship(answer: Answer, control: Control) -> None:
    t = answer.t
    await handover.accept(answer.services, _handover(control), answer.player)
    await answer.conclude(t("The ship is yours."), give_orders(t, control.match))


async def _refuse_ship(answer: Answer, control: Control) -> None:
    block = control.action == "block_ship"
    blocked = await handover.decline(answer.services, _handover(control), answer.player, block=block)
    await say_blocked(answer, blocked, answer.t("The ship stays with its captain."))


def _handover(control: Control) -> Handover:
    number, friend = control.value.split(".")
    return Handover(control.match, int(number), int(friend))


ARRANGING: dict[str, Handler] = {
    "offer": make_offer,
    "offer_now": _offer_now,
    "wait": _wait,
    "agree": _agree,
    "disagree": _disagree,
    "block_offer": _disagree,
    "offer_ship": offer_ship,
    "take_ship": _take_ship,
    "refuse_ship": _refuse_ship,
    "block_ship": _refuse_ship,
}
