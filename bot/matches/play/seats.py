"""Changes who flies a ship in a match under way: a newcomer, or the AI."""

from datetime import timedelta

from bot.matches.lobby.seating import welcome
from bot.matches.play import attendance
from bot.matches.play.rounds import fresh_draft
from bot.matches.refusal import Refusal
from bot.matches.timing.deadlines import round_deadline
from bot.matches.unit_of_work import UnitOfWork
from bot.model.match import Match, Seat
from bot.model.notice import Notice
from bot.model.player import Player
from bot.store import drafts, people
from bot.text.names import tidy


def check_not_reserved(match: Match) -> None:
    """Refuse a change of seats in a tournament's duel."""
    if match.tournament:
        raise Refusal(
            lambda t: t(
                "The seats of a tournament's duel are reserved for its two captains. A captain can use "
                "`/tournament withdraw`, and a moderator `/tournament result`."
            )
        )


def check_newcomer(match: Match, seat: Seat, user: int) -> None:
    """Refuse someone who may not take this seat. Of the match's captains, only a fallen team-mate may."""
    if (own := match.seat_of(user)) is None:
        return
    theirs = match.sky.ship(own.ship)
    if theirs.aloft:
        raise Refusal(lambda t: t("That person is already a captain in this match."))
    if theirs.team != match.sky.ship(seat.ship).team:
        raise Refusal(lambda t: t("A fallen captain may take over only a team-mate's ship."))


async def seat_newcomer(
    work: UnitOfWork,
    old: Seat,
    newcomer: Player,
    notice: Notice,
    actor: int | None = None,
    *,
    whole_round: bool = True,
) -> None:
    """Give a seat to a person, with a fresh draft and, unless told otherwise, a whole round's time."""
    match = work.match
    check_newcomer(match, old, newcomer.id)
    await welcome(work, newcomer)
    if fallen := match.seat_of(newcomer.id):
        fallen.moved_on = True
    seat = Seat(ship=old.ship, user=newcomer.id, captain=tidy(newcomer.name), changed_hands=True)
    if notice.what == "handed_over":  # between friends the ship keeps its name, and gains no allowance
        seat.ship_name, seat.extended, seat.requests = old.ship_name, old.extended, old.requests
    if (person := await people.load(work.tx, newcomer.id)).is_away(work.now):
        attendance.stand_in_for(seat, person.away_until)
    _change_seat(match, old, seat)
    match.forced, match.silent_rounds = False, 0
    await start_orders_afresh(work, seat)
    short_by = round_deadline(match.options, match.paused_at or work.now) - match.deadline
    if whole_round and short_by > timedelta():
        await work.move_deadline(short_by, notice, actor)
    else:
        await work.plan_reminders()
        await work.announce(notice, actor)
        await work.refresh()


async def give_to_ai(work: UnitOfWork, seat: Seat) -> None:
    _change_seat(work.match, seat, Seat(ship=seat.ship, ai=attendance.STAND_IN))
    await drafts.discard(work.tx, work.match.id, seat.ship)


async def start_orders_afresh(work: UnitOfWork, seat: Seat) -> None:
    """Give a captain a new draft and a new panel for the open round."""
    assert seat.user
    seat.ready = False
    await drafts.save(work.tx, work.match.id, seat.ship, fresh_draft(work.match.sky, seat.ship))
    await work.send_to(seat.user, "panel")


def _change_seat(match: Match, old: Seat, new: Seat) -> None:
    """Replace a seat. If its captain had come from a fallen ship, they are that ship's captain again."""
    match.seats[match.seats.index(old)] = new
    if earlier := next((seat for seat in match.seats if seat.moved_on and seat.user == old.user), None):
        earlier.moved_on = False
