"""Opening a lobby, filling its seats, and what its post's buttons do."""

from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.matches import state
from bot.matches.limits import check_moderator_has_room, check_server_has_room
from bot.matches.lobby.channels import WritableChannel, check_channel_free, gets_thread
from bot.matches.lobby.checks import (
    ai_seats,
    changed_meanwhile,
    check_in_charge,
    check_open,
    own_seat,
)
from bot.matches.lobby.launch import launch
from bot.matches.lobby.seating import (
    add_seat,
    pass_lobby_on,
    remove_seat,
    seat_player,
    tell_if_all_answered,
    vacate,
)
from bot.matches.messages import LOBBY
from bot.matches.unit_of_work import unit_of_work, unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Match, Options, Seat, Timing, Venue
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.scenarios import AiLevel
from bot.store import matches, refusals
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

LOBBY_LIFE = timedelta(days=7)


async def open_lobby(
    services: Services,
    guild: int,
    channel: int,
    maker: Player,
    language: Language,
    options: Options,
    ai_seats: tuple[AiLevel, ...] = (),
    *,
    maker_plays: bool = False,
    thread_in: WritableChannel | None = None,
) -> Match:
    """Open a moderator's lobby. With `thread_in`, the match gets a thread if that channel allows one."""
    await _show_open_match(services, channel)
    async with services.transaction() as tx:
        await check_moderator_has_room(tx, guild, maker.id)
        thread = thread_in is not None and await gets_thread(tx, thread_in)
        venue = await free_venue(tx, guild, channel, thread=thread)
        async with new_match(services, tx, venue, maker.id, language, options) as work:
            if maker_plays:
                await seat_player(work, maker)
            for level in ai_seats:
                add_seat(work.match, Seat(ai=level))
            await work.post()
    return work.match


async def join(services: Services, match_id: int, player: Player) -> tuple[Match, Seat]:
    async with in_lobby(services, match_id) as work:
        match = work.match
        if match.lobby.origin == "challenge":
            raise Refusal(lambda t: t("This challenge is for someone else."))
        if player.id in await matches.bystanders(work.tx, match_id, "removed"):
            raise Refusal(lambda t: t("You were removed from this lobby, so you cannot join it again."))
        if (
            match.maker
            and match.seat_of(match.maker)
            and await refusals.has_blocked(work.tx, match.maker, player.id)
        ):
            raise Refusal(lambda t: t("This lobby is not open to you. `/airship challenge` makes your own."))
        match.maker = match.maker or player.id
        invited = (kept := match.seat_of(player.id)) and kept.invited
        seat = await seat_player(work, player)
        if invited:
            await tell_if_all_answered(work)
        return match, seat


async def leave(services: Services, match_id: int, player: Player) -> None:
    async with in_lobby(services, match_id) as work:
        await vacate(work, own_seat(work.match, player))


async def maker_left(services: Services, match_id: int, maker: int) -> None:
    """Hand a lobby on, because its maker is no longer on the server."""
    async with in_lobby(services, match_id) as work:
        if seat := work.match.seat_of(maker):
            await vacate(work, seat)
        elif work.match.maker == maker:
            await pass_lobby_on(work)


async def free_seats(services: Services, match_id: int, users: Container[int]) -> None:
    async with in_lobby(services, match_id) as work:
        for seat in work.match.captains():
            if seat.user in users:
                await vacate(work, seat)


async def add_ai(services: Services, match_id: int, player: Player, ai_seats_seen: int) -> None:
    async with in_lobby(services, match_id, run_by=player) as work:
        ai_seats(work.match, ai_seats_seen)
        if work.match.options.scenario.sides:
            raise changed_meanwhile()
        add_seat(work.match, Seat(ai="normal"))


async def change_ai(
    services: Services, match_id: int, player: Player, ai_seats_seen: int, index: int, level: AiLevel | None
) -> None:
    """Set the level of the lobby's AI number `index`, or with None remove it."""
    async with in_lobby(services, match_id, run_by=player) as work:
        seat = ai_seats(work.match, ai_seats_seen)[index]
        seat.ai = level
        if level is None:
            remove_seat(work.match, seat)


async def start(services: Services, match_id: int, player: Player) -> Match:
    async with in_lobby(services, match_id, run_by=player) as work:
        await launch(services, work)
        return work.match


async def call_off(services: Services, match_id: int, player: Player) -> None:
    """Close a lobby or withdraw a challenge, as its maker or a moderator."""
    async with in_lobby(services, match_id, run_by=player) as work:
        await state.close_lobby(work, "called_off", player.id)


@asynccontextmanager
async def in_lobby(
    services: Services, match_id: int, run_by: Player | None = None
) -> AsyncIterator[MatchWork]:
    """Let the caller change an open lobby, and update its post. `run_by` is someone who must be in charge."""
    async with unit_of_work(services, match_id) as work:
        check_open(work.match)
        if run_by:
            check_in_charge(work.match, run_by)
        work.match.timing.deadline = work.now + LOBBY_LIFE
        await work.refresh(LOBBY)
        yield work


@asynccontextmanager
async def new_match(
    services: Services, tx: Transaction, venue: Venue, maker: int | None, language: Language, options: Options
) -> AsyncIterator[MatchWork]:
    """Create an empty lobby, and let the caller fill it."""
    timing = Timing(opened_at=services.now(), deadline=services.now() + LOBBY_LIFE)
    number = await matches.new_id(tx)
    match = Match(id=number, venue=venue, maker=maker, language=language, options=options, timing=timing)
    async with unit_of_work_in(services, tx, match) as work:
        yield work


async def free_venue(tx: Transaction, guild: int, channel: int, *, thread: bool) -> Venue:
    """Return the venue for a new match, or refuse it if the channel or the server has no room."""
    if not thread:
        await check_channel_free(tx, channel)
    await check_server_has_room(tx, guild)
    return Venue(guild=guild, channel=channel, home=channel if thread else None)


async def _show_open_match(services: Services, channel: int) -> None:
    """Send the open match's post again if it was deleted, which may be why someone opens another here."""
    async with services.transaction() as tx:
        if other := await matches.live_in_channel(tx, channel):
            async with unit_of_work_in(services, tx, other) as work:
                await work.refresh()
