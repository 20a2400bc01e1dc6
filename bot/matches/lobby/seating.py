"""Gives and frees a lobby's seats, and passes the lobby on when its maker goes."""

from bot.matches import asking, state
from bot.matches.limits import admit
from bot.matches.lobby.launch import obstacle
from bot.matches.lobby.options import deal_ships
from bot.matches.messages import Notice, Question
from bot.matches.work import MatchWork
from bot.model.match import Match, Seat
from bot.model.request import Player, Refusal
from bot.store import drafts
from bot.text.names import tidy


class LobbyYours(Notice):
    """Tells a captain that they now run the lobby."""


class AllAnswered(Notice):
    """Tells a lobby's maker that its seats or rules have changed, so it waits for their Start."""

    @property
    def asks(self) -> Question:
        return Question("start")


class CannotStart(Notice):
    """Tells a lobby's maker that nobody is left to answer, but it cannot start as it stands."""


async def seat_player(work: MatchWork, player: Player) -> Seat:
    """Give the player a seat, or the one that is kept for them."""
    seat = work.match.seat_of(player.id)
    if seat and not seat.invited:
        raise Refusal(lambda t: t("You have already joined."))
    await admit(work, player)
    await asking.note_accepted(work, player.id)
    seat = seat or add_seat(work.match, Seat(user=player.id))
    seat.captain, seat.invited, seat.asked_again = tidy(player.name), False, False
    await work.bring_own_ship(seat)
    await work.close_questions()
    await work.add_to_thread(player.id)
    return seat


def add_seat(match: Match, seat: Seat) -> Seat:
    if len(match.seats) >= len(match.options.scenario.open_ships):
        raise Refusal(lambda t: t("The lobby is full."))
    match.seats.append(seat)
    deal_ships(match)
    return seat


async def vacate(work: MatchWork, seat: Seat) -> None:
    """Free a person's seat. The next captain runs a lobby that its maker left; a deserted one closes."""
    match = work.match
    remove_seat(match, seat)
    await drafts.discard_placements(work.tx, match.id, seat.user)
    await work.close_questions()
    if match.over:
        return
    deserted = not any(other.joined for other in match.captains())
    if match.lobby.origin == "challenge" or (deserted and match.lobby.origin != "moderator"):
        await state.close_lobby(work, "called_off", match.maker)
        return
    was_awaited = match.lobby.origin == "rematch" or seat.invited
    if match.lobby.origin == "rematch":  # The others agreed to another battle, so this one waits for Start.
        match.lobby.origin = "member"
    if match.maker in (seat.user, None):
        await pass_lobby_on(work)
    elif was_awaited:
        await tell_if_all_answered(work)


async def tell_if_all_answered(work: MatchWork) -> None:
    """Tell the maker once nobody is left to answer, and whether the lobby can then start."""
    match = work.match
    if match.maker and match.status == "lobby" and not any(seat.invited for seat in match.seats):
        await work.tell(match.maker, CannotStart() if obstacle(match) else AllAnswered())


async def pass_lobby_on(work: MatchWork) -> None:
    """Put the next captain in charge. With none, whoever joins first will be."""
    match = work.match
    match.maker = next((seat.user for seat in match.captains() if seat.joined), None)
    if match.maker:
        await work.tell(match.maker, LobbyYours())


def remove_seat(match: Match, seat: Seat) -> None:
    match.seats.remove(seat)
    deal_ships(match)
