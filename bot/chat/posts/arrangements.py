"""Words and buttons for what captains arrange among themselves: an absence, an offer, a hand-over."""

from datetime import timedelta
from typing import assert_never

from discord import ButtonStyle

from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import small, when
from bot.model.match import Header, Match
from bot.model.notice import Arrangement, Notice
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import Names, captain_label, ship_label


def arrangement_sentence(t: Words, what: Arrangement, notice: Notice, names: Names, friend: str) -> str:
    """Word an arrangement. `friend` is a mention of whom the captain invites."""
    ship = ship_label(t, names, notice.ship) if notice.ship else ""
    offer, waiting = _offer_name(t, notice), _yet_to_answer(t, notice, names)
    match what:
        case "going_away":
            until = when(notice.until) if notice.until else ""
            return "🏝️ " + t(
                "{ship} is away until {until}. The AI flies the ship, so nobody waits.",
                ship=ship,
                until=until,
            )
        case "offered":
            lapses = t("It takes everyone's yes, and lapses with this round.")
            return (
                "🤝 "
                + t("{ship} offers {offer}.", ship=ship, offer=offer)
                + f"\n{small(f'{waiting} {lapses}')}"
            )
        case "offer_agreed":
            return "🤝 " + t("{ship} accepts {offer}.", ship=ship, offer=offer) + f" {waiting}"
        case "offer_declined":
            return "✋ " + t("{ship} declines {offer}.", ship=ship, offer=offer)
        case "offer_withdrawn":
            return "✋ " + t("{ship} withdraws the offer.", ship=ship)
        case "called_off":
            return "🏳️ " + t("The captains agree to call the match off.")
        case "ship_offered":
            return "🔁 " + t("{ship} asks {friend} to take over the ship.", ship=ship, friend=friend)
        case "ship_for_you":
            return "🔁 " + t(
                "{ship} asks you to take over the ship, and fly it for the rest of the match.",
                ship=ship,
            )
        case "ship_declined":
            return "✋ " + t("The offer of the ship was declined, so {ship} flies on.", ship=ship)
        case "ship_kept":
            return "✋ " + t("{ship} keeps the ship after all.", ship=ship)
        case "handed_over":
            return "🔁 " + t("A ship has been handed to a new captain: {ship}.", ship=ship)
        case _:
            assert_never(what)


def offer_receipt(t: Words, outcome: Notice, names: Names) -> str:
    """Tell the captain who has just made or answered an offer how it stands."""
    offer = _offer_name(t, outcome)
    if outcome.what in ("offer_declined", "offer_withdrawn"):
        return t("You say no to {offer}.", offer=offer)
    if not outcome.ships:
        return t("All agree to {offer}.", offer=offer)
    own = outcome.what == "offered"
    said = t("You offer {offer}.", offer=offer) if own else t("You agree to {offer}.", offer=offer)
    return f"{said} {_yet_to_answer(t, outcome, names)}"


def _yet_to_answer(t: Words, notice: Notice, names: Names) -> str:
    return t("Yet to answer: {ships}.", ships=", ".join(captain_label(names, x) for x in notice.ships))


def _offer_name(t: Words, notice: Notice) -> str:
    """Name the notice's offer as the object of a sentence."""
    match notice.offer:
        case None:
            return ""
        case "pause":
            return t(
                "a pause ({time} at most)", time=duration_text(t, notice.amount or timedelta(), whole=True)
            )
        case "wait":
            return t("a pause until everyone is back")
        case "resume":
            return t("an end to the pause")
        case "draw":
            return t("a draw")
        case "call_off":
            return t("calling the match off, with no result")


def arrangement_buttons(t: Words, match: Header, notice: Notice, friend: int | None) -> tuple[Item, ...]:
    """Return the ways to answer a notice, if it asks something that is still open."""
    if not (isinstance(match, Match) and match.under_way):
        return ()
    control = Control("", match.id, match.round, notice.ship or "")
    if notice.what == "going_away" and match.status == "running":
        return (button(t("Pause until then"), control.to("wait")),)
    if notice.what in ("offered", "offer_agreed") and match.offer and match.offer.number == notice.number:
        return (
            button(t("Agree"), control.to("agree", notice.number), ButtonStyle.success),
            button(t.within("offer", "Decline"), control.to("disagree", notice.number)),
        )
    if notice.what in ("ship_offered", "ship_for_you") and friend and match.seat_offered(notice.number):
        value = f"{notice.number}.{friend}"
        return (
            button(t.within("ship", "Accept"), control.to("take_ship", value), ButtonStyle.success),
            button(t.within("offer", "Decline"), control.to("refuse_ship", value)),
        )
    return ()
