"""Changes who flies a ship in a match under way: a newcomer, or the AI."""

from datetime import timedelta

from bot.matches import attendance, state
from bot.matches.deadlines import round_deadline
from bot.matches.limits import admit
from bot.matches.messages import ORDERS, DeadlineNotice, Notice, Question
from bot.matches.play.rounds import played_out
from bot.matches.work import MatchWork
from bot.model.match import Absence, Match, Seat, Stint
from bot.model.request import Player, Refusal
from bot.standings.entrants import enrol
from bot.store import drafts, people
from bot.text.names import tidy


class NewCaptain(DeadlineNotice):
    """A ship has changed hands."""

    ship: str

    @property
    def asks(self) -> Question:
        return ORDERS


class Replaced(NewCaptain):
    """A moderator has given the ship away."""


class HandedOver(NewCaptain):
    """Its captain has given the ship to a friend."""


class ShipGiven(DeadlineNotice):
    """Tells a newcomer of their ship."""

    ship: str


class ShipTaken(Notice):
    """Tells a captain that the ship is no longer theirs."""

    ship: str


def check_may_change_hands(match: Match) -> None:
    if reason := match.mode.no_handover:
        raise Refusal(lambda t: t(reason))


def check_newcomer(match: Match, seat: Seat, user: int) -> None:
    """Refuse someone who may not take this seat. Of the match's captains, only a fallen team-mate may."""
    if (own := match.seat_of(user)) is None:
        return
    theirs = match.sky.ship(own.ship)
    if theirs.aloft:
        raise Refusal(lambda t: t("That person is already a captain in this match."))
    if theirs.team != match.sky.ship(seat.ship).team:
        raise Refusal(lambda t: t("A fallen captain may take over only a team-mate's ship."))


async def seat_newcomer(work: MatchWork, old: Seat, newcomer: Player, moderator: int | None = None) -> None:
    """Give a seat to a person, with a fresh draft. With no `moderator`, its captain is handing it over."""
    match, timing = work.match, work.match.timing
    check_newcomer(match, old, newcomer.id)
    await admit(work, newcomer)
    if fallen := match.seat_of(newcomer.id):
        fallen.moved_on = True
    seat = Seat(ship=old.ship, user=newcomer.id, captain=tidy(newcomer.name))
    seat.this_round.changed_hands = True
    if moderator:
        await work.bring_own_ship(seat)
    else:  # Between friends the ship keeps its name, and its allowances stay used.
        seat.ship_name, seat.named_by, seat.extended = old.ship_name, old.named_by, old.extended
        seat.this_round.requests = old.this_round.requests
    if (person := await people.load(work.tx, newcomer.id)).is_away(work.now):
        seat.absence = Absence(away=True, until=person.away_until)
    await _change_seat(work, old, seat)
    await enrol(work.tx, match, seat, starter=False)
    timing.forced, timing.silent_rounds = False, 0
    if match.battle and played_out(match):  # The open round has had no post.
        match.battle.played_out_from = None
        await work.post()
    await work.new_orders(seat)
    notice = Replaced(ship=seat.ship) if moderator else HandedOver(ship=seat.ship)
    short_by = round_deadline(match.options, timing.paused_at or work.now) - timing.deadline
    # A hand-over brings a whole round only once, or two friends could put the deadline off for ever.
    if short_by > timedelta() and (moderator or not old.this_round.changed_hands):
        await state.move_deadline(work, short_by)
        await state.announce_deadline(work, notice, moderator, but=seat)
    else:
        await state.plan_reminders(work)
        await work.announce(notice, moderator)
        await work.refresh()
    if old.user:
        await work.tell(old.user, ShipTaken(ship=seat.ship))
    await work.tell(newcomer.id, ShipGiven(ship=seat.ship, deadline=attendance.open_deadline(match)))
    await work.add_to_thread(newcomer.id)


async def give_to_ai(work: MatchWork, seat: Seat) -> None:
    await _change_seat(work, seat, Seat(ship=seat.ship, ai=attendance.STAND_IN))
    await drafts.discard(work.tx, work.match.id, seat.ship)


async def _change_seat(work: MatchWork, old: Seat, new: Seat) -> None:
    """Replace a seat. If its captain had come from a fallen ship, they are that ship's captain again."""
    match = work.match
    _note_stint(match, old)
    match.seats[match.seats.index(old)] = new
    if earlier := next((seat for seat in match.seats if seat.moved_on and seat.user == old.user), None):
        earlier.moved_on = False
    await work.refresh_line()
    await work.end_offer()


def _note_stint(match: Match, old: Seat) -> None:
    """Keep who has flown a ship so far, unless no round was played while they had it."""
    assert match.battle
    stints, users = match.battle.stints, [entrant.user for entrant in match.scoring.entrants]
    if match.round > max((stint.until for stint in stints if stint.ship == old.ship), default=0):
        entrant = users.index(old.user) if old.user and old.user in users else None
        stints.append(Stint(ship=old.ship, until=match.round, entrant=entrant, ai=old.ai))
