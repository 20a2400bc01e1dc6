"""The private messages from which a captain makes an offer, or picks whom to hand the ship to."""

from datetime import timedelta

from bot.chat.arranging import offer_value
from bot.chat.notices.answers import answers_to
from bot.chat.notices.sentences import offer_line
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import MENU_LINES, Control, button, member_menu, select
from bot.matches import attendance, listing, viewing
from bot.matches.checks import own_seat
from bot.matches.messages import Question
from bot.matches.play import offers
from bot.matches.play.seats import check_may_change_hands
from bot.model.modes import OfferKind
from bot.outbox.message import Item
from bot.text.catalogue import later
from bot.text.durations import duration_text

_BUTTONS: dict[OfferKind, str] = {
    "resume": later("Resume the match"),
    "draw": later("End in a draw"),
    "call_off": later("Call the match off"),
}
_PAUSES = (timedelta(hours=1), *(timedelta(days=days) for days in (1, 3, 7, 14)), offers.LONGEST_PAUSE)


async def _show_offers(answer: Answer, control: Control) -> None:
    """Show the offers that can be made now, or the open one, which must be settled first."""
    t, match = answer.t, await viewing.match(answer.services, control.match)
    seat = own_seat(match, answer.player)
    if offer := match.offer:
        if seat in offers.waiting_for(match, offer):
            answers = answers_to(t, match, Question("offer", offer.number), None)
        else:
            label = t("Withdraw") if seat.ship == offer.agreed[0] else t.within("offer", "Decline")
            answers = [button(label, control.to("disagree", offer.number))]
        await answer.say(f"🤝 {offer_line(t, match, offer)} {t('One offer is open at a time.')}", *answers)
        return
    possible, controls = offers.possible(match), list[Item]()
    if "pause" in possible:
        lengths = [(duration_text(t, time, whole=True), offer_value("pause", time)) for time in _PAUSES]
        wait = [(t("Until everyone is back"), offer_value("wait", None))] if "wait" in possible else []
        controls.append(select(t("Pause the match"), control.to("offer"), [*wait, *lengths]))
    for kind, label in _BUTTONS.items():
        if kind in possible:
            controls.append(button(t(label), control.to("offer", offer_value(kind, None))))
    await answer.say(
        t("What do you offer? It happens only if the other human captains aloft agree.")
        if attendance.others_aloft(match, seat)
        else t("No other human captain is aloft, so this is for you alone to decide."),
        *controls,
    )


async def _show_handover(answer: Answer, control: Control) -> None:
    """Ask who is to take the ship. Discord's own menu of people lists only those of the place where it is."""
    t, match = answer.t, await viewing.match(answer.services, control.match)
    seat = own_seat(match, answer.player)
    check_may_change_hands(match)
    lines, controls = [t("Who is to take over your ship? It stays yours until they accept.")], list[Item]()
    placeholder, pick = t("Pick its new captain"), control.to("offer_ship")
    if answer.interaction.guild_id == match.venue.guild:
        controls.append(member_menu(placeholder, pick))
    else:
        known = await listing.possible_heirs(answer.services, match, seat, MENU_LINES)
        if options := [(name or "?", str(user)) for user, name in known.items()]:
            controls.append(select(placeholder, pick, options))
        lines.append(
            t(
                "To choose from the whole server, go to {channel}, tap **Give orders**, and look "
                "under **More**.",
                channel=f"<#{match.venue.channel}>",
            )
        )
    if seat.handover:
        lines.append(t("You have already asked someone. A new pick takes their place."))
        controls.append(button(t("Keep the ship"), control.to("refuse_ship", f"{seat.handover}.{seat.user}")))
    await answer.say("\n".join(lines), *controls)


ARRANGING_MENUS: dict[str, Handler] = {"offers": _show_offers, "handover": _show_handover}
