"""What moderators can do. Each act is announced, and none shows an order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.matches import asking, attendance, state
from bot.matches.checks import check_round_open, check_under_way, match_over
from bot.matches.lobby.channels import check_channel_free
from bot.matches.lobby.threads import ask_for_new_thread
from bot.matches.messages import LOBBY, Notice
from bot.matches.play.seats import Replaced, ShipTaken, check_may_change_hands, give_to_ai, seat_newcomer
from bot.matches.unit_of_work import unit_of_work, unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Match, Pause, Seat
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.store import matches, posts
from bot.store.transaction import Transaction

_THREAD_LOST: tuple[Pause, ...] = ("channel_gone", "no_permission", "thread_locked")


class RoundForced(Notice):
    """A moderator has closed the round early."""


async def pause(services: Services, match_id: int, moderator: int) -> None:
    async with _running(services, match_id) as work:
        await state.pause(work, "moderator", moderator)


async def resume(services: Services, match_id: int, moderator: int, channel: int) -> Match:
    """End a pause, and move the match to `channel` if it stopped in another.

    From the channel that holds its thread, a match stays in that thread, or gets a new one if that is lost.
    """
    async with _under_way(services, match_id) as work:
        match, paused_in = work.match, work.match.venue.channel
        if match.status != "paused":
            raise Refusal(lambda t: t("The match is not paused."))
        if channel == match.venue.home:
            if not (match.venue.awaits_thread or await _has_sound_thread(work)):
                await ask_for_new_thread(work, channel)
        elif channel != match.venue.channel:
            await check_channel_free(work.tx, channel)
            match.venue.channel = channel
        await state.resume(work, moderator, moved=match.venue.channel != paused_in)
        return match


async def _has_sound_thread(work: MatchWork) -> bool:
    line = await posts.load(work.tx, work.match.id, LOBBY)  # A thread has the id of its line.
    return (
        line is not None and line.message == work.match.venue.channel and work.match.pause not in _THREAD_LOST
    )


async def extend(
    services: Services, match_id: int, moderator: int, amount: timedelta | None, round: int
) -> None:
    """Give a round more time. `round` is the one that the moderator saw, in case it has closed since."""
    async with _under_way(services, match_id) as work:
        check_round_open(work.match, round)
        await state.extend_deadline(work, amount, actor=moderator)


async def not_ready(services: Services, match_id: int) -> tuple[Match, list[Seat]]:
    async with _running(services, match_id) as work:
        return work.match, attendance.to_remind(work.match)


async def force_resolve(services: Services, match_id: int, moderator: int, round: int) -> None:
    async with _running(services, match_id, round) as work:
        work.match.timing.forced = True
        await work.announce(RoundForced(), moderator)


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
        check_may_change_hands(work.match)
        old = next((seat for seat in work.match.seats_aloft() if seat.ship == ship), None)
        if old is None:
            raise Refusal(lambda t: t("No ship {ship} is aloft in this match.", ship=ship))
        if captain and old.user != captain:
            raise Refusal(lambda t: t("That ship has changed hands meanwhile, so that changed nothing."))
        if newcomer:
            await asking.check(work, moderator, newcomer.id, "ship", even_away=True)
            await seat_newcomer(work, old, newcomer, moderator)
            return
        if not old.user:
            raise Refusal(lambda t: t("The AI already flies that ship. Name a newcomer to take it over."))
        await give_to_ai(work, old)
        await work.announce(Replaced(ship=ship), moderator)
        await work.refresh()
        await work.tell(old.user, ShipTaken(ship=ship))


async def cancel(services: Services, match_id: int, moderator: int) -> None:
    """End a match with no result, or close its lobby. It works even if the match cannot be read."""
    async with services.transaction() as tx:
        if not await cancel_in(services, tx, match_id, moderator):
            raise match_over()


async def cancel_in(services: Services, tx: Transaction, match_id: int, moderator: int | None) -> bool:
    """Cancel a match inside the caller's transaction. Returns False if it was over already."""
    match = await matches.find(tx, match_id)
    if match is None or match.over:
        return False
    async with unit_of_work_in(services, tx, match) as work:
        await state.cancel(work, moderator)
    return True


@asynccontextmanager
async def _under_way(services: Services, match_id: int) -> AsyncIterator[MatchWork]:
    async with unit_of_work(services, match_id) as work:
        check_under_way(work.match)
        yield work


@asynccontextmanager
async def _running(services: Services, match_id: int, round: int | None = None) -> AsyncIterator[MatchWork]:
    async with _under_way(services, match_id) as work:
        if work.match.status == "paused":
            raise Refusal(lambda t: t("The match is paused. `/battle resume` takes it up again."))
        if round is not None:
            check_round_open(work.match, round)
        yield work
