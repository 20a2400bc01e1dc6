"""What the human captains aloft can decide together: to pause, to resume, a draw, or to call the match off.

One offer is open at a time. It lapses with the round, or when the state or the captains of the match change.
"""

from datetime import timedelta
from typing import get_args

from bot.matches import asking, attendance, state
from bot.matches.checks import check_round_open, own_seat
from bot.matches.messages import Notice, Question
from bot.matches.play.away import LONGEST_AWAY
from bot.matches.play.rounds import end_by_agreed_draw
from bot.matches.state import Paused
from bot.matches.unit_of_work import unit_of_work
from bot.matches.work import MatchWork
from bot.model.match import Match, Offer, Pause, Seat
from bot.model.modes import OfferKind
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.standings.rated import why_unrated

LONGEST_PAUSE = LONGEST_AWAY  # A captain who vanishes must not hold a match up for good.

_ENDINGS: tuple[OfferKind, ...] = ("draw", "call_off")
# Any other pause needs a moderator, who either made it or must move or mend the match.
_CAPTAINS_MAY_END: tuple[Pause, ...] = (
    "agreed",
    "away",
    "silence",
    "no_permission",
    "no_thread",
    "thread_locked",
)


class OfferNews(Notice):
    """What the captain of `ship` has done about an offer."""

    ship: str
    offer: OfferKind
    length: timedelta | None = None


class OfferOpen(OfferNews):
    number: int
    waiting: tuple[str, ...]  # These ships have yet to answer.

    @property
    def asks(self) -> Question:
        return Question("offer", self.number)


class Offered(OfferOpen):
    """They have made it."""


class AskedWhileAway(OfferOpen):
    """Mentions a captain who is away, and gets no DM, since the pause that they agreed to needs their yes."""


class OfferAgreed(OfferOpen):
    """They have said yes."""


class OfferDeclined(OfferNews):
    """They have said no."""


class OfferWithdrawn(OfferNews):
    """They have taken their own offer back."""


class CalledOff(Notice):
    """The captains have agreed to end the match with no result."""


async def ends_match_alone(services: Services, match_id: int, player: Player, kind: OfferKind) -> int | None:
    """Return the open round if this offer would end the match with nobody else to ask, and else None."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        _check_possible(match, kind)
        return match.round if kind in _ENDINGS and _voters(match, kind) == [seat] else None


def possible(match: Match) -> list[OfferKind]:
    """Return the offers that the match would take now. If there is none, refuse and say why."""
    kinds, refusals = get_args(OfferKind), {}
    for kind in kinds:
        try:
            _check_possible(match, kind)
        except Refusal as refusal:
            refusals[kind] = refusal
    if len(refusals) == len(kinds):
        raise refusals[kinds[-1]]
    return [kind for kind in kinds if kind not in refusals]


async def propose(
    services: Services,
    match_id: int,
    player: Player,
    kind: OfferKind,
    length: timedelta | None = None,
    round: int | None = None,
) -> OfferNews:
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
        for voter in _voters(match, kind):
            if voter.user and voter is not seat:
                await asking.check(work, player.id, voter.user, kind)
        attendance.check_request(seat)
        match.offers_made += 1
        length = (length or LONGEST_PAUSE) if kind == "pause" else None
        offer = match.offer = Offer(number=match.offers_made, kind=kind, length=length, agreed=[seat.ship])
        notice = _still_open(Offered, match, offer, seat)
        if not notice.waiting:
            await _carry_out(work, offer, seat)
            return notice
        await work.announce(notice)
        await work.repeat(notice, waiting_for(match, offer))
        for away in attendance.away_by_choice(match) if kind == "resume" else []:
            if away in waiting_for(match, offer):
                await work.queue(
                    _still_open(AskedWhileAway, match, offer, seat), work.destination, reader=away.user
                )
        await work.close_questions()
        return notice


async def agree(services: Services, match_id: int, player: Player, number: int) -> OfferNews:
    """Say yes to the offer with this number. Returns how the offer stands."""
    async with unit_of_work(services, match_id) as work:
        seat = own_seat(work.match, player)
        return await _agree(work, _open_offer(work.match, number), seat)


async def decline(
    services: Services, match_id: int, player: Player, number: int, *, block: bool = False
) -> tuple[OfferNews, int | None]:
    """End the offer with this number, which for its maker is to withdraw it. Also returns who is blocked."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        offer = _open_offer(match, number)
        maker = next(other.user for other in match.seats if other.ship == offer.agreed[0])
        own = seat.ship == offer.agreed[0]
        if maker and not own:
            _check_has_a_say(match, offer, seat)
            await asking.say_no(work, maker, player.id, offer.kind, block=block)
        kind = OfferWithdrawn if own else OfferDeclined
        notice = kind(ship=seat.ship, offer=offer.kind, length=offer.length)
        await work.announce(notice)
        await work.repeat(notice, attendance.others_aloft(match, seat))
        await work.end_offer()
        return notice, maker if block and not own else None


def _check_possible(match: Match, kind: OfferKind) -> None:
    """Refuse an offer that this match does not allow, or not just now."""
    if reason := match.mode.no_offer.get(kind):
        raise Refusal(lambda t: t(reason))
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
    return [seat for seat in match.humans_aloft() if not (others_choose and seat.absence.until)]


def waiting_for(match: Match, offer: Offer) -> list[Seat]:
    """Return the captains who have yet to answer an offer."""
    return [seat for seat in _voters(match, offer.kind) if seat.ship not in offer.agreed]


def _open_offer(match: Match, number: int) -> Offer:
    if match.offer is None or match.offer.number != number or attendance.closed_early(match):
        raise Refusal(
            lambda t: t("That offer is no longer open. Make a new one under your panel's **More**.")
        )
    return match.offer


def _check_has_a_say(match: Match, offer: Offer, seat: Seat) -> None:
    if seat not in _voters(match, offer.kind):
        raise Refusal(lambda t: t("You are away, so that is for the other captains to decide."))


async def _agree(work: MatchWork, offer: Offer, seat: Seat) -> OfferNews:
    if seat.ship in offer.agreed:
        raise Refusal(lambda t: t("You have agreed to that already."))
    _check_has_a_say(work.match, offer, seat)
    offer.agreed.append(seat.ship)
    notice = _still_open(OfferAgreed, work.match, offer, seat)
    if notice.waiting:
        await work.announce(notice)
    else:
        await _carry_out(work, offer, seat)
    return notice


async def _carry_out(work: MatchWork, offer: Offer, last_to_agree: Seat) -> None:
    match offer.kind:
        case "pause" | "wait":
            until = work.now + offer.length if offer.length else None
            why: Pause = "agreed" if until else "away"
            await state.pause(work, why, until=until)
            await work.repeat(
                Paused(why=why, until=until), attendance.others_aloft(work.match, last_to_agree)
            )
        case "resume":
            await state.resume(work)
        case "draw":
            await end_by_agreed_draw(work)
        case "call_off":
            await work.announce(CalledOff())
            await state.end(work)


def _still_open(kind: type[OfferOpen], match: Match, offer: Offer, by: Seat) -> OfferOpen:
    waiting = tuple(seat.ship for seat in waiting_for(match, offer))
    return kind(ship=by.ship, offer=offer.kind, length=offer.length, number=offer.number, waiting=waiting)
