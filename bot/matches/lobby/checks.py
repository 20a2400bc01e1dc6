"""The checks that a lobby's use cases share: it is open, who is in charge, and whose seat is meant."""

from bot.model.match import Match, Seat
from bot.model.request import Player, Refusal


def check_open(match: Match) -> None:
    if match.under_way:
        raise Refusal(lambda t: t("This match has already started."))
    if match.over:
        raise Refusal(lambda t: t("This lobby is closed."))


def in_charge(match: Match, player: Player) -> bool:
    return player.moderator or player.id == match.maker


def check_in_charge(match: Match, player: Player) -> None:
    if not in_charge(match, player):
        raise Refusal(lambda t: t("Only the lobby's maker or a moderator can do that."))


def own_seat(match: Match, player: Player) -> Seat:
    seat = match.seat_of(player.id)
    if seat is None:
        raise Refusal(lambda t: t("You have not joined this match."))
    return seat


def ai_seats(match: Match, seen: int) -> list[Seat]:
    """Return the AI's seats, unless the tap was made when their number was another."""
    seats = [seat for seat in match.seats if seat.ai]
    if len(seats) != seen:
        raise changed_meanwhile()
    return seats


def changed_meanwhile() -> Refusal:
    return Refusal(lambda t: t("The lobby has just changed. Look again, and tap once more if need be."))
