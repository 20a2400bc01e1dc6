"""What the human captains aloft can decide together: to pause, to resume, a draw, or to call the match off.

One offer is open at a time. It lapses with the round, or when the state or the captains of the match change.
"""

from datetime import timedelta

from bot.matches.play import attendance
from bot.matches.play.away import LONGEST_AWAY
from bot.matches.play.checks import check_round_open, own_seat
from bot.matches.play.extra_time import resume_play
from bot.matches.play.rounds import end_by_agreed_draw, end_match
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.standings.rated import why_unrated
from bot.matches.unit_of_work import UnitOfWork, unit_of_work
from bot.model.match import Match, Offer, OfferKind, Pause, Seat
from bot.model.notice import Notice, OfferNews
from bot.model.player import Player

LONGEST_PAUSE = LONGEST_AWAY  # so that one captain who vanishes cannot hold a match for good

_ENDINGS: tuple[OfferKind, ...] = ("draw", "call_off")
# The others need a moderator: it is theirs, or the match must be moved or mended.
_CAPTAINS_MAY_END: tuple[Pause, ...] = ("agreed", "away", "silence", "no_permission", "thread_locked")


async def ends_match_alone(services: Services, match_id: int, player: Player, kind: OfferKind) -> int | None:
    """Return the open round if this offer would end the match with nobody else to ask, and else None."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        _check_possible(match, kind)
        return match.round if kind in _ENDINGS and _voters(match, kind) == [seat] else None


async def propose(
    services: Services,
    match_id: int,
    player: Player,
    kind: OfferKind,
    length: timedelta | None = None,
    round: int | None = None,
) -> Notice:
    """Make an offer, or agree to the same one if it is open. Returns how the offer stands.

    `length` is that of a pause. Without one, a pause lasts until those who are away are back, if any are.
    `round` is the one that the captain saw, if they were asked to confirm.
    """
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        check_round_open(match, match.round if round is None else round)
        if kind == "pause" and length is None and attendance.away_by_choice(match):
            kind = "wait"
        _check_possible(match, kind)
        other = match.offer
        if other and other.kind == kind and length in (None, other.length):
            return await _agree(work, other, seat)
        if other and other.agreed[0] != seat.ship:
            raise Refusal(
                lambda t: t(
                    "Ship {ship} has made another offer, which is still open. Decline that one first.",
                    ship=other.agreed[0],
                )
            )
        attendance.check_request(seat)
        match.offers_made += 1
        length = (length or LONGEST_PAUSE) if kind == "pause" else None
        offer = match.offer = Offer(number=match.offers_made, kind=kind, length=length, agreed=[seat.ship])
        waiting = _waiting(match, offer)
        notice = _notice("offered", offer, seat, waiting)
        if not waiting:
            await _carry_out(work, offer, seat)
            return notice
        await work.announce(notice)
        for voter in waiting:
            assert voter.user
            await work.tell(voter.user, notice)
        return notice


async def agree(services: Services, match_id: int, player: Player, number: int) -> Notice:
    """Say yes to the offer with this number. Returns how the offer stands."""
    async with unit_of_work(services, match_id) as work:
        seat = own_seat(work.match, player)
        return await _agree(work, _open_offer(work.match, number), seat)


async def decline(services: Services, match_id: int, player: Player, number: int) -> Notice:
    """End the offer with this number. For the captain who made it, that is to withdraw it."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        offer = _open_offer(match, number)
        own = seat.ship == offer.agreed[0]
        if not own:
            _check_has_a_say(match, offer, seat)
        match.offer = None
        notice = _notice("offer_withdrawn" if own else "offer_declined", offer, seat, [])
        await work.announce(notice)
        await work.tell_captains(notice, but=seat)
        return notice


def _check_possible(match: Match, kind: OfferKind) -> None:
    """Refuse an offer that this match does not allow, or not just now."""
    if match.lesson:
        raise Refusal(lambda t: t("A lesson waits for you, so there is nothing to offer."))
    if match.tournament and kind in ("pause", "wait", "call_off"):
        raise Refusal(
            lambda t: t(
                "Others wait for a tournament's duel, so only a moderator can pause it or call it off. You "
                "can offer a draw, concede, or use `/tournament withdraw`."
            )
        )
    if kind in ("pause", "wait") and match.status == "paused":
        raise Refusal(lambda t: t("The match is paused already."))
    if kind == "wait" and not attendance.away_by_choice(match):
        raise Refusal(lambda t: t("Every captain is back, so that changed nothing."))
    if kind in _ENDINGS and why_unrated(match) is None and _a_side_has_no_say(match):
        raise Refusal(
            lambda t: t("This match is rated, and one side has no human captain aloft to agree. Play it out.")
        )
    if kind == "resume" and match.status != "paused":
        raise Refusal(lambda t: t("The match is not paused."))
    if kind == "resume" and match.pause not in _CAPTAINS_MAY_END:
        raise Refusal(lambda t: t("Only a moderator can end this pause, with `/battle resume`."))


def _a_side_has_no_say(match: Match) -> bool:
    sky = match.sky
    return {ship.team for ship in sky.aloft()} != {sky.ship(seat.ship).team for seat in match.humans_aloft()}


def _voters(match: Match, kind: OfferKind) -> list[Seat]:
    """Return the captains who must agree. Those away let the others choose whether to wait for them."""
    others_choose = kind == "wait" or (kind == "resume" and match.pause != "agreed")
    return [seat for seat in match.humans_aloft() if not (others_choose and seat.away_until)]


def _waiting(match: Match, offer: Offer) -> list[Seat]:
    return [seat for seat in _voters(match, offer.kind) if seat.ship not in offer.agreed]


def _open_offer(match: Match, number: int) -> Offer:
    if match.offer is None or match.offer.number != number or attendance.closed_early(match):
        raise Refusal(lambda t: t("That offer is no longer open. `/airship offer` makes a new one."))
    return match.offer


def _check_has_a_say(match: Match, offer: Offer, seat: Seat) -> None:
    if seat not in _voters(match, offer.kind):
        raise Refusal(lambda t: t("You are away, so that is for the other captains to decide."))


async def _agree(work: UnitOfWork, offer: Offer, seat: Seat) -> Notice:
    if seat.ship in offer.agreed:
        raise Refusal(lambda t: t("You have agreed to that already."))
    _check_has_a_say(work.match, offer, seat)
    offer.agreed.append(seat.ship)
    notice = _notice("offer_agreed", offer, seat, _waiting(work.match, offer))
    if notice.ships:
        await work.announce(notice)
    else:
        await _carry_out(work, offer, seat)
    return notice


async def _carry_out(work: UnitOfWork, offer: Offer, last_to_agree: Seat) -> None:
    work.match.offer = None
    match offer.kind:
        case "pause" | "wait":
            until = work.now + offer.length if offer.length else None
            notice = await work.pause("agreed" if until else "away", until=until)
            await work.tell_captains(notice, but=last_to_agree)
        case "resume":
            await resume_play(work, None)
        case "draw":
            await end_by_agreed_draw(work)
        case "call_off":
            await work.announce(Notice(what="called_off"))
            await end_match(work)
            await work.refresh()


def _notice(what: OfferNews, offer: Offer, by: Seat, waiting: list[Seat]) -> Notice:
    ships = tuple(seat.ship for seat in waiting)
    return Notice(
        what=what, ship=by.ship, offer=offer.kind, number=offer.number, amount=offer.length, ships=ships
    )
