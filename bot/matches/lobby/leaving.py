"""Frees a lobby's seat, passes the lobby on when its maker goes, and closes it."""

from bot.engine.layout import SHIP_IDS
from bot.matches.lobby.launch import clear_lobby
from bot.matches.unit_of_work import UnitOfWork
from bot.model.match import Closure, Match, Seat
from bot.model.notice import Notice
from bot.store import placements

_CLOSURES: dict[str, Closure] = {"lobby_expired": "idle", "declined": "declined"}


async def close_lobby(work: UnitOfWork, notice: Notice, actor: int | None = None) -> None:
    """Close a lobby. Its post says why; one that held its channel, and may be far up, is announced too."""
    match = work.match
    match.status, match.closure = "cancelled", _CLOSURES.get(notice.what, "called_off")
    await clear_lobby(work)
    if not match.home and match.closure != "declined":
        await work.announce(notice, actor)
    await work.refresh()


async def vacate(work: UnitOfWork, seat: Seat) -> None:
    """Free a person's seat. The next captain runs a lobby that its maker left; a deserted one closes."""
    match = work.match
    remove_seat(match, seat)
    await placements.discard(work.tx, match.id, seat.user)
    if match.over:
        return
    deserted = all(other.invited for other in match.captains())
    if match.origin == "challenge" or (deserted and match.origin != "moderator"):
        await close_lobby(work, Notice(what="lobby_cancelled"), match.maker)
        return
    if match.origin == "rematch":  # no longer the battle that the others agreed to, so it waits for Start
        match.origin = "member"
    if match.maker in (seat.user, None):
        await pass_lobby_on(work)


async def pass_lobby_on(work: UnitOfWork) -> None:
    """Put the next captain in charge. With none, whoever joins first will be."""
    match = work.match
    match.maker = next((seat.user for seat in match.captains() if not seat.invited), None)
    if match.maker:
        await work.tell(match.maker, Notice(what="lobby_yours"))


def remove_seat(match: Match, seat: Seat) -> None:
    match.seats.remove(seat)
    for ship, other in zip(SHIP_IDS, match.seats, strict=False):
        other.ship = ship
