"""A captain hands their ship to a friend, who must accept.

The match keeps only the invitation's number. Who is invited stands in its buttons, so the match keeps nothing
about someone who never joins.
"""

from dataclasses import dataclass

from bot.matches.play import attendance
from bot.matches.play.checks import own_seat
from bot.matches.play.seats import check_newcomer, check_not_reserved, seat_newcomer
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.unit_of_work import unit_of_work
from bot.model.match import Match, Seat
from bot.model.notice import Notice
from bot.model.player import Player
from bot.store import people


@dataclass(frozen=True)
class Invitation:
    match: int
    number: int
    friend: int


async def invite(services: Services, match_id: int, player: Player, friend: int) -> None:
    """Ask a friend to take the captain's ship. It replaces any earlier invitation to that ship."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        _check_allowed(match)
        check_newcomer(match, seat, friend)
        if (await people.load(work.tx, friend)).is_away(work.now):
            raise Refusal(
                lambda t: t("That person is away, and gets no messages from me until they are back.")
            )
        attendance.check_request(seat)
        match.offers_made += 1
        seat.invitation = match.offers_made
        notice = Notice(what="ship_offered", ship=seat.ship, number=seat.invitation)
        await work.announce(notice, friend)
        await work.tell(friend, notice.model_copy(update={"what": "ship_for_you"}), friend)


async def accept(services: Services, invitation: Invitation, player: Player) -> None:
    async with unit_of_work(services, invitation.match) as work:
        old = _offered_seat(work.match, invitation)
        if player.id != invitation.friend:
            raise _not_invited()
        # Once a round, or two friends could pass a ship back and forth to put the deadline off.
        notice = Notice(what="handed_over", ship=old.ship)
        await seat_newcomer(work, old, player, notice, whole_round=not old.changed_hands)


async def decline(services: Services, invitation: Invitation, player: Player) -> None:
    """End an invitation: the friend declines it, or the captain withdraws it."""
    async with unit_of_work(services, invitation.match) as work:
        seat = _offered_seat(work.match, invitation)
        if player.id not in (invitation.friend, seat.user):
            raise _not_invited()
        assert seat.user
        seat.invitation = None
        if player.id == seat.user:
            await work.announce(Notice(what="ship_kept", ship=seat.ship))
            return
        notice = Notice(what="ship_declined", ship=seat.ship)
        await work.announce(notice)
        await work.tell(seat.user, notice)


def _check_allowed(match: Match) -> None:
    """Refuse a match in which ships do not change hands."""
    check_not_reserved(match)
    if match.practice:
        raise Refusal(lambda t: t("A practice duel is yours alone, so its ship cannot be handed on."))


def _offered_seat(match: Match, invitation: Invitation) -> Seat:
    seat = match.seat_offered(invitation.number)
    if seat is None:
        raise Refusal(lambda t: t("That ship is no longer on offer."))
    return seat


def _not_invited() -> Refusal:
    return Refusal(lambda t: t("That ship is offered to someone else."))
