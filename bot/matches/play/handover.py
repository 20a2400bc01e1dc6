"""A captain hands their ship to a friend, who must accept.

The match keeps only the hand-over's number. Who is asked stands in its buttons, so the match keeps nothing
about someone who never joins.
"""

from dataclasses import dataclass

from bot.matches import asking, attendance
from bot.matches.checks import own_seat
from bot.matches.messages import Notice, Question
from bot.matches.play.seats import check_may_change_hands, check_newcomer, seat_newcomer
from bot.matches.unit_of_work import unit_of_work
from bot.model.match import Match, Seat
from bot.model.request import Player, Refusal
from bot.runtime.services import Services


@dataclass(frozen=True)
class Handover:
    match: int
    number: int
    friend: int


class _ShipOnOffer(Notice):
    """A captain asks a friend, who is the item's actor, to take their ship over."""

    ship: str
    number: int

    @property
    def asks(self) -> Question:
        return Question("ship", self.number)


class ShipOffered(_ShipOnOffer):
    """Says so in the channel."""


class ShipForYou(_ShipOnOffer):
    """Says so to the friend."""


class ShipDeclined(Notice):
    ship: str


class ShipKept(Notice):
    """The captain has withdrawn the hand-over."""

    ship: str


async def offer(services: Services, match_id: int, player: Player, friend: int) -> None:
    """Ask a friend to take the captain's ship. It replaces any earlier offer of that ship."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        check_may_change_hands(match)
        check_newcomer(match, seat, friend)
        await asking.check(work, player.id, friend, "ship")
        attendance.check_request(seat)
        match.offers_made += 1
        seat.handover = match.offers_made
        await work.announce(ShipOffered(ship=seat.ship, number=seat.handover), friend)
        await work.tell(friend, ShipForYou(ship=seat.ship, number=seat.handover), friend)
        await work.close_questions()


async def accept(services: Services, handover: Handover, player: Player) -> None:
    async with unit_of_work(services, handover.match) as work:
        old = _offered_seat(work.match, handover)
        if player.id != handover.friend:
            raise _not_asked()
        await seat_newcomer(work, old, player)


async def decline(
    services: Services, handover: Handover, player: Player, *, block: bool = False
) -> int | None:
    """End a hand-over: the friend declines it, or the captain withdraws it. Returns whom that has blocked."""
    async with unit_of_work(services, handover.match) as work:
        seat = _offered_seat(work.match, handover)
        if player.id not in (handover.friend, seat.user):
            raise _not_asked()
        assert seat.user
        seat.handover = None
        await work.close_questions()
        if player.id == seat.user:
            await work.announce(ShipKept(ship=seat.ship))
            return None
        await asking.say_no(work, seat.user, player.id, "ship", block=block)
        await work.announce(ShipDeclined(ship=seat.ship))
        await work.tell(seat.user, ShipDeclined(ship=seat.ship))
        return seat.user if block else None


def _offered_seat(match: Match, handover: Handover) -> Seat:
    seat = next((seat for seat in match.humans_aloft() if seat.handover == handover.number), None)
    if seat is None:
        raise Refusal(lambda t: t("That ship is no longer on offer."))
    return seat


def _not_asked() -> Refusal:
    return Refusal(lambda t: t("That ship is offered to someone else."))
