"""Takes a person, and all that they typed, out of every match and table."""

from functools import partial

from boltons.iterutils import chunked

from bot.matches import state
from bot.matches.attendance import STAND_IN
from bot.matches.lobby.seating import vacate
from bot.matches.messages import LOBBY, MakeThread, Notice
from bot.matches.play.rounds import forfeit
from bot.matches.play.seats import give_to_ai
from bot.matches.unit_of_work import unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Match, Seat, UnreadableMatch
from bot.runtime.services import Services
from bot.standings.entrants import forget_entrant
from bot.store import drafts, forgetting, matches, outbox, posts, typed_words
from bot.store.outbox import Content, Destination
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

_AT_ONCE = 10


class CaptainForgotten(Notice):
    ship: str


class RenameThread(Content):
    """Gives a match's thread a title that names nobody."""

    thread: int | None  # It is None for a thread that is still being made.
    match: int
    language: Language


async def erase_from_history(services: Services, user: int) -> None:
    """Do most of a long erasure a few matches at a time, so that others get their turns.

    It only shortens `erase_person`, which must follow.
    """

    async def erase_if_over(tx: Transaction, number: int) -> None:
        if (match := await matches.find(tx, number)) and match.over and not match.unreadable:
            await _erase_from(services, tx, match, user)

    for find, erase in (
        (typed_words.matches_with_scenario_of, typed_words.erase_scenario),
        (matches.numbers_naming, erase_if_over),
    ):
        async with services.db.read() as tx:
            numbers = await find(tx, user)
        for few in chunked(numbers, _AT_ONCE) if len(numbers) > _AT_ONCE else ():
            async with services.transaction() as tx:
                for number in few:
                    await erase(tx, number)


async def erase_person(services: Services, tx: Transaction, user: int) -> None:
    for number in await typed_words.matches_with_scenario_of(tx, user):
        await typed_words.erase_scenario(tx, number)
    await typed_words.erase_tournament_names(tx, user)
    spoilt = await typed_words.matches_with_scenario_of(tx, user)  # No other document still names them.
    for number in sorted({*await matches.numbers_naming(tx, user), *spoilt}):
        if match := await matches.find(tx, number):
            await _erase_from(services, tx, match, user)
    await forgetting.erase_rows(tx, user)


async def _erase_from(services: Services, tx: Transaction, match: Match, user: int) -> None:
    if not match.venue.channel:  # Its posts name the person's DM.
        await posts.forget(tx, match.id)
    if match.unreadable or match.scoring.entrant(user) or match.seat_of(user):
        await _rename_threads(services, tx, match)
    if match.unreadable or not await _try_to_take_out(services, tx, match.model_copy(deep=True), user):
        await forgetting.erase_from_unreadable(tx, match.id, user, None if match.over else STAND_IN)
    await matches.drop_entrant(tx, match.id, user)


async def _rename_threads(services: Services, tx: Transaction, match: Match) -> None:
    venue, threads, now = match.venue, list(match.old_threads), services.now()
    rename = partial(RenameThread, match=match.id, language=match.language)
    if venue.home and await outbox.is_queued(tx, match.id, MakeThread()):
        # Its title may be on its way to Discord. The match's items wait for the thread, and then go there.
        await outbox.add(tx, rename(thread=None), Destination("channel", venue.home), now, match=match.id)
    if venue.home and (line := await posts.load(tx, match.id, LOBBY)):
        threads.append(line.message)  # A thread has the id of its line. A restore may have lost word of it.
    for thread in threads:
        assert venue.guild
        # Discord allows few renames. Under the server's id they wait in a line that no message is in.
        await outbox.add(tx, rename(thread=thread), Destination("channel", venue.guild), now)


async def _try_to_take_out(services: Services, tx: Transaction, match: Match, user: int) -> bool:
    """Change the match as its rules ask. Returns False, with nothing changed, if a part of it is spoilt."""
    await tx.run("SAVEPOINT take_out")
    try:
        async with unit_of_work_in(services, tx, match) as work:
            await _take_out(work, user)
    except UnreadableMatch:
        await tx.run("ROLLBACK TO take_out")
        return False
    await tx.run("RELEASE take_out")
    return True


async def _take_out(work: MatchWork, user: int) -> None:
    match = work.match
    if match.maker == user:
        match.maker = None
    if match.under_way and not match.mode.moderated:
        await state.end(work)
    _erase_ship_names(match, user)
    await forget_entrant(work.tx, match, user, work.now)
    seat, aloft = match.seat_of(user), match.seat_aloft(user)
    if seat and not match.started:
        await vacate(work, seat)
    elif seat:
        await _leave_seats(work, user, aloft)
    if not match.over:
        await work.refresh()


def _erase_ship_names(match: Match, user: int) -> None:
    """Erase the names that the person gave to ships, which a friend may have flown since."""
    entrant = match.scoring.entrant(user)
    for seat in match.seats:
        # Before format 4, a seat did not say who had named its ship.
        maybe_theirs = seat.named_by is None and entrant and entrant.first_ship == seat.ship
        if seat.named_by == user or maybe_theirs:
            seat.ship_name, seat.named_by = "", None


async def _leave_seats(work: MatchWork, user: int, aloft: Seat | None) -> None:
    """Give the AI a ship that flies on. Any other seat is left empty, since the AI has no part in it."""
    match = work.match
    if aloft and not match.tournament:
        await give_to_ai(work, aloft)
        await work.announce(CaptainForgotten(ship=aloft.ship))
    for index, seat in enumerate(match.seats):
        if seat.user == user:
            match.seats[index] = Seat(ship=seat.ship)
            await drafts.discard(work.tx, match.id, seat.ship)
    await work.refresh_line()
    await work.end_offer()
    if aloft and match.tournament:
        await forfeit(work, [aloft], "withdrawn")
