"""What moderators can do. Each act is announced, and none shows an order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.matches.lobby.lobbies import check_channel_free, close_lobby, welcome
from bot.matches.play import attendance
from bot.matches.play.rounds import end_match, fresh_draft
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.timing.deadlines import extension, round_deadline, round_length
from bot.matches.unit_of_work import (
    UnitOfWork,
    destination_of,
    load,
    transaction,
    unit_of_work,
    unit_of_work_in,
)
from bot.model.match import Header, Match, Seat
from bot.model.notice import Notice
from bot.model.player import Player
from bot.store import drafts, matches, outbox, people
from bot.store.errors import CorruptMatch
from bot.store.transaction import Transaction
from bot.text.durations import MAX_DURATION, MIN_DURATION
from bot.text.names import tidy

_FURTHEST_DEADLINE = 4 * MAX_DURATION


async def pause(services: Services, match_id: int, moderator: int) -> None:
    async with _running(services, match_id) as work:
        await work.pause("moderator", moderator)


async def resume(services: Services, match_id: int, moderator: int, channel: int) -> None:
    """Play goes on in `channel`, which need not be the one where it stopped."""
    async with _under_way(services, match_id) as work:
        match = work.match
        if match.status != "paused":
            raise Refusal(lambda t: t("The match is not paused."))
        if channel != match.channel:
            await check_channel_free(work.tx, channel)
            match.channel = channel
        await resume_play(work, moderator)


async def resume_play(work: UnitOfWork, actor: int | None) -> None:
    """End a pause. The round gets at least the time that it had left."""
    match = work.match
    left = max(match.deadline - (match.paused_at or work.now), MIN_DURATION)
    earliest = work.now + left
    if match.pause != "moderator":  # nobody may have seen the round, so it gets its whole time
        earliest = max(earliest, round_deadline(match.options, work.now))
    match.status, match.pause, match.paused_at, match.silent_rounds = "running", None, None, 0
    match.paused_until = None
    for seat in match.humans_aloft():
        try:
            await drafts.load(work.tx, match.id, seat.ship)
        except CorruptMatch:
            await _hand_over(work, seat)
    await outbox.release(work.tx, match.id, match.channel)
    await work.move_deadline(earliest - match.deadline, Notice(what="resumed"), actor)


async def extend(
    services: Services, match_id: int, moderator: int, amount: timedelta | None, round: int
) -> None:
    """Give a round more time. `round` is the one that the moderator saw, in case it has closed since."""
    async with _under_way(services, match_id) as work:
        check_round_open(work.match, round)
        await extend_deadline(work, amount, actor=moderator)


async def extend_deadline(
    work: UnitOfWork, amount: timedelta | None = None, *, ship: str | None = None, actor: int | None = None
) -> None:
    """Add time to the round, in a pause too; by default a round's. `ship` or `actor` is who adds it."""
    match = work.match
    amount = extension(match.options, match.deadline, amount or round_length(match.options))
    if match.deadline + amount > (match.paused_at or work.now) + _FURTHEST_DEADLINE:
        raise Refusal(lambda t: t("That deadline is too far off. Use `/battle pause` for a long break."))
    await work.move_deadline(amount, Notice(what="extended", ship=ship), actor)


async def not_ready(services: Services, match_id: int) -> tuple[Match, list[Seat]]:
    async with _running(services, match_id) as work:
        return work.match, attendance.to_remind(work.match)


async def force_resolve(services: Services, match_id: int, moderator: int, round: int) -> None:
    async with _running(services, match_id, round) as work:
        work.match.forced = True
        await work.announce(Notice(what="forced"), moderator)


async def last_human(services: Services, match_id: int, ship: str) -> int | None:
    """Return this ship's captain if no other human is aloft, and else None."""
    async with _under_way(services, match_id) as work:
        humans = work.match.humans_aloft()
    return humans[0].user if [seat.ship for seat in humans] == [ship] else None


async def replace(
    services: Services,
    match_id: int,
    moderator: int,
    ship: str,
    newcomer: Player | None,
    captain: int | None = None,
) -> None:
    """Give a ship to someone else, or with None to the AI. `captain` is who must still hold it."""
    async with _under_way(services, match_id) as work:
        check_not_reserved(work.match)
        old = next((seat for seat in work.match.seats_aloft() if seat.ship == ship), None)
        if old is None:
            raise Refusal(lambda t: t("No ship {ship} is aloft in this match.", ship=ship))
        if captain and old.user != captain:
            raise Refusal(lambda t: t("That ship has changed hands meanwhile, so that changed nothing."))
        notice = Notice(what="replaced", ship=ship)
        if newcomer:
            await seat_newcomer(work, old, newcomer, notice, moderator)
            return
        if old.ai:
            raise Refusal(lambda t: t("The AI already flies that ship. Name a newcomer to take it over."))
        await give_to_ai(work, old)
        await work.announce(notice, moderator)
        await work.refresh()


def check_not_reserved(match: Match) -> None:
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
    await _hand_over(work, seat)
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


def _change_seat(match: Match, old: Seat, new: Seat) -> None:
    """A captain who had moved on from a fallen ship is that ship's captain again."""
    match.seats[match.seats.index(old)] = new
    if earlier := next((seat for seat in match.seats if seat.moved_on and seat.user == old.user), None):
        earlier.moved_on = False


async def cancel(services: Services, match_id: int, moderator: int) -> None:
    """End a match with no result, or close its lobby. It works even if the match cannot be read."""
    async with transaction(services) as tx:
        header = await matches.header(tx, match_id)
        if header is None or header.over:
            raise Refusal(lambda t: t("This match is over."))
        await cancel_in(services, tx, header, moderator)


async def cancel_in(services: Services, tx: Transaction, header: Header, moderator: int | None) -> None:
    """Cancel a match that is not over, inside the caller's transaction."""
    try:
        match = await load(tx, header.id)
    except CorruptMatch:  # it must still free its channel, and reveal its seed
        await matches.save(tx, header.model_copy(update={"status": "cancelled", "pause": None}), None, None)
        await drafts.discard(tx, header.id)
        await outbox.drop_held(tx, header.id)
        if to := destination_of(header):
            await outbox.add(tx, "ending", header.id, header.round, to, services.now(), moderator)
        return
    async with unit_of_work_in(services, tx, match) as work:
        if match.start is None:
            await close_lobby(work, Notice(what="lobby_cancelled"), moderator)
        else:
            await end_match(work, moderator)
            await work.refresh()


async def _hand_over(work: UnitOfWork, seat: Seat) -> None:
    assert seat.user
    seat.ready = False
    await drafts.save(work.tx, work.match.id, seat.ship, fresh_draft(work.match.sky, seat.ship))
    await work.send_to(seat.user, "panel")


@asynccontextmanager
async def _under_way(services: Services, match_id: int) -> AsyncIterator[UnitOfWork]:
    async with unit_of_work(services, match_id) as work:
        if work.match.over:
            raise Refusal(lambda t: t("This match is over."))
        if not work.match.under_way:
            raise Refusal(lambda t: t("This match has not started yet."))
        yield work


@asynccontextmanager
async def _running(services: Services, match_id: int, round: int | None = None) -> AsyncIterator[UnitOfWork]:
    async with _under_way(services, match_id) as work:
        if work.match.status == "paused":
            raise Refusal(lambda t: t("The match is paused. `/battle resume` takes it up again."))
        if round is not None:
            check_round_open(work.match, round)
        yield work


def check_round_open(match: Match, round: int) -> None:
    if round != match.round or attendance.closed_early(match):
        raise Refusal(lambda t: t("Round {round} is over, so that changed nothing.", round=round))
